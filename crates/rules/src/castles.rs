//! Castling as tables, and the rights that it rests on.

use crate::board::ByCell;
use crate::{Bits, Cause, Cell, Move, MoveList, Position, Rules, Side, Spec, TypeSet, View};

struct Castle<B> {
    mv: Move,
    /// The cells that must be empty.
    clear: B,
    /// Where the two pieces land, unless one of them stands there now.
    landings: B,
}

/// The castlings of each side, by the king's cell.
pub(crate) struct Castles<B> {
    by_king: [ByCell<Vec<Castle<B>>>; 2],
    kings: [B; 2],
    /// Where the partners stand at the start.
    partners: B,
    out_of_check: bool,
    /// The only types that can be partners, where other pieces of the rank count as unmoved too.
    partner_types: Option<[TypeSet; 2]>,
}

impl<B: Bits> Castles<B> {
    pub fn new(spec: &Spec) -> Self {
        let by_king = Side::BOTH
            .map(|side| ByCell::new(spec.board.cells(), |king| Self::of_king(spec, side, king)));
        let kings = Side::BOTH
            .map(|side| B::of(spec.board.cells().filter(|&king| !by_king[side][king].is_empty())));
        let is_gated = spec.mechanisms.contains(&"gating");
        let castling =
            spec.castling.as_ref().filter(|castling| is_gated && castling.from_any_file());
        Castles {
            by_king,
            kings,
            partner_types: castling.map(|castling| castling.partner_types),
            partners: B::of(
                spec.castling.iter().flat_map(|castling| castling.partners.concat()).flatten(),
            ),
            out_of_check: spec.castling.as_ref().is_some_and(|castling| castling.out_of_check),
        }
    }

    fn of_king(spec: &Spec, side: Side, king: Cell) -> Vec<Castle<B>> {
        let Some(castling) = &spec.castling else { return Vec::new() };
        let mut castles = Vec::new();
        for partner in spec.board.row(spec.board.rank(king)) {
            for (to, partner_to) in castling.ways(spec, side, king, partner) {
                let others = !B::of([king, partner]);
                let landings = B::of([to, partner_to]) & others;
                let crossed = B::between(king, partner)
                    | B::between(king, to)
                    | B::between(partner, partner_to);
                let mv = Move::castle(king, to, partner, partner_to);
                castles.push(Castle { mv, clear: crossed & others | landings, landings });
            }
        }
        castles
    }

    /// The cells on which the king must be safe before it lands.
    #[inline(always)]
    fn exposed(&self, mv: Move) -> B {
        B::between(mv.from(), mv.to()) | B::single(mv.from()).when(!self.out_of_check)
    }
}

impl<B: Bits> Rules<B> {
    /// The pieces that may castle as kings, given the royal pieces of their side.
    #[inline(always)]
    pub fn castlers(&self, pos: &Position<B>, side: Side, royals: B) -> B {
        if !self.upsets.castlers {
            return royals;
        }
        let types = self.spec.castling.as_ref().map(|castling| castling.king_types);
        pos.of_types(types.unwrap_or_default()) & pos.of_side(side)
    }

    /// Every castling that `side` could make in some position.
    pub fn castlings(&self, side: Side) -> impl Iterator<Item = Move> {
        let kings = self.castles.kings[side].cells();
        kings.flat_map(move |king| self.castles.by_king[side][king].iter().map(|castle| castle.mv))
    }

    /// Adds the castlings whose way is clear. With `untested`, only those that are also safe.
    #[inline(always)]
    pub(crate) fn add_castlings(
        &self,
        pos: &Position<B>,
        view: &View<B>,
        royals: B,
        untested: bool,
        list: &mut MoveList,
    ) {
        let side = pos.side();
        let partners = pos.unmoved() & pos.of_side(side);
        (partners & royals & view.actors).each(|king| {
            for castle in &self.castles.by_king[side][king] {
                let is_clear =
                    (castle.clear & view.blockers | castle.landings & !view.open).is_empty();
                if is_clear
                    && partners.has(castle.mv.via())
                    && (self.castles.partner_types)
                        .is_none_or(|types| types[side].has(pos.piece_on(castle.mv.via()).kind()))
                    && (!untested || self.castles_safely(pos, castle.mv))
                {
                    list.push(castle.mv);
                }
            }
        });
    }

    /// Where a king of `side` on `from` would land by castling, if only its partner's right mattered.
    pub(crate) fn castling_ends(
        &self,
        pos: &Position<B>,
        side: Side,
        from: Cell,
        view: &View<B>,
    ) -> B {
        let partners = pos.unmoved() & pos.of_side(side);
        let is_home =
            self.spec.start.piece_on(from).belongs_to(side) && self.spec.start.unmoved.has(from);
        let is_open = |castle: &&Castle<B>| {
            is_home && partners.has(castle.mv.via()) && (castle.clear & view.blockers).is_empty()
        };
        B::of(self.castles.by_king[side][from].iter().filter(is_open).map(|castle| castle.mv.to()))
    }

    fn castles_safely(&self, pos: &Position<B>, mv: Move) -> bool {
        let safe = |cell, men| {
            !self.checked_cells(pos, self.suspects(pos, cell, !pos.side()), men).has(cell)
        };
        let men = pos.men().without(mv.from());
        self.castles.exposed(mv).cells().all(|cell| safe(cell, men))
            && safe(mv.to(), men.without(mv.via()).with(mv.partner_target()))
    }

    /// Walks the king along its way, for games in which masks cannot tell what is check.
    pub(crate) fn castles_through_check(&self, pos: &mut Position<B>, mv: Move) -> bool {
        self.castles.exposed(mv).cells().any(|cell| {
            let checkpoint = pos.checkpoint();
            if cell != mv.from() {
                if pos.piece_on(cell).is_man() {
                    pos.lift(cell, Cause::Move);
                }
                pos.relocate(mv.from(), cell);
            }
            let in_check = self.in_check(pos, pos.side());
            pos.roll_back(checkpoint);
            in_check
        })
    }

    /// The unmoved pieces that still have a use for it. Forgetting the rest makes equal positions hash alike.
    pub(crate) fn live_rights(&self, pos: &Position<B>) -> B {
        let mut live = pos.of_types(self.first_move_types);
        if self.spec.file_rights {
            live |= self.mechanisms().fold(B::EMPTY, |all, rule| all | rule.rights(pos));
        }
        if self.upsets.royal_rights {
            live |= self.castles.partners;
        }
        for side in Side::BOTH {
            let unmoved = pos.unmoved() & pos.of_side(side);
            (unmoved & self.castles.kings[side] & self.castlers(pos, side, self.royals(pos, side)))
                .each(|king| {
                    let partners = B::of(
                        self.castles.by_king[side][king].iter().map(|castle| castle.mv.via()),
                    ) & unmoved;
                    live |= partners | B::single(king).when(partners.any() || self.upsets.rights);
                });
        }
        pos.unmoved() & live
    }
}
