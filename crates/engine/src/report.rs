//! What a search has found.

use std::fmt;
use std::time::Duration;

use heterodox_rules::Move;

/// From the point of view of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Centipawns(i32),
    /// A win in this many of its own moves or, if negative, a loss in that many of the enemy's.
    Mate(i32),
}

impl std::ops::Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        match self {
            Score::Centipawns(value) => Score::Centipawns(-value),
            Score::Mate(moves) => Score::Mate(-moves),
        }
    }
}

/// `+0.35`, `#3` or `#-2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Score::Centipawns(value) => f.pad(&format!("{:+.2}", f64::from(value) / 100.0)),
            Score::Mate(moves) => f.pad(&format!("#{moves}")),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Line {
    pub score: Score,
    /// Legal moves that follow each other. There is at least one.
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub depth: u32,
    /// The longest line looked at.
    pub selective_depth: u32,
    pub nodes: u64,
    pub elapsed: Duration,
    /// How full the hash table is, in thousandths.
    pub hash_use: u32,
    /// The best first. Empty only if there is no legal move.
    pub lines: Vec<Line>,
}

impl Report {
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first().map(|line| line.moves[0])
    }

    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}
