//! What a mate needs beside closed flights: a check that no placed defender can parry.

use heterodox_rules::Bits;

use super::{Draft, Planner, Siege};
use crate::masks::ridden_cells;

impl<B: Bits> Planner<'_, B> {
    /// The men that are not placed are taken to be harmless, and so is any reply to a double check.
    pub(super) fn refine_mate(&mut self, draft: &Draft<B>, siege: &Siege<B>) {
        let (side, king) = (self.side, self.king);
        let add_check = |planner: &mut Self| {
            planner.place_any(draft, side, |planner, kind, near| {
                planner.guards(kind, near, king, siege.placed)
            });
        };
        if siege.checks == 0 {
            return add_check(self);
        }
        for from in draft.cells[!side].without(king).when(siege.checks == 1).cells() {
            let movement = self.rules.movement(!side, self.board[from.index()].kind);
            let reach =
                movement.reach(from, siege.placed.with(king) | self.walls, B::EMPTY, B::EMPTY);
            let mut open = reach.quiet & siege.line | reach.capture & siege.checkers;
            if siege.pinned.has(from) {
                open &= self.along_pins(draft, from, siege.placed);
            }
            if open.any() && !movement.is_intricate() {
                add_check(self);
                self.pin(draft, from, open);
                return self.fill(draft, ridden_cells(movement, from, open.first()));
            }
        }
        if siege.flights.any() {
            return self.close(draft, siege);
        }
        self.plans.push(&self.fates, 0, [0, 1].map(|side| self.moves[side] - draft.moves[side]));
    }
}
