//! The two kinds of run, from the weights and games that there are to those that they leave.

use std::path::Path;

use heterodox_arena::Pairs;
use heterodox_engine::Control;
use heterodox_rules::Game;
use heterodox_rules::definition::Digest;
use heterodox_weights::{Found, Identity, Label, Lesson, Shelf, Weights};

use crate::budget::Budget;
use crate::corpus::{Corpus, Journal};
use crate::run::Run;
use crate::{Error, Event, Gain, Plan, Report, Stage, Subject, piece_values};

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
    shard.clone_into(&mut run.stream);
    let learned = Found::or_guess(found, subject.start);
    run.play(Stage::Playing, &[&learned], |run, _| run.budget.spent() < 1.0)?;
    Ok(Report { complete: !control.is_stopped(), ..run.report })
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
    let origin = Found::or_guess(found, start);
    let label = Label { game: id.to_owned(), identity: Identity::of(start), positions: 0, lessons };
    let mut best = Weights { label, learned: origin.clone() };
    let save = |best: &Weights| Shelf::save(&file, best, start).map_err(Error::on("write", &file));

    run.import()?;
    // Reading games comes on top of the time that was asked for.
    run.budget = Budget::new(plan.time, plan.games);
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
        complete: !control.is_stopped(),
        ..run.report
    })
}

/// The games of earlier runs. A damaged file is set aside, and its games up to the damage begin a new one.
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
    let (mut journal, mut corpus) = (Journal::open(path, start)?, Corpus::default());
    match corpus.read(&aside, start, |line| journal.add(line).map(|()| true)) {
        Ok(()) | Err(Error::Line { .. }) => Ok((journal, corpus)),
        Err(error) => Err(error),
    }
}
