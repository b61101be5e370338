//! A piece's moves as a small grid of signs.

use std::collections::BTreeSet;

use anstyle::{AnsiColor, Style};
use heterodox_formats::words::{MoveDiagram, Target, Way};
use heterodox_rules::board::{Shape, Vector};
use heterodox_rules::spec::PieceSpec;
use heterodox_rules::{Bits, Game, PieceType};

use super::canvas::Canvas;
use super::{BOLD, DIM};

const MOST_CELLS_AROUND: i32 = 7;

/// The signs that some diagrams have used.
#[derive(Default)]
pub struct Legend(BTreeSet<Sign>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Both,
    Move,
    Capture,
    Leap,
    QuietLeap,
    Hop,
    HopToCapture,
    Onward,
    First,
    Check,
}

impl Sign {
    fn of(target: Target) -> Sign {
        match (target.moves, target.captures) {
            (None, None) => Sign::Check,
            (Some(Way::Leap), Some(Way::Leap)) => Sign::Leap,
            (Some(Way::Leap), None) => Sign::QuietLeap,
            (Some(Way::Hop), Some(Way::Hop) | None) | (None, Some(Way::Hop)) => Sign::Hop,
            (Some(_), Some(Way::Hop)) => Sign::HopToCapture,
            (Some(Way::Onward), Some(Way::Onward) | None) | (None, Some(Way::Onward)) => {
                Sign::Onward
            }
            (Some(Way::First), Some(Way::First) | None) | (None, Some(Way::First)) => Sign::First,
            (Some(_), Some(_)) => Sign::Both,
            (Some(_), None) => Sign::Move,
            (None, Some(_)) => Sign::Capture,
        }
    }

    fn looks(self) -> (&'static str, AnsiColor, &'static str) {
        match self {
            Sign::Both => ("●", AnsiColor::Yellow, "moves or captures"),
            Sign::Move => ("○", AnsiColor::Green, "moves, if nothing stands there"),
            Sign::Capture => ("×", AnsiColor::Red, "only captures"),
            Sign::Leap => ("◆", AnsiColor::Yellow, "leaps over anything between"),
            Sign::QuietLeap => ("◇", AnsiColor::Green, "leaps, without capturing"),
            Sign::Hop => ("▲", AnsiColor::Cyan, "only by hopping over a piece"),
            Sign::HopToCapture => {
                ("△", AnsiColor::Cyan, "moves, or captures by hopping over a piece")
            }
            Sign::Onward => ("»", AnsiColor::Magenta, "only after a capture on the way"),
            Sign::First => ("1", AnsiColor::Green, "only from its start"),
            Sign::Check => ("!", AnsiColor::Red, "only gives check"),
        }
    }
}

impl Legend {
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|sign| {
            let (glyph, colour, meaning) = sign.looks();
            let style = colour.on_default();
            format!("{style}{glyph}{style:#} {meaning}")
        })
    }
}

/// The cells round a white piece, with forwards up. Adds the signs that it uses to `legend`.
pub fn draw_moves(game: &Game, kind: PieceType, legend: &mut Legend) -> Vec<String> {
    let (board, piece) = (&game.spec().board, game.spec().piece(kind));
    let (diagram, radius) = (MoveDiagram::of(game, kind), radius(piece, board.shape));
    let pitch = if board.shape == Shape::Hexagon { 3 } else { 2 };
    let mut canvas = Canvas::default();
    for step in window(board.shape, radius) {
        let on_board = board.orient(step, heterodox_rules::Side::White, diagram.origin);
        let cell =
            board.step(diagram.origin, on_board, false).filter(|&cell| !board.holes.has(cell));
        let sign =
            diagram.targets.iter().find(|target| Some(target.cell) == cell).copied().map(Sign::of);
        legend.0.extend(sign);
        let (glyph, style): (&str, Style) = match sign.map(Sign::looks) {
            Some((glyph, colour, _)) => (glyph, colour.on_default()),
            None if cell.is_some() => ("·", DIM),
            None => continue,
        };
        canvas.put(step.x * pitch, -step.y, glyph, style);
    }
    // A longer symbol would cover the signs beside it.
    let symbol = piece.symbols[0].as_str();
    let symbol = if symbol.len() <= 2 { symbol } else { "@" };
    canvas.put(1 - symbol.len() as i32, 0, symbol, BOLD);
    canvas.lines()
}

/// The steps to every cell within `radius`.
fn window(shape: Shape, radius: i32) -> impl Iterator<Item = Vector> {
    let atoms = (1..=radius).flat_map(|long| (0..=long).map(move |short| (long, short)));
    atoms.filter(move |&atom| length(shape, atom) <= radius).flat_map(move |atom| shape.steps(atom))
}

fn length(shape: Shape, (long, short): (i32, i32)) -> i32 {
    if shape == Shape::Hexagon { long + short } else { long }
}

/// Far enough to show every leap, and that a slide goes on.
fn radius(piece: &PieceSpec, shape: Shape) -> i32 {
    let reach = |term: &heterodox_rules::betza::Term| {
        let legs = term.legs.iter().map(|leg| {
            let leap = leg.atoms.iter().map(|&atom| length(shape, atom)).max().unwrap_or(1);
            match (i32::from(leg.range), leap) {
                (1, _) => leap,
                (range @ ..=5, 1) => range + 1,
                (_, 1) => 3,
                _ => 2 * leap,
            }
        });
        legs.sum::<i32>()
    };
    let long_step = piece.long_step.iter().map(|rule| rule.cells as i32);
    piece.terms().map(reach).chain(long_step).max().unwrap_or(1).min(MOST_CELLS_AROUND)
}
