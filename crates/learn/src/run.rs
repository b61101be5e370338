//! A run: rounds of self-play, fit and trial, each with more games behind it than the last.

use std::path::{Path, PathBuf};
use std::time::Duration;

use heterodox_arena::{Pairs, Sprt};
use heterodox_engine::{Control, Learned};
use heterodox_rules::Game;
use heterodox_rules::definition::Digest;
use heterodox_weights::{Identity, Label, Lesson, Shelf, Weights};

use crate::budget::Budget;
use crate::corpus::{Corpus, Journal};
use crate::fit::Model;
use crate::play::Table;
use crate::{Error, Event, Gain, Report, Round, Stage, piece_values};

/// The positions of the first round, and the share by which each later one adds to them.
const FIRST_ROUND: u64 = 8000;
const GROWTH: f64 = 0.8;
/// With fewer positions a network only learns them by heart.
const ENOUGH_FOR_A_NETWORK: u64 = 500_000;
/// Shares of a run. A round that would end after the first is the last, and plays on to the second.
const LAST_ROUND: f32 = 0.5;
const LAST_GAME: f32 = 0.76;
const LONGEST_FIT: f32 = 0.11;
const LAST_TRIAL: f32 = 0.96;
const TRIAL: Sprt = Sprt { elo0: 0.0, elo1: 30.0, alpha: 0.05, beta: 0.05 };

/// A game to learn.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub id: &'a str,
    pub start: &'a Game,
    pub shelf: &'a Shelf,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// A run ends at the first of these.
    pub time: Option<Duration>,
    pub games: Option<u64>,
    /// The positions searched for a move. Without it, they grow with experience.
    pub nodes: Option<u64>,
    pub threads: usize,
    pub seed: u64,
    /// Learn the terms alone.
    pub without_network: bool,
    /// Files of games that were played elsewhere.
    pub imports: Vec<PathBuf>,
    /// How the run was asked for, for the weights to record.
    pub command: String,
}

/// What self-play needs, with or without fitting.
struct Run<'a> {
    subject: Subject<'a>,
    plan: &'a Plan,
    control: &'a Control,
    tell: &'a mut dyn FnMut(Event),
    budget: Budget,
    journal: Journal,
    corpus: Corpus,
    /// The positions behind the weights that the run began with, less those that are in the corpus.
    experience: u64,
    /// Sets this run's games apart from those of other shards.
    stream: String,
    report: Report,
}

/// Only plays, with the best weights there are, and adds the games to a file for [`Plan::imports`].
pub fn self_play(
    subject: Subject,
    plan: &Plan,
    (shard, output): (&str, &Path),
    control: &Control,
    tell: &mut dyn FnMut(Event),
) -> Result<Report, Error> {
    let found = subject.shelf.find(subject.start);
    let mut run = Run::new(subject, plan, Journal::open(output, subject.start)?, control, tell);
    run.experience = found.as_ref().map_or(0, |found| found.weights.label.positions);
    run.stream = shard.to_owned();
    let learned =
        found.map_or_else(|| Learned::guess(subject.start), |found| found.weights.learned);
    run.play(Stage::Playing, &[&learned], |run, _| run.budget.spent() < 1.0)?;
    Ok(Report { interrupted: control.is_stopped(), ..run.report })
}

/// Learns, and saves the weights each time that they get better.
pub fn learn(
    subject: Subject,
    plan: &Plan,
    control: &Control,
    tell: &mut dyn FnMut(Event),
) -> Result<Report, Error> {
    let Subject { id, start, shelf } = subject;
    let file = shelf.path(id, start).ok_or(Error::NoFolder)?;
    // The arrays of a shuffled game share their weights, but each has its own games.
    let array =
        start.spec().shuffled.then(|| format!("{:08x}.", Digest::of_text(&start.fen()).0 as u32));
    let games = file.with_extension(format!("{}games", array.unwrap_or_default()));
    let (journal, corpus) = resume(&games, start, control, tell)?;
    let found = shelf.find(start);
    let mut run = Run { corpus, ..Run::new(subject, plan, journal, control, tell) };
    let own = found.as_ref().filter(|found| found.is_own).map(|found| &found.weights.label);
    run.experience = own.map_or(0, |label| label.positions.saturating_sub(run.corpus.positions));
    let fitted = own.map_or(0, |label| label.positions);
    let mut lessons = own.map_or_else(Vec::new, |label| label.lessons.clone());
    let from = found.as_ref().map(|found| found.weights.label.game.clone());
    lessons.push(Lesson { command: plan.command.clone(), seed: plan.seed, from, gain: None });
    let origin = found.map_or_else(|| Learned::guess(start), |found| found.weights.learned);
    let label = Label { game: id.to_owned(), identity: Identity::of(start), positions: 0, lessons };
    let mut best = Weights { label, learned: origin.clone() };
    let save = |best: &Weights| Shelf::save(&file, best, start).map_err(Error::on("write", &file));

    run.import()?;
    run.improve(&mut best, fitted, &save)?;
    if run.report.rounds.iter().any(|round| round.kept) {
        let more = |run: &Run, pairs: &Pairs| run.budget.spent() < 1.0 && pairs.games() < 2000;
        let pairs = run.play(Stage::Measuring, &[&best.learned, &origin], more)?;
        run.report.gain = (pairs.games() > 0).then(|| Gain::from(&pairs));
        if let Some(lesson) = best.label.lessons.last_mut() {
            lesson.gain = run.report.gain.map(|gain| gain.to_string());
        }
        save(&best)?;
        run.report.file = Some(file.clone());
    }
    Ok(Report {
        network: best.learned.network.is_some(),
        pieces: piece_values(start, &best.learned),
        interrupted: control.is_stopped(),
        ..run.report
    })
}

