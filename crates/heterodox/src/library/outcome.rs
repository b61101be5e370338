use std::fmt;

use heterodox_rules as inner;

/// A player. White is the side at the bottom of the board, in every game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// The side whose pieces are capitals in FEN.
    White,
    /// The side whose pieces are small letters in FEN.
    Black,
}

impl Side {
    pub(super) fn of(side: inner::Side) -> Side {
        [Side::White, Side::Black][side]
    }
}

/// How a game ended. It displays as a score sheet has it: `1-0`, `1/2-1/2`, `3/4-1/4`.
///
/// ```
/// use heterodox::{Game, Rules, Side};
///
/// let game = Game::from_fen(&Rules::load("chess")?, "7k/5Q2/8/8/8/8/8/K7 b - - 0 1")?;
/// let outcome = game.outcome().expect("Black has no move");
/// assert_eq!((outcome.winner(), outcome.score(Side::White)), (None, 0.5));
/// assert_eq!(format!("{outcome} by {}", outcome.reason()), "1/2-1/2 by stalemate");
/// # Ok::<(), heterodox::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome(pub(super) inner::Outcome);

impl Outcome {
    /// From 0 for a loss to 1 for a win. Some games give other fractions than a half.
    pub fn score(&self, side: Side) -> f32 {
        self.0.score(inner::Side::BOTH[side as usize])
    }

    /// The side that scores more than half.
    pub fn winner(&self) -> Option<Side> {
        self.0.winner().map(Side::of)
    }

    /// The rule that ended the game, in words for people, which may change.
    pub fn reason(&self) -> &str {
        self.0.reason
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.result())
    }
}
