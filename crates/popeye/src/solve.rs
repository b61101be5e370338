//! Solving every twin of a problem, and telling what is found.

use std::io;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use heterodox_catalog::Catalog;
use heterodox_proof::{self as proof, Limits, Progress, Report, Solution, Verdict};

use crate::{Mistake, Problem, Task, Twin};

/// What happens while a problem is solved, in this order.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    Problem(&'a Problem),
    Twin(&'a Twin),
    /// A search starts. A duplex has two for each twin.
    Task(&'a Task),
    Progress(&'a Progress),
    Solution(&'a Task, &'a Solution),
    Report(&'a Task, &'a Report),
    /// This twin cannot be solved. The others still are.
    Mistake(&'a Mistake),
    /// A verdict other than `Complete` says why solutions may be missing.
    Finished(Verdict, Duration),
}

/// An error ends the solving.
pub type Listener<'a> = dyn FnMut(Event) -> io::Result<()> + 'a;

impl Problem {
    /// A time limit covers all twins together.
    pub fn solve(
        &self,
        catalog: &Catalog,
        limits: &Limits,
        tell: &mut Listener,
    ) -> io::Result<Verdict> {
        let started = Instant::now();
        let allowed = limits.time.into_iter().chain(self.options.time).min();
        let mut verdict = Verdict::Complete;
        tell(Event::Problem(self))?;
        'twins: for twin in &self.twins {
            tell(Event::Twin(twin))?;
            for &is_exchanged in self.halves() {
                let time = allowed.map(|time| time.saturating_sub(started.elapsed()));
                let result = match self.task(twin, is_exchanged, catalog) {
                    Ok(task) => task
                        .solve(&Limits { time, ..limits.clone() }, tell)?
                        .map_err(|why| Mistake::new(twin.span.clone(), why.to_string())),
                    Err(mistake) => Err(mistake),
                };
                match result {
                    Ok(Verdict::Complete) => {}
                    Ok(Verdict::EnoughSolutions) => verdict = Verdict::EnoughSolutions,
                    Ok(cut_short) => {
                        verdict = cut_short;
                        break 'twins;
                    }
                    Err(mistake) => tell(Event::Mistake(&mistake))?,
                }
            }
        }
        tell(Event::Finished(verdict, started.elapsed()))?;
        Ok(verdict)
    }
}

impl Task {
    /// Tells the events from `Task` to `Report`.
    pub fn solve(
        &self,
        limits: &Limits,
        tell: &mut Listener,
    ) -> io::Result<Result<Verdict, proof::Unsolvable>> {
        tell(Event::Task(self))?;
        let mut told = Ok(());
        let report = proof::solve(&self.problem, limits, &mut |event| {
            if told.is_ok() {
                told = match &event {
                    proof::Event::Solution(solution) => tell(Event::Solution(self, solution)),
                    proof::Event::Progress(progress) => tell(Event::Progress(progress)),
                };
            }
            limits.stop.fetch_or(told.is_err(), Ordering::Relaxed);
        });
        told?;
        if let Ok(report) = &report {
            tell(Event::Report(self, report))?;
        }
        Ok(report.map(|report| report.verdict))
    }
}
