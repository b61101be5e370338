//! Times one UCI engine.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use heterodox_arena::Process;

use crate::process;

const PATIENCE: Duration = Duration::from_secs(300);

/// A smaller perft is repeated until it has counted about this many nodes, to be long enough to time.
const PERFT_NODES: u64 = 10_000_000;

pub struct Meter {
    name: String,
    process: Process,
}

pub struct Reading {
    pub nodes: u64,
    /// Nodes a second, by the wall clock.
    pub rate: f64,
}

impl Meter {
    pub fn start(program: &Path, arguments: &[&str], game: &str) -> Result<Meter> {
        let name = program.display().to_string();
        let mut meter = Meter { name, process: process::start(program, arguments)? };
        let options = meter.ask("uci", "uciok")?;
        let offers = |option: &str| options.iter().find(|line| line.contains(option));
        let games = offers("UCI_Variant").map_or("", String::as_str);
        ensure!(games.split(' ').any(|word| word == game), "{} does not play {game}", meter.name);
        for (option, value) in
            [("Threads", "1"), ("Hash", "16"), ("Use NNUE", "false"), ("UCI_Variant", game)]
        {
            if offers(option).is_some() {
                meter.process.send(&format!("setoption name {option} value {value}"));
            }
        }
        Ok(meter)
    }

    pub fn perft(&mut self, position: &str, depth: u32) -> Result<Reading> {
        self.set_up(position)?;
        let (start, mut total) = (Instant::now(), 0);
        loop {
            let lines = self.ask(&format!("go perft {depth}"), "Nodes searched:")?;
            let nodes = self.last_number(&lines, "searched:")?;
            total += nodes;
            if total + nodes / 2 >= PERFT_NODES {
                return Ok(Reading { nodes, rate: total as f64 / start.elapsed().as_secs_f64() });
            }
        }
    }

    pub fn search(&mut self, position: &str, millis: u32) -> Result<Reading> {
        self.set_up(position)?;
        let start = Instant::now();
        let lines = self.ask(&format!("go movetime {millis}"), "bestmove")?;
        let nodes = self.last_number(&lines, "nodes")?;
        Ok(Reading { nodes, rate: nodes as f64 / start.elapsed().as_secs_f64() })
    }

    fn set_up(&mut self, position: &str) -> Result<()> {
        self.ask(&format!("ucinewgame\nposition {position}\nisready"), "readyok").map(drop)
    }

    fn ask(&mut self, question: &str, answer: &str) -> Result<Vec<String>> {
        self.process.send(question);
        let is_error = |line: &str| line.starts_with("info string error");
        let lines = self
            .process
            .receive_until(PATIENCE, |line| line.starts_with(answer) || is_error(line))
            .with_context(|| format!("waiting for `{answer}` from {}", self.name))?;
        let last = &lines[lines.len() - 1];
        ensure!(!is_error(last), "{} says: {last}", self.name);
        Ok(lines)
    }

    /// The last number that follows `label`.
    fn last_number(&self, lines: &[String], label: &str) -> Result<u64> {
        let after_label =
            |line: &String| line.split(' ').skip_while(|&word| word != label).nth(1)?.parse().ok();
        let found = lines.iter().rev().find_map(after_label).filter(|&nodes| nodes > 0);
        found.with_context(|| format!("{} gave no node count", self.name))
    }
}
