//! What a move changes. Undo, notation and animation read this, and know no rule.

use crate::{Cell, Piece, PieceType, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Lift {
        piece: Piece,
        from: Cell,
    },
    Put {
        piece: Piece,
        on: Cell,
    },
    Relocate {
        piece: Piece,
        from: Cell,
        to: Cell,
    },
    Hand {
        side: Side,
        kind: PieceType,
        by: i8,
    },
    /// `side` owns the piece, and its enemy holds it.
    Prison {
        side: Side,
        kind: PieceType,
        by: i8,
    },
    /// A piece joins (1) or leaves (-1) those that wait off the board, at `place` in their list.
    Wait {
        piece: Piece,
        under: Cell,
        place: u8,
        by: i8,
    },
    /// The mover took one of `among` options. Nothing changes by this.
    Choice {
        choice: Choice,
        among: u16,
    },
}

/// An answer to a question that a side effect asks the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Cell(Cell),
    Type(PieceType),
    /// A piece from the hand enters on this cell.
    Entry(PieceType, Cell),
    /// A piece takes the attribute with this letter.
    Attribute(u8),
    /// The side effect is turned down.
    Declined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The move itself: a step, a drop, a castling or a removal.
    Move,
    Capture,
    Promotion,
    Blast,
    /// A piece appears on the board.
    Rebirth,
    /// The captor is sent home.
    Return,
    /// A piece is taken off without being captured.
    Removal,
    /// A piece changes type, and not by promotion.
    Transformation,
    /// A piece changes owner by arriving.
    Defection,
    /// A piece is made to change owner by another.
    Conversion,
    /// A piece gains or loses a flag.
    Attribute,
    /// The piece crosses to the other board.
    Transfer,
    /// An imitator copies the move, or a piece leaves the board to become one.
    Imitation,
}

impl Change {
    pub fn touches(self, cell: Cell) -> bool {
        match self {
            Change::Lift { from: at, .. } | Change::Put { on: at, .. } => at == cell,
            Change::Relocate { from, to, .. } => from == cell || to == cell,
            Change::Hand { .. }
            | Change::Prison { .. }
            | Change::Wait { .. }
            | Change::Choice { .. } => false,
        }
    }
}
