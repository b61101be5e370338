//! Alpha-beta over whole series. A reply that refuted one series is tried first against the next.

use std::collections::HashMap;

use heterodox_proof::series::{Finder, Meter, Steps};
use heterodox_rules::{Bits, Move, MoveList, Position};

use super::choice::{Choice, Effort};
use super::ends::{self, End, Wish};
use super::judge::Judge;
use crate::search::scores::{self, INFINITE, PROVEN};

const WIDEST: u64 = 1 << 13;
const KILLERS: usize = 16;
const HUNTS: usize = 4;
const SPARES: usize = 128;
/// What a win loses for each turn before it. Up to this is lost too for being hard to find.
const TURN: i32 = 36;

/// What holds for the whole of a turn's searches.
#[derive(Default)]
pub struct Lessons {
    /// By the turns from the root: series that have been good, the latest first.
    killers: Vec<Vec<Vec<Move>>>,
    /// By position, the mates that the finder has had to look for.
    mates: HashMap<u64, Choice>,
}

pub struct Minimax<'a, B> {
    pub steps: Steps<'a, B>,
    pub judge: Judge<'a, B>,
    pub lessons: Lessons,
    /// Mates are sought in this many turns from the root.
    wary: usize,
    pub effort: Effort,
    /// The root's series that have been the best at some time, the latest first.
    pub favourites: Vec<Vec<Move>>,
    /// Its ends in the last round, to fall back on if time runs out when those are refuted.
    spares: Vec<End>,
    /// By position, the latest searches that have found no mate yet. The next round carries them on.
    hunts: Vec<(u64, Finder<'a, B>)>,
    pub list: MoveList,
}

/// What is asked about a position.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub alpha: i32,
    pub beta: i32,
    pub turns: u32,
    pub ply: usize,
    pub first_moves: &'a [Move],
}

impl<'a, B: Bits> Minimax<'a, B> {
    pub fn new(steps: Steps<'a, B>, judge: Judge<'a, B>, lessons: Lessons, wary: usize) -> Self {
        let (favourites, list) = (Vec::new(), MoveList::default());
        Minimax {
            steps,
            judge,
            lessons,
            wary,
            effort: Effort(1),
            favourites,
            spares: Vec::new(),
            hunts: Vec::new(),
            list,
        }
    }

    /// The value of a position at the start of a turn that is not the root's.
    fn value(
        &mut self,
        pos: &mut Position<B>,
        question: Question,
        meter: &mut Meter,
    ) -> Option<Choice> {
        let Question { beta, turns, ply, .. } = question;
        if let Some(outcome) = self.steps.outcome(pos, true, &mut self.list) {
            let score = scores::of_outcome(outcome, pos.side(), 0);
            return Some(Choice { score, is_sure: true, ..Choice::default() });
        } else if let Some(mate) = self.lessons.mates.get(&self.steps.rules.search_key(pos)) {
            return Some(mate.clone());
        }
        self.lessons.killers.resize(self.lessons.killers.len().max(ply + 1), Vec::new());
        for index in 0..self.lessons.killers[ply].len() {
            let killer = self.lessons.killers[ply][index].clone();
            (0..killer.len()).for_each(|_| meter.tick());
            let end = self.imitate(pos, &killer);
            if end.score >= PROVEN || (end.score >= beta && turns == 1) {
                self.lessons.killers[ply][..=index].rotate_right(1);
                return Some(Choice {
                    score: end.score,
                    line: end.series,
                    wins_now: false,
                    is_sure: true,
                });
            }
        }
        // A mate is dear to rule out, and so is looked for last, unless nothing less would do.
        let needs_mate = beta >= PROVEN;
        if needs_mate && let Some(mate) = self.mate(pos, ply, meter) {
            return Some(mate);
        }
        let best = self.among_ends(pos, question, meter)?;
        if best.score < beta.min(PROVEN)
            && !needs_mate
            && let Some(mate) = self.mate(pos, ply, meter)
        {
            return Some(mate);
        }
        let series = best.line[..self.series_length(pos, &best.line)].to_vec();
        promote(&mut self.lessons.killers[ply], series, KILLERS);
        Some(best)
    }

    fn mate(&mut self, pos: &Position<B>, ply: usize, meter: &mut Meter) -> Option<Choice> {
        if ply >= self.wary {
            return None;
        }
        let (rules, began) = (self.steps.rules, meter.nodes());
        let nodes = if ply == 1 { 3 * self.effort.mating() } else { 500 * self.effort.scale(ply) };
        let key = rules.search_key(pos);
        let earlier = self.hunts.iter().position(|(hunted, _)| *hunted == key);
        let mut finder =
            earlier.map_or_else(|| Finder::new(rules, pos), |at| self.hunts.remove(at).1);
        let Some(series) = finder.first(nodes, meter) else {
            self.hunts.insert(0, (key, finder));
            self.hunts.truncate(HUNTS);
            return None;
        };
        // If every series allows a mate, the one that hides it best is played.
        let mate = Choice::win(&series, (meter.nodes() - began + 1).ilog2() as i32);
        self.lessons.mates.insert(key, mate.clone());
        promote(&mut self.lessons.killers[ply], series, KILLERS);
        Some(mate)
    }

