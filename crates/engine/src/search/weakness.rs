//! The faults of a weaker player: a short horizon, unsteady judgement and blind spots.

use heterodox_rules::{Bits, Move, MoveKind, MoveList, Position};

use crate::Level;
use crate::eval::Weights;

/// For each level: the depth, the error in judging a position, and the percentage of long moves overlooked.
const LEVELS: [(u32, u64, u64); Level::HIGHEST as usize] =
    [(1, 160, 75), (2, 120, 50), (2, 80, 28), (3, 55, 14), (5, 40, 7), (7, 25, 2), (9, 12, 0)];

#[derive(Clone, Copy)]
pub struct Weakness {
    pub depth: u32,
    /// Keeps this player's results apart from others in the hash table.
    pub salt: u64,
    error: u64,
    blindness: u64,
}

fn scramble(value: u64) -> u64 {
    fastrand::Rng::with_seed(value).u64(..)
}

impl Weakness {
    pub fn new(level: Level) -> Weakness {
        let (depth, error, blindness) =
            LEVELS[usize::from(level.number.clamp(1, Level::HIGHEST) - 1)];
        Weakness {
            depth,
            salt: scramble(level.seed ^ u64::from(level.number) << 56),
            error,
            blindness,
        }
    }

    /// The same for a position each time it is seen, and more often small than large.
    pub fn misjudgement(self, key: u64) -> i32 {
        let lot = scramble(key);
        (lot % self.error) as i32 - ((lot >> 32) % self.error) as i32
    }

    /// People miss a move from afar more often than one next door, and hardly ever a recapture.
    #[cold]
    pub fn overlook<B: Bits>(self, moves: &mut MoveList, pos: &Position<B>, weights: &Weights<B>) {
        let sees = |mv: Move| {
            let distance = if mv.kind() == MoveKind::Drop {
                2
            } else {
                weights.terrain.distance(mv.from(), mv.to())
            };
            let is_recapture = mv.to() == pos.last_move().to() && pos.captures().next().is_some();
            let chance =
                self.blindness * if is_recapture { 1 } else { 3 * distance.clamp(1, 3) as u64 } / 9;
            scramble(self.salt ^ u64::from(mv.fingerprint())) % 100 >= chance
        };
        if moves.iter().copied().any(sees) {
            moves.retain(sees);
        }
    }
}