/// The games of earlier runs. A damaged file is set aside, and its games up to the damage still count.
fn resume(
    path: &Path,
    start: &Game,
    control: &Control,
    tell: &mut dyn FnMut(Event),
) -> Result<(Journal, Corpus), Error> {
    let mut corpus = Corpus::default();
    let opened = Journal::open(path, start).and_then(|journal| {
        let read = |_: &str| {
            tell(Event::Progress { stage: Stage::Reading, done: 0.0, games: 0 });
            Ok(!control.is_stopped())
        };
        corpus.read(path, start, read).map(|()| journal)
    });
    let Err(fault @ Error::Line { .. }) = opened else { return Ok((opened?, corpus)) };
    let aside = Shelf::set_aside(path).map_err(Error::on("rename", path))?;
    tell(Event::Notice(format!("{fault}; the file is now {}", aside.display())));
    Ok((Journal::open(path, start)?, corpus))
}

impl<'a> Run<'a> {
    fn new(
        subject: Subject<'a>,
        plan: &'a Plan,
        journal: Journal,
        control: &'a Control,
        tell: &'a mut dyn FnMut(Event),
    ) -> Run<'a> {
        Run {
            subject,
            plan,
            control,
            tell,
            budget: Budget::new(plan.time, plan.games),
            journal,
            corpus: Corpus::default(),
            experience: 0,
            stream: String::new(),
            report: Report::default(),
        }
    }

    fn positions(&self) -> u64 {
        self.experience + self.corpus.positions
    }

    fn import(&mut self) -> Result<(), Error> {
        for path in &self.plan.imports {
            self.corpus.read(path, self.subject.start, |line| {
                (self.tell)(Event::Progress { stage: Stage::Reading, done: 0.0, games: 0 });
                self.journal.add(line).map(|()| !self.control.is_stopped())
            })?;
        }
        self.budget = Budget::new(self.plan.time, self.plan.games);
        Ok(())
    }

    /// `fitted` is the number of positions that the best weights have seen.
    fn improve(
        &mut self,
        best: &mut Weights,
        mut fitted: u64,
        save: &dyn Fn(&Weights) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (start, seed, origin) = (self.subject.start, self.plan.seed, best.learned.clone());
        // Until a network has won, terms alone are fitted beside it.
        let mut plain = origin
            .network
            .is_none()
            .then(|| Model::new(start, &origin, self.experience, false, seed));
        let mut networked = None;
        loop {
            let (began, goal) =
                (self.budget.spent(), fitted + FIRST_ROUND.max((fitted as f64 * GROWTH) as u64));
            self.play(Stage::Playing, &[&best.learned], |run, _| {
                let spent = run.budget.spent();
                spent < LAST_GAME && (run.positions() < goal || spent >= LAST_ROUND)
            })?;
            let (is_last, effort) =
                (self.budget.spent() >= LAST_ROUND, self.budget.spent() - began);
            let newest = self.positions().saturating_sub(fitted);
            fitted = self.positions();
            let may_have_network =
                !self.plan.without_network && self.corpus.positions >= ENOUGH_FOR_A_NETWORK;
            if networked.is_none() && (may_have_network || origin.network.is_some()) {
                networked = Some(Model::new(start, &origin, self.experience, true, seed));
            }
            for model in networked.iter_mut().chain(&mut plain) {
                let Some((learned, positions)) = self.fit(model, newest) else { return Ok(()) };
                let end = if is_last {
                    LAST_TRIAL
                } else {
                    self.budget.spent() + (0.4 * effort).max(0.02)
                };
                let round = self.try_out(&learned, &best.learned, positions, end)?;
                (self.tell)(Event::Round(&round));
                self.report.rounds.push(round.clone());
                if round.kept {
                    (best.learned, best.label.positions) = (learned, fitted);
                    save(best)?;
                }
                if best.learned.network.is_some() || self.budget.spent() >= LAST_TRIAL {
                    break;
                }
            }
            plain.take_if(|_| best.learned.network.is_some());
            if is_last || self.control.is_stopped() {
                return Ok(());
            }
        }
    }

    /// New weights and the positions that they fit, unless there are none or the run is stopped.
    fn fit(&mut self, model: &mut Model, newest: u64) -> Option<(Learned, u64)> {
        let (records, began) = (self.corpus.recent(newest), self.budget.time_spent());
        let positions: u64 = records.iter().map(|record| record.lessons.len() as u64).sum();
        (positions > 0).then_some(())?;
        let learned = model.fit(records, self.plan.threads, &mut || {
            let (done, games) = (self.budget.spent(), self.budget.played);
            (self.tell)(Event::Progress { stage: Stage::Fitting, done, games });
            if self.control.is_stopped() {
                1.0
            } else {
                (self.budget.time_spent() - began) / LONGEST_FIT
            }
        });
        (!self.control.is_stopped()).then_some((learned, positions))
    }

    /// Plays until the test is decided or `end` of the run is spent.
    fn try_out(
        &mut self,
        challenger: &Learned,
        champion: &Learned,
        positions: u64,
        end: f32,
    ) -> Result<Round, Error> {
        let more =
            |run: &Run, pairs: &Pairs| TRIAL.verdict(pairs).is_none() && run.budget.spent() < end;
        let pairs = self.play(Stage::Testing, &[challenger, champion], more)?;
        let trial = Gain::from(&pairs);
        // An undecided test goes to a challenger that leads by a standard error.
        let leads = trial.elo.value + trial.elo.low > 0.0;
        let kept = TRIAL.verdict(&pairs).unwrap_or(leads && !self.control.is_stopped());
        Ok(Round { positions, network: challenger.network.is_some(), trial, kept })
    }

    /// Plays for as long as `more` says. Every game is kept to learn from, whatever it was played for.
    fn play(
        &mut self,
        stage: Stage,
        players: &[&Learned],
        more: impl Fn(&Run, &Pairs) -> bool,
    ) -> Result<Pairs, Error> {
        let mut pairs = Pairs::default();
        if self.control.is_stopped() || !more(self, &pairs) {
            return Ok(pairs);
        }
        // Better weights have more to gain from deeper searches.
        let usual_nodes =
            (600.0 * (self.positions() as f64 / 1e5).powf(0.2).clamp(1.0, 5.0)) as u64;
        // The file only grows, so no two batches have one seed, even after a kill.
        let place = format!(
            "{} {} {} {}",
            self.plan.seed,
            self.stream,
            self.experience,
            self.journal.size()
        );
        let table = Table {
            start: self.subject.start,
            players,
            nodes: self.plan.nodes.unwrap_or(usual_nodes),
            seed: Digest::of_text(&place).0,
            threads: self.plan.threads,
        };
        table.play(|games| {
            if let [first, second] = &games[..] {
                pairs.add(first.result, 1.0 - second.result);
            }
            for game in games {
                self.journal.add(&game.line)?;
                self.budget.played += 1;
                self.report.positions += game.record.lessons.len() as u64;
                self.corpus.add(game.record, &game.line);
            }
            self.report.games = self.budget.played;
            (self.tell)(Event::Progress {
                stage,
                done: self.budget.spent(),
                games: self.budget.played,
            });
            Ok(!self.control.is_stopped() && more(self, &pairs))
        })?;
        Ok(pairs)
    }
}

