//! `heterodox learn`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use heterodox_catalog::data_folder;
use heterodox_formats::definition::Definition;
use heterodox_learn::{Event, PieceValue, Plan, Report, Subject, learn, piece_values, self_play};
use heterodox_weights::{Shelf, Source};
use serde_json::json;

use crate::args::{CoreArgs, RulesArgs, units};
use crate::terminal::{self, BOLD, StatusLine, note, say, say_json};

const USUAL_TIME: Duration = Duration::from_secs(600);

const EXAMPLES: &str = "\
Examples:
  heterodox learn my-game.toml
  heterodox learn shogi --time 8h
  heterodox learn shogi --show
  heterodox learn shogi --time 1h --shard 3/40 -o shogi-3.games
  heterodox learn shogi --time 1h --merge shogi-*.games";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,
    /// How long to learn, such as 30s, 10m or 2h [default: 10m, unless --games is given]
    #[arg(long, value_parser = units::time)]
    time: Option<Duration>,
    /// Stop after about this many games, those that test new weights included
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The positions searched for a move [default: more as more is learned]
    #[arg(long, value_parser = value_parser!(u64).range(10..=100_000_000))]
    nodes: Option<u64>,
    #[command(flatten)]
    cores: CoreArgs,
    /// Decides which games are played
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Do not begin a network, however many games there are
    #[arg(long)]
    no_network: bool,
    /// Only play, as one of N machines that play different games
    #[arg(long, value_name = "I/N", requires = "output")]
    shard: Option<heterodox_arena::Shard>,
    /// Only play, and add the games to this file
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["merge", "no_network"])]
    output: Option<PathBuf>,
    /// Learn from the games in these files too
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// Learn nothing, and describe the weights that the game is played with
    #[arg(long, conflicts_with_all = ["time", "games", "nodes", "threads", "output", "merge", "no_network"])]
    show: bool,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let definition = args.rules.load()?;
    let (shelf, mut start) = (Shelf::of(data_folder().as_deref()), definition.game.clone());
    // A saved game teaches from its array, and not from where it broke off.
    start.restart();
    if args.show {
        return show(&definition, &shelf, args.json);
    }
    let subject = Subject { id: &definition.about.id, start: &start, shelf: &shelf };
    let plan = Plan {
        time: args.time.or(args.games.is_none().then_some(USUAL_TIME)),
        games: args.games,
        nodes: args.nodes,
        threads: args.cores.threads(),
        seed: args.seed,
        without_network: args.no_network,
        imports: args.merge.clone(),
        command: command_line(),
    };
    let (control, mut status) = (terminal::stop_on_ctrl_c()?, StatusLine::start());
    let tell = &mut |event: Event| match event {
        Event::Progress { stage, done, games } => {
            let done = 100.0 * done.min(1.0);
            status.show(format_args!("{done:.0}%, {games} games, {stage}. Ctrl-C loses nothing."));
        }
        Event::Round(round) => {
            status.wipe();
            note(round);
        }
        Event::Notice(text) => {
            status.wipe();
            note(format_args!("warning: {text}"));
        }
    };
    let shard = args.shard.map(|shard| shard.to_string()).unwrap_or_default();
    let report = match &args.output {
        Some(output) => self_play(subject, &plan, (&shard, output), &control, tell)?,
        None => learn(subject, &plan, &control, tell)?,
    };
    drop(status);
    if args.json {
        return Ok(say_json(&serde_json::to_value(&report)?)?);
    }
    Ok(say(summary(&report, args))?)
}

fn command_line() -> String {
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    ["heterodox".to_owned()].into_iter().chain(words).collect::<Vec<_>>().join(" ")
}

fn summary(report: &Report, args: &Args) -> String {
    let played = format!("{} games gave {} positions", report.games, report.positions);
    if let Some(output) = &args.output {
        return format!("{played}, which are in {}.", output.display());
    }
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}", report.verdict())];
    lines.push(format!("{played}. The next run goes on from them."));
    lines.extend(report.file.iter().map(|file| format!("The weights are in {}.", file.display())));
    format!("{}\n\n{}", lines.join("\n"), table(&report.pieces))
}

fn table(pieces: &[PieceValue]) -> String {
    let title = |piece: &PieceValue| format!("{} {}", piece.symbol, piece.name);
    let width = pieces.iter().map(|piece| title(piece).chars().count()).max().unwrap_or(0).max(5);
    let row = |piece: &PieceValue| {
        let [guessed, learned] = [piece.guessed, piece.learned].map(|it| f64::from(it) / 100.0);
        format!("\n{:width$}  {guessed:7.2}  {learned:7.2}", title(piece))
    };
    format!("{:width$}  Guessed  Learned{}", "Piece", pieces.iter().map(row).collect::<String>())
}

fn show(definition: &Definition, shelf: &Shelf, as_json: bool) -> Result<()> {
    let Some(found) = shelf.find(&definition.game) else {
        let none = format!(
            "{} has no weights, so the engine goes by its rules alone.",
            definition.about.name
        );
        return Ok(if as_json { say_json(&json!(null)) } else { say(none) }?);
    };
    let (label, learned) = (&found.weights.label, &found.weights.learned);
    let file = if let Source::File(path) = &found.source { Some(path) } else { None };
    let pieces = piece_values(&definition.game, learned);
    if as_json {
        return Ok(say_json(&json!({
            "game": label.game,
            "own_rules": found.is_own,
            "file": file,
            "network": learned.network.is_some(),
            "positions": label.positions,
            "lessons": label.lessons,
            "pieces": pieces,
        }))?);
    }
    let mut lines = vec![format!(
        "{} of {}{}, from {} positions, {}.",
        if learned.network.is_some() { "Terms and a network" } else { "Terms" },
        label.game,
        if found.is_own { "" } else { " (whose rules differ)" },
        label.positions,
        file.map_or("built in".to_owned(), |file| format!("in {}", file.display())),
    )];
    for lesson in &label.lessons {
        let gain = lesson.gain.as_ref().map(|gain| format!(", {gain}")).unwrap_or_default();
        lines.push(format!("  {} (seed {}{gain})", lesson.command, lesson.seed));
    }
    Ok(say(format_args!("{}\n\n{}", lines.join("\n"), table(&pieces)))?)
}