    /// `None` if it was stopped before it had anything better than the last round's answer.
    pub fn among_ends(
        &mut self,
        pos: &mut Position<B>,
        question: Question,
        meter: &mut Meter,
    ) -> Option<Choice> {
        let Question { turns, ply, first_moves, beta, .. } = question;
        let scale = self.effort.scale(ply);
        let mut best = None;
        let favourites = if ply == 0 { self.favourites.clone() } else { Vec::new() };
        for series in favourites.iter().filter(|series| first_moves.contains(&series[0])) {
            let end = self.imitate(pos, series);
            if best.is_some() || !meter.is_stopped() {
                self.examine(pos, end, question, &mut best, meter);
            }
        }
        let width = (3 * scale).min(WIDEST) as usize;
        let is_leaf = turns == 1 && ply > 0;
        let (count, enough) = if is_leaf { (0, beta.min(PROVEN)) } else { (16 * width, PROVEN) };
        let wish = Wish { width, first_moves, count, enough };
        let (mut ends, mut is_sure) = ends::gather(self.steps, &self.judge, pos, &wish, meter);
        if ply == 0 && meter.is_stopped() && !self.spares.is_empty() {
            ends.clone_from(&self.spares);
            ends.retain(|end| first_moves.contains(&end.series[0]));
        } else if ply == 0 {
            self.spares = ends.iter().take(SPARES).cloned().collect();
        }
        let began = meter.nodes();
        for (index, end) in ends.into_iter().enumerate() {
            let score = best.as_ref().map(|best: &Choice| best.score);
            let is_lost = score.is_some_and(|score| score <= -PROVEN);
            let is_spent = if meter.is_stopped() {
                let has_nothing = is_lost || (score.is_none() && favourites.is_empty());
                !(ply == 0 && has_nothing && index < SPARES)
            } else {
                score.is_some()
                    && meter.nodes() - began > scale * if is_lost { 12_000 } else { 3000 }
            };
            if is_spent || score.is_some_and(|score| score >= beta.min(PROVEN)) {
                is_sure = false;
                break;
            } else if !favourites.contains(&end.series) {
                is_sure &= self.examine(pos, end, question, &mut best, meter);
            }
        }
        // A series that is good enough needs no others to have been tried.
        best.map(|best| {
            let is_sure = best.is_sure && (is_sure || best.score >= beta.min(PROVEN));
            Choice { is_sure, ..best }
        })
    }

    /// Makes `end` the best if it is. Returns whether its score is sure.
    fn examine(
        &mut self,
        pos: &mut Position<B>,
        end: End,
        question: Question,
        best: &mut Option<Choice>,
        meter: &mut Meter,
    ) -> bool {
        let Question { alpha, beta, turns, ply, .. } = question;
        let so_far = best.as_ref().map_or(-INFINITE, |best| best.score);
        let End { series: mut line, mut score, is_final } = end;
        let (length, mut is_sure) = (line.len(), true);
        for &mv in &line {
            self.steps.rules.make(pos, mv);
        }
        let error = if ply == 0 && !is_final { self.judge.misjudgement(pos) } else { 0 };
        if !is_final && turns > 1 {
            let (alpha, beta) = (-beta, error - alpha.max(so_far));
            let next = Question { alpha, beta, turns: turns - 1, ply: ply + 1, first_moves: &[] };
            let has_nothing = so_far <= -PROVEN && (best.is_some() || self.favourites.is_empty());
            match self.value(pos, next, meter) {
                Some(reply) if !meter.is_stopped() || reply.score >= PROVEN => {
                    (score, is_sure) = (-reply.score, reply.is_sure);
                    score -= TURN * score.signum() * i32::from(scores::is_proven(score));
                    line.extend(reply.line);
                }
                // Cut short, it is still better than a series that is known to lose.
                _ if ply == 0 && has_nothing => is_sure = false,
                _ => score = -INFINITE,
            }
        }
        (0..length).for_each(|_| pos.undo());
        let score = if scores::is_proven(score) { score } else { score + error };
        if score > so_far {
            *best = Some(Choice { score, line, wins_now: is_final && score >= PROVEN, is_sure });
        }
        is_sure
    }
}

/// Puts `series` first in a list of at most `most`.
pub fn promote(list: &mut Vec<Vec<Move>>, series: Vec<Move>, most: usize) {
    list.retain(|other| *other != series);
    list.insert(0, series);
    list.truncate(most);
}
