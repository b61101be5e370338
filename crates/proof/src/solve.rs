//! A problem from start to finish: set play, then the play itself, split into tasks.

use heterodox_rules::{Bits, Playing, at_width};

use crate::crew::{Crew, Signals, Worker};
use crate::script::Script;
use crate::search::{Search, Shared};
use crate::{Event, Goal, Limits, Problem, Report, Unsolvable};

/// With several threads, lines are split into at least this many tasks for each, if they can be.
const TASKS_PER_THREAD: usize = 24;

/// Finds every solution. `tell` is called on this thread, in an order that is always the same.
pub fn solve(
    problem: &Problem,
    limits: &Limits,
    tell: &mut dyn FnMut(Event),
) -> Result<Report, Unsolvable> {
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
        let shared = Shared::new(playing, &script, limits, &signals);
        Solver::new(playing, &shared, limits, &mut crew).run()?;
    });
    Ok(crew.report)
}

struct Solver<'s, 'c, B: Bits> {
    script: &'s Script,
    searches: Vec<Search<'s, B>>,
    crew: &'s mut Crew<'c>,
}

impl<'s, 'c, B: Bits> Solver<'s, 'c, B> {
    fn new(
        playing: &Playing<B>,
        shared: &'s Shared<'s, B>,
        limits: &Limits,
        crew: &'s mut Crew<'c>,
    ) -> Self {
        let searches = (0..limits.threads.max(1)).map(|_| Search::new(shared, &playing.position));
        Solver { script: shared.script, searches: searches.collect(), crew }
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
            search.tell_first_move(moves[task])
        })
    }

    fn lines(&mut self, set_play: bool) -> Result<(), Unsolvable> {
        let threads = self.searches.len();
        let wanted = if threads == 1 { 2 } else { threads * TASKS_PER_THREAD };
        for (stage, length) in self.script.stages(set_play) {
            if self.crew.is_halted()
                || (self.script.options.shortest && self.crew.report.solutions > 0)
            {
                break;
            }
            let openings = self.searches[0].openings(stage, set_play, wanted);
            self.share(openings.len(), length, set_play, &|search, task| {
                search.tell_lines(&openings[task])
            })?;
        }
        Ok(())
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
