//! `heterodox match`

mod spec;
mod summary;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;
use heterodox_arena::{Adjudication, Plan, Results, Shard, Sprt, Stop, Subject};
use heterodox_catalog::Catalog;

use crate::args::{name_and_value, units};
use crate::output::{self, is_same};
use crate::terminal::{self, Interrupted, StatusLine, note, say, say_json};
use spec::{Shared, Spec};

const USUAL_GAMES: u32 = 100;
const MOST_GAMES: u32 = 1_000_000;
/// A test has no length of its own, and ends long before this.
const GAMES_OF_A_TEST: u32 = 100_000;
const USUAL_PLIES: u32 = 8;

const EXAMPLES: &str = "\
Examples:
  heterodox match shogi --engine cmd=fairy-stockfish --clock 5s+0.05 --pgn games.pgn
  heterodox match wyvern.toml --engine nodes=20000 --engine nodes=10000 --games 200
  heterodox match chess atomic xiangqi --engine name=new --engine name=old,cmd=./old \\
      --clock 0.3s+0.005 --sprt 0,10 --concurrency 2 --results test.jsonl
  heterodox match --merge shard-*.jsonl --pgn games.pgn

A SPEC is KEY=VALUE,... with a doubled comma for a real one. The keys are:
  cmd=PROGRAM [default: this one], arg=WORD, name=NAME, protocol=uci|xboard,
  option.NAME=VALUE, variant.GAME=NAME, threads, hash, clock, time, nodes, depth";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    play: PlayArgs,
    /// Play nothing, and report on the results files of a match or of its shards
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["PlayArgs", "Shared"])]
    merge: Vec<PathBuf>,
    /// Save each pair of games here, and resume from here
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Write the games here at the end
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Write JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
struct PlayArgs {
    /// The games to play in by turns, each named as for any command
    #[arg(value_name = "GAME", required_unless_present = "merge")]
    names: Vec<String>,
    /// One of the two engines. If only one is given, the first is this program
    #[arg(long = "engine", value_name = "SPEC", required_unless_present = "merge")]
    engines: Vec<Spec>,
    /// How many games to play of each GAME, two from each opening [default: 100, or until --sprt decides]
    #[arg(long, value_parser = even_count)]
    games: Option<u32>,
    /// Stop once it is clear whether the first engine is ELO1 stronger, or only ELO0
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Play this many games at once
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    concurrency: u16,
    /// Play only this share of the match, with I from 1 to N
    #[arg(long, value_name = "I/N", requires = "results")]
    shard: Option<Shard>,
    /// Set one of the game's options
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
    /// Take openings from a .pgn file, or from one with a FEN or EPD on each line
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// The random plies of each opening [default: 8, or none after a book's]
    #[arg(long, value_parser = value_parser!(u32).range(..=100))]
    plies: Option<u32>,
    /// Decides the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// End a game once both engines have seen a lead this large for 4 moves each
    #[arg(long, value_name = "CENTIPAWNS", value_parser = value_parser!(u32).range(1..))]
    adjudicate_win: Option<u32>,
    /// Draw a game once both have seen no more of a lead than this for 8 moves each, after move 40
    #[arg(long, value_name = "CENTIPAWNS")]
    adjudicate_draw: Option<u32>,
    /// Draw a game that lasts this long after its opening
    #[arg(long, value_name = "PLIES", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=3000))]
    longest: u32,
    /// How far an engine may overstep its clock
    #[arg(long, value_name = "TIME", default_value = "0", value_parser = units::time_or_zero)]
    margin: Duration,
    /// How long an engine may be silent while no clock runs
    #[arg(long, value_name = "TIME", default_value = "60", value_parser = units::time)]
    timeout: Duration,
}

pub fn run(args: &Args) -> Result<()> {
    let results = if args.merge.is_empty() { play(args)? } else { merge(args)? };
    let report = results.report();
    // Neither a closed pipe nor a full disk should lose the other half of the result.
    let written = args.pgn.as_ref().map(|path| output::write(path, results.pgn()));
    let said = if args.json {
        say_json(&serde_json::to_value(&report)?)
    } else {
        say(summary::of(&report))
    };
    written.transpose()?;
    Ok(said?)
}

