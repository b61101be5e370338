//! What the mechanisms share that add side effects to a move.

use crate::mechanisms::Watch;
use crate::{Bits, Cause, Cell, Change, Move, Piece, PieceType, Position, Rules, Side};

impl<B: Bits> Position<B> {
    /// Where the piece that made the current move stands now, if it is still on the board.
    pub fn mover_cell(&self) -> Option<Cell> {
        let mut changes = self.changes().iter();
        let mut at = changes.find_map(|&(change, _)| match change {
            Change::Relocate { to, .. } => Some(to),
            _ => None,
        });
        let mut lifted_by = None;
        for &(change, cause) in changes {
            match change {
                Change::Lift { from, .. } if at == Some(from) => {
                    (at, lifted_by) = (None, Some(cause));
                }
                Change::Put { on, .. } if lifted_by == Some(cause) && cause != Cause::Rebirth => {
                    (at, lifted_by) = (Some(on), None);
                }
                _ => {}
            }
        }
        at
    }

    /// The piece that the current move captured last, with its cell.
    #[inline]
    pub(super) fn victim(&self) -> Option<(Piece, Cell)> {
        self.captures().last()
    }

    /// Whether the current move has taken a royal piece of the mover's off the board for good.
    pub(super) fn destroyed_own_royal(&self, rules: &Rules<B>) -> bool {
        let side = self.last_mover();
        let count =
            |piece: Piece| i32::from(piece.belongs_to(side) && rules.royal_types.has(piece.kind()));
        let gains = self.changes().iter().map(|&(change, _)| match change {
            Change::Lift { piece, .. } => -count(piece),
            Change::Put { piece, .. } => count(piece),
            _ => 0,
        });
        rules.spec.check && gains.sum::<i32>() < 0
    }
}

impl<B: Bits> Rules<B> {
    /// Changes the piece on a cell. One that so comes to stand where its like starts is unmoved.
    pub(super) fn transform(&self, pos: &mut Position<B>, cell: Cell, piece: Piece, cause: Cause) {
        if piece != pos.piece_on(cell) {
            pos.replace(cell, piece, cause);
            self.restore_rights(pos, cell);
        }
    }

    #[inline]
    pub(super) fn restore_rights(&self, pos: &mut Position<B>, cell: Cell) {
        let (piece, native) = (pos.piece_on(cell), self.spec.start.piece_on(cell));
        if native.side().is_some_and(|side| piece.belongs_to(side)) && native.kind() == piece.kind()
        {
            pos.set_unmoved(pos.unmoved().with(cell));
        }
    }

    /// The cells on which a piece of `side` that is put there has to promote.
    #[inline]
    pub(super) fn promoting_cells(&self, side: Side, kind: PieceType) -> B {
        let promoting = self.movement(side, kind).promoting.as_ref();
        promoting.map_or(B::EMPTY, |promoting| promoting.zone & promoting.forced)
    }

    /// Lets the mover promote a piece of `side` that has been put on `cell`. Returns whether it did.
    pub(super) fn promote_newcomer(&self, pos: &mut Position<B>, cell: Cell, side: Side) -> bool {
        let piece = pos.piece_on(cell);
        let promoting = self.movement(side, piece.kind()).promoting.as_ref();
        let Some(promoting) =
            promoting.filter(|_| self.promoting_cells(side, piece.kind()).has(cell))
        else {
            return false;
        };
        let is_available = |&kind: &PieceType| self.may_promote_to(pos, side, promoting, kind);
        let options = promoting.to.types().filter(is_available).collect();
        let Some(kind) = pos.choose_type(options) else { return false };
        self.transform(pos, cell, self.promoted(piece, kind), Cause::Promotion);
        self.mechanisms().for_each(|rule| rule.after_promotion(self, pos, cell));
        true
    }

    /// Whether a move captures, known before it is made.
    #[inline]
    pub(super) fn is_capture(&self, pos: &Position<B>, mv: Move) -> bool {
        self.victims(pos, mv).any()
    }
}

impl<B: Bits> Watch<B> {
    pub(super) const CAPTURES: Self = Watch { captures: B::ALL, ..Watch::NONE };

    /// The moves of the pieces that could promote now.
    pub(super) fn promoters(rules: &Rules<B>, pos: &Position<B>) -> Self {
        let promoters = |kind: PieceType| {
            Some(rules.movement(pos.side(), kind).promoting.as_ref()?.origins & pos.of_type(kind))
        };
        let movers = pos.present(pos.side()).types().filter_map(promoters).fold(B::EMPTY, B::bitor);
        Watch { movers: movers & pos.of_side(pos.side()), ..Watch::NONE }
    }
}
