//! A match between our engine and a peer.

mod player;
mod referee;
mod tally;

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use heterodox_catalog::Catalog;
use heterodox_formats::definition::Choices;
use heterodox_rules::{Bits, Game, Move, Side};

use crate::process;
use player::Player;
use tally::Tally;

#[derive(clap::Args)]
pub struct Args {
    /// An id, alias, full name or definition file
    game: String,
    /// The `heterodox` program
    #[arg(long, value_name = "PATH")]
    ours: PathBuf,
    /// An engine that speaks the XBoard protocol
    #[arg(long, value_name = "PATH")]
    peer: PathBuf,
    /// The peer's name for the game, if it is not ours
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// How many games to play. Each opening is played twice, with the sides exchanged
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Each side's time for a game
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    time: u32,
    /// The time added after each move
    #[arg(long, value_name = "SECONDS", default_value = "0.1", value_parser = seconds)]
    increment: Duration,
    /// Each engine's hash table
    #[arg(long, value_name = "MEGABYTES", default_value_t = 64)]
    hash: u32,
    /// How many games to play at once
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=256))]
    concurrency: u32,
    /// How many random moves, by both sides together, open each game
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u32).range(..=100))]
    opening_moves: u32,
    /// Decides the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// End a game once both engines have seen a lead this large for four moves each
    #[arg(long, value_name = "CENTIPAWNS")]
    adjudicate: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration> {
    let time = Duration::try_from_secs_f64(text.parse()?)?;
    ensure!(time.as_secs() <= 3600, "the most is 3600");
    Ok(time)
}

struct Duel<'a> {
    args: &'a Args,
    start: Game,
    /// The peer's name for the game, unless it is chess.
    variant: Option<String>,
    begun: AtomicU32,
    tally: Mutex<Tally>,
}

pub fn run(args: &Args) -> Result<String> {
    let definition = Catalog::of_user().load(&args.game, &Choices::default())?;
    let name = definition.about.engine_name.unwrap_or(definition.about.id);
    let duel = Duel {
        args,
        start: definition.game,
        variant: args.variant.clone().or((name != "chess").then_some(name)),
        begun: 0.into(),
        tally: Mutex::default(),
    };
    let worked = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..args.concurrency).map(|_| scope.spawn(|| duel.work())).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
    });
    let tally = duel.tally.into_inner().expect("no worker panics");
    if !process::is_interrupted() {
        worked?;
    }
    ensure!(tally.games() > 0, "no game was finished");
    Ok(if args.json { format!("{:#}", tally.to_json()) } else { format!("{}: {tally}", args.game) })
}

impl Duel<'_> {
    /// Plays games until none is left to begin.
    fn work(&self) -> Result<()> {
        loop {
            let number = self.begun.fetch_add(1, Ordering::Relaxed);
            if number >= self.args.games || process::is_interrupted() {
                return Ok(());
            }
            self.play(number)
                .inspect_err(|_| self.begun.store(self.args.games, Ordering::Relaxed))?;
        }
    }

    fn play(&self, number: u32) -> Result<()> {
        let (args, our_side) = (self.args, Side::BOTH[number as usize % 2]);
        let mut players = [
            Player::start(&args.ours, &["engine", &args.game], None, args)?,
            Player::start(&args.peer, &[], self.variant.as_deref(), args)?,
        ];
        players.swap(0, our_side as usize);
        let (mut game, opening) = (self.start.clone(), self.opening(number / 2)?);
        let Some(verdict) = referee::play(&mut game, &opening, players, args) else {
            return Ok(());
        };

        let mut tally = self.tally.lock().expect("no worker panics");
        tally.add(our_side, &verdict);
        let details = verdict.fault.map(|(side, _, details)| format!(" by {side}: {details}"));
        eprintln!(
            "{}/{}  {}  game {}, ours {our_side}: {} after {} moves, {}{}",
            tally.games(),
            args.games,
            tally.record(),
            number + 1,
            verdict.outcome.result(),
            game.history().len().div_ceil(2),
            verdict.outcome.reason,
            details.unwrap_or_default()
        );
        Ok(())
    }

    /// Random moves that capture nothing and leave nothing to capture at once.
    fn opening(&self, pair: u32) -> Result<Vec<Move>> {
        let mut random = fastrand::Rng::with_seed(self.args.seed.rotate_left(32) ^ u64::from(pair));
        let captures = |game: &Game| {
            let victims = |&mv: &Move| game.victims(mv).any();
            game.legal_moves().iter().any(victims)
        };
        let mut attempt = |calm: bool| {
            let mut game = self.start.clone();
            for _ in 0..self.args.opening_moves {
                // Sorted, so that a seed's openings outlive a change in the order of generation.
                let mut moves = game.legal_moves().to_vec();
                moves.sort();
                game.play(random.choice(moves)?);
                if game.outcome().is_some() || (calm && captures(&game)) {
                    return None;
                }
            }
            Some(game.history())
        };
        // In some games there is always something to capture.
        (0..2000).find_map(|tries| attempt(tries < 1000)).context("every opening ends the game")
    }
}
