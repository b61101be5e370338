//! A piece moves as the piece on a certain other cell does, if there is one.

use super::{Mechanism, Read, Registration, Trace, Upsets};
use crate::board::{ByCell, Shape, Vector};
use crate::definition::Value;
use crate::{
    Actor, Bits, Board, Cell, Move, MoveKind, PieceType, Position, Purpose, Rules, Side, Spec,
    TypeSet, View,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lender {
    /// A friend on the next cell back.
    Behind,
    /// Any piece on the cell opposite through the centre.
    Opposite,
}

struct ProxyMoves {
    lender: Lender,
    cells: [ByCell<Option<Cell>>; 2],
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { trace: Some(Trace::Nothing), ..Registration::new("proxy_moves", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let lender = value.keyword(&[("behind", Lender::Behind), ("opposite", Lender::Opposite)])?;
    Ok(Box::new(ProxyMoves { lender, cells: lender.cells(&rules.spec.board) }))
}

impl Lender {
    fn cells(self, board: &Board) -> [ByCell<Option<Cell>>; 2] {
        let back = Vector { x: 0, y: if board.shape == Shape::Hexagon { -2 } else { -1 } };
        let of = |side, cell| match self {
            Lender::Behind => board.step(cell, board.orient(back, side, cell), false),
            Lender::Opposite => {
                let level = board.relative(cell, Side::Black);
                board.at(board.files - 1 - board.file(level), board.rank(level))
            }
        };
        Side::BOTH.map(|side| ByCell::new(board.cells(), |cell| of(side, cell)))
    }
}

impl ProxyMoves {
    /// The cell of the piece, among `men`, whose walk the piece on `from` has.
    fn lender_to<B: Bits>(
        &self,
        pos: &Position<B>,
        side: Side,
        men: B,
        from: Cell,
    ) -> Option<Cell> {
        let lenders = if self.lender == Lender::Behind { pos.of_side(side) } else { pos.men() };
        self.cells[side][from].filter(|&cell| (lenders & men).has(cell))
    }
}

impl<B: Bits> Mechanism<B> for ProxyMoves {
    fn describe(&self, spec: &Spec) -> String {
        let rule = match self.lender {
            Lender::Behind => {
                "A piece with a friend directly behind it moves, captures and gives check as \
                               that friend, and not as itself."
            }
            Lender::Opposite => {
                "Two pieces of any side that stand opposite each other, through the centre of \
                                 the board, move, capture and give check as each other."
            }
        };
        let castling = " A piece that has another's move does not castle.";
        let castles = self.lender == Lender::Opposite && spec.castling.is_some();
        format!(
            "{rule} A piece still promotes as its own type does.{}",
            if castles { castling } else { "" }
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets {
            walks: true,
            guises: true,
            bans: true,
            exchanges: true,
            lone_royals: true,
            ..Upsets::default()
        }
    }

    fn altered(
        &self,
        _: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        view: &View<B>,
        _: Purpose,
    ) -> B {
        let borrows = |&from: &Cell| self.lender_to(pos, side, view.blockers, from).is_some();
        B::of(view.actors.cells().filter(borrows))
    }

    fn walks(&self, _: &Rules<B>, pos: &Position<B>, actor: &Actor<B>, so_far: TypeSet) -> TypeSet {
        let lender = self.lender_to(pos, actor.side, actor.view.blockers, actor.from);
        lender.map_or(so_far, |cell| TypeSet::from_iter([pos.piece_on(cell).kind()]))
    }

    fn guise(&self, pos: &Position<B>, cell: Cell) -> Option<PieceType> {
        let side = pos.piece_on(cell).side().unwrap_or(pos.side());
        self.lender_to(pos, side, B::ALL, cell).map(|lender| pos.piece_on(lender).kind())
    }

    fn forbids(
        &self,
        _: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        mv: Move,
        _: Purpose,
    ) -> Option<&'static str> {
        let is_changed = |from| {
            let lender = self.lender_to(pos, side, B::ALL, from);
            lender.is_some_and(|cell| pos.piece_on(cell).kind() != pos.piece_on(from).kind())
        };
        (mv.kind() == MoveKind::Castle && (is_changed(mv.from()) || is_changed(mv.via())))
            .then_some("a piece that has another's move does not castle")
    }
}
