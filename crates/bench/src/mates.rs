//! How long the engine takes to find a mate from the position before each recorded mating series.

use std::fmt::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use heterodox_catalog::Catalog;
use heterodox_engine::{Control, Engine, Limits, Report};
use heterodox_formats::definition::Choices;
use heterodox_formats::notation::numbered_line;
use heterodox_formats::{files, pgn};
use heterodox_rules::{Game, Move};
use serde_json::{Value, json};

use crate::process;

#[derive(clap::Args)]
pub struct Args {
    /// PGN files. Games that do not end in a win by their last series are passed over
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Give a position up after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    #[arg(value_parser = value_parser!(u64).range(1..=86_400))]
    time: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

struct Trial {
    /// The file and the game's number in it.
    source: String,
    game: Game,
    report: Report,
    mate: Option<String>,
}

pub fn run(args: &Args) -> Result<String> {
    let (catalog, mut trials) = (Catalog::built_in().confined(), Vec::new());
    let limits = Limits { move_time: Some(Duration::from_secs(args.time)), ..Limits::default() };
    for path in &args.files {
        let name = path.file_name().context("expected a file")?.to_string_lossy();
        let text = files::read_text(path, pgn::LIMIT)?;
        let records = pgn::read(&name, &text, |game| catalog.load(game, &Choices::default()));
        for (index, record) in records.enumerate().take_while(|_| !process::is_interrupted()) {
            let record = record?;
            let Some(game) = before_mate(record.game_at(record.end())) else { continue };
            let report = Engine::new(1, 1).search(&game, &limits, &Control::default(), &mut |_| {});
            let series = report.lines.first().map(|line| &line.moves[..]);
            let mate = series.filter(|series| wins(&game, series));
            let mate = mate.map(|series| numbered_line(&game, series));
            let source = format!("{name} #{}", index + 1);
            eprintln!("{source}: {}", if mate.is_some() { "found" } else { "not found" });
            trials.push(Trial { source, game, report, mate });
        }
    }
    ensure!(!trials.is_empty(), "no game ends in mate");
    Ok(if args.json { format!("{:#}", to_json(&trials)) } else { table(&trials) })
}

/// Takes back the last turn of a game that it won.
fn before_mate(mut game: Game) -> Option<Game> {
    let winner = game.outcome()?.winner().filter(|_| game.legal_moves().is_empty())?;
    game.undo()?;
    while game.diagram().step > 0 && game.undo().is_some() {}
    (game.side() == winner).then_some(game)
}

/// The engine's word is not taken for it.
fn wins(game: &Game, series: &[Move]) -> bool {
    let (mut game, side) = (game.clone(), game.side());
    for &mv in series {
        if game.side() != side {
            return false;
        }
        game.play(mv);
    }
    game.outcome().is_some_and(|outcome| outcome.winner() == Some(side))
}

fn table(trials: &[Trial]) -> String {
    let mut text = format!("{:<32}{:>6}{:>9}{:>11}  mate\n", "game", "moves", "seconds", "nodes");
    for Trial { source, game, report, mate } in trials {
        let (moves, seconds) = (game.moves_left(), report.elapsed.as_secs_f64());
        let mate = mate.as_deref().unwrap_or("none found");
        _ = writeln!(text, "{source:<32}{moves:>6}{seconds:>9.3}{:>11}  {mate}", report.nodes);
    }
    let found = trials.iter().filter(|trial| trial.mate.is_some()).count();
    text + &format!("found {found} of {}", trials.len())
}

fn to_json(trials: &[Trial]) -> Value {
    let row = |Trial { source, game, report, mate }: &Trial| {
        json!({
            "game": source,
            "fen": game.fen(),
            "moves": game.moves_left(),
            "seconds": report.elapsed.as_secs_f64(),
            "nodes": report.nodes,
            "mate": mate,
        })
    };
    trials.iter().map(row).collect()
}
