//! The evaluation's adjustable numbers: for each side and piece type, one small table to a term.

use std::ops::{Index, IndexMut};

use heterodox_rules::{Cell, PieceType, Side};

use super::Tapered;

/// Files aside, from 0 to 4, by ranks ahead, from -4 to 4. Further counts as 4.
pub const BEARINGS: usize = 5 * 9;
/// The moves that a pawn needs to promote, from 0 to 6 or more.
pub const STAGES: usize = 7;

/// The piece types that a term speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Any,
    /// Any but a pawn.
    Piece,
    Pawn,
    Royal,
    /// The side as a whole. Its numbers are kept with the first type's.
    Army,
}

/// What a term's columns stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Columns {
    /// So many cases that have nothing in common.
    Cases(usize),
    /// A number from 0, the last column standing for all that are higher.
    Scale(usize),
    /// Where the piece stands as seen from a royal piece.
    Bearings,
    Types,
    Cells,
}

impl Columns {
    const fn most(self) -> usize {
        self.count(PieceType::LIMIT, Cell::LIMIT)
    }

    pub const fn count(self, types: usize, cells: usize) -> usize {
        match self {
            Columns::Cases(count) | Columns::Scale(count) => count,
            Columns::Bearings => BEARINGS,
            Columns::Types => types,
            Columns::Cells => cells,
        }
    }
}

