//! The main search of one node.

use std::sync::LazyLock;

use heterodox_rules::{Bits, Move, Wanted};

use super::order::Picker;
use super::scores::{self, INFINITE, MAX_PLY, WIN, is_proven};
use super::{NO_EVAL, Window, Worker};
use crate::table::{Bound, Entry};

/// Reductions are counted in these parts of a ply.
const PLY: i32 = 1024;

static LOGARITHMS: LazyLock<[i32; 64]> =
    LazyLock::new(|| std::array::from_fn(|n| (21.0 * (n.max(1) as f32).ln()) as i32));

/// What a node is asked.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub window: Window,
    pub depth: i32,
    pub ply: usize,
    /// A move is expected to refute the one that led here.
    pub expects_cut: bool,
    /// The move to leave out, when asking whether any other will do.
    pub excluded: Option<Move>,
}

/// What a node knows before it tries any move.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    key: u64,
    pub entry: Option<Entry>,
    pub is_pv: bool,
    was_pv: bool,
    pub raw_eval: i16,
    /// `None` in check.
    pub eval: Option<i32>,
    /// The side stands better than at its last turn.
    pub improving: bool,
}

/// The best of a node's moves so far.
struct Best {
    score: i32,
    /// Only a move that beat alpha, and whether it is quiet.
    found: Option<(Move, bool)>,
}

