//! `heterodox playtest`

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use heterodox_catalog::Catalog;
use heterodox_formats::definition::{Choices, Definition};
use heterodox_formats::files;
use heterodox_playtest::{Plan, Progress, Report, playtest};
use heterodox_weights::Shelf;

use crate::game_args::GameArgs;
use crate::search_args::length_of_time;
use crate::terminal::{self, BOLD, Interrupted, StatusLine, note, say, say_json};

const USUAL_TIME: Duration = Duration::from_secs(300);

const EXAMPLES: &str = "\
Examples:
  heterodox playtest my-game.toml -o report.html
  heterodox playtest capablanca gothic --time 20m -o both.html
  heterodox playtest chess+circe --games 100 --nodes 4096 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A second game to test and compare with the first
    other: Option<String>,
    /// How long to play, such as 30s, 5m or 2h [default: 5m, unless --games is given]
    #[arg(long, value_parser = length_of_time)]
    time: Option<Duration>,
    /// Stop after this many even games of each, and as many others
    #[arg(long, value_parser = value_parser!(u16).range(1..=10_000))]
    games: Option<u16>,
    /// The positions searched for a move [default: more with more time]
    #[arg(long, value_parser = value_parser!(u64).range(1..=100_000_000))]
    nodes: Option<u64>,
    /// Play this many games at once [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Decides which games are played
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Do not play chess for scale
    #[arg(long)]
    alone: bool,
    /// Write the full report, as one HTML page
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print every figure as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut definitions = vec![args.game.load()?];
    if let Some(name) = &args.other {
        let other = Catalog::of_user().load(name, &Choices::default())?;
        other.notices().iter().for_each(terminal::report);
        definitions.push(other);
    }
    if let Some(path) = &args.output {
        check_output(path, &definitions)?;
    }
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let plan = Plan {
        time: args.time.or(args.games.is_none().then_some(USUAL_TIME)),
        games: args.games.map(usize::from),
        nodes: args.nodes,
        threads: args.threads.map_or_else(cores, usize::from),
        seed: args.seed,
        yardstick: !args.alone,
        shelf: Shelf::of(heterodox_catalog::data_folder().as_deref()),
    };
    let (control, mut status) = (terminal::stop_on_ctrl_c()?, StatusLine::start());
    let report = playtest(&definitions, &plan, &control, &mut |Progress { done, games }| {
        status.show(format_args!("{:.0}%, {games} games. Ctrl-C reports on those.", 100.0 * done));
    })?;
    drop(status);
    if report.is_empty() {
        return Err(Interrupted.into());
    }
    // Neither a closed pipe nor a full disk should lose the other half of the result.
    let written = args.output.as_ref().map(|path| {
        files::write_atomically(path, report.html().as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    });
    let said =
        if args.json { say_json(&serde_json::to_value(&report)?) } else { say(summary(&report)) };
    if written.transpose()?.is_none() && !args.json {
        note("`-o report.html` gives the full report, with pieces, openings and sample games.");
    }
    Ok(said?)
}

/// Finds out now, and not after the run, that the report has nowhere to go.
fn check_output(path: &Path, definitions: &[Definition]) -> Result<()> {
    let file = path.display();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "cannot write {file}: there is no such folder");
    ensure!(!path.is_dir(), "cannot write {file}: it is a folder");
    let is_source = definitions.iter().any(|definition| definition.reads(path));
    ensure!(!is_source, "cannot write {file}: it defines the game");
    Ok(())
}

fn summary(report: &Report) -> String {
    let wrapped = |text: &str| terminal::wrap(text, terminal::width() - 2);
    let mut paragraphs: Vec<Vec<String>> = Vec::new();
    for verdict in report.tested().map(|entry| &entry.verdict) {
        let findings =
            verdict.findings.iter().map(|it| format!("- {}", wrapped(&it.text).join("\n  ")));
        let headline = format!("{BOLD}{}{BOLD:#}", verdict.headline);
        paragraphs.push([headline].into_iter().chain(findings).collect());
    }
    paragraphs.extend(report.comparison().as_deref().map(wrapped));
    let table = report.table();
    let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max();
    let line = |row: &Vec<String>| {
        let cell = |(column, cell)| format!("{cell:0$}  ", width(column).unwrap_or(0));
        row.iter().enumerate().map(cell).collect::<Vec<_>>().concat().trim_end().to_owned()
    };
    paragraphs.extend([table.iter().map(line).collect(), wrapped(&report.method())]);
    paragraphs.iter().map(|lines| lines.join("\n")).collect::<Vec<_>>().join("\n\n")
}
