//! What a mechanism promises to leave as it is. A solver proves its shortcuts from these promises.

use std::ops::{BitAnd, BitOr};

/// A set of promises. A rule that makes none is solved correctly, by trying every move.
///
/// To attack is here to bear on a cell by a piece's own tables, with every man in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keeps(u16);

impl Keeps {
    pub const NOTHING: Keeps = Keeps(0);
    /// A move that captures nothing is in its piece's tables, is castling, or is by one of
    /// `Mechanism::roamers`.
    pub const STEPS: Keeps = Keeps(1 << 11);
    /// It adds no moves to those of the pieces' own tables and castling. It may forbid some.
    pub const MOVES: Keeps = Keeps(1 | Self::STEPS.0);
    /// A plain move or drop that captures nothing changes nothing else on the board.
    pub const QUIET_MOVES: Keeps = Keeps(1 << 1);
    /// Nor does a capture.
    pub const CAPTURES: Keeps = Keeps(1 << 2);
    /// A capture does nothing else but send pieces where `Mechanism::sends` says.
    pub const JOURNEYS: Keeps = Keeps(1 << 3);
    /// There is no win but by mate, and no check but by an attack or as `Mechanism::lends` says.
    pub const LOANS: Keeps = Keeps(1 << 4);
    /// The same, and it lends nothing.
    pub const CHECKS: Keeps = Keeps(1 << 5 | Self::LOANS.0);
    /// A royal piece may step to any empty cell where it is not attacked. Here and below, a filter
    /// may take that move away if it leaves another.
    pub const FLIGHTS: Keeps = Keeps(1 << 6);
    /// It may capture likewise.
    pub const ROYAL_CAPTURES: Keeps = Keeps(1 << 7);
    /// An attack by one royal piece on another is always check.
    pub const ROYAL_CHECKS: Keeps = Keeps(1 << 8);
    /// Any move but a long step may be made if it leaves the royal piece unattacked.
    pub const FREEDOM: Keeps = Keeps(1 << 9);
    /// A capture takes its victim off the board for good, and touches no other man but the captor.
    pub const BYSTANDERS: Keeps = Keeps(1 << 10);
    pub const ALL: Keeps = Keeps((1 << 12) - 1);

    /// For a rule that only takes moves or checks away.
    pub const RESTRICTS: Keeps = Keeps(
        Self::MOVES.0
            | Self::QUIET_MOVES.0
            | Self::CAPTURES.0
            | Self::JOURNEYS.0
            | Self::BYSTANDERS.0
            | Self::CHECKS.0,
    );
    /// For a rule that only changes how pieces capture.
    pub const MOVES_CAPTORS: Keeps =
        Keeps(Self::STEPS.0 | Self::QUIET_MOVES.0 | Self::BYSTANDERS.0);
    /// For a rule that only adds effects to captures.
    pub const ALTERS_CAPTURES: Keeps =
        Keeps(Self::MOVES.0 | Self::QUIET_MOVES.0 | Self::CHECKS.0 | Self::FLIGHTS.0);

    #[inline(always)]
    pub fn has(self, promises: Keeps) -> bool {
        self & promises == promises
    }

    pub fn without(self, promises: Keeps) -> Keeps {
        Keeps(self.0 & !promises.0)
    }

    /// These promises if `condition` holds, else none.
    pub fn when(self, condition: bool) -> Keeps {
        if condition { self } else { Keeps::NOTHING }
    }
}

impl BitOr for Keeps {
    type Output = Keeps;

    #[inline(always)]
    fn bitor(self, other: Keeps) -> Keeps {
        Keeps(self.0 | other.0)
    }
}

impl BitAnd for Keeps {
    type Output = Keeps;

    #[inline(always)]
    fn bitand(self, other: Keeps) -> Keeps {
        Keeps(self.0 & other.0)
    }
}

/// The two pieces of a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Captor,
    Victim,
}
