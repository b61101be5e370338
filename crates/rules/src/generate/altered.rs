//! The moves of pieces whose walks or starts a rule has changed, and the moves that a check threatens.

use super::Wanted;
use super::pieces::Generator;
use crate::cover::Cover;
use crate::mechanisms::{RoyalCapture, Watch};
use crate::{
    Actor, Bits, Cell, Mark, Move, MoveKind, MoveList, PieceType, Position, Purpose, Rules, View,
};

impl<B: Bits> Rules<B> {
    /// Adds the untested moves of some pieces of the side to move, castling apart.
    pub(crate) fn generate_for(
        &self,
        pos: &Position<B>,
        men: B,
        purpose: Purpose,
        list: &mut MoveList,
    ) {
        let views = self.views_of(pos, pos.side(), men, purpose);
        for view in &views {
            let (watch, wanted) = (&Watch::ALL, Wanted::All);
            Generator { rules: self, pos, view, wanted, watch, siege: None, cover: Cover::FREE }
                .add_any_moves(purpose, list, &mut false);
        }
        for rule in self.mechanisms() {
            rule.add_moves(self, pos, &views, B::EMPTY, Wanted::Noisy, list);
        }
    }

    /// Adds the untested moves of the side to move that might remove one of `royals`.
    pub(crate) fn generate_threats(
        &self,
        pos: &Position<B>,
        suspects: B,
        royals: B,
        list: &mut MoveList,
    ) {
        let (side, purpose) = (pos.side(), Purpose::Check);
        self.generate_for(pos, suspects, purpose, list);
        list.retain(|mv| {
            // Only a rebirth can remove a piece that is no victim.
            let victims = self.victims(pos, mv);
            let has_rebirth = victims.any() || !pos.waiting().is_empty();
            (self.royal_capture == RoyalCapture::ByAnyMove && has_rebirth
                || (victims & royals).any())
                && self.ban(pos, side, mv, purpose).is_none()
        });
        // A piece may have a way of giving check that is no move.
        for royal in royals.when(list.is_empty()).cells() {
            let attackers = self.attackers(pos, royal, side, purpose) & suspects;
            list.push_each(attackers, |from| Move::plain(from, royal));
        }
    }
}

impl<B: Bits> Generator<'_, B> {
    /// Like [`Self::add_piece_moves`], for a game in which some pieces may be altered.
    #[inline(never)]
    pub(super) fn add_any_moves(
        &self,
        purpose: Purpose,
        list: &mut MoveList,
        passes: &mut bool,
    ) -> bool {
        let Generator { rules, pos, view, .. } = *self;
        let altered = rules.altered(pos, pos.side(), view, purpose);
        let usual = View { actors: view.actors & !altered, ..*view };
        let awkward = Generator { view: &usual, ..*self }.add_piece_moves(list, passes);
        altered
            .each(|from| self.add_altered(&Actor { side: pos.side(), view, from, purpose }, list));
        awkward || altered.any()
    }

    fn add_altered(&self, actor: &Actor<B>, list: &mut MoveList) {
        let Generator { rules, pos, view, .. } = *self;
        let (from, own) = (actor.from, pos.piece_on(actor.from).kind());
        let (walks, mut targets, mut long) = (rules.walks(pos, actor), B::EMPTY, B::EMPTY);
        let mut others = Vec::new();
        rules.each_start(pos, actor, |start, view| {
            for kind in walks.types() {
                let movement = rules.movement_as(pos, actor, kind);
                targets |= movement.reach_in(start, view, pos.unmoved()).targets(view);
                // Only a piece's own long step can be answered en passant.
                let is_own = rules.spec.walk(kind) == rules.spec.walk(own);
                *(if is_own { &mut long } else { &mut targets }) |=
                    movement.long_step_ends(start, view) & view.open;
                self.find_side_captures(from, kind, (start, view), &mut others);
            }
        });
        let movement = rules.movement(actor.side, own);
        let promotes = movement.promoting.as_ref().filter(|_| rules.pawn_types.has(own));
        let wanted = B::ALL.when(self.wanted == Wanted::All)
            | view.victims
            | promotes.map_or(B::EMPTY, |promoting| promoting.zone);
        self.add_promoting(movement, from, targets & wanted, view.victims, list, |to| {
            Move::plain(from, to)
        });
        self.add_promoting(movement, from, long & !targets & wanted, B::EMPTY, list, |to| {
            Move::new(MoveKind::LongStep, from, to)
        });
        others.sort();
        others.dedup();
        for mv in others {
            self.add_promoting(movement, from, B::single(mv.to()), B::ALL, list, |_| mv);
        }
    }

    /// Finds the captures by one walk whose victim is not on the cell where they end.
    fn find_side_captures(
        &self,
        from: Cell,
        kind: PieceType,
        (start, view): (Cell, &View<B>),
        found: &mut Vec<Move>,
    ) {
        let Generator { rules, pos, .. } = *self;
        let movement = rules.movement(pos.side(), kind);
        let landing = View { open: self.view.open, ..*view };
        for route in movement.open_detours(start, view, pos.unmoved()) {
            let ends = route.reach.targets(&landing) | route.reach.quiet & B::single(start);
            let through = |to| Some(Move::new(MoveKind::Through, from, to).by(route.victim?));
            found.extend(ends.cells().filter_map(through));
        }
        if rules.passer_types.has(kind) && !rules.walks_freely(pos.piece_on(from).kind()) {
            for mark in pos.marks().iter().filter(|mark| mark.name == Mark::EN_PASSANT) {
                let [passed, victim] = mark.cells;
                if landing.open.has(passed) && view.victims.has(victim) {
                    let ends = movement.ends_in_passing(start, passed, &landing, pos.unmoved());
                    ends.each(|to| found.push(Move::new(MoveKind::EnPassant, from, to).by(victim)));
                }
            }
        }
    }
}
