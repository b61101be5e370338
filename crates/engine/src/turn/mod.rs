//! The search for games with long turns. Its unit is a whole series, and not a move.
//!
//! Each round doubles the effort. It looks for a winning series, gathers good end positions with a
//! beam, and tries to refute each by the enemy's best reply or by a mate.

mod choice;
mod ends;
mod judge;
mod minimax;
mod prospects;
mod root;

use std::ops::ControlFlow;
use std::time::Instant;

use heterodox_proof::series::{Finder, Meter, Steps};
use heterodox_rules::{Bits, Move, MoveList, Position, Rules, Wanted};

use crate::eval::Weights;
use crate::search::{Timer, Weakness, scores};
use crate::{Clock, Control, Level, Limits, Line, Report, Score};
use choice::{Choice, Effort};
use judge::Judge;
use minimax::{Lessons, Minimax};

/// With turns no longer than this, a search by single moves sees further.
const SHORT: u32 = 2;
const MOST_ROUNDS: u32 = 40;
const MOST_TURNS: u32 = 6;
/// Such games are soon over, so a clock is shared among few turns.
const TURNS_TO_GO: u32 = 9;
/// What a win is called if some series against it went untried.
const LIKELY_WIN: i32 = 5000;

/// For each level: its rounds, the turns that it looks ahead, and for how many of them it seeks mates.
const LEVELS: [(u32, u32, usize); Level::HIGHEST as usize] =
    [(1, 1, 0), (1, 2, 0), (1, 2, 1), (2, 2, 2), (3, 2, 2), (5, 2, 2), (7, 2, 2)];

/// Whether this turn or one of the next two is long.
pub fn suits<B: Bits>(rules: &Rules<B>, pos: &Position<B>) -> bool {
    rules.upsets.turns && {
        let mut pos = pos.clone();
        (0..3).any(|_| {
            let length = u32::from(pos.step()) + rules.moves_left(&pos);
            pos.make_null();
            length > SHORT
        })
    }
}

/// What one search leaves for the next move of the same turn.
#[derive(Default)]
pub struct Intention {
    /// The key of the position after the move that was recommended.
    key: u64,
    level: Option<u8>,
    /// The rest of the line.
    choice: Choice,
    rounds: u32,
    lessons: Lessons,
}

pub struct TurnSearch<'a, B> {
    pub rules: &'a Rules<B>,
    pub weights: &'a Weights<B>,
    pub pos: &'a Position<B>,
    pub limits: &'a Limits,
    pub control: &'a Control,
    pub began: Instant,
}

