//! Masks for attackers that borrow their walks, and so could go anywhere.

use heterodox_rules::{Bits, Cell, MoveKind, MoveList, Position};

use super::{Masks, Scene};

/// Only so many flights are looked at.
const MOST_CELLS: usize = 9;

impl<B: Bits> Masks<'_, B> {
    /// Lists the attackers' moves, legal or not, that could end play.
    pub fn list_with_loans(&mut self, pos: &Position<B>, scene: &Scene<B>, list: &mut MoveList) {
        let cells = scene.flights() | B::single(scene.king).when(self.needs_check);
        // For each cell to be attacked, where a borrower must stand to do so.
        let mut posts = [(Cell(0), B::EMPTY); MOST_CELLS];
        posts.iter_mut().zip(cells.cells()).for_each(|(post, cell)| post.0 = cell);
        let posts = &mut posts[..MOST_CELLS.min(cells.count() as usize)];
        let borrowers = self
            .rules
            .mechanisms()
            .fold(B::EMPTY, |all, rule| all | rule.lends(self.rules, pos, self.side, posts));
        let (mut once, mut twice) = (B::EMPTY, B::EMPTY);
        for from in scene.attackers.cells() {
            let lent = posts.iter().filter(|(_, origins)| (*origins & borrowers).has(from));
            let cover =
                self.movement(pos, from).span[from].check | B::of(lent.map(|&(cell, _)| cell));
            self.covers[from.index()] = cover;
            twice |= once & cover;
            once |= cover;
        }
        let mut may_end = false;
        for from in scene.attackers.cells() {
            let (movement, is_borrower) = (self.movement(pos, from), borrowers.has(from));
            let (open, kind) =
                (!once | self.covers[from.index()] & !twice, pos.piece_on(from).kind());
            let needed = posts.iter().filter(|&&(cell, _)| open.has(cell));
            let mut targets = needed.fold(B::ALL, |targets, &(cell, origins)| {
                targets & (self.guard_posts(scene, kind, cell) | origins.when(is_borrower))
            });
            if movement.promoting.as_ref().is_some_and(|promoting| promoting.origins.has(from)) {
                targets = B::ALL;
            } else if !is_borrower && movement.long_steps.is_none() {
                targets &= movement.span[from].quiet | movement.span[from].capture;
            }
            self.wanted[from.index()] = targets;
            may_end |= targets.without(from).without(scene.king).any();
        }
        if may_end {
            self.rules.generate_untested(pos, list);
            list.retain(|mv| {
                !matches!(mv.kind(), MoveKind::Plain | MoveKind::LongStep)
                    || self.wanted[mv.from().index()].has(mv.to())
            });
        }
    }
}
