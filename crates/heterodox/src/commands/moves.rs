//! `heterodox moves`

use heterodox_formats::notation::{Coordinates, san};
use heterodox_rules::{Game, Move};
use serde_json::{Value, json};

use crate::args::GameArgs;
use crate::terminal::{note, say, say_json, verdict};

const EXAMPLES: &str = "\
Examples:
  heterodox moves shogi
  heterodox moves chess --moves \"e4 e5\" --json
  heterodox moves atomic --fen \"4k3/8/8/3n4/8/8/8/3RK3 w - - 0 1\"";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Write JSON, with each move in SAN too
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let game = args.game.load()?.game;
    let moves = sorted_moves(&game);
    if args.json {
        let entry = |(text, mv): &(String, Move)| json!({ "move": text, "san": san(&game, *mv) });
        return Ok(say_json(&json!({
            "fen": game.fen(),
            "moves": moves.iter().map(entry).collect::<Value>(),
            "outcome": outcome_json(&game),
        }))?);
    }
    if let Some(outcome) = game.outcome() {
        note(verdict(outcome));
    }
    Ok(moves.iter().try_for_each(|(text, _)| say(text))?)
}

/// The legal moves in the order of their coordinates, which does not change with the generator.
pub(super) fn sorted_moves(game: &Game) -> Vec<(String, Move)> {
    let spelt = |&mv| (Coordinates::default().write(game, mv), mv);
    let mut moves: Vec<(String, Move)> = game.legal_moves().iter().map(spelt).collect();
    moves.sort();
    moves
}

pub(super) fn outcome_json(game: &Game) -> Option<Value> {
    game.outcome().map(|outcome| json!({ "result": outcome.result(), "reason": outcome.reason }))
}
