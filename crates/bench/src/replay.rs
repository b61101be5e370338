//! Times `heterodox replay` on a large file of chess games, and reads its peak memory.

use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use heterodox_catalog::Catalog;
use heterodox_engine::{Control, Engine, Limits};
use heterodox_formats::definition::Choices;
use heterodox_formats::pgn::Record;
use serde_json::{Value, json};

use crate::process;

/// Games are cut off between these lengths, as if by resignation.
const PLIES: std::ops::RangeInclusive<usize> = 40..=130;
const RANDOM_PLIES: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    /// The program to measure
    #[arg(long, default_value = "target/release/heterodox")]
    ours: PathBuf,
    /// The games in the file
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// How many different games the engine plays for it. Nothing in `replay` remembers a game
    #[arg(long, default_value_t = 300, value_parser = value_parser!(u32).range(1..=100_000))]
    distinct: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// A game as a server would export it, and its last position.
struct Sample {
    pgn: String,
    fen: String,
}

pub fn run(args: &Args) -> Result<String> {
    let samples = samples(args.distinct)?;
    let file = tempfile::NamedTempFile::new()?;
    let mut writer = BufWriter::new(file.as_file());
    let order = || samples.iter().cycle().take(args.games as usize);
    order().try_for_each(|sample| writer.write_all(sample.pgn.as_bytes()))?;
    writer.flush()?;
    let started = Instant::now();
    let mut child = Command::new(&args.ours)
        .args([Path::new("replay"), file.path(), Path::new("--json")])
        .stdout(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot run {}", args.ours.display()))?;
    let (mut lines, mut usage) = (Vec::new(), None);
    for line in BufReader::new(child.stdout.take().expect("it is piped")).lines() {
        if lines.len() % 1000 == 0 {
            usage = usage_of(child.id()).or(usage);
        }
        lines.push(line?);
    }
    let (status, seconds) = (child.wait()?, started.elapsed().as_secs_f64());
    ensure!(status.success() && lines.len() == args.games as usize, "not every game was replayed");
    let mut plies = 0;
    for (line, sample) in lines.iter().zip(order()) {
        let game: Value = serde_json::from_str(line)?;
        ensure!(game["fen"] == *sample.fen, "game {} ends in another position", game["number"]);
        plies += game["plies"].as_u64().unwrap_or_default();
    }
    let file_megabytes = file.as_file().metadata()?.len() as f64 / 1e6;
    if args.json {
        let report = json!({
            "games": args.games,
            "plies": plies,
            "file_megabytes": file_megabytes,
            "seconds": seconds,
            "processor_seconds": usage.map(|(seconds, _)| seconds),
            "peak_megabytes": usage.map(|(_, peak)| peak),
        });
        return Ok(format!("{report:#}"));
    }
    let usage = usage.map_or(String::new(), |(seconds, peak)| {
        format!(", {seconds:.1} s of processor time, {peak:.0} MB of memory")
    });
    Ok(format!(
        "{} games, {plies} plies, {file_megabytes:.0} MB: {seconds:.2} s{usage}",
        args.games
    ))
}

/// The processor seconds and the peak megabytes of a running process, on Linux.
fn usage_of(id: u32) -> Option<(f64, f64)> {
    let read = |file| std::fs::read_to_string(format!("/proc/{id}/{file}")).ok();
    let (stat, status) = (read("stat")?, read("status")?);
    let times = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(2);
    let ticks: f64 = times.filter_map(|ticks| ticks.parse::<f64>().ok()).sum();
    let kilobytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some((ticks / 100.0, kilobytes * 1024.0 / 1e6))
}

/// Quick games of the engine against itself, from random openings.
fn samples(count: u32) -> Result<Vec<Sample>> {
    let chess = Catalog::built_in().load("chess", &Choices::default())?;
    let (mut engine, mut rng) = (Engine::new(1, 1), fastrand::Rng::with_seed(1));
    let limits = Limits { depth: Some(3), ..Limits::default() };
    let sample = |number: u32| {
        ensure!(!process::is_interrupted(), "interrupted");
        let (mut definition, length) = (chess.clone(), rng.usize(PLIES));
        let game = &mut definition.game;
        for ply in 0..length {
            let mv = match game.outcome() {
                Some(_) => break,
                None if ply < RANDOM_PLIES => rng.choice(game.legal_moves()).copied(),
                None => engine.search(game, &limits, &Control::default(), &mut |_| {}).best_move(),
            };
            game.play(mv.expect("a game that goes on has a move"));
        }
        let (fen, mut record) = (game.fen(), Record::new(definition));
        record.result = record.result.or(Some(0.5));
        for tag in ["Event", "Site", "White", "Black", "WhiteElo", "BlackElo", "ECO", "TimeControl"]
        {
            record.set_tag(tag, &format!("{tag} {number}"));
        }
        Ok(Sample { pgn: record.to_plain_pgn(), fen })
    };
    (0..count).map(sample).collect()
}
