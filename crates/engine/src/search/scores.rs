//! The scale of search scores.

use heterodox_rules::{Outcome, Side};

pub const MAX_PLY: usize = 128;
pub const INFINITE: i32 = 32_000;
/// A win on the spot. Each ply on the way to one takes a point off.
pub const WIN: i32 = 31_000;
/// Scores beyond this are proven wins.
pub const PROVEN: i32 = WIN - 2 * MAX_PLY as i32;
/// A win that depends on how the position came about, and so has no distance.
const WIN_BY_HISTORY: i32 = crate::eval::MOST + 1000;
/// What a whole point more than a draw would be worth, for results in between.
const FULL_POINT: f32 = 1200.0;

#[inline(always)]
pub fn is_proven(score: i32) -> bool {
    score.abs() >= PROVEN
}

pub fn of_outcome(outcome: Outcome, side: Side, ply: usize) -> i32 {
    match outcome.score(side) {
        1.0.. => WIN - ply as i32,
        ..=0.0 => ply as i32 - WIN,
        share => ((share - 0.5) * FULL_POINT) as i32,
    }
}

pub fn of_repetition(outcome: Outcome, side: Side) -> i32 {
    of_outcome(outcome, side, 0).clamp(-WIN_BY_HISTORY, WIN_BY_HISTORY)
}

/// The table counts a win's distance from its own position, and the search from the root.
#[inline(always)]
pub fn to_table(score: i32, ply: usize) -> i16 {
    (if is_proven(score) { score + score.signum() * ply as i32 } else { score }) as i16
}

#[inline(always)]
pub fn from_table(score: i16, ply: usize) -> i32 {
    let score = i32::from(score);
    if is_proven(score) { score - score.signum() * ply as i32 } else { score }
}
