//! Passes over a table on several threads, with progress and a way to stop.

use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Seeding,
    /// Going back from the positions that are this many plies from the end.
    Retracting(u16),
    Compressing,
    Verifying,
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Phase::Seeding => f.write_str("finding the ends"),
            Phase::Retracting(plies) => write!(f, "going back from ply {plies}"),
            Phase::Compressing => f.write_str("compressing"),
            Phase::Verifying => f.write_str("verifying"),
        }
    }
}

pub struct Work<'a> {
    pub threads: usize,
    /// Is told often how much of a phase is done, from 0 to 1, and answers whether to go on.
    pub progress: &'a (dyn Fn(Phase, f64) -> bool + Sync),
}

type Visit<'a, S> = dyn Fn(&mut S, Range<usize>) -> Result<()> + Sync + 'a;

impl Work<'_> {
    /// Visits `0..entries` in runs of `run`. Each thread has a state, and all are returned.
    pub(crate) fn sweep<S: Send>(
        &self,
        phase: Phase,
        entries: usize,
        run: usize,
        begin: &(dyn Fn() -> Result<S> + Sync),
        visit: &Visit<S>,
    ) -> Result<Vec<S>> {
        let next = AtomicUsize::new(0);
        let share = || {
            let mut state = begin()?;
            loop {
                let start = next.fetch_add(run, Relaxed);
                if start >= entries {
                    return Ok(state);
                }
                if !(self.progress)(phase, start as f64 / entries as f64) {
                    return Err(Error::Interrupted);
                }
                visit(&mut state, start..entries.min(start + run))
                    .inspect_err(|_| next.store(entries, Relaxed))?;
            }
        };
        std::thread::scope(|scope| {
            // If the system refuses a thread, the work goes on with fewer.
            let helpers: Vec<_> = (1..self.threads.min(entries / run))
                .filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, share).ok())
                .collect();
            let own = share();
            let others = helpers.into_iter().map(|it| it.join().expect("no pass panics"));
            others.chain([own]).collect()
        })
    }
}
