//! The cell on which a piece is at home, seen from another cell: the rebirth cell of Circe.

use crate::board::ByCell;
use crate::{Bits, Cell, PieceType, Side, Spec};

/// By side, type and the cell that the piece is on.
pub struct Homes([Vec<ByCell<Option<Cell>>>; 2]);

impl Homes {
    pub fn new(spec: &Spec) -> Homes {
        Homes(Side::BOTH.map(|side| spec.types().map(|kind| table(spec, side, kind)).collect()))
    }

    /// The home of a piece of `side` that stands on `cell`.
    #[inline(always)]
    pub fn of(&self, side: Side, kind: PieceType, cell: Cell) -> Option<Cell> {
        self.0[side][kind.index()][cell]
    }
}

fn table(spec: &Spec, side: Side, kind: PieceType) -> ByCell<Option<Cell>> {
    let (board, piece) = (&spec.board, spec.piece(kind));
    let starts = |is_kin: &dyn Fn(PieceType) -> bool| {
        spec.start.cells_where(|man| man.side() == Some(side) && is_kin(man.kind()))
    };
    let own = starts(&|other| spec.walk(other) == spec.walk(kind));
    let starts =
        if own.is_empty() && piece.pawn { starts(&|other| spec.piece(other).pawn) } else { own };
    ByCell::new(board.cells(), |cell| {
        let off_file = |home: Cell| board.file(home).abs_diff(board.file(cell));
        let off_colour = |home: Cell| !piece.pawn && board.colour(home) != board.colour(cell);
        let mut file = board.column(board.file(cell)).filter(|&cell| !board.holes.has(cell));
        let far_end = if side == Side::White { file.next_back() } else { file.next() };
        starts.cells().min_by_key(|&home| (off_colour(home), off_file(home))).or(far_end)
    })
}
