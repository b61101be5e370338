//! A problem from start to finish: set play, then the play itself, split into tasks.

use std::sync::Arc;

use heterodox_rules::{Bits, Cell, at_width};

use crate::bounds::{Bounds, Planner, Plans};
use crate::crew::{Crew, Signals, Worker};
use crate::script::Script;
use crate::search::{Search, Shared};
use crate::{Event, Goal, Limits, Problem, Report, Unsolvable};

/// With several threads, lines are split into at least this many tasks for each, if they can be.
const TASKS_PER_THREAD: usize = 24;
/// Planning may take this many steps, and so many more for each that the last length took.
/// A mate can fall back on nets, but a stalemate has little else.
const MATE_STEPS: (u64, u64) = (20_000, 5);
const STALEMATE_STEPS: (u64, u64) = (200_000, 40);

/// Finds every solution. `tell` is called on this thread, in an order that is always the same.
pub fn solve(
    problem: &Problem,
    limits: &Limits,
    tell: &mut dyn FnMut(Event),
) -> Result<Report, Unsolvable> {
    if let Some(synthetic) = problem.options.synthetic {
        return synthetic.solve(problem, limits, tell);
    }
    let (goal, board) = (problem.stipulation.goal, &problem.game.spec().board);
    let has_target = problem.target.as_ref().is_some_and(|target| target.men.len() == board.size());
    if goal.is_position() && !has_target {
        return Err(Unsolvable::NoTarget);
    }
    if let Goal::MateBy { origin: Some(origin), .. } = goal
        && !problem.game.piece_on(origin).is_man()
    {
        return Err(Unsolvable::NoMan(board.name(origin)));
    }
    let (script, signals) = (Script::new(problem), Signals::default());
    let mut crew = Crew::new(limits, &signals, problem.options.max_solutions, tell);
    at_width!(problem.game.playing(), playing => {
        let bounds = limits.shortcuts.bounds.then(|| Bounds::new(&playing.rules, &playing.position, &script));
        let shared = Shared::new(playing, &script, bounds.flatten(), limits, &signals);
        Solver::new(&shared, &mut crew).run()?;
    });
    Ok(crew.report)
}

struct Solver<'s, 'c, B: Bits> {
    shared: &'s Shared<'s, B>,
    script: &'s Script,
    searches: Vec<Search<'s, B>>,
    crew: &'s mut Crew<'c>,
}

impl<'s, 'c, B: Bits> Solver<'s, 'c, B> {
    fn new(shared: &'s Shared<'s, B>, crew: &'s mut Crew<'c>) -> Self {
        let searches = (0..shared.threads).map(|_| Search::new(shared)).collect();
        Solver { shared, script: shared.script, searches, crew }
    }

    fn run(&mut self) -> Result<(), Unsolvable> {
        let Script { options, stipulation, .. } = self.script;
        let may_pass = options.set_play && !options.post_key && self.searches[0].may_pass();
        if !stipulation.is_resisted() {
            if may_pass {
                self.lines(true)?;
            }
            return self.lines(false);
        }
        if may_pass && stipulation.is_tree() {
            self.share(1, stipulation.moves, true, &|search, _| search.tell_set_play())?;
        }
        if options.post_key {
            return self
                .share(1, stipulation.moves, false, &|search, _| search.tell_play_after_key());
        }
        let moves = self.searches[0].legal_moves();
        self.share(moves.len(), stipulation.moves, false, &|search, task| {
            search.tell_first_move(moves[task]);
        })
    }

    fn lines(&mut self, set_play: bool) -> Result<(), Unsolvable> {
        let threads = self.searches.len();
        let wanted = if threads == 1 { 2 } else { threads * TASKS_PER_THREAD };
        let mut effort = 0;
        for (stage, length) in self.script.stages(set_play) {
            if self.crew.is_halted()
                || (self.script.options.shortest && self.crew.report.solutions > 0)
            {
                break;
            }
            let nodes = self.crew.report.nodes;
            let first = if set_play { !self.shared.root.side() } else { self.shared.root.side() };
            let (first_steps, growth) =
                if self.script.goal.is_mate() { MATE_STEPS } else { STALEMATE_STEPS };
            let steps = self.plan(
                self.script.moves_in(stage, first),
                length,
                first_steps + growth * effort,
            )?;
            let openings = self.searches[0].openings(stage, set_play, wanted);
            self.share(openings.len(), length, set_play, &|search, task| {
                search.tell_lines(&openings[task]);
            })?;
            effort = steps + self.crew.report.nodes - nodes;
        }
        Ok(())
    }

    /// Gives the searches the final positions within `moves`, if they can be listed in `most_steps`.
    /// Returns the steps that this took, if so.
    fn plan(&mut self, moves: [u32; 2], length: u32, most_steps: u64) -> Result<u64, Unsolvable> {
        let shared = self.shared;
        let planner = |_| {
            shared.bounds.as_ref()?.planner(
                moves,
                most_steps,
                shared.spare_memory / shared.threads,
                &shared.signals.halt,
            )
        };
        let mut planners: Vec<_> = (0..shared.threads).filter_map(planner).collect();
        if planners.is_empty() {
            return Ok(0);
        }
        self.searches.iter_mut().for_each(|search| search.adopt(None));
        let workers = planners
            .iter_mut()
            .map(|planner| -> Worker { Box::new(move |cell, _| planner.plan(Cell(cell as u8))) });
        self.crew.run(workers.collect(), shared.rules.spec.board.size(), length, false)?;
        if planners.iter().any(Planner::has_overflowed) {
            return Ok(0);
        }
        let steps = planners.iter().map(|planner| planner.steps).sum();
        let mut plans = Plans::default();
        for planner in planners {
            plans.append(planner.plans);
        }
        let plans = Arc::new(plans);
        self.searches.iter_mut().for_each(|search| search.adopt(Some(plans.clone())));
        Ok(steps)
    }

    fn share(
        &mut self,
        tasks: usize,
        length: u32,
        set_play: bool,
        work: &(dyn Fn(&mut Search<'s, B>, usize) + Sync),
    ) -> Result<(), Unsolvable> {
        let workers = self.searches.iter_mut().map(|search| -> Worker {
            Box::new(move |task, sender| search.sending_to(sender, &|search| work(search, task)))
        });
        self.crew.run(workers.collect(), tasks, length, set_play)
    }
}
