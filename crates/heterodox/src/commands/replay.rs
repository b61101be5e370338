//! `heterodox replay`

use std::collections::VecDeque;
use std::fmt::Write as _;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;

use anyhow::{Context, Result, ensure};
use heterodox_catalog::Catalog;
use heterodox_formats::definition::{Choices, Definition};
use heterodox_formats::pgn::{Batch, Batches, Replayed, Replayer};
use heterodox_formats::{Diagnostic, Severity};
use heterodox_rules::Outcome;
use serde_json::{Value, json};

use crate::args::name_and_value;
use crate::terminal::report;

const MOST_THREADS: usize = 8;

const EXAMPLES: &str = "\
Examples:
  heterodox replay games.pgn
  heterodox replay typed.txt --game mutation-progressive
  heterodox replay handicap.txt --game shogi --option handicap=two-piece
  zstdcat month.pgn.zst | heterodox replay - --json

A game with a mistake is reported and the rest are still replayed. The status is then 1.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PGN, or scores as they are printed; `-` for standard input
    file: PathBuf,
    /// Replay under these rules, whatever the file names
    #[arg(long)]
    game: Option<String>,
    /// Set one of that game's options
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value, requires = "game")]
    options: Vec<(String, String)>,
    /// Write one line of JSON for each game
    #[arg(long)]
    json: bool,
}

type Games = io::Result<Vec<Replayed>>;
type Worker = (Receiver<Games>, JoinHandle<bool>);

pub fn run(args: &Args) -> Result<()> {
    let catalog = Catalog::of_user();
    let choices = Choices { values: args.options.clone(), draw_lots: false };
    let imposed = args.game.as_ref().map(|game| catalog.load(game, &choices)).transpose()?;
    let is_piped = args.file.as_os_str() == "-";
    let name = if is_piped { "standard input".to_owned() } else { args.file.display().to_string() };
    let unreadable = || format!("cannot read {name}");
    let stream: Box<dyn Read + Send> = if is_piped {
        Box::new(io::stdin())
    } else {
        Box::new(std::fs::File::open(&args.file).with_context(unreadable)?)
    };
    let mut workers = start(stream, &name, &catalog.confined(), imposed.map(Arc::new).as_ref());
    let (mut count, mut bad) = (0, 0);
    while let Some(games) = next(&mut workers)? {
        let mut lines = String::new();
        for game in games.with_context(unreadable)? {
            count += 1;
            bad += usize::from(game.fault.is_some());
            if args.json {
                writeln!(lines, "{}", to_json(count, &game))?;
            } else if game.fault.is_none() {
                writeln!(lines, "{}", to_text(count, &game))?;
            }
            if let Some(complaint) = complaint(count, game) {
                io::stdout().write_all(std::mem::take(&mut lines).as_bytes())?;
                report(&complaint);
            }
        }
        io::stdout().write_all(lines.as_bytes())?;
    }
    ensure!(count > 0, "there is no game in {name}");
    ensure!(bad == 0, "{bad} of {count} games could not be replayed");
    Ok(())
}

/// Deals the stream's batches round some threads. Taking from each in turn keeps the games in order.
fn start(
    stream: impl Read + Send + 'static,
    name: &str,
    catalog: &Catalog,
    imposed: Option<&Arc<Definition>>,
) -> VecDeque<Worker> {
    let threads = heterodox_engine::cores().min(MOST_THREADS);
    let worker = |_| {
        let (inbox, batches) = mpsc::sync_channel::<io::Result<Batch>>(2);
        let (outbox, results) = mpsc::sync_channel(2);
        let (name, catalog, imposed) = (name.to_owned(), catalog.clone(), imposed.cloned());
        let thread = std::thread::spawn(move || {
            let resolve = |game: &str| catalog.load(game, &Choices::default());
            let mut replayer = Replayer::new(resolve, imposed);
            let replay = |batch: io::Result<Batch>| Ok(replayer.replay(&name, &batch?));
            batches.into_iter().map(replay).all(|games| outbox.send(games).is_ok())
        });
        (inbox, (results, thread))
    };
    let (inboxes, results): (Vec<_>, _) = (0..threads).map(worker).unzip();
    std::thread::spawn(move || {
        Batches::new(stream).zip(inboxes.iter().cycle()).all(|(it, inbox)| inbox.send(it).is_ok())
    });
    results
}

/// The next batch's games. A thread that has no more has reached the end, unless it has failed.
fn next(workers: &mut VecDeque<Worker>) -> Result<Option<Games>> {
    let (results, thread) = workers.pop_front().expect("there is a thread");
    let Ok(games) = results.recv() else {
        ensure!(thread.join().is_ok(), "internal error: the remaining games were not replayed");
        return Ok(None);
    };
    workers.push_back((results, thread));
    Ok(Some(games))
}

fn result(white_score: Option<f32>) -> String {
    white_score.map_or("*".to_owned(), |white_score| Outcome { white_score, reason: "" }.result())
}

/// The result and its reason.
fn ending(game: &Replayed) -> (String, &str) {
    match &game.ending {
        Some((score, reason)) => (result(Some(*score)), reason),
        None => (result(None), if game.fault.is_some() { "error" } else { "unfinished" }),
    }
}

fn to_text(number: usize, game: &Replayed) -> String {
    let (result, reason) = ending(game);
    let players = match &game.players {
        [None, None] => String::new(),
        names => {
            let [white, black] = names.each_ref().map(|name| name.as_deref().unwrap_or("?"));
            format!("{white} - {black}, ").replace(char::is_control, " ")
        }
    };
    let [variant, fen] = [&game.variant, &game.fen].map(|text| text.as_deref().unwrap_or_default());
    let plies = if game.plies == 1 { "ply" } else { "plies" };
    format!("{number}. {players}{variant}, {} {plies}: {result} {reason}\n   {fen}", game.plies)
}

fn to_json(number: usize, game: &Replayed) -> Value {
    let (outcome, reason) = ending(game);
    let error = |fault: &Diagnostic| {
        let mut error = fault.to_json();
        error["move_number"] = json!(game.bad_move.map(|(number, _)| number));
        error["side"] = json!(game.bad_move.map(|(_, side)| side.to_string().to_lowercase()));
        error
    };
    json!({
        "number": number,
        "line": game.line,
        "game": game.variant,
        "white": game.players[0],
        "black": game.players[1],
        "plies": game.plies,
        "fen": game.fen,
        "result": outcome,
        "reason": reason,
        "recorded": result(game.recorded),
        "error": game.fault.as_ref().map(error),
    })
}

/// The game's mistake, or a warning that its record and its last position disagree.
fn complaint(number: usize, game: Replayed) -> Option<Diagnostic> {
    if let Some(fault) = game.fault {
        let joint = if game.bad_move.is_some() { "," } else { ":" };
        return Some(Diagnostic {
            message: format!("game {number}{joint} {}", fault.message),
            ..fault
        });
    }
    let ((score, reason), recorded) = game.ending.zip(game.recorded)?;
    ((score - recorded).abs() > 0.01).then(|| {
        let [shown, recorded] = [score, recorded].map(|score| result(Some(score)));
        let message = format!(
            "game {number}, at line {}, is recorded as {recorded} but ends {shown} by {reason}",
            game.line
        );
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(message) }
    })
}
