//! Threads that share out tasks, and the caller's thread that passes their finds on in order.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::{Event, Form, Limits, Mark, Progress, Report, Solution, Unsolvable, Verdict};

/// The search recurses once for each move. Only what is used is ever touched.
const STACK: usize = 256 << 20;
/// How far a task may run ahead of those before it, in solutions.
const BACKLOG: usize = 64;
const GLANCE: Duration = Duration::from_millis(20);
const BULLETIN: Duration = Duration::from_millis(200);

/// What the searching threads and the caller's tell each other.
#[derive(Default)]
pub struct Signals {
    pub halt: AtomicBool,
    pub nodes: AtomicU64,
}

/// Does the task of this number, and sends what it finds.
pub type Worker<'w> = Box<dyn FnMut(usize, SyncSender<Form>) + Send + 'w>;

pub struct Crew<'a> {
    limits: &'a Limits,
    signals: &'a Signals,
    tell: &'a mut dyn FnMut(Event),
    most_solutions: Option<u64>,
    started: Instant,
    last_bulletin: Instant,
    pub report: Report,
}

impl<'a> Crew<'a> {
    pub fn new(
        limits: &'a Limits,
        signals: &'a Signals,
        most_solutions: Option<u64>,
        tell: &'a mut dyn FnMut(Event),
    ) -> Self {
        let (started, report) =
            (Instant::now(), Report { verdict: Verdict::Complete, solutions: 0, nodes: 0 });
        Crew { limits, signals, tell, most_solutions, started, last_bulletin: started, report }
    }

    pub fn is_halted(&self) -> bool {
        self.report.verdict != Verdict::Complete
    }

    /// Has the workers do `total` tasks, and tells their finds in the order of the tasks.
    pub fn run(
        &mut self,
        workers: Vec<Worker>,
        total: usize,
        length: u32,
        set_play: bool,
    ) -> Result<(), Unsolvable> {
        let mut progress = Progress { length, done: 0, total, nodes: 0 };
        self.glance(progress);
        // A task's channel is queued as the task is taken, so the first open one is always read.
        let (queue, channels) = channel();
        let (tasks, signals) = (Mutex::new((0..total, Some(queue))), self.signals);
        let next = || {
            let (numbers, queue) = &mut *tasks.lock().ok()?;
            let number = numbers.next().filter(|_| !signals.halt.load(Relaxed))?;
            let (sender, receiver) = sync_channel(BACKLOG);
            queue.as_ref()?.send(receiver).ok()?;
            Some((number, sender))
        };
        let close = || tasks.lock().map(|mut tasks| tasks.1 = None).ok();
        thread::scope(|scope| {
            let mut failure = None;
            for mut worker in workers.into_iter().take(total.max(1)) {
                let closing = OnDrop(&close);
                let work = move || {
                    let _closing = closing;
                    while let Some((number, sender)) = next() {
                        worker(number, sender);
                    }
                };
                let builder = thread::Builder::new().stack_size(STACK);
                failure = failure.or(builder.spawn_scoped(scope, work).err());
            }
            for finds in channels {
                self.pass_on(&finds, progress, set_play);
                progress.done += 1;
            }
            self.report.nodes = signals.nodes.load(Relaxed);
            failure.map_or(Ok(()), |error| Err(Unsolvable::NoThread(error.to_string())))
        })
    }

    fn pass_on(&mut self, finds: &Receiver<Form>, progress: Progress, set_play: bool) {
        loop {
            match finds.recv_timeout(GLANCE) {
                Ok(form) => self.tell_solution(Solution { set_play, form }),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return self.glance(progress),
            }
            self.glance(progress);
        }
    }

    fn tell_solution(&mut self, solution: Solution) {
        if self.most_solutions.is_some_and(|most| self.report.solutions >= most) {
            return self.halt(Verdict::EnoughSolutions);
        }
        let counts = match &solution.form {
            Form::Line(_) => true,
            Form::Tree(node) => node.mark == Some(Mark::Key),
            Form::AfterKey { .. } => false,
        };
        self.report.solutions += u64::from(counts && !solution.set_play);
        (self.tell)(Event::Solution(solution));
        if self.most_solutions == Some(self.report.solutions) {
            self.halt(Verdict::EnoughSolutions);
        }
    }

    /// Looks at the clock and the stop flag.
    fn glance(&mut self, progress: Progress) {
        let now = Instant::now();
        let elapsed = now - self.started;
        if self.limits.stop.load(Relaxed) {
            self.halt(Verdict::Stopped);
        } else if self.limits.time.is_some_and(|time| elapsed >= time) {
            self.halt(Verdict::OutOfTime);
        } else if now - self.last_bulletin >= BULLETIN {
            self.last_bulletin = now;
            let nodes = self.signals.nodes.load(Relaxed);
            (self.tell)(Event::Progress(Progress { nodes, ..progress }));
        }
    }

    fn halt(&mut self, verdict: Verdict) {
        if !self.is_halted() {
            self.report.verdict = verdict;
            self.signals.halt.store(true, Relaxed);
        }
    }
}

/// Closes the queue when a worker ends, even by a panic. It ends only when no task is left to take.
struct OnDrop<'f>(&'f (dyn Fn() -> Option<()> + Sync));

impl Drop for OnDrop<'_> {
    fn drop(&mut self) {
        self.0();
    }
}
