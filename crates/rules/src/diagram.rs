//! A position as plain, unchecked data.

use crate::{Bits, Board, Cell, Mark, Owed, Piece, PieceType, Side, Wide};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    /// What stands on each cell.
    pub men: Vec<Piece>,
    /// One entry for each piece in hand, White's first and in the order of the definition.
    pub hands: Vec<(Side, PieceType)>,
    /// The same for the pieces in prison, by their own colour.
    pub prisons: Vec<(Side, PieceType)>,
    /// The pieces that wait off the board, by cell and then the earliest first.
    pub waiting: Vec<(Cell, Piece)>,
    /// The side whose turn it is.
    pub side: Side,
    /// The follow-up that must come next, in mid-ply.
    pub owed: Option<Owed>,
    /// The pieces that have a right which moving would lose.
    pub unmoved: Wide,
    /// In sorted order.
    pub marks: Vec<Mark>,
    /// The turns played, by both sides.
    pub turn: u32,
    /// The moves played in this turn.
    pub step: u16,
    /// The turns since a capture, pawn move, promotion or drop.
    pub clock: u16,
    /// What the game's [`Tally`](crate::spec::Tally) stands at for each side.
    pub tallies: [u8; 2],
    pub count: Count,
}

/// A count towards a draw that a rule has begun, in turns by both sides. It spoils no repetition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    /// 0 while there is none.
    pub limit: u16,
    pub turns: u16,
}

impl Count {
    pub fn is_running(self) -> bool {
        self.limit > 0
    }

    pub(crate) fn next(self) -> Count {
        Count { turns: self.turns.saturating_add(1), ..self }
    }
}

/// A reason why play cannot start from a diagram.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiagramFault {
    #[error("{0} has no royal piece")]
    NoRoyal(Side),
    #[error("{0} is in check but not to move")]
    WaitingInCheck(Side),
    #[error("{0} is not a cell of this board, and must be written `*`")]
    FilledHole(String),
    #[error("this game has no {0} pieces")]
    Attribute(&'static str),
    #[error("{0}")]
    Rule(&'static str),
}

impl Diagram {
    pub fn empty(board: &Board) -> Diagram {
        let vacant = |cell| if board.holes.has(cell) { Piece::WALL } else { Piece::NONE };
        Diagram {
            men: board.cells().map(vacant).collect(),
            hands: Vec::new(),
            prisons: Vec::new(),
            waiting: Vec::new(),
            side: Side::White,
            owed: None,
            unmoved: Wide::EMPTY,
            marks: Vec::new(),
            turn: 0,
            step: 0,
            clock: 0,
            tallies: [0; 2],
            count: Count::default(),
        }
    }

    pub fn piece_on(&self, cell: Cell) -> Piece {
        self.men[cell.index()]
    }

    pub fn cells_where(&self, wanted: impl Fn(Piece) -> bool) -> Wide {
        let found = self.men.iter().enumerate().filter(|&(_, &piece)| wanted(piece));
        Wide::of(found.map(|(index, _)| Cell(index as u8)))
    }
}
