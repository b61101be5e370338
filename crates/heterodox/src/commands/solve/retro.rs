//! `heterodox solve --last-moves`

use anyhow::Result;
use clap::value_parser;
use heterodox_formats::notation::{Coordinates, retraction};
use heterodox_proof::{Limits, Verdict, last_moves};
use serde_json::json;

use crate::args::GameArgs;
use crate::terminal::{note, say};

#[derive(clap::Args)]
#[group(id = "retro", conflicts_with_all = ["stipulation", "shortest"])]
#[command(next_help_heading = "Last moves")]
pub struct Args {
    /// List the legal moves that lead to the position, each with the position before it
    #[arg(long, requires = "game", group = "question")]
    #[arg(conflicts_with_all = ["variations", "tries", "set_play", "max_solutions"])]
    pub last_moves: bool,
    /// Only those that end a run of this many legal moves
    #[arg(long, requires = "last_moves", default_value = "1", value_name = "MOVES")]
    #[arg(value_parser = value_parser!(u32).range(1..=50))]
    depth: u32,
}

impl Args {
    pub fn run(&self, position: &GameArgs, limits: &Limits, as_json: bool) -> Result<()> {
        let game = position.load()?.game;
        let found = last_moves(&game, self.depth, limits)?;
        let games = || found.moves.iter().map(|last| (last.before(&game), last.mv));
        let width = games().map(|(before, mv)| retraction(&before, mv).len()).max().unwrap_or(0);
        for (before, mv) in games() {
            let (text, fen) = (retraction(&before, mv), before.fen());
            if as_json {
                let mv = Coordinates::default().write(&before, mv);
                say(json!({ "type": "last_move", "move": mv, "text": text, "fen": fen }))?;
            } else {
                say(format_args!("{text:width$}  {fen}"))?;
            }
        }
        let (count, complete) = (found.moves.len(), found.verdict == Verdict::Complete);
        if as_json {
            say(json!({ "type": "result", "complete": complete, "solutions": count }))?;
        }
        if !complete {
            note("The list is incomplete: the search was cut short.");
        } else if count == 0 {
            note("No legal move leads to this position.");
        }
        Ok(())
    }
}
