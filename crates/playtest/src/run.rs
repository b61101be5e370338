//! The run: surveys first, then games on every thread until the time or the count is reached.

use std::collections::{BTreeMap, HashSet};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use fastrand::Rng;
use heterodox_catalog::Catalog;
use heterodox_engine::Control;
use heterodox_formats::Diagnostic;
use heterodox_formats::definition::{Choices, Definition};
use heterodox_weights::Shelf;

use crate::play::{NODE_STEP, Players, Record, THINKING_ODDS, Trial};
use crate::report::{Entry, Report};
use crate::subject::Subject;
use crate::survey::Survey;

/// The game that every reader knows.
const YARDSTICK: &str = "chess";
/// A game under test gets this many times the yardstick's time.
const PRECEDENCE: u32 = 2;
/// The most of a run's time that one search of a survey may take.
const SURVEY_SHARE: u32 = 20;
/// More would take memory, and narrow no interval that matters.
const MOST_GAMES: usize = 10_000;
const TICK: Duration = Duration::from_millis(100);
const STACK_BYTES: usize = 16 << 20;

/// A run ends at the first limit that it meets.
#[derive(Clone, Debug)]
pub struct Plan {
    pub time: Option<Duration>,
    /// Even games of each definition. As many others are played beside them.
    pub games: Option<usize>,
    /// For a move. Without it, longer runs play better as well as more.
    pub nodes: Option<u64>,
    pub threads: usize,
    pub seed: u64,
    /// Play chess too, for scale.
    pub yardstick: bool,
    /// Where the players find their weights.
    pub shelf: Shelf,
}

impl Plan {
    fn nodes(&self) -> u64 {
        let seconds = self.time.map_or(0, |time| time.as_secs() * self.threads as u64);
        let usual = (6 * seconds).clamp(1, 50_000).next_multiple_of(THINKING_ODDS * NODE_STEP);
        self.nodes.map_or(usual, |nodes| nodes.max(1).next_multiple_of(NODE_STEP))
    }

    fn jobs(&self) -> usize {
        2 * self.games.unwrap_or(MOST_GAMES).min(MOST_GAMES)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// From 0 to 1.
    pub done: f64,
    pub games: usize,
}

/// One subject's share of the run.
#[derive(Default)]
struct Account {
    begun: usize,
    spent: Duration,
    records: BTreeMap<usize, Record>,
}

struct Run<'a> {
    plan: &'a Plan,
    subjects: &'a [Subject],
    accounts: Mutex<Vec<Account>>,
    /// Stops the searches, at the caller's wish or the deadline.
    brake: Control,
}

/// Tests one definition, or compares two. If `control` stops it, it reports on the games so far.
pub fn playtest(
    definitions: &[Definition],
    plan: &Plan,
    control: &Control,
    progress: &mut dyn FnMut(Progress),
) -> Result<Report, Diagnostic> {
    let (began, subjects) = (Instant::now(), subjects(definitions, plan)?);
    let accounts = Mutex::new(subjects.iter().map(|_| Account::default()).collect());
    let run = Run { plan, subjects: &subjects, accounts, brake: Control::default() };
    let mut watch = || {
        let games = run.accounts().iter().map(|account| account.records.len()).sum();
        let by_time = plan.time.map_or(0.0, |time| began.elapsed().div_duration_f64(time));
        if control.is_stopped() || by_time >= 1.0 {
            run.brake.stop();
        }
        let by_count = games as f64 / (plan.jobs() * subjects.len()) as f64;
        progress(Progress { done: by_time.max(by_count).min(1.0), games });
    };
    let time = plan.time.map(|time| time / SURVEY_SHARE);
    let survey = |subject: &Subject| Survey::of(subject, plan.nodes(), time, &run.brake);
    let surveys = on_threads(subjects.len(), &|index| survey(&subjects[index]), &mut watch)?;
    on_threads(plan.threads, &|_| run.work(&surveys), &mut watch)?;
    let accounts = std::mem::take(&mut *run.accounts());
    let entry = |((subject, survey), account): ((Subject, Survey), Account)| {
        let (mut records, mut seen): (Vec<Record>, _) =
            (account.records.into_values().collect(), HashSet::new());
        let played = records.len();
        // A game that is played again is no new evidence.
        records.retain(|record| seen.insert((record.trial, record.moves.clone())));
        Entry::new(subject, &survey, &records, played - records.len())
    };
    let entries = subjects.into_iter().zip(surveys).zip(accounts).map(entry).collect();
    Ok(Report::new(entries, plan.nodes(), plan.seed, began.elapsed(), !control.is_stopped()))
}

