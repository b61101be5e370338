//! Captures are followed until the position is quiet enough to evaluate.

use heterodox_rules::{Bits, Move, MoveList, Wanted};

use super::scores::{self, INFINITE, MAX_PLY, is_proven};
use super::{NO_EVAL, Window, Worker};
use crate::table::{Bound, Entry};

/// Past this many plies only recaptures count. Captured pieces that return would otherwise never run out.
const WIDE_PLIES: usize = 6;
const MOST_PLIES: usize = 16;
/// If this many of the best captures fail, the rest will too.
const MOST_TRIED: usize = 4;

impl<B: Bits> Worker<'_, B> {
    /// `extra` counts the plies since the main search ended.
    pub(super) fn quiesce(&mut self, window: Window, ply: usize, extra: usize) -> i32 {
        let Window { mut alpha, beta } = window;
        self.frames[ply].line.clear();
        self.deepest = self.deepest.max(ply);
        if let Some(score) = self.ended(ply) {
            return score;
        }
        // The evaluation means nothing while a ply waits for anything but a move of its owner's.
        let is_bound = self.frames[ply].in_check
            || self.pos.owed().is_some_and(|owed| owed.what.by_opponent || !owed.what.is_move);
        let guess = self.guess(window, ply);
        if let Some(guess) = guess.filter(|&guess| guess >= beta && !is_bound) {
            return guess;
        }
        let key = self.key();
        // Only the first ply is likely to have been searched in earnest.
        let known = (extra == 0)
            .then(|| self.shared.table.probe(key))
            .flatten()
            .or_else(|| self.memory.shallow.probe(key))
            .map(|entry| (entry, scores::from_table(entry.score, ply)));
        if let Some((_, score)) =
            known.filter(|&(entry, score)| beta - alpha == 1 && entry.settles(score, beta))
        {
            return score;
        }
        if ply >= MAX_PLY || extra >= MOST_PLIES {
            return self.evaluate_fully(ply);
        }

        // Standing pat assumes a quiet move that keeps what the side has.
        let (mut raw, mut best, mut hint) = (NO_EVAL, -INFINITE, 0);
        if !is_bound {
            (raw, best) = self.evaluate(known.map(|(entry, _)| entry.eval), guess, ply);
            best = known
                .filter(|&(entry, score)| !is_proven(score) && entry.settles(score, best))
                .map_or(best, |(_, score)| score);
            if best >= beta && self.shared.may_stand {
                if known.is_none() && raw != NO_EVAL {
                    self.memory.shallow.store(key, Entry { eval: raw, ..NOTHING });
                }
                return best;
            }
        }
        if let Some(win) = self.arrival(ply) {
            return win;
        }
        let mut picker = self.generate(if is_bound { Wanted::All } else { Wanted::Noisy });
        if is_bound && self.pos.owes() && picker.moves.contains(&Move::PASS) {
            // A follow-up that may be declined is, but for taking the piece just moved to safety.
            let moved = self.pos.last_move().to();
            picker.moves.retain(|mv| mv == Move::PASS || mv.to() == moved);
        }
        if is_bound || !(self.shared.may_stand || picker.moves.is_empty()) {
            best = if picker.moves.is_empty() { self.without_moves(ply) } else { -INFINITE };
        } else {
            best = self.drop_hopeless(&mut picker.moves, best, alpha, extra);
        }
        alpha = alpha.max(best);
        picker.begin(known.map_or(0, |(entry, _)| entry.best));
        let (mut tried, tries_all) = (0, is_bound && self.owes_one_of_few(&picker));
        while alpha < beta
            && let Some(mv) = self.next_move(&mut picker, ply)
        {
            if !tries_all && !is_proven(best) && (picker.is_losing() || tried == MOST_TRIED) {
                break;
            }
            let passed = self.make(mv, ply);
            let score = Window { alpha, beta }
                .across(passed, |window| self.quiesce(window, ply + 1, extra + 1));
            self.pos.undo();
            tried += 1;
            if self.stopped {
                break;
            }
            best = best.max(score);
            // One way out of check is enough to show that it is no mate.
            picker.skips_quiets |= !tries_all && !is_proven(best);
            if score > alpha {
                (alpha, hint) = (score, mv.fingerprint());
            }
        }
        self.pickers.push(picker);
        if !self.stopped {
            let bound = if best >= beta { Bound::Lower } else { Bound::Upper };
            self.memory.shallow.store(
                key,
                Entry {
                    best: hint,
                    score: scores::to_table(best, ply),
                    eval: raw,
                    bound,
                    ..NOTHING
                },
            );
        }
        best
    }

    /// Drops the captures that cannot reach `alpha` from `standing`, and returns the most that is left to hope for.
    #[inline(always)]
    fn drop_hopeless(&self, moves: &mut MoveList, standing: i32, alpha: i32, extra: usize) -> i32 {
        let (contested, mut best) = (self.pos.last_move().to(), standing);
        moves.retain(|mv| {
            let gain = self.gain(mv, self.shared.rules.victims(&self.pos, mv));
            let hope = standing + gain + self.shared.margin(160);
            let is_kept = mv.to() == contested || (hope > alpha && extra < WIDE_PLIES);
            if !is_kept {
                best = best.max(hope.min(alpha));
            }
            is_kept
        });
        best
    }
}

const NOTHING: Entry =
    Entry { best: 0, score: 0, eval: NO_EVAL, depth: 0, bound: Bound::None, was_pv: false };
