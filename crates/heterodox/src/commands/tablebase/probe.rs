//! `heterodox tablebase probe`

use anyhow::{Result, anyhow};
use heterodox_formats::notation::{Coordinates, numbered_line, san, san_line};
use heterodox_rules::{Game, Move};
use heterodox_tablebase::{Error, Tablebases, Value};
use serde_json::json;

use crate::args::GameArgs;
use crate::commands::moves::outcome_json;
use crate::terminal::{say, say_json, verdict, width, wrap};

#[derive(clap::Args)]
#[command(after_help = super::EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    pub game: GameArgs,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, game: &Game, tables: &mut Tablebases) -> Result<()> {
    let explain = |error: Error| match &error {
        Error::Missing { name, .. } => {
            anyhow!("{error}: `heterodox tablebase build {} {name}` makes it", args.game.rules.game)
        }
        _ => error.into(),
    };
    let value = tables.value(game).map_err(explain)?;
    let moves = tables.moves(game).map_err(explain)?;
    let line = tables.line(game).map_err(explain)?;
    if args.json {
        let entry = |&(mv, value): &(Move, Value)| {
            json!({
                "move": Coordinates::default().write(game, mv),
                "san": san(game, mv),
                "result": value.word(),
                "plies": value.plies(),
                "win_moves": value.moves(),
            })
        };
        return Ok(say_json(&json!({
            "fen": game.fen(),
            "result": value.word(),
            "plies": value.plies(),
            "win_moves": value.moves(),
            "line": san_line(game, &line),
            "moves": moves.iter().map(entry).collect::<Vec<_>>(),
            "outcome": outcome_json(game),
        }))?);
    }
    match game.outcome().filter(|_| moves.is_empty()) {
        Some(outcome) => say(verdict(outcome))?,
        None => say(format_args!("{} to move: {value}", game.side()))?,
    }
    if !line.is_empty() {
        say(wrap(&numbered_line(game, &line), width()).join("\n"))?;
    }
    for (mv, value) in moves {
        say(format_args!("  {:<9} {value}", san(game, mv)))?;
    }
    Ok(())
}
