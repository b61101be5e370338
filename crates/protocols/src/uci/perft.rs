//! `go perft`, which `stop` can end.

use heterodox_engine::Control;
use heterodox_rules::{Game, Move};

use super::Notation;

pub fn divide(mut game: Game, notation: Notation, depth: usize, control: &Control) {
    let mut total = 0;
    for ply in game.plies() {
        let Some(count) = count_after(&mut game, &ply, depth - 1, control) else {
            return notation.dialect.tell(&"perft was stopped");
        };
        total += count;
        say!("{}: {count}", notation.write_ply(&game, &ply));
    }
    for line in ["", &format!("Nodes searched: {total}"), ""] {
        say!("{line}");
    }
}

/// `None` once it is stopped.
fn count_after(game: &mut Game, ply: &[Move], depth: usize, control: &Control) -> Option<u64> {
    if control.is_stopped() {
        return None;
    }
    for &mv in ply {
        game.play(mv);
    }
    // A count this shallow is over in a moment, and is left to the fast generator.
    let count = if depth <= if game.upsets().follow_ups { 2 } else { 3 } {
        Some(game.perft(depth))
    } else {
        game.plies().iter().map(|ply| count_after(game, ply, depth - 1, control)).sum()
    };
    for _ in ply {
        game.undo();
    }
    count
}