impl<B: Bits> Worker<'_, B> {
    /// Searches the position after a move, and returns its value for the side that moved.
    #[inline(always)]
    pub(super) fn descend(
        &mut self,
        passed: bool,
        window: Window,
        depth: i32,
        ply: usize,
        expects_cut: bool,
    ) -> i32 {
        // A ply costs one level, which its last move pays. Withdrawals are too many to be free.
        let depth = depth + i32::from(self.pos.owes() && !self.pos.has_withdrawn());
        window.across(passed, |window| {
            if depth <= 0 {
                return self.quiesce(window, ply + 1, 0);
            }
            self.search(Node { window, depth, ply: ply + 1, expects_cut, excluded: None })
        })
    }

    pub(super) fn search(&mut self, mut node: Node) -> i32 {
        debug_assert!(node.depth > 0);
        let ply = node.ply;
        let is_pv = node.window.beta - node.window.alpha > 1;
        let key = self.key();
        self.shared.table.prefetch(key);
        self.frames[ply].line.clear();
        if let Some(score) = self.ended(ply) {
            return score;
        }
        if ply >= MAX_PLY {
            return self.evaluate_fully(ply);
        }

        // No win from here can be quicker than one already found.
        node.window = Window {
            alpha: node.window.alpha.max(ply as i32 - WIN),
            beta: node.window.beta.min(WIN - ply as i32),
        };
        if node.window.alpha >= node.window.beta {
            return node.window.alpha;
        }

        // An earlier search of this position, as deep as is needed, still holds.

        let entry = self.shared.table.probe(key).filter(|_| node.excluded.is_none());
        if let Some(entry) = entry.filter(|entry| !is_pv && i32::from(entry.depth) >= node.depth) {
            let score = scores::from_table(entry.score, ply);
            if entry.settles(score, node.window.beta) {
                return score;
            }
        }

        let facts = self.facts(key, entry, is_pv, node);
        node.depth += self.review_last_move(node, &facts);
        if !is_pv
            && node.excluded.is_none()
            && !self.pos.owes()
            && let Some(score) = self.cut_without_moving(node, &facts)
        {
            return score;
        }

        // A node with no move to try first is seldom important.
        if node.depth >= 4
            && (is_pv || node.expects_cut)
            && entry.is_none_or(|entry| entry.best == 0)
            && node.excluded.is_none()
        {
            node.depth -= 1;
        }

        let mut picker = self.generate(Wanted::All);
        let asked = node;
        node.depth += i32::from(self.is_compelled(node, &picker));
        let best = if picker.moves.is_empty() {
            Best { score: self.without_moves(ply), found: None }
        } else {
            self.try_moves(node, &facts, &mut picker)
        };
        self.pickers.push(picker);
        if !self.stopped && node.excluded.is_none() {
            self.remember(asked, &facts, &best);
            if best.score <= node.window.alpha && (is_pv || node.expects_cut) {
                self.praise_last_move(node);
            }
        }
        best.score
    }

    #[inline(always)]
    fn facts(&mut self, key: u64, entry: Option<Entry>, is_pv: bool, node: Node) -> Facts {
        let (ply, slack) = (node.ply, self.shared.margin(72 * node.depth));
        let matters = Window { alpha: node.window.alpha - slack, beta: node.window.beta + slack };
        let evals = (!self.frames[ply].in_check)
            .then(|| self.evaluate(entry.map(|entry| entry.eval), self.guess(matters, ply), ply));
        let eval = evals.map(|(_, eval)| eval);
        self.frames[ply].eval = eval;
        self.frames[ply + 1].killer = Move::NONE;
        self.frames[ply + 2].cutoffs = 0;
        let earlier = ply
            .checked_sub(2)
            .and_then(|ply| self.frames[ply].eval)
            .filter(|_| !(self.shared.rules.upsets.turns || self.shared.rules.upsets.follow_ups));
        Facts {
            key,
            entry,
            is_pv,
            was_pv: is_pv || entry.is_some_and(|entry| entry.was_pv),
            raw_eval: evals.map_or(NO_EVAL, |(raw, _)| raw),
            eval,
            improving: eval.is_some_and(|eval| earlier.is_none_or(|earlier| eval > earlier)),
        }
    }

    #[inline(always)]
    fn try_moves(&mut self, node: Node, facts: &Facts, picker: &mut Picker) -> Best {
        let Node { window: Window { mut alpha, beta }, depth, ply, .. } = node;
        let hint = picker.begin(facts.entry.map_or(0, |entry| entry.best));
        let hint_is_noisy = hint.is_some_and(|mv| self.noisy_victims(mv).is_some());
        let rows = self.sequel_rows(ply);
        let mut best = Best { score: -INFINITE, found: None };
        let (mut count, tries_all) = (0, self.owes_one_of_few(picker));
        while let Some(mv) = self.next_move(picker, ply) {
            if Some(mv) == node.excluded {
                continue;
            }
            count += 1;
            let victims = self.noisy_victims(mv);
            let merit = if victims.is_none() { self.quiet_merit(mv, rows) } else { 0 };
            let mut reduction = 1100
                + LOGARITHMS[depth.min(63) as usize] * LOGARITHMS[count.min(63)] * 19 / 16
                - merit / 10;
            if !tries_all && self.may_prune(best.score, alpha) {
                let reduced = (depth - reduction / PLY).max(0);
                if self.is_futile(
                    mv,
                    victims,
                    Node { window: Window { alpha, beta }, ..node },
                    facts,
                    (count, reduced, merit),
                    picker,
                ) {
                    continue;
                }
            }
            let mut new_depth = depth - 1;
            if Some(mv) == hint {
                match self.singularity(node, facts, mv) {
                    Ok(extension) => new_depth += extension,
                    Err(score) => return Best { score, found: None },
                }
            }

            self.shared.table.prefetch(facts.key ^ self.pos.likely_key_change(mv));
            let extends = new_depth < depth && self.is_telling_check(mv, victims, node);
            let passed = self.make(mv, ply);
            new_depth += i32::from(extends && self.frames[ply + 1].in_check);
            let mut score = alpha + 1;
            if count > 1 + usize::from(facts.is_pv) && depth >= 2 {
                // A late move is probably bad, and gets a shallower look unless that says otherwise.
                reduction += PLY
                    * (i32::from(node.expects_cut) + i32::from(!facts.improving)
                        - i32::from(facts.was_pv))
                    + PLY / 2 * (i32::from(hint_is_noisy) - i32::from(facts.eval.is_none()))
                    - PLY
                        * (i32::from(victims.is_some()) + i32::from(self.frames[ply + 1].in_check));
                // Where the moves before it were refuted at once, so will this one be.
                reduction += PLY * i32::from(self.frames[ply + 1].cutoffs > 3);
                let reduced = (new_depth - reduction / PLY).clamp(1, new_depth);
                self.frames[ply].reduction = new_depth - reduced;
                score = self.descend(passed, Window::above(alpha), reduced, ply, true);
                self.frames[ply].reduction = 0;
                if score > alpha && reduced < new_depth {
                    new_depth += i32::from(score > best.score + 40 + 2 * new_depth)
                        - i32::from(score < best.score + 8);
                    score = self.descend(
                        passed,
                        Window::above(alpha),
                        new_depth,
                        ply,
                        !node.expects_cut,
                    );
                }
            } else if !facts.is_pv || count > 1 {
                score =
                    self.descend(passed, Window::above(alpha), new_depth, ply, !node.expects_cut);
            }
            if facts.is_pv && score > alpha {
                score = self.descend(passed, Window { alpha, beta }, new_depth, ply, false);
            }
            self.pos.undo();
            if self.stopped {
                break;
            }

            best.score = best.score.max(score);
            if score > alpha {
                (alpha, best.found) = (score, Some((mv, victims.is_none())));
                if facts.is_pv {
                    self.extend_line(mv, ply);
                }
                if score >= beta {
                    self.frames[ply].cutoffs += 1;
                    self.learn(mv, victims.is_none(), &picker.failed, depth, ply);
                    break;
                }
            }
            picker.failed.push((mv, victims.is_none()));
            // Seen now, this spares ranking quiet moves that would all be pruned.
            picker.skips_quiets |= depth <= 2
                && !tries_all
                && self.may_prune(best.score, alpha)
                && !self.shared.rules.spec.hands
                && self.is_hopeless(facts, depth - 1, alpha);
        }
        if best.score == -INFINITE {
            // The only move was excluded.
            best.score = alpha;
        }
        best
    }

    #[inline(always)]
    fn remember(&mut self, node: Node, facts: &Facts, best: &Best) {
        let bound = match best.found {
            _ if best.score >= node.window.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None if best.score > node.window.alpha => Bound::Exact,
            None => Bound::Upper,
        };
        let entry = Entry {
            best: best.found.map_or(0, |(mv, _)| mv.fingerprint()),
            score: scores::to_table(best.score, node.ply),
            eval: facts.raw_eval,
            depth: node.depth.min(MAX_PLY as i32) as u8,
            bound,
            was_pv: facts.was_pv,
        };
        self.shared.table.store(facts.key, entry);
        let is_quiet = best.found.is_none_or(|(_, is_quiet)| is_quiet);
        if let Some(eval) = facts.eval.filter(|&eval| {
            is_quiet
                && facts.raw_eval != NO_EVAL
                && !is_proven(best.score)
                && entry.settles(best.score, eval)
        }) {
            self.memory.correct(
                self.pos.side(),
                self.likenesses(node.ply),
                best.score - eval,
                node.depth,
            );
        }
    }
}
