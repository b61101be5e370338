//! The score of a position without searching it: by the rules, by a guess or by the evaluation.

use heterodox_rules::{Bits, Side, Wanted};

use super::{Frame, NO_EVAL, Shared, Window, Worker, scores};
use crate::eval::{self, Tally};

impl<B: Bits> Worker<'_, B> {
    /// A rough evaluation, if it lies so far outside `window` that it will do.
    #[inline(always)]
    pub(super) fn guess(&self, window: Window, ply: usize) -> Option<i32> {
        let Shared { weights, tempo, may_stand, .. } = *self.shared;
        let Frame { tally, beyond_tally, .. } = &self.frames[ply];
        debug_assert_eq!(*tally, Tally::of(weights, &self.pos));
        let guess = [1, -1][self.pos.side()] * (tally.value(weights) + beyond_tally) + tempo;
        let margin = self.shared.margin(self.shared.margin(100));
        let is_far = guess - margin >= window.beta || guess + margin <= window.alpha;
        (is_far && may_stand && !tally.is_thin()).then_some(guess.clamp(-eval::MOST, eval::MOST))
    }

    /// The raw evaluation, for the table to keep unless it is a guess, and the one to search by.
    #[inline(always)]
    pub(super) fn evaluate(
        &mut self,
        known: Option<i16>,
        guess: Option<i32>,
        ply: usize,
    ) -> (i16, i32) {
        let known = known.filter(|&eval| eval != NO_EVAL);
        match guess {
            Some(guess) if known.is_none() => (NO_EVAL, guess),
            _ => self.evaluate_in_earnest(known, ply),
        }
    }

    #[inline(never)]
    fn evaluate_in_earnest(&mut self, known: Option<i16>, ply: usize) -> (i16, i32) {
        let Shared { rules, weights, weakness, .. } = *self.shared;
        let likenesses = self.likenesses(ply);
        let (frame, side) = (&mut self.frames[ply], self.pos.side());
        let pawn_key = likenesses[0];
        let raw = known.map_or_else(
            || {
                let error = weakness
                    .map_or(0, |weakness| weakness.misjudgement(self.pos.key() ^ weakness.salt));
                self.memory.evaluator.evaluate(rules, weights, &self.pos, &frame.tally, pawn_key)
                    + error
            },
            i32::from,
        );
        // A lead fades as the move-count rule draws near.
        let faded = raw
            - (raw as f32 * (f32::from(self.pos.clock()) * self.shared.fade_per_turn).min(0.5))
                as i32;
        let eval =
            (faded + self.memory.correction(side, likenesses)).clamp(-eval::MOST, eval::MOST);
        frame.beyond_tally =
            [1, -1][side] * (eval - self.shared.tempo) - frame.tally.value(weights);
        (raw as i16, eval)
    }

    /// Hashes of what positions share whose evaluations tend to be off alike:
    /// the pawns, the cells of each side's other pieces, and the last two moves.
    #[inline(always)]
    pub(super) fn likenesses(&self, ply: usize) -> [u64; 4] {
        let (rules, pos) = (self.shared.rules, &self.pos);
        let pawns = pos.of_types(rules.pawn_types);
        let pieces = |side: Side| eval::mix(1 + side as u64, pos.of_side(side) & !pawns);
        let slot = |ago| ply.checked_sub(ago).map_or(0, |ply| self.frames[ply].slot as u64);
        let moves = (slot(1) << 16 | slot(2)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        [eval::pawn_key(rules, pos), pieces(Side::White), pieces(Side::Black), moves]
    }

    pub(super) fn evaluate_fully(&mut self, ply: usize) -> i32 {
        self.evaluate_in_earnest(None, ply).1
    }

    /// The score of a position that a rule ends whatever the moves are, as far as the search is concerned.
    #[inline(always)]
    pub(super) fn ended(&mut self, ply: usize) -> Option<i32> {
        let (rules, side) = (self.shared.rules, self.pos.side());
        if let Some(outcome) = rules.ending(&self.pos) {
            return Some(scores::of_outcome(outcome, side, ply));
        }
        if let Some(outcome) = rules.forfeit(&self.pos) {
            return Some(scores::of_repetition(outcome, side));
        }
        if let Some(rule) = rules.spec.endings.repetition.filter(|_| self.pos.step() == 0) {
            // What can be repeated once within the search can be repeated to the end.
            let cycle = self
                .pos
                .recurrences()
                .enumerate()
                .find(|&(earlier, ago)| ago < ply || earlier + 2 >= rule.count);
            if let Some((_, cycle)) = cycle {
                return Some(scores::of_repetition(
                    rules.judge_repetition(&mut self.pos, cycle),
                    side,
                ));
            }
        }
        if rules.is_past_move_limit(&self.pos) {
            let picker = self.generate(Wanted::All);
            let score = if picker.moves.is_empty() {
                self.without_moves(ply)
            } else {
                scores::of_repetition(rules.outcome_at_move_limit(&self.pos), side)
            };
            self.pickers.push(picker);
            return Some(score);
        }
        rules.is_dead(&self.pos).then_some(0)
    }

    pub(super) fn without_moves(&self, ply: usize) -> i32 {
        scores::of_outcome(self.shared.rules.outcome_without_moves(&self.pos), self.pos.side(), ply)
    }
}
