//! What a stalemate needs beside closed flights: no check, and every defender stopped or captured.

use heterodox_rules::Bits;

use super::{Draft, Planner, Siege};
use crate::bounds::distances::Man;
use crate::bounds::plans::each_bit;

impl<B: Bits> Planner<'_, B> {
    pub(super) fn refine_stalemate(&mut self, draft: &Draft<B>, siege: &Siege<B>) {
        let (side, king) = (self.side, self.king);
        if siege.line.is_empty() {
            return;
        }
        for from in draft.cells[!side].without(king).cells() {
            let steps = self.steps(from);
            let mut open = steps.quiet & !(siege.placed | self.walls).with(king)
                | steps.capture & draft.cells[side];
            if siege.pinned.has(from) {
                open &= self.along_pins(draft, from, siege.placed);
            }
            if open.any() {
                self.pin(draft, from, open);
                return self.block(draft, open, steps.capture);
            }
        }
        if siege.flights.any() {
            self.close(draft, siege);
        } else if siege.checks > 0 {
            self.fill(draft, siege.line);
        } else {
            self.settle_others(draft);
        }
    }

    /// Tries to block one of a defender's steps to `open`. On `captures` only a friend will do.
    fn block(&mut self, draft: &Draft<B>, open: B, captures: B) {
        let side = self.side;
        if self.may_block(draft, open, captures, 0) {
            let cell =
                B::single(if (open & captures).any() { open & captures } else { open }.first());
            self.place_any(draft, !side, |_, _, _| cell);
            if (cell & captures).is_empty() {
                self.place_any(draft, side, |_, _, _| cell);
            }
        }
    }

    /// Whether there are men enough to fill `open`, apart from those `busy`.
    #[inline(always)]
    fn may_block(&self, draft: &Draft<B>, open: B, captures: B, busy: u32) -> bool {
        let friends = (draft.undecided & self.roster.sides[!self.side]).count_ones() - busy;
        (open & draft.cells[self.side]).is_empty()
            && (open & captures).count() <= friends
            && open.count() <= draft.undecided.count_ones() - busy
    }

    /// Each defender that is left either ends somewhere without a move, or is captured.
    fn settle_others(&mut self, draft: &Draft<B>) {
        let (side, placed) = (self.side, draft.cells[0] | draft.cells[1]);
        let pinnable = self.pinnable(draft);
        let mut draft = *draft;
        let others = draft.undecided & self.roster.sides[!side];
        let is_within_reach = each_bit(others).all(|index| {
            for rest in 0..self.rests[index].len() {
                let (man, cost, steps, captures) = self.rests[index][rest];
                if cost > draft.moves[!side] {
                    break;
                }
                let open = steps & !placed | captures & draft.cells[side];
                if pinnable.has(man.cell) || self.may_block(&draft, open, captures, 1) {
                    self.place(&draft, index, man);
                }
            }
            draft.undecided &= !(1 << index);
            draft.doomed |= 1 << index;
            draft.doomed.count_ones() <= self.moves[side]
        });
        let men = |index| Some(self.routes[index]);
        if is_within_reach
            && self.roster.can_meet(
                self.distances,
                &men,
                &self.fates,
                (side, draft.doomed),
                draft.moves,
            )
        {
            self.plans.push(
                &self.fates,
                draft.doomed,
                [0, 1].map(|side| self.moves[side] - draft.moves[side]),
            );
        }
    }

    /// The cells on lines to the royal piece from where attackers are, or still could go.
    fn pinnable(&self, draft: &Draft<B>) -> B {
        let (side, mut cells) = (self.side, B::EMPTY);
        draft.cells[side]
            .each(|from| self.each_line(self.board[from.index()], |line| cells |= line));
        for index in each_bit(draft.undecided & self.roster.sides[side]) {
            for (kind, near) in self.routes[index].forms_within(draft.moves[side]) {
                let is_leaper = self.rules.movement(side, kind).only_leaps().is_some();
                let posts =
                    (self.rules.attack_origins(side, kind, self.king) & near).when(!is_leaper);
                posts.each(|cell| self.each_line(Man { kind, cell }, |line| cells |= line));
            }
        }
        cells
    }
}
