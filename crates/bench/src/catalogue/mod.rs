//! The engine, with little time, against a material grabber in every game of the catalogue.

mod grabber;
mod results;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;
use heterodox_catalog::Catalog;
use heterodox_engine::{Control, Engine, Limits};
use heterodox_formats::definition::Choices;
use heterodox_rules::{Game, Outcome, Side};
use serde_json::{Value, json};

use crate::process;
use grabber::Grabber;
use results::Results;

const HASH_MEGABYTES: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// The games to play. Without any, all the built-in ones
    #[arg(value_name = "GAME")]
    names: Vec<String>,
    /// How many times to play each, with White and Black by turns
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The engine's time for a move
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 20)]
    #[arg(value_parser = value_parser!(u64).range(1..=60_000))]
    time: u64,
    /// A game is drawn after this many moves, by both sides together
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..=10_000))]
    move_cap: u32,
    /// How many games to play at once
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=256))]
    concurrency: u32,
    /// Decides the grabber's choice among equal moves
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

struct Tour<'a> {
    args: &'a Args,
    starts: Vec<(String, Game)>,
    begun: AtomicUsize,
    /// For each of `starts`, and overall.
    results: Mutex<(Vec<Results>, Results)>,
}

pub fn run(args: &Args) -> Result<String> {
    let (catalog, mut names) = (Catalog::built_in(), args.names.clone());
    if names.is_empty() {
        names.extend(catalog.list().0.into_iter().map(|listing| listing.about.id));
    }
    let load = |name: String| {
        let game = catalog.load(&name, &Choices::default())?.game;
        Ok((name, game))
    };
    let starts = names.into_iter().map(load).collect::<Result<Vec<_>>>()?;
    let results = Mutex::new((vec![Results::default(); starts.len()], Results::default()));
    let tour = Tour { args, starts, begun: 0.into(), results };
    std::thread::scope(|scope| {
        for _ in 0..args.concurrency {
            scope.spawn(|| tour.work());
        }
    });
    let (each, overall) = tour.results.into_inner().expect("no worker panics");
    ensure!(overall.games() > 0, "no game was finished");
    let names = tour.starts.iter().map(|(name, _)| name.as_str());
    let rows = names.zip(&each).filter(|(_, results)| results.games() > 0);
    if args.json {
        let each: Value = rows.map(|(name, results)| (name, results.to_json())).collect();
        return Ok(format!("{:#}", json!({ "games": each, "overall": overall.to_json() })));
    }
    let rows = rows.chain([("overall (95% interval)", &overall)]);
    Ok(rows.map(|(name, results)| format!("{name:<26}{results}")).collect::<Vec<_>>().join("\n"))
}

impl Tour<'_> {
    /// Goes round the catalogue, so that a run that is cut short has sampled all of it.
    fn work(&self) {
        let total = self.starts.len() * self.args.games as usize;
        loop {
            let number = self.begun.fetch_add(1, Ordering::Relaxed);
            if number >= total {
                return;
            }
            let (round, index) = (number / self.starts.len(), number % self.starts.len());
            let ((name, start), our_side) = (&self.starts[index], Side::BOTH[round % 2]);
            let mut game = start.clone();
            let Some(outcome) = self.play(&mut game, our_side, round) else { return };
            let (each, overall) = &mut *self.results.lock().expect("no worker panics");
            each[index].add(our_side, outcome);
            overall.add(our_side, outcome);
            eprintln!(
                "{}/{total}  {name}, ours {our_side}: {} after {} moves, {}",
                overall.games(),
                outcome.result(),
                game.history().len(),
                outcome.reason
            );
        }
    }

    /// `None` after Ctrl-C.
    fn play(&self, game: &mut Game, our_side: Side, round: usize) -> Option<Outcome> {
        let mut engine = Engine::new(HASH_MEGABYTES, 1);
        let mut grabber = Grabber::new(game, self.args.seed.rotate_left(32) ^ round as u64);
        let move_time = Some(Duration::from_millis(self.args.time));
        let limits = Limits { move_time, ..Limits::default() };
        for _ in 0..self.args.move_cap {
            if process::is_interrupted() {
                return None;
            } else if game.outcome().is_some() {
                break;
            }
            let line = if game.side() == our_side {
                let report = engine.search(game, &limits, &Control::default(), &mut |_| {});
                report.lines.into_iter().next().map(|line| line.moves)
            } else {
                grabber.choose(game)
            };
            let line = line.expect("a game that goes on has a move");
            for &mv in game.first_run(&line) {
                game.play(mv);
            }
        }
        Some(game.outcome().unwrap_or(Outcome::draw("the move cap")))
    }
}