impl<B: Bits> TurnSearch<'_, B> {
    pub fn run(
        &self,
        intention: &mut Option<Intention>,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let TurnSearch { rules, pos, limits, control, .. } = *self;
        let firsts = self.first_moves();
        let lines = limits.lines.max(1).min(firsts.len());
        let level = limits.level.map(|level| level.number.clamp(1, Level::HIGHEST));
        let earlier = intention.take().filter(|earlier| {
            (earlier.key, earlier.level) == (rules.search_key(pos), level)
                && earlier.choice.line.first().is_some_and(|mv| firsts.contains(mv))
                && lines == 1
        });
        // A clock's time for the turn went into its first move, and a weak player does not think again.
        let is_settled = earlier.as_ref().is_some_and(|earlier| {
            limits.clock.is_some() || level.is_some() || earlier.choice.wins_now
        });
        let is_fresh = earlier.is_none();
        let resumes = limits.move_time.is_some() && limits.depth.is_none();
        let Intention { choice, mut rounds, lessons, .. } = earlier.unwrap_or_default();
        let first_round = if resumes { rounds.max(1) } else { 1 };

        let (most_rounds, most_turns, wary) = level
            .map_or((MOST_ROUNDS, MOST_TURNS, usize::MAX), |level| LEVELS[usize::from(level - 1)]);
        let last_round = most_rounds.min(limits.depth.unwrap_or(u32::MAX)).max(1);
        let (mut timer, mut watch) = (self.timer(), self.timer());
        let mut is_out = |nodes| {
            control.is_stopped()
                || limits.nodes.is_some_and(|most| nodes >= most)
                || watch.is_out(control)
        };
        let mut meter = Meter::new(&mut is_out);
        let judge = Judge::new(rules, self.weights, limits.level.map(Weakness::new));
        let mut search = Minimax::new(Steps::new(rules), judge, lessons, wary);
        let mut finder = (wary > 0 && !is_settled && lines > 0).then(|| Finder::new(rules, pos));
        let (mut chosen, mut turns) = (vec![choice], most_turns.min(2));
        chosen.retain(|choice| !choice.line.is_empty());
        let mut scratch = pos.clone();

        for round in (first_round..=last_round).filter(|_| !is_settled && lines > 0) {
            let effort = Effort(round);
            if let Some(finder) = &mut finder {
                // A win settles everything, but a hurried player needs a safe series first.
                let share = if is_fresh { u64::from(round.min(2)) } else { 1 };
                finder.search(share * effort.mating(), &mut meter, &mut |series| {
                    note_win(&mut chosen, series, &firsts, lines)
                });
            }
            search.revise(&mut scratch, &mut chosen, (&firsts, lines), (effort, turns), &mut meter);
            if meter.is_stopped() {
                break;
            }
            rounds = round;
            progress(&self.report(&chosen, rounds, meter.nodes()));
            let is_solved = |choice: &Choice| {
                choice.wins_now || (choice.is_sure && scores::is_proven(choice.score))
            };
            if chosen.iter().all(is_solved)
                || !timer.allows_more(control, 1.0)
                || control.is_stopped()
            {
                break;
            }
            turns = most_turns.min(turns + u32::from(chosen.iter().all(|choice| choice.is_sure)));
        }
        search.complete(&mut scratch, &mut chosen, &firsts, lines);
        let report = self.report(&chosen, rounds, meter.nodes());
        if let Some(mut choice) = chosen.into_iter().next() {
            rules.make(&mut scratch, choice.line.remove(0));
            let (key, lessons) = (rules.search_key(&scratch), search.lessons);
            *intention =
                (scratch.step() > 0).then_some(Intention { key, level, choice, rounds, lessons });
        }
        report
    }

    /// The legal moves that are asked for.
    fn first_moves(&self) -> Vec<Move> {
        let (mut list, wanted) = (MoveList::default(), &self.limits.root_moves);
        self.rules.generate(&mut self.pos.clone(), Wanted::All, &mut list);
        if list.iter().any(|mv| wanted.contains(mv)) {
            list.retain(|mv| wanted.contains(&mv));
        }
        list.to_vec()
    }

    /// A clock gives this search the time for the whole turn.
    fn timer(&self) -> Timer {
        let clock = self.limits.clock.map(|clock| Clock {
            overhead: clock.overhead * self.rules.moves_left(self.pos),
            turns_to_go: Some(
                clock.turns_to_go.map_or(TURNS_TO_GO, |turns| turns.min(TURNS_TO_GO)),
            ),
            ..clock
        });
        Timer::new(&Limits { clock, ..self.limits.clone() }, 1, self.began)
    }

    fn report(&self, chosen: &[Choice], rounds: u32, nodes: u64) -> Report {
        let line = |choice: &Choice| Line { score: self.score(choice), moves: choice.line.clone() };
        Report {
            depth: rounds,
            selective_depth: chosen
                .iter()
                .map(|choice| choice.line.len() as u32)
                .max()
                .unwrap_or(0),
            nodes,
            elapsed: self.began.elapsed(),
            hash_use: 0,
            lines: chosen.iter().map(line).collect(),
        }
    }

    fn score(&self, choice: &Choice) -> Score {
        if !scores::is_proven(choice.score) {
            return Score::Centipawns(choice.score);
        } else if !choice.wins_now && !choice.is_sure {
            return Score::Centipawns(choice.score.signum() * LIKELY_WIN);
        }
        let mut pos = self.pos.clone();
        let winner = if choice.score > 0 { pos.side() } else { !pos.side() };
        let mut moves = 0;
        for &mv in &choice.line {
            moves += i32::from(pos.side() == winner);
            self.rules.make(&mut pos, mv);
        }
        Score::Mate(choice.score.signum() * moves.max(1))
    }
}

/// Adds a winning series to the choices, unless another win starts alike. Breaks once there are enough.
fn note_win(
    chosen: &mut Vec<Choice>,
    series: &[Move],
    firsts: &[Move],
    lines: usize,
) -> ControlFlow<()> {
    let is_rival = |choice: &Choice| choice.wins_now && choice.line[0] == series[0];
    if firsts.contains(&series[0]) && !chosen.iter().any(is_rival) {
        chosen.insert(0, Choice::win(series, 0));
    }
    let wins = chosen.iter().filter(|choice| choice.wins_now).count();
    if wins >= lines { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
