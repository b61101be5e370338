//! Synthetic games: the shortest play, with both sides helping, that reaches a goal.

use std::time::Instant;

use heterodox_rules::Side;

use crate::{
    Event, Form, Limits, Options, Play, Problem, Report, Stipulation, Unsolvable, Verdict,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Synthetic {
    /// The side that makes the last move, if that matters.
    pub finisher: Option<Side>,
}

impl Synthetic {
    /// Solves help play of each length in turn, until one has solutions.
    pub(crate) fn solve(
        self,
        problem: &Problem,
        limits: &Limits,
        tell: &mut dyn FnMut(Event),
    ) -> Result<Report, Unsolvable> {
        let (started, first) = (Instant::now(), problem.game.side());
        let (turn, has_series) = (problem.game.diagram().turn, problem.game.upsets().turns);
        let options =
            Options { max_solutions: problem.options.max_solutions, ..Options::default() };
        let mut report = Report { verdict: Verdict::Complete, solutions: 0, nodes: 0 };
        for turns in 1..=2 * problem.stipulation.moves {
            let half = turns % 2 == 1;
            if self.finisher.is_some_and(|side| (side == first) != half) {
                continue;
            }
            let (play, goal, moves) = (Play::Help, problem.stipulation.goal, turns / 2);
            let stipulation =
                Stipulation { intro: 0, exact: true, series: None, play, goal, moves, half };
            let time = limits.time.map(|time| time.saturating_sub(started.elapsed()));
            let of_length = Problem { stipulation, options, ..problem.clone() };
            let found =
                crate::solve(&of_length, &Limits { time, ..limits.clone() }, &mut |mut event| {
                    match &mut event {
                        Event::Solution(solution) => renumber(&mut solution.form, turn, has_series),
                        Event::Progress(progress) => progress.nodes += report.nodes,
                    }
                    tell(event);
                })?;
            report = Report { nodes: report.nodes + found.nodes, ..found };
            if report.solutions > 0 || report.verdict != Verdict::Complete {
                break;
            }
        }
        Ok(report)
    }
}

/// Numbers a line as the score of a game, in which `turn` turns have been played before it.
fn renumber(form: &mut Form, turn: u32, has_series: bool) {
    let Form::Line(steps) = form else { return };
    let turns = steps.chunk_by_mut(|a, b| (a.number, a.second) == (b.number, b.second));
    for (steps, turn) in turns.zip(turn..) {
        let place = if has_series { (turn + 1, false) } else { (turn / 2 + 1, turn % 2 == 1) };
        for step in steps {
            (step.number, step.second) = place;
        }
    }
}
