//! The root's choices from round to round, and series that were found for another position.

use heterodox_proof::series::Meter;
use heterodox_rules::{Bits, Move, Position};

use super::choice::{Choice, Effort};
use super::ends::{self, End};
use super::minimax::{Minimax, Question, promote};
use crate::search::scores::INFINITE;

const FAVOURITES: usize = 6;

impl<B: Bits> Minimax<'_, B> {
    /// Searches the root again for `lines` choices, each with another of `firsts`.
    pub fn revise(
        &mut self,
        pos: &mut Position<B>,
        chosen: &mut Vec<Choice>,
        (firsts, lines): (&[Move], usize),
        (effort, turns): (Effort, u32),
        meter: &mut Meter,
    ) {
        self.effort = effort;
        let (mut revised, earlier): (Vec<Choice>, Vec<Choice>) =
            chosen.drain(..).partition(|choice| choice.wins_now);
        for choice in earlier.iter().rev() {
            let series = choice.line.iter().take(self.series_length(pos, &choice.line));
            promote(&mut self.favourites, series.copied().collect(), FAVOURITES + lines);
        }
        while revised.len() < lines && !meter.is_stopped() {
            let is_free = |mv: &Move| revised.iter().all(|choice| choice.line[0] != *mv);
            let first_moves: Vec<Move> = firsts.iter().copied().filter(is_free).collect();
            let question = Question {
                alpha: -INFINITE,
                beta: INFINITE,
                turns,
                ply: 0,
                first_moves: &first_moves,
            };
            revised.extend(self.among_ends(pos, question, meter));
        }
        revised.sort_by_key(|choice| -choice.score);
        for choice in earlier {
            if revised.iter().all(|other| other.line[0] != choice.line[0]) {
                revised.push(choice);
            }
        }
        revised.truncate(lines);
        *chosen = revised;
    }

    /// Makes up the number of choices with any series, where there was no time for better.
    pub fn complete(
        &mut self,
        pos: &mut Position<B>,
        chosen: &mut Vec<Choice>,
        firsts: &[Move],
        lines: usize,
    ) {
        for &first in firsts {
            if chosen.len() < lines && chosen.iter().all(|choice| choice.line[0] != first) {
                let end = self.imitate(pos, &[first, Move::NONE]);
                let score = chosen.iter().fold(end.score, |score, choice| score.min(choice.score));
                chosen.push(Choice { score, line: end.series, ..Choice::default() });
            }
        }
    }

    /// How much of `line` belongs to this turn.
    pub(super) fn series_length(&self, pos: &mut Position<B>, line: &[Move]) -> usize {
        let mut played = 0;
        for &mv in line {
            self.steps.rules.make(pos, mv);
            played += 1;
            if self.steps.is_over(pos) {
                break;
            }
        }
        (0..played).for_each(|_| pos.undo());
        played
    }

    /// Plays as much of `series` as is legal, with any moves for the rest, and its last move last.
    pub(super) fn imitate(&mut self, pos: &mut Position<B>, series: &[Move]) -> End {
        let (steps, side, mut played) = (self.steps, pos.side(), Vec::new());
        let (&last, body) = series.split_last().unwrap_or((&Move::NONE, &[]));
        let mut body = body.iter().copied();
        while played.is_empty() || !steps.is_over(pos) {
            steps.list(pos, &mut self.list);
            let is_due = steps.rules.moves_left(pos) <= 1 || played.len() + 1 == series.len();
            let last = is_due.then_some(last);
            let wanted = body.by_ref().chain(last).filter(|mv| self.list.contains(mv));
            let Some(mv) = wanted.chain(self.list.iter().copied()).find(|&mv| steps.make(pos, mv))
            else {
                break;
            };
            played.push(mv);
        }
        let (score, is_final) = ends::appraise(steps, &self.judge, pos, side, &mut self.list);
        (0..played.len()).for_each(|_| pos.undo());
        End { series: played, score, is_final }
    }
}
