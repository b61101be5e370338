//! The moves of the pieces on the board, within what the royal piece's safety allows.

use super::Wanted;
use crate::cover::{Cover, Siege};
use crate::mechanisms::Watch;
use crate::movement::{Movement, Promoting, Shift};
use crate::{Bits, Cell, Mark, Move, MoveKind, MoveList, PieceType, Position, Rules, View};

pub(super) struct Generator<'a, B> {
    pub(super) rules: &'a Rules<B>,
    pub(super) pos: &'a Position<B>,
    pub(super) view: &'a View<B>,
    pub(super) wanted: Wanted,
    pub(super) watch: &'a Watch<B>,
    pub(super) siege: Option<Siege<B>>,
    pub(super) cover: Cover<B>,
}

impl<B: Bits> Generator<'_, B> {
    /// Returns whether some move needs a test whatever is watched. Sets `passes` if a piece can pass.
    #[inline(always)]
    pub(super) fn add_piece_moves(&self, list: &mut MoveList, passes: &mut bool) -> bool {
        let Generator { rules, pos, view, .. } = self;
        let royal = self.siege.map_or(B::EMPTY, |siege| B::single(siege.royal));
        let allowed = self.cover.allowed | self.watch.captures & view.victims;
        let (open, victims) =
            (view.open.when(self.wanted == Wanted::All) & allowed, view.victims & allowed);
        let unusual = self.cover.touchy | self.watch.movers | royal;
        let (movements, mut awkward) = (rules.movements(pos.side()), false);
        for kind in pos.present(pos.side()).types() {
            let movement = &movements[kind.index()];
            let men = pos.of_type(kind) & view.actors;
            let promoters =
                movement.promoting.as_ref().map_or(B::EMPTY, |promoting| promoting.origins);
            let mut careful = men & (unusual | promoters);
            let usual = men ^ careful;
            if !movement.shifts.is_empty() {
                for shift in &movement.shifts {
                    self.add_shift(shift, usual, open, victims, list);
                }
            } else if movement.long_steps.is_some() {
                careful = men;
            } else if let Some(leaps) = movement.only_leaps() {
                usual.each(|from| {
                    list.push_from(from, leaps[from].quiet & open | leaps[from].capture & victims);
                });
            } else {
                usual.each(|from| {
                    let reach = movement.reach_in(from, view, pos.unmoved());
                    list.push_from(from, reach.quiet & open | reach.capture & victims);
                });
            }
            if careful == royal && movement.promoting.is_none() && movement.long_steps.is_none() {
                careful.each(|from| self.add_royal(movement, from, list));
            } else if careful.any() {
                self.add_each_carefully(kind, movement, careful, list);
            }
            if movement.detours.is_some() && men.any() {
                men.each(|from| *passes |= self.add_detours(movement, from, list));
                awkward = true;
            }
        }
        awkward | (!pos.marks().is_empty() && self.add_en_passant(list))
    }

    #[inline(always)]
    fn add_shift(&self, shift: &Shift<B>, men: B, open: B, victims: B, list: &mut MoveList) {
        let origin = |to: Cell| Cell(to.0.wrapping_sub(shift.offset as u8));
        if let Some(passes) = shift.passes {
            let unblocked = men & shift.quiet & !self.view.blockers.shifted(-passes);
            list.push_each(unblocked.shifted(shift.offset) & open, |to| {
                Move::new(MoveKind::LongStep, origin(to), to)
            });
        } else {
            let (quiet, capture) = (
                (men & shift.quiet).shifted(shift.offset),
                (men & shift.capture).shifted(shift.offset),
            );
            list.push_each(quiet & open | capture & victims, |to| Move::plain(origin(to), to));
        }
    }

    /// The usual case of [`Self::add_carefully`], without what it seldom needs.
    #[inline(always)]
    fn add_royal(&self, movement: &Movement<B>, from: Cell, list: &mut MoveList) {
        let reach = movement.reach_in(from, self.view, self.pos.unmoved());
        let targets = reach.quiet & self.view.open.when(self.wanted == Wanted::All)
            | reach.capture & self.view.victims;
        if targets.any() {
            list.push_from(
                from,
                targets
                    & (self.watch.captures & self.view.victims | self.allowed_from(from, false)),
            );
        }
    }

    #[inline(never)]
    fn add_each_carefully(
        &self,
        kind: PieceType,
        movement: &Movement<B>,
        men: B,
        list: &mut MoveList,
    ) {
        men.each(|from| self.add_carefully(kind, movement, from, list));
    }

    /// For a piece that is royal, pinned or watched, or may promote.
    #[inline(always)]
    fn add_carefully(
        &self,
        kind: PieceType,
        movement: &Movement<B>,
        from: Cell,
        list: &mut MoveList,
    ) {
        let Generator { rules, pos, view, .. } = self;
        let open = match (self.wanted, &movement.promoting) {
            (Wanted::All, _) => view.open,
            (Wanted::Noisy, Some(promoting)) if rules.pawn_types.has(kind) => {
                view.open & promoting.zone
            }
            (Wanted::Noisy, _) => B::EMPTY,
        };
        let reach = movement.reach_in(from, view, pos.unmoved());
        let mut targets = reach.quiet & open | reach.capture & view.victims;
        let mut long = B::EMPTY;
        if let Some(steps) = &movement.long_steps {
            let unblocked =
                steps[from].iter().filter(|step| (step.passed & view.blockers).is_empty());
            long = B::of(unblocked.map(|step| step.to)) & open & !targets;
        }
        if (targets | long).is_empty() {
            return;
        }
        let allowed = self.watch.captures & view.victims | self.allowed_from(from, long.any());
        targets &= allowed;
        self.add_promoting(movement, from, targets, view.victims, list, |to| Move::plain(from, to));
        if long.any() {
            self.add_promoting(movement, from, long & allowed, B::EMPTY, list, |to| {
                Move::new(MoveKind::LongStep, from, to)
            });
        }
    }

    #[inline(always)]
    fn allowed_from(&self, from: Cell, has_long_step: bool) -> B {
        let Generator { rules, pos, .. } = self;
        match &self.siege {
            _ if self.watch.movers.has(from) => B::ALL,
            // A long step can leave the range that the siege was drawn for.
            Some(siege) if siege.royal == from && has_long_step => {
                !rules.checked_cells(pos, pos.of_side(!pos.side()), pos.men().without(from))
            }
            Some(siege) if siege.royal == from => !siege.danger(rules, pos),
            Some(siege) if self.cover.touchy.has(from) => {
                siege.cover(rules, pos, pos.men().without(from)).allowed
            }
            _ => self.cover.allowed,
        }
    }

    /// Adds a move to each target, and one for each promotion that it offers.
    #[inline(always)]
    pub(super) fn add_promoting(
        &self,
        movement: &Movement<B>,
        from: Cell,
        targets: B,
        captures: B,
        list: &mut MoveList,
        make: impl Fn(Cell) -> Move,
    ) {
        let Some(promoting) = &movement.promoting else { return list.push_each(targets, make) };
        let promotes = targets & promoting.targets(from, captures);
        list.push_each(targets & !(promotes & promoting.forced), &make);
        if promotes.any() {
            for kind in promoting.to.types().filter(|&kind| self.is_available(promoting, kind)) {
                list.push_each(promotes, |to| make(to).becoming(kind));
            }
        }
    }

    #[inline(always)]
    fn is_available(&self, promoting: &Promoting<B>, kind: PieceType) -> bool {
        self.rules.may_promote_to(self.pos, self.pos.side(), promoting, kind)
    }

    /// Returns whether the piece can go away and come back, capturing nothing.
    #[inline(never)]
    fn add_detours(&self, movement: &Movement<B>, from: Cell, list: &mut MoveList) -> bool {
        let mut passes = false;
        let mut routes = movement.open_detours(from, self.view, self.pos.unmoved()).peekable();
        let ends = |route: &crate::movement::Route<B>| {
            route.reach.targets(self.view) | route.reach.quiet & B::single(from)
        };
        while let Some(route) = routes.next() {
            let Some(victim) = route.victim else {
                passes = true;
                continue;
            };
            let mut targets = ends(route);
            while let Some(twin) = routes.next_if(|twin| twin.victim == route.victim) {
                targets |= ends(twin);
            }
            self.add_promoting(movement, from, targets, B::ALL, list, |to| {
                Move::new(MoveKind::Through, from, to).by(victim)
            });
        }
        passes
    }

    /// Returns whether there are any.
    #[inline(never)]
    fn add_en_passant(&self, list: &mut MoveList) -> bool {
        let Generator { rules, pos, view, .. } = self;
        let before = list.len();
        for mark in pos.marks().iter().filter(|mark| mark.name == Mark::EN_PASSANT) {
            let [passed, victim] = mark.cells;
            let pawns =
                rules.pawns_bearing_on(pos, passed, pos.side()).without(victim) & view.actors;
            pawns.when(view.open.has(passed) && view.victims.has(victim)).each(|from| {
                let movement = rules.movement(pos.side(), pos.piece_on(from).kind());
                let target = movement.ends_in_passing(from, passed, view, pos.unmoved());
                let make = |to| Move::new(MoveKind::EnPassant, from, to).by(victim);
                if movement.promoting.as_ref().is_some_and(|promoting| promoting.en_passant) {
                    self.add_promoting(movement, from, target, B::ALL, list, make);
                } else {
                    list.push_each(target, make);
                }
            });
        }
        list.len() > before
    }
}
