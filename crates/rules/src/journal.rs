//! What a move changes. Undo, notation and animation read this, and know no rule.

use crate::{Cell, Piece, PieceType, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Lift { piece: Piece, from: Cell },
    Put { piece: Piece, on: Cell },
    Relocate { piece: Piece, from: Cell, to: Cell },
    Hand { side: Side, kind: PieceType, by: i8 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The move itself: a step, a drop, a castling or a removal.
    Move,
    Capture,
    Promotion,
    Blast,
    Rebirth,
    /// The piece crosses to the other board.
    Transfer,
}

impl Change {
    pub fn touches(self, cell: Cell) -> bool {
        match self {
            Change::Lift { from: at, .. } | Change::Put { on: at, .. } => at == cell,
            Change::Relocate { from, to, .. } => from == cell || to == cell,
            Change::Hand { .. } => false,
        }
    }
}
