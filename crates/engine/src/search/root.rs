//! Iterative deepening over the root's moves, for one best line or several.

use std::sync::atomic::Ordering::Relaxed;

use heterodox_rules::{Bits, Move, Wanted};

use super::scores::{INFINITE, MAX_PLY, WIN, is_proven};
use super::{BATCH, Window, Worker};
use crate::{Line, Report, Score};

#[derive(Clone)]
struct RootMove {
    /// The move, then the best play after it.
    line: Vec<Move>,
    /// From the latest search that gave this move a value of its own.
    score: i32,
    nodes: u64,
}

impl<B: Bits> Worker<'_, B> {
    pub fn deepen(&mut self, progress: &mut dyn FnMut(&Report)) -> Report {
        let limits = self.shared.limits;
        let mut moves = self.root_moves();
        let lines = limits.lines.max(1).min(moves.len());
        let limit = limits
            .depth
            .into_iter()
            .chain(self.shared.weakness.map(|weakness| weakness.depth))
            .min();
        let (mut completed, mut steady) = (0, 0);
        // Scores from different depths cannot be ranked, so several lines come from a finished one.
        let mut ranked: Option<Vec<RootMove>> = None;
        for depth in (1..=limit.map_or(MAX_PLY - 1, |limit| (limit as usize).clamp(1, MAX_PLY - 1))
            as i32)
            .filter(|_| lines > 0)
        {
            let (favourite, earlier) = (moves[0].line[0], moves[0].score);
            self.root_depth = depth;
            for index in 0..lines {
                self.aspire(&mut moves[index..], depth);
                if self.stopped {
                    return self.report(ranked.as_deref().unwrap_or(&moves[..lines]), completed);
                }
                moves[..=index].sort_by_key(|root| -root.score);
            }
            completed = depth;
            ranked = (lines > 1).then(|| moves[..lines].to_vec());
            if self.timer.is_some() {
                progress(&self.report(&moves[..lines], depth));
            }
            steady = if moves[0].line[0] == favourite { steady + 1 } else { 0 };
            if self.has_seen_enough(&moves, lines, steady, earlier - moves[0].score) {
                break;
            }
        }
        self.report(&moves[..lines], completed)
    }

    /// The legal moves that are asked for, the likeliest first, in case there is no time for more.
    fn root_moves(&mut self) -> Vec<RootMove> {
        let (mut picker, wanted) = (self.generate(Wanted::All), &self.shared.limits.root_moves);
        if picker.moves.iter().any(|mv| wanted.contains(mv)) {
            picker.moves.retain(|mv| wanted.contains(&mv));
        }
        picker.begin(self.shared.table.probe(self.key()).map_or(0, |entry| entry.best));
        let ordered: Vec<Move> = std::iter::from_fn(|| self.next_move(&mut picker, 0)).collect();
        let score = self.evaluate_fully(0);
        self.frames[0].eval = (!self.in_check()).then_some(score);
        ordered.into_iter().map(|mv| RootMove { line: vec![mv], score, nodes: 0 }).collect()
    }

    /// Brings the best of `moves` to the front, betting that its score is near the last one.
    fn aspire(&mut self, moves: &mut [RootMove], depth: i32) {
        let mut width = if depth < 4 || is_proven(moves[0].score) {
            2 * INFINITE
        } else {
            self.shared.margin(16)
        };
        let mut window = Window {
            alpha: (moves[0].score - width).max(-INFINITE),
            beta: (moves[0].score + width).min(INFINITE),
        };
        let mut haste = 0;
        while !self.stopped {
            let score = self.search_root(moves, window, (depth - haste).max(1));
            if score <= window.alpha {
                (window, haste) = (
                    Window {
                        alpha: (score - width).max(-INFINITE),
                        beta: window.alpha.midpoint(window.beta) + 1,
                    },
                    0,
                );
            } else if score >= window.beta {
                (window.beta, haste) = (
                    (score + width).min(INFINITE),
                    if is_proven(score) { 0 } else { (haste + 1).min(2) },
                );
            } else {
                return;
            }
            width += width / 2;
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], window: Window, depth: i32) -> i32 {
        let Window { mut alpha, beta } = window;
        let mut best = -INFINITE;
        for index in 0..moves.len() {
            let (mv, nodes) = (moves[index].line[0], self.nodes);
            let is_quiet = self.noisy_victims(mv).is_none();
            let passed = self.make(mv, 0);
            let mut score = alpha + 1;
            if index > 0 {
                let is_late = is_quiet && depth >= 3 && index >= 2 && !self.frames[1].in_check;
                let reduction =
                    if is_late { (depth.ilog2() * index.ilog2() / 4) as i32 } else { 0 };
                score = self.descend(passed, Window::above(alpha), depth - 1 - reduction, 0, true);
            }
            if score > alpha {
                score = self.descend(passed, Window { alpha, beta }, depth - 1, 0, false);
            }
            self.pos.undo();
            if self.stopped {
                break;
            }
            moves[index].nodes += self.nodes - nodes;
            best = best.max(score);
            if score > alpha {
                alpha = score;
                moves[index].score = score;
                moves[index].line =
                    std::iter::once(mv).chain(self.frames[1].line.iter().rev().copied()).collect();
                moves[..=index].rotate_right(1);
                if score >= beta {
                    break;
                }
            }
        }
        best
    }

    /// `steady` is the number of depths for which the best move has stood, and `drop` how far its score has just fallen.
    fn has_seen_enough(
        &mut self,
        moves: &[RootMove],
        lines: usize,
        steady: i32,
        drop: i32,
    ) -> bool {
        let (control, depth) = (self.shared.control, self.root_depth);
        let Some(timer) = &mut self.timer else { return false };
        let is_solved =
            |root: &RootMove| is_proven(root.score) && depth >= 2 * (WIN - root.score.abs()) + 8;
        let is_forced =
            moves.len() == 1 && timer.has_clock() && !control.is_pondering() && depth >= 4;
        let share = moves[0].nodes as f32 / self.nodes.max(1) as f32;
        let doubt = (1.25 - 0.05 * steady.min(8) as f32)
            * (1.7 - share)
            * (1.0 + drop.clamp(0, 60) as f32 / 120.0);
        is_forced
            || self.shared.limits.enough_nodes.is_some_and(|enough| self.nodes >= enough)
            || moves[..lines].iter().all(is_solved)
            || !timer.allows_more(control, doubt)
            || control.is_stopped()
    }

    fn report(&mut self, moves: &[RootMove], depth: i32) -> Report {
        Report {
            depth: depth as u32,
            selective_depth: self.deepest.max(depth as usize) as u32,
            nodes: self.shared.nodes.load(Relaxed) + self.nodes % BATCH,
            elapsed: self.shared.began.elapsed(),
            // Sampling the table would take as long as a short search.
            hash_use: if self.nodes > 20_000 { self.shared.table.usage() } else { 0 },
            lines: moves
                .iter()
                .map(|root| Line {
                    score: self.score(root),
                    moves: self.with_last_ply_finished(&root.line),
                })
                .collect(),
        }
    }

    /// A line that was cut short in mid-ply goes on with the likeliest follow-ups, so that it can be played.
    fn with_last_ply_finished(&mut self, line: &[Move]) -> Vec<Move> {
        let (rules, mut line) = (self.shared.rules, line.to_vec());
        if rules.upsets.follow_ups {
            for &mv in &line {
                rules.make(&mut self.pos, mv);
            }
            while self.pos.owes() {
                let mut picker = self.generate(Wanted::All);
                picker.begin(self.shared.table.probe(self.key()).map_or(0, |entry| entry.best));
                line.push(self.next_move(&mut picker, 0).expect("what is owed can be given"));
                rules.make(&mut self.pos, line[line.len() - 1]);
            }
            for _ in &line {
                self.pos.undo();
            }
        }
        line
    }

    fn score(&mut self, root: &RootMove) -> Score {
        if !is_proven(root.score) {
            return Score::Centipawns(root.score);
        }
        let winner = if root.score > 0 { self.pos.side() } else { !self.pos.side() };
        let plies = (WIN - root.score.abs()) as usize;
        // The line shows who makes each move. Where it stops short, the sides are taken to alternate.
        let known = &root.line[..plies.min(root.line.len())];
        let mut moves = 0;
        for &mv in known {
            moves += usize::from(self.pos.side() == winner && !self.pos.owes());
            self.shared.rules.make(&mut self.pos, mv);
        }
        let unknown = plies - known.len();
        moves += if self.pos.side() == winner { unknown.div_ceil(2) } else { unknown / 2 };
        for _ in known {
            self.pos.undo();
        }
        Score::Mate(root.score.signum() * moves.max(1) as i32)
    }
}
