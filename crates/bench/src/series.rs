//! The search by turns against the search by single moves, with the same time for each move.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::value_parser;
use heterodox_catalog::Catalog;
use heterodox_engine::{Control, Engine, Limits};
use heterodox_formats::definition::Choices;
use heterodox_formats::notation::numbered_line;
use heterodox_rules::{Game, Outcome, Side};
use serde_json::json;

use crate::{process, wilson};

const HASH_MEGABYTES: usize = 16;
const MOVE_CAP: usize = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// A game with long turns
    #[arg(default_value = "progressive-italian")]
    game: String,
    /// How many games to play. Each opening is played with both colours
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Each player's time for a move
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 100)]
    #[arg(value_parser = value_parser!(u64).range(1..=60_000))]
    time: u64,
    /// Give each move this many nodes instead, which makes a run repeatable
    #[arg(long, conflicts_with = "time", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// How many moves of each opening are drawn by lot
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u32).range(0..=100))]
    opening_moves: u32,
    /// Decides the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<String> {
    let start = Catalog::built_in().load(&args.game, &Choices::default())?.game;
    ensure!(start.upsets().turns, "a turn of {} has only one move", args.game);
    // Wins, draws and losses; and each search's time and moves.
    let (mut counts, mut points, mut used) = ([0u32; 3], 0.0, [(Duration::ZERO, 0u32); 2]);
    for round in 0..args.games {
        let (mut game, side) = (start.clone(), Side::BOTH[round as usize % 2]);
        let mut random = fastrand::Rng::with_seed(args.seed.rotate_left(32) ^ u64::from(round / 2));
        for _ in 0..args.opening_moves {
            let mut moves = game.legal_moves().to_vec();
            moves.sort();
            random.choice(moves).into_iter().for_each(|mv| game.play(mv));
        }
        let Some(outcome) = play(&mut game, side, args, &mut used) else { break };
        counts[outcome.winner().map_or(1, |winner| if winner == side { 0 } else { 2 })] += 1;
        points += f64::from(outcome.score(side));
        let moves = numbered_line(&start, &game.history());
        eprintln!(
            "{}/{}  by turns as {side}: {}  {moves}",
            round + 1,
            args.games,
            outcome.result()
        );
    }
    let ([wins, draws, losses], games) = (counts, counts.iter().sum());
    ensure!(games > 0, "no game was finished");
    let (score, interval) = (points / f64::from(games), wilson::interval(points, games));
    let [ours, theirs] =
        used.map(|(time, moves)| 1000.0 * time.as_secs_f64() / f64::from(moves.max(1)));
    if args.json {
        let report = json!({
            "games": games,
            "wins": wins,
            "draws": draws,
            "losses": losses,
            "score": score,
            "interval": interval,
            "milliseconds_a_move": { "by_turns": ours, "by_moves": theirs },
        });
        return Ok(format!("{report:#}"));
    }
    let [low, high] = interval.map(|share| 100.0 * share);
    Ok(format!(
        "+{wins} ={draws} -{losses} in {games} games\n\
         score {:.1}% (95% interval {low:.1}% to {high:.1}%)\n\
         a move took {ours:.1} ms by turns and {theirs:.1} ms by single moves",
        100.0 * score
    ))
}

/// `None` after Ctrl-C.
fn play(
    game: &mut Game,
    by_turns: Side,
    args: &Args,
    used: &mut [(Duration, u32); 2],
) -> Option<Outcome> {
    let engine = || Engine::new(HASH_MEGABYTES, 1);
    let mut engines = [engine(), engine().by_single_moves()];
    let move_time = args.nodes.is_none().then(|| Duration::from_millis(args.time));
    let limits = Limits { move_time, nodes: args.nodes, ..Limits::default() };
    while game.outcome().is_none() && game.history().len() < MOVE_CAP {
        if process::is_interrupted() {
            return None;
        }
        let (player, began) = (usize::from(game.side() != by_turns), Instant::now());
        let report = engines[player].search(game, &limits, &Control::default(), &mut |_| {});
        used[player] = (used[player].0 + began.elapsed(), used[player].1 + 1);
        game.play(report.best_move().expect("a game that goes on has a move"));
    }
    Some(game.outcome().unwrap_or(Outcome::draw("the move cap")))
}