pub fn experiment(start: &Game, path: &Path, out: Option<&str>) {
    // KNOB
    let t = std::time::Instant::now();
    let mut corpus = Corpus::default();
    corpus.read(path, start, |_| Ok(true)).unwrap(); // KNOB
    let all = corpus.recent(0);
    let (train, test) = all.split_at(all.len() - (all.len() / 12).min(1500)); // KNOB
    let train = &train[train.len() - (train.len() as f32 * crate::knob("FRAC", 1.0)) as usize..]; // KNOB
    println!(
        "read {:?}, {} lessons",
        t.elapsed(),
        train.iter().map(|r| r.lessons.len()).sum::<usize>()
    ); // KNOB
    for setting in std::env::var("SET").unwrap_or_default().split(';') {
        // KNOB
        let pairs: Vec<_> = setting.split(',').filter_map(|it| it.split_once('=')).collect(); // KNOB
        #[allow(unsafe_code)]
        for (k, v) in &pairs {
            unsafe { std::env::set_var(k, v) }
        } // KNOB
        let t = std::time::Instant::now();
        let mut model =
            Model::new(start, &Learned::guess(start), 0, crate::knob("NET", 0.0) > 0.0, 1); // KNOB
        let n = train.len() / crate::knob("PART", 1.0) as usize;
        let train = &train[train.len() - n..]; // KNOB
        let before = model.loss(test);
        let learned = model.fit(train, 1, &mut || 0.0); // KNOB
        println!(
            "{setting}: {before:.2} -> test {:.2} train {:.2} {:?} {:?}",
            model.loss(test),
            model.loss(&train[n.saturating_sub(1500)..]),
            t.elapsed(),
            learned.values
        ); // KNOB
        if let Some(out) = out {
            let label = Label {
                game: "x".into(),
                identity: Identity::of(start),
                positions: 0,
                lessons: vec![],
            };
            Shelf::save(Path::new(out), &Weights { label, learned }, start).unwrap();
        } // KNOB
        #[allow(unsafe_code)]
        for (k, _) in &pairs {
            unsafe { std::env::remove_var(k) }
        } // KNOB
    } // KNOB
} // KNOB