macro_rules! terms {
    ($($(#[$doc:meta])* $term:ident: $subject:ident, $columns:expr, $spread:literal;)*) => {
        /// Weights files hold these names, so a term is never renamed or given another meaning.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Term { $($(#[$doc])* $term,)* }

        impl Term {
            pub const ALL: &[Term] = &[$(Term::$term,)*];

            pub const fn name(self) -> &'static str {
                match self { $(Term::$term => stringify!($term),)* }
            }

            pub const fn subject(self) -> Subject {
                match self { $(Term::$term => Subject::$subject,)* }
            }

            pub const fn columns(self) -> Columns {
                use Columns::*;
                match self { $(Term::$term => $columns,)* }
            }

            /// How far the truth is likely to be from a guess made by the rules.
            pub const fn spread(self) -> f32 {
                match self { $(Term::$term => $spread,)* }
            }
        }
    };
}

terms! {
    /// The side is to move.
    Tempo: Army, Cases(1), 20.0;
    /// For each cell of the enemy's half that only this side attacks, and each of its own that it guards.
    Space: Army, Cases(2), 3.0;
    /// By how far its tally is from the one that wins.
    Countdown: Army, Scale(8), 120.0;
    /// By how many there are, less one.
    Number: Any, Scale(3), 20.0;
    InHand: Any, Cases(1), 90.0;
    /// By how many are in hand, less one.
    NumberInHand: Any, Scale(4), 20.0;
    Frozen: Any, Cases(1), 40.0;
    /// It is guarded, attacked and guarded, or attacked and not guarded.
    Contest: Any, Cases(3), 10.0;
    /// It stands next to a friend whose capture would destroy it too.
    Exposed: Any, Cases(1), 60.0;
    /// By the cells that it can go to.
    Mobility: Piece, Scale(28), 20.0;
    /// It is guarded by a pawn, on a file without a friendly pawn, or on a file with no pawn.
    Post: Piece, Cases(3), 10.0;
    /// One enemy, one friend, two men, more, or none stand between it and the enemy's royal piece.
    Aligned: Piece, Cases(5), 16.0;
    /// It is doubled, isolated, has no friend beside or behind it, and has none on an open file.
    Weakness: Pawn, Cases(4), 9.0;
    /// Something stands in its way.
    Blocked: Pawn, Cases(1), 8.0;
    Defended: Pawn, Scale(STAGES), 10.0;
    Abreast: Pawn, Scale(STAGES), 10.0;
    Passed: Pawn, Scale(STAGES), 24.0;
    /// A passed pawn's next cell is occupied.
    PassedBlocked: Pawn, Scale(STAGES), 16.0;
    /// Its next cell is safe.
    PassedMobile: Pawn, Scale(STAGES), 16.0;
    /// Its whole path is.
    PassedFree: Pawn, Scale(STAGES), 20.0;
    /// For each step between that cell and its own royal piece.
    PassedEscort: Pawn, Scale(STAGES), 5.0;
    /// The same for the enemy's.
    PassedLead: Pawn, Scale(STAGES), 6.0;
    /// For each pawn just ahead, each a step further, and a file without a friendly pawn.
    Shelter: Royal, Cases(3), 10.0;
    /// By the safe cells that it can go to.
    Flights: Royal, Scale(5), 14.0;
    NearOwn: Any, Bearings, 16.0;
    NearEnemy: Any, Bearings, 20.0;
    /// By the type that it attacks.
    Threat: Any, Types, 20.0;
    Placing: Any, Cells, 16.0;

    /// The terms from here on add up to the side's attack on the enemy's royal piece.
    /// This one is always counted, and so is a threshold.
    Siege: Army, Cases(1), 50.0;
    /// By the pieces that bear on the royal piece's surroundings.
    Besiegers: Army, Scale(5), 24.0;
    /// For each cell next to it that is attacked, attacked twice, guarded by it alone, that and empty,
    /// and guarded twice; and for each cell a step further that is attacked and not guarded.
    Breaches: Army, Cases(6), 12.0;
    /// By its safe moves.
    Confinement: Army, Scale(5), 24.0;
    /// For each pawn just ahead of it, and for a second royal piece.
    Cover: Army, Cases(2), 24.0;
    /// For each enemy of this type next to it, and for each of the first two anywhere.
    Defender: Any, Cases(2), 14.0;
    /// The attacker has this type, and for each one that bears on the surroundings, and each held.
    Menace: Any, Cases(3), 20.0;
    /// It can check safely by a move, unsafely by one, safely by a drop, and unsafely by one.
    Checks: Any, Cases(4), 26.0;
}

/// Where each term begins in a type's row, and last the row's length.
const STARTS: [usize; Term::ALL.len() + 1] = {
    let (mut starts, mut term) = ([0; Term::ALL.len() + 1], 0);
    while term < Term::ALL.len() {
        starts[term + 1] = starts[term] + Term::ALL[term].columns().most();
        term += 1;
    }
    starts
};
const ROW: usize = STARTS[Term::ALL.len()];

impl Term {
    /// It adds to an attack, whose square is what counts.
    #[inline(always)]
    pub const fn is_of_attack(self) -> bool {
        self as usize >= Term::Siege as usize
    }

    /// The place of one number among all [`Terms`]. A column past the last means the last.
    #[inline(always)]
    pub fn at(self, side: Side, kind: PieceType, column: usize) -> usize {
        let start = STARTS[self as usize];
        let column = column.min(STARTS[self as usize + 1] - start - 1);
        (2 * kind.index() + side as usize) * ROW + start + column
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms(Vec<Tapered>);

impl Terms {
    pub fn zero(types: usize) -> Terms {
        Terms(vec![Tapered::default(); 2 * types * ROW])
    }

    pub fn places(&self) -> usize {
        self.0.len()
    }

    /// Sets each column of one table.
    pub(super) fn fill(
        &mut self,
        (term, side, kind): (Term, Side, PieceType),
        values: impl IntoIterator<Item = Tapered>,
    ) {
        for (column, value) in (0..term.columns().most()).zip(values) {
            self[term.at(side, kind, column)] = value;
        }
    }
}

impl Index<usize> for Terms {
    type Output = Tapered;

    #[inline(always)]
    fn index(&self, place: usize) -> &Tapered {
        &self.0[place]
    }
}

impl IndexMut<usize> for Terms {
    fn index_mut(&mut self, place: usize) -> &mut Tapered {
        &mut self.0[place]
    }
}
