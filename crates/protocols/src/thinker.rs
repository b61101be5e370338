//! The engine on a thread of its own, with the settings that both protocols offer.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Result;
use heterodox_engine::{Clock, Control, Engine, Level, Limits, Report};
use heterodox_rules::Game;

use super::wire::{self, Event};
use heterodox_weights::WeightsChoice;

const STACK_BYTES: usize = 64 << 20;

/// A number that the GUI can set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Hash,
    Threads,
    Lines,
    Overhead,
    Skill,
    Elo,
}

impl Setting {
    pub const ALL: [Setting; 6] =
        [Self::Hash, Self::Threads, Self::Lines, Self::Overhead, Self::Skill, Self::Elo];

    pub fn named(name: &str) -> Option<Setting> {
        let key = wire::option_key(name);
        Self::ALL.into_iter().find(|setting| wire::option_key(setting.name()) == key)
    }

    pub fn name(self) -> &'static str {
        ["Hash", "Threads", "MultiPV", "Move Overhead", "Skill Level", "UCI_Elo"][self as usize]
    }

    pub fn default(self) -> i64 {
        [16, 1, 1, 10, 20, 1350][self as usize]
    }

    pub fn range(self) -> RangeInclusive<i64> {
        let threads = 1..=Engine::MOST_THREADS as i64;
        [1..=65_536, threads, 1..=500, 0..=5000, -20..=20, 500..=2850][self as usize].clone()
    }
}

pub struct Thinker {
    /// The value of `UCI_LimitStrength`: the rating decides the level, and not the skill.
    pub heeds_elo: bool,
    values: [i64; Setting::ALL.len()],
    /// Absent until it is needed, and while it searches.
    engine: Option<Engine>,
    /// Takes effect at the next search.
    pub weights: WeightsChoice,
    /// The hash size, threads and weights that the engine was built with.
    built_with: ([i64; 2], WeightsChoice),
    must_forget: bool,
    search: Option<Search>,
    events: Sender<Event>,
}

struct Search {
    control: Control,
    ended: Arc<AtomicBool>,
    thread: JoinHandle<(Engine, Report)>,
}

/// Wakes the protocol when a search ends, even by a panic.
struct Bell(Arc<AtomicBool>, Sender<Event>);

impl Drop for Bell {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Release);
        self.1.send(Event::SearchEnded).ok();
    }
}

impl Thinker {
    pub fn new(events: Sender<Event>) -> Thinker {
        let values = Setting::ALL.map(Setting::default);
        Thinker {
            heeds_elo: false,
            values,
            engine: None,
            weights: WeightsChoice::Best,
            built_with: Default::default(),
            must_forget: false,
            search: None,
            events,
        }
    }

    /// Takes effect at the next search.
    pub fn set(&mut self, setting: Setting, value: &str) -> Result<()> {
        let (low, high) = setting.range().into_inner();
        // Memory and threads are allowances, which need not be used up.
        let most =
            if matches!(setting, Setting::Hash | Setting::Threads) { i64::MAX } else { high };
        self.values[setting as usize] = wire::number(setting.name(), value, low..=most)?.min(high);
        Ok(())
    }

    fn get(&self, setting: Setting) -> i64 {
        self.values[setting as usize]
    }

    pub fn overhead(&self) -> Duration {
        Duration::from_millis(self.get(Setting::Overhead) as u64)
    }

    /// The next search starts with empty tables.
    pub fn forget(&mut self) {
        self.must_forget = true;
    }

    /// Does now the slow work that would otherwise be done on the next search's clock.
    pub fn prepare(&mut self, game: Option<&Game>) {
        if self.search.is_some() {
            return;
        }
        let [hash, threads] = [Setting::Hash, Setting::Threads].map(|setting| self.get(setting));
        let wanted = ([hash, threads], self.weights.clone());
        match &mut self.engine {
            Some(engine) if self.built_with == wanted && self.must_forget => engine.clear(),
            Some(_) if self.built_with == wanted => {}
            _ => {
                // The old table goes first, so that the two never take memory together.
                self.engine = None;
                let home = heterodox_catalog::data_folder();
                self.engine =
                    Some(self.weights.engine(home.as_deref(), hash as usize, threads as usize));
            }
        }
        (self.built_with, self.must_forget) = (wanted, false);
        if let Some((engine, game)) = self.engine.as_mut().zip(game) {
            engine.prepare(game);
        }
    }

    /// Starts a search within `limits` and the settings. Any earlier one is dropped.
    pub fn start(
        &mut self,
        game: Game,
        limits: Limits,
        control: Control,
        mut progress: impl FnMut(&Game, &Report) + Send + 'static,
    ) {
        let limits = self.with_settings(limits);
        self.spawn(control, move |engine, control| {
            engine.search(&game, &limits, control, &mut |report| progress(&game, report))
        });
    }

    /// Starts other work that takes the place of a search, and reports for itself.
    pub fn run(&mut self, work: impl FnOnce(&mut Engine, &Control) + Send + 'static) {
        self.spawn(Control::default(), |engine, control| {
            work(engine, control);
            Report::default()
        });
    }

    fn spawn(
        &mut self,
        control: Control,
        work: impl FnOnce(&mut Engine, &Control) -> Report + Send + 'static,
    ) {
        self.stop();
        self.prepare(None);
        let mut engine = self.engine.take().expect("the engine has just been prepared");
        let ended = Arc::new(AtomicBool::new(false));
        let (bell, steering) = (Bell(ended.clone(), self.events.clone()), control.clone());
        let search = move || {
            let _bell = bell;
            let report = work(&mut engine, &steering);
            (engine, report)
        };
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(search);
        self.search = Some(Search { control, ended, thread: thread.expect("starting a thread") });
    }

    fn with_settings(&self, limits: Limits) -> Limits {
        let scale = if self.heeds_elo { Setting::Elo } else { Setting::Skill };
        let ((low, high), skill) = (scale.range().into_inner(), self.get(scale));
        let step = (skill - low) * i64::from(Level::HIGHEST) / (high - low);
        let level = Level { number: 1 + step as u8, seed: RandomState::new().hash_one(()) };
        Limits {
            clock: limits.clock.map(|clock| Clock { overhead: self.overhead(), ..clock }),
            lines: self.get(Setting::Lines) as usize,
            level: (skill < high).then_some(level),
            ..limits
        }
    }

    pub fn ponder_hit(&self) {
        if let Some(search) = &self.search {
            search.control.ponder_hit();
        }
    }

    /// The search has returned by itself, and [`Thinker::stop`] will not wait.
    pub fn has_ended(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.ended.load(Ordering::Acquire))
    }

    /// Ends the search, if there is one, and returns what it found.
    pub fn stop(&mut self) -> Option<Report> {
        let search = self.search.take()?;
        search.control.stop();
        let (engine, report) =
            search.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.engine = Some(engine);
        Some(report)
    }
}