fn subjects(definitions: &[Definition], plan: &Plan) -> Result<Vec<Subject>, Diagnostic> {
    let mut subjects = definitions
        .iter()
        .map(|it| Subject::new(it, &plan.shelf))
        .collect::<Result<Vec<_>, _>>()?;
    if plan.yardstick {
        let yardstick = Catalog::built_in().load(YARDSTICK, &Choices::default())?;
        let identity = |it: &Definition| (it.to_toml(), it.game.fen());
        if definitions.iter().all(|definition| identity(definition) != identity(&yardstick)) {
            subjects.push(Subject { is_yardstick: true, ..Subject::new(&yardstick, &plan.shelf)? });
        }
    }
    // Two drafts of a game often have one name.
    let names: Vec<String> = subjects.iter().map(|subject| subject.name.clone()).collect();
    for (subject, number) in subjects.iter_mut().zip(1..).filter(|it| !it.0.is_yardstick) {
        if names.iter().filter(|&name| *name == subject.name).count() > 1 {
            subject.name = format!("{} ({number})", subject.name);
        }
    }
    Ok(subjects)
}

/// Runs `work` on each of `count` threads, and calls `watch` now and then until all are done.
fn on_threads<T: Send>(
    count: usize,
    work: &(dyn Fn(usize) -> T + Sync),
    watch: &mut dyn FnMut(),
) -> Result<Vec<T>, Diagnostic> {
    thread::scope(|scope| {
        let (alive, all_gone) = mpsc::channel::<()>();
        let spawn = |index| {
            let alive = alive.clone();
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                let _alive = alive;
                work(index)
            })
        };
        let threads: Result<Vec<_>, _> = (0..count).map(spawn).collect();
        drop(alive);
        while all_gone.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            watch();
        }
        let threads = threads
            .map_err(|error| Diagnostic::error(format!("cannot start a thread: {error}")))?;
        let results = threads.into_iter().map(thread::ScopedJoinHandle::join);
        Ok(results.map(|it| it.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect())
    })
}

impl Run<'_> {
    fn accounts(&self) -> MutexGuard<'_, Vec<Account>> {
        self.accounts.lock().expect("nothing panics with this lock")
    }

    fn work(&self, surveys: &[Survey]) {
        let mut players: Vec<Players> = self.subjects.iter().map(Players::new).collect();
        while let Some((index, number)) = self.next_game() {
            // A game depends on its number alone, and not on the thread that plays it.
            let rng = Rng::with_seed(Rng::with_seed(self.plan.seed).u64(..) ^ number as u64).fork();
            let (began, game) = (Instant::now(), (&self.subjects[index], &surveys[index]));
            let nodes = self.plan.nodes();
            let trial = Trial::numbered(number, nodes);
            let Some(record) = players[index].play(game, trial, nodes, rng, &self.brake) else {
                return;
            };
            let account = &mut self.accounts()[index];
            let weight = if game.0.is_yardstick { PRECEDENCE } else { 1 };
            account.spent += began.elapsed() * weight;
            account.records.insert(number, record);
        }
    }

    /// Of the subject that has had the least time.
    fn next_game(&self) -> Option<(usize, usize)> {
        let mut accounts = self.accounts();
        let open = accounts.iter_mut().enumerate().filter(|it| it.1.begun < self.plan.jobs());
        let (index, account) = open.min_by_key(|(_, account)| (account.spent, account.begun))?;
        account.begun += 1;
        Some((index, account.begun - 1))
    }
}