fn play(args: &Args) -> Result<Results> {
    let plan = args.play.plan(&args.shared)?;
    check_outputs(args, |path| {
        plan.subjects.iter().any(|subject| subject.definition.reads(path))
            || args.play.book.iter().any(|book| is_same(book, path))
    })?;
    let mut results = Results::open(&plan, args.results.as_deref())?;
    let earlier = results.report().overall.games;
    if earlier > 0 {
        note(format_args!("Resuming after {earlier} games."));
    }
    let (stop, mut status) = (Stop::default(), StatusLine::start());
    let shared = stop.clone();
    terminal::on_ctrl_c(move || shared.raise())?;
    heterodox_arena::run(&plan, &mut results, &stop, &mut |pair, report| {
        for line in summary::faults(pair, report) {
            status.wipe();
            note(line);
        }
        status.show(summary::progress(report));
    })?;
    let report = results.report();
    if report.overall.games == 0 && !report.complete {
        return Err(Interrupted.into());
    }
    Ok(results)
}

fn merge(args: &Args) -> Result<Results> {
    check_outputs(args, |path| args.merge.iter().any(|input| is_same(input, path)))?;
    let results = Results::merge(&args.merge)?;
    if let Some(path) = &args.results {
        ensure!(!path.exists(), "cannot write {}: it exists already", path.display());
        results.save(path)?;
    }
    Ok(results)
}

fn check_outputs(args: &Args, is_input: impl Fn(&Path) -> bool) -> Result<()> {
    for path in args.pgn.iter().chain(&args.results) {
        output::check(path, &is_input)?;
    }
    let outputs = args.pgn.as_ref().zip(args.results.as_ref());
    ensure!(!outputs.is_some_and(|(a, b)| is_same(a, b)), "--pgn and --results name the same file");
    Ok(())
}

impl PlayArgs {
    fn plan(&self, shared: &Shared) -> Result<Plan> {
        let (catalog, mut subjects) = (Catalog::of_user(), Vec::<Subject>::new());
        for name in &self.names {
            let subject = Subject::load(&catalog, name, &self.options, self.book.as_deref())?;
            subject.definition.notices().iter().for_each(terminal::report);
            let id = subject.id();
            ensure!(subjects.iter().all(|it| it.id() != id), "two of the games are called {id}");
            subjects.push(subject);
        }
        let games = match (self.games, self.sprt, self.shard) {
            (Some(games), ..) => games,
            (_, None, _) => USUAL_GAMES,
            (.., None) => GAMES_OF_A_TEST,
            _ => bail!("a shard cannot tell when --sprt has decided, so it needs --games"),
        };
        Ok(Plan {
            subjects,
            entrants: spec::entrants(&self.engines, shared)?,
            rounds: games / 2,
            plies: self.plies.unwrap_or(if self.book.is_some() { 0 } else { USUAL_PLIES }),
            seed: self.seed,
            adjudication: Adjudication {
                win: self.adjudicate_win,
                draw: self.adjudicate_draw,
                longest: self.longest,
            },
            margin: self.margin,
            timeout: self.timeout,
            sprt: self.sprt,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            concurrency: self.concurrency.into(),
        })
    }
}

fn even_count(text: &str) -> Result<u32> {
    let count =
        text.parse().ok().filter(|count| count % 2 == 0 && (2..=MOST_GAMES).contains(count));
    count.with_context(|| format!("expected an even number from 2 to {MOST_GAMES}"))
}

fn sprt(text: &str) -> Result<Sprt> {
    let numbers: Result<Vec<f64>, _> = text.split(',').map(|it| it.trim().parse()).collect();
    let sprt = match numbers.as_deref() {
        Ok(&[elo0, elo1]) => Sprt { elo0, elo1, alpha: 0.05, beta: 0.05 },
        Ok(&[elo0, elo1, alpha, beta]) => Sprt { elo0, elo1, alpha, beta },
        _ => bail!("expected two numbers or four, such as 0,5 or 0,5,0.05,0.1"),
    };
    let Sprt { elo0, elo1, alpha, beta } = sprt;
    ensure!(-800.0 <= elo0 && elo0 < elo1 && elo1 <= 800.0, "expected -800 ≤ ELO0 < ELO1 ≤ 800");
    let is_chance = |chance: f64| chance > 0.0 && chance < 0.5;
    ensure!(is_chance(alpha) && is_chance(beta), "ALPHA and BETA lie between 0 and 0.5");
    Ok(sprt)
}
