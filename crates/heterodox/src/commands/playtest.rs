//! `heterodox playtest`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;

use heterodox_playtest::{Plan, Progress, Report, playtest};
use heterodox_weights::Shelf;

use crate::args::{CoreArgs, GameArgs, RulesArgs, units};
use crate::output;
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
    #[arg(long, value_parser = units::time)]
    time: Option<Duration>,
    /// Stop after this many even games of each, and as many others
    #[arg(long, value_parser = value_parser!(u16).range(1..=10_000))]
    games: Option<u16>,
    /// The positions searched for a move [default: more with more time]
    #[arg(long, value_parser = value_parser!(u64).range(1..=100_000_000))]
    nodes: Option<u64>,
    #[command(flatten)]
    cores: CoreArgs,
    /// Decides which games are played
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Do not play chess for scale
    #[arg(long)]
    alone: bool,
    /// Write the full report, as one HTML page
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut definitions = vec![args.game.load()?];
    if let Some(name) = &args.other {
        definitions.push(RulesArgs { game: name.clone(), options: Vec::new() }.load()?);
    }
    if let Some(path) = &args.output {
        output::check(path, |path| definitions.iter().any(|it| it.reads(path)))?;
    }
    let plan = Plan {
        time: args.time.or(args.games.is_none().then_some(USUAL_TIME)),
        games: args.games.map(usize::from),
        nodes: args.nodes,
        threads: args.cores.threads(),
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
    let written = args.output.as_ref().map(|path| output::write(path, report.html()));
    let said =
        if args.json { say_json(&serde_json::to_value(&report)?) } else { say(summary(&report)) };
    if written.transpose()?.is_none() && !args.json {
        note("`-o report.html` gives the full report, with pieces, openings and sample games.");
    }
    Ok(said?)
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
