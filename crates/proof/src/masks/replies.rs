//! Defences that are sure to be there, so that only the moves which take them away need be tried.

use heterodox_rules::mechanisms::Keeps;
use heterodox_rules::movement::Way;
use heterodox_rules::{Bits, Cell, MoveKind, MoveList, Position};

use super::{Masks, Scene, long_steps};

impl<B: Bits> Masks<'_, B> {
    /// The empty cells to which the royal piece could step now.
    pub fn open_flights(&mut self, pos: &Position<B>) -> B {
        let Some(scene) = self.scene(pos).filter(|_| !self.has_loans()) else { return B::EMPTY };
        let blockers = scene.men.without(scene.king);
        self.cover(pos, &scene, |_, _| blockers)[0] & !scene.men
    }

    /// Keeps those of the attackers' moves that could take all of `flights` away.
    pub fn keep_guards(&self, pos: &Position<B>, flights: B, list: &mut MoveList) {
        let Some(scene) = self.scene(pos) else { return };
        let scene = Scene { steps: flights, grabs: B::EMPTY, ..scene };
        list.retain(|mv| {
            let from = (mv.kind() != MoveKind::Drop).then(|| mv.from());
            let kind = mv.becomes().unwrap_or_else(|| pos.piece_on(mv.from()).kind());
            !self.is_simple(&scene, mv) || self.is_net(pos, &scene, (from, mv.to(), kind), false)
        });
    }

    /// For the defender to move, who wants to leave the attackers no move but to mate. If they have
    /// a harmless move to spare, this keeps only his moves that could take it away.
    pub fn keep_forcers(&mut self, other: &Masks<B>, pos: &Position<B>, list: &mut MoveList) {
        let is_free = self.keeps.has(Keeps::CHECKS | Keeps::CAPTURES | Keeps::FREEDOM)
            && !self.rules.upsets.move_list;
        let (true, Some(scene), Some(reverse)) =
            (is_free && self.needs_check, self.scene(pos), other.scene(pos))
        else {
            return;
        };
        if pos.neutrals().any() || !(self.hoppers.is_empty() && other.hoppers.is_empty()) {
            return;
        }
        let Some(spare) = self.spare_move(other, pos, &scene, reverse.king) else { return };
        let discoveries = other.discoveries(pos, &reverse);
        list.retain(|mv| {
            let (from, to) = (mv.from(), mv.to());
            let kind = mv.becomes().unwrap_or_else(|| pos.piece_on(from).kind());
            !matches!(mv.kind(), MoveKind::Plain | MoveKind::LongStep)
                || mv.becomes().is_some_and(|kind| self.rules.royal_types.has(kind))
                || from == scene.king
                || spare.has(to)
                || discoveries.from.has(from)
                || self.rules.attack_origins(other.side, kind, reverse.king).has(to)
        });
    }

    /// The two cells of a step that cannot give check, by an attacker that cannot be pinned to `own_king`.
    fn spare_move(
        &mut self,
        other: &Masks<B>,
        pos: &Position<B>,
        scene: &Scene<B>,
        own_king: Cell,
    ) -> Option<B> {
        let pinnable =
            *self.pinnable[own_king.index()].get_or_insert_with(|| other.lines_to(own_king));
        let mut tied = pinnable.with(own_king);
        for from in self.rules.suspects(pos, scene.king, self.side).cells() {
            self.movement(pos, from).ways(from, scene.king, B::ALL, |way| match way {
                Way::Exact { clear, .. } | Way::Screened(clear) => tied |= clear,
            });
        }
        (scene.attackers & !tied).cells().find_map(|from| {
            let (kind, movement) = (pos.piece_on(from).kind(), self.movement(pos, from));
            let promotes =
                movement.promoting.as_ref().is_some_and(|promoting| promoting.origins.has(from));
            let steps = movement.reach(from, B::ALL, B::EMPTY, B::EMPTY).quiet
                & !long_steps(movement, from, B::EMPTY);
            let harmless =
                steps & !pos.occupied() & !self.rules.attack_origins(self.side, kind, scene.king);
            (harmless.any() && !promotes).then(|| B::single(from).with(harmless.first()))
        })
    }

    /// The cells between `king` and any place from which a piece of any type could attack it.
    #[cold]
    fn lines_to(&self, king: Cell) -> B {
        let mut cells = B::EMPTY;
        for kind in self.rules.spec.types() {
            for from in self.rules.attack_origins(self.side, kind, king).cells() {
                self.rules.movement(self.side, kind).ways(from, king, B::ALL, |way| match way {
                    Way::Exact { clear, .. } | Way::Screened(clear) => cells |= clear,
                });
            }
        }
        cells
    }
}
