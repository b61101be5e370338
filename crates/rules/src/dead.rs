//! Positions that nobody can win: two royal pieces, and at most one other.
//!
//! Whether such material can mate depends on the board and the pieces, so it is found by trying.

use crate::{Bits, Cause, Diagram, MoveList, Piece, PieceType, Position, Rules, Side, Wanted};

fn is_draw(score: f32) -> bool {
    (score - 0.5).abs() < f32::EPSILON
}

impl<B: Bits> Rules<B> {
    #[inline(always)]
    pub fn is_dead(&self, pos: &Position<B>) -> bool {
        !pos.men().without_first().without_first().has_several() && self.is_dead_among_few(pos)
    }

    fn is_dead_among_few(&self, pos: &Position<B>) -> bool {
        let royals = Side::BOTH.map(|side| self.royals(pos, side));
        let others = pos.men() ^ royals[0] ^ royals[1];
        // The answers are kept by the other piece's type, so the royal pieces must be those of the start.
        let is_usual = |side: Side| {
            let usual = self
                .usual_royal(side)
                .is_some_and(|royal| royals[side] == pos.of_type(royal.kind()) & pos.of_side(side));
            usual && royals[side].count() == 1 && pos.held(side).is_empty()
        };
        let on_usual_board = pos.neutrals().is_empty()
            && pos.waiting().is_empty()
            && pos.walls() == self.spec.board.holes.narrow();
        if !self.spec.check
            || self.upsets.lone_royals
            || self
                .spec
                .endings
                .repetition
                .is_some_and(|rule| !rule.scores.into_iter().all(is_draw))
            || !on_usual_board
            || !Side::BOTH.into_iter().all(is_usual)
        {
            return false;
        }
        let helper = others.cells().next().map(|cell| pos.piece_on(cell));
        let mate_only = !(self.upsets.goal
            || self.upsets.material
            || self.upsets.quiet_captures
            || self.upsets.layers);
        let can_win = |side: Side, helper: Option<PieceType>| {
            let index = helper.map_or(self.spec.pieces.len(), PieceType::index);
            *self.can_win[side][index].get_or_init(|| self.finds_win(side, helper))
        };
        let helps = |piece: Piece| {
            let harmless = mate_only
                && self.spec.piece(piece.kind()).promotion.is_none()
                && is_draw(self.spec.endings.stalemate);
            !harmless || piece.side().is_none_or(|side| can_win(side, Some(piece.kind())))
        };
        !helper.is_some_and(helps) && !Side::BOTH.into_iter().any(|side| can_win(side, None))
    }

    /// A side's royal piece at the start, unless it can promote.
    fn usual_royal(&self, side: Side) -> Option<Piece> {
        let starts = |&kind: &PieceType| {
            self.start_counts[side][kind.index()] > 0
                || self.spec.start.hands.contains(&(side, kind))
        };
        let kind = self
            .royal_types
            .types()
            .find(starts)
            .filter(|&kind| self.spec.piece(kind).promotion.is_none())?;
        Some(Piece::new(side, kind))
    }

    /// Whether some placement ends the game against the lone enemy of `side`, and not in a draw.
    fn finds_win(&self, side: Side, helper: Option<PieceType>) -> bool {
        let (Some(friend), Some(foe)) = (self.usual_royal(side), self.usual_royal(!side)) else {
            return true;
        };
        let mut pos =
            Position::<B>::new(&Diagram { side: !side, ..Diagram::empty(&self.spec.board) });
        let mut list = MoveList::default();
        let free = self.cells & !pos.walls();
        let home = |piece: Piece, side: Side| {
            self.spec
                .piece(piece.kind())
                .confined
                .as_ref()
                .map_or(free, |zone| free & zone.cells[side].narrow::<B>())
        };
        for foe_cell in home(foe, !side).cells() {
            for friend_cell in home(friend, side).without(foe_cell).cells() {
                let helpers: Vec<_> = match helper {
                    None => vec![None],
                    Some(kind) => {
                        let cells =
                            self.attack_origins(side, kind, foe_cell).without(friend_cell) & free;
                        cells.cells().map(|cell| Some((Piece::new(side, kind), cell))).collect()
                    }
                };
                for helper in helpers {
                    let checkpoint = pos.checkpoint();
                    for (piece, cell) in
                        [(foe, foe_cell), (friend, friend_cell)].into_iter().chain(helper)
                    {
                        pos.put(piece, cell, Cause::Move);
                    }
                    self.generate(&mut pos, Wanted::All, &mut list);
                    let is_over = list.is_empty() && !self.in_check(&pos, side);
                    if is_over && self.outcome_without_moves(&pos).winner().is_some() {
                        return true;
                    }
                    pos.roll_back(checkpoint);
                }
            }
        }
        false
    }
}
