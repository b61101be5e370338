//! What a round of the search may spend, and what it comes up with.

use heterodox_rules::Move;

use crate::search::scores::WIN;

/// The number of a round. Each has about twice the work of the one before.
#[derive(Clone, Copy)]
pub struct Effort(pub u32);

impl Effort {
    /// The moves for finding one side's mate.
    pub fn mating(self) -> u64 {
        2000 + (1000 << self.0)
    }

    /// Turns further from the root get less.
    pub fn scale(self, ply: usize) -> u64 {
        (f64::from(self.0) / (ply + 1) as f64).exp2() as u64
    }
}

#[derive(Clone, Default)]
pub struct Choice {
    pub score: i32,
    /// A series, then the best play after it.
    pub line: Vec<Move>,
    pub wins_now: bool,
    /// No series that bears on the score went untried.
    pub is_sure: bool,
}

impl Choice {
    pub fn win(series: &[Move], handicap: i32) -> Choice {
        Choice { score: WIN - handicap, line: series.to_vec(), wins_now: true, is_sure: true }
    }
}
