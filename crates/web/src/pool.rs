//! A fixed number of engines, shared by every tab in the order of asking.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use heterodox_engine::{Control, Engine, Limits, Report};
use heterodox_rules::Game;
use heterodox_weights::Shelf;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::failure::Result;
use crate::task::{OnDrop, blocking};

const ENGINES: usize = 2;
const HASH_MEGABYTES: usize = 64;
/// As much as the engine whose place the solver takes.
const SOLVER_MEGABYTES: usize = 96;
const MOST_THREADS_AN_ENGINE: usize = 4;

pub struct Pool {
    idle: Mutex<Vec<Engine>>,
    turns: Arc<Semaphore>,
    waiting: AtomicUsize,
    /// The data folder, in which the engines find tablebases and weights.
    home: PathBuf,
}

/// The right to one search.
pub struct Turn {
    pool: Arc<Pool>,
    permit: OwnedSemaphorePermit,
}

impl Pool {
    pub fn new(home: &Path) -> Arc<Pool> {
        let turns = Arc::new(Semaphore::new(ENGINES));
        Arc::new(Pool {
            idle: Mutex::default(),
            turns,
            waiting: AtomicUsize::new(0),
            home: home.to_owned(),
        })
    }

    /// An engine keeps the weights that it first found for a game, so new ones need new engines.
    pub fn retire_engines(&self) {
        self.idle.lock().expect("nothing panics with this lock").clear();
    }

    pub fn searches(&self) -> usize {
        ENGINES - self.turns.available_permits()
    }

    pub fn has_queue(&self) -> bool {
        self.waiting.load(Ordering::Relaxed) > 0
    }

    pub async fn turn(self: &Arc<Pool>) -> Turn {
        self.waiting.fetch_add(1, Ordering::Relaxed);
        let _leave = OnDrop(|| _ = self.waiting.fetch_sub(1, Ordering::Relaxed));
        let permit = self.turns.clone().acquire_owned().await.expect("the pool never closes");
        Turn { pool: self.clone(), permit }
    }

    pub async fn search(self: &Arc<Pool>, game: Game, limits: Limits) -> Result<Report> {
        self.turn().await.search(game, limits, |_| {}).await
    }
}

impl Turn {
    /// Gives the turn to the problem solver, with the limits that it must keep.
    pub fn solve<T>(self, work: impl FnOnce(heterodox_proof::Limits) -> T) -> T {
        drop(self.pool.idle.lock().expect("nothing panics with this lock").pop());
        let memory = SOLVER_MEGABYTES << 20;
        work(heterodox_proof::Limits { threads: threads(), memory, ..Default::default() })
    }

    /// Dropping the future stops the search.
    pub async fn search(
        self,
        game: Game,
        limits: Limits,
        mut progress: impl FnMut(&Report) + Send + 'static,
    ) -> Result<Report> {
        let (Turn { pool, permit }, control) = (self, Control::default());
        let brake = control.clone();
        let _stop = OnDrop(move || brake.stop());
        blocking(move || {
            let idle = || pool.idle.lock().expect("nothing panics with this lock");
            let spare = idle().pop();
            let mut engine = spare.unwrap_or_else(|| {
                let engine =
                    Engine::new(HASH_MEGABYTES, threads()).with_tablebases(Some(&pool.home));
                engine.taught_by(Shelf::of(Some(&pool.home)).teacher())
            });
            let report = engine.search(&game, &limits, &control, &mut progress);
            idle().push(engine);
            drop(permit);
            Ok(report)
        })
        .await
    }
}

/// The engines of two pools together fill the machine, and no more.
fn threads() -> usize {
    let cores = heterodox_engine::cores();
    (cores / (2 * ENGINES)).clamp(1, MOST_THREADS_AN_ENGINE)
}
