//! Two boards side by side, with partners next to each other.

use heterodox_formats::tandem::{Ending, Seat, Tandem};
use heterodox_rules::Side;
use textwrap::core::display_width;

use crate::terminal::{BOLD, draw_board};

const GAP: usize = 6;

/// The boards with `viewer` at the bottom left.
pub fn boards(tandem: &Tandem, viewer: Seat) -> String {
    let [left, right] = [viewer, viewer.partner()].map(|seat| {
        let board = draw_board(tandem.board(seat.board), seat.side);
        let [top, bottom] =
            [!seat.side, seat.side].map(|side| plate(tandem, Seat { side, ..seat }));
        format!("{top}\n{board}\n{bottom}")
    });
    let width = left.lines().map(display_width).max().unwrap_or(0) + GAP;
    let row = |(left, right)| format!("{left}{}{right}", " ".repeat(width - display_width(left)));
    left.lines().zip(right.lines()).map(row).collect::<Vec<_>>().join("\n")
}

/// "White A  4:58  to move".
fn plate(tandem: &Tandem, seat: Seat) -> String {
    let seconds = tandem.left(seat).as_secs();
    let state = match tandem.ending() {
        None if tandem.to_move(seat.board) != seat => "",
        None if tandem.is_waiting(seat.board) => "  waits for a piece",
        None => "  to move",
        Some(_) => "",
    };
    format!("{BOLD}{seat}{BOLD:#}  {}:{:02}{state}", seconds / 60, seconds % 60)
}

/// "White A and Black B win by checkmate on board B: 1-0".
pub fn verdict(ending: &Ending) -> String {
    let team = |side| {
        let seat = Seat { board: 0, side };
        format!("{seat} and {} win", seat.partner())
    };
    let who = match ending.score.total_cmp(&0.5) {
        std::cmp::Ordering::Greater => team(Side::White),
        std::cmp::Ordering::Less => team(Side::Black),
        std::cmp::Ordering::Equal => "Drawn".to_owned(),
    };
    let by = if ending.reason.is_empty() { "" } else { " by " };
    format!("{who}{by}{}: {}", ending.reason, ending.result())
}
