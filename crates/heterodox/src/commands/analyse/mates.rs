//! `heterodox analyse --mates`

use anyhow::{Result, ensure};
use heterodox_engine::{Control, Limits, MateCount, list_mates};
use heterodox_formats::notation::{Coordinates, numbered_line, san_line};
use heterodox_rules::Game;
use serde_json::json;

use super::outcome_json;
use crate::terminal::{note, say, verdict};

pub fn list(game: &Game, limits: &Limits, control: &Control, as_json: bool) -> Result<()> {
    ensure!(game.upsets().turns, "--mates needs a game with turns of several moves");
    let (side, moves) = (game.side(), game.moves_left());
    if let Some(outcome) = game.outcome().filter(|_| !as_json) {
        return Ok(say(verdict(outcome))?);
    } else if !as_json {
        let plural = if moves == 1 { "" } else { "s" };
        note(format_args!("{side} has {moves} move{plural}. Ctrl-C stops the search."));
    }
    let mut written = Ok(());
    let count = list_mates(game, limits, control, &mut |series| {
        if written.is_ok() && as_json {
            let moves = Coordinates::default().write_line(game, series);
            written = say(json!({ "type": "mate", "moves": moves, "san": san_line(game, series) }));
        } else if written.is_ok() {
            written = say(numbered_line(game, series));
        }
        if written.is_err() {
            control.stop();
        }
    });
    written?;
    let MateCount { mates, is_complete, nodes, elapsed } = count;
    if as_json {
        return Ok(say(json!({
            "type": "result",
            "mates": mates,
            "complete": is_complete,
            "nodes": nodes,
            "seconds": elapsed.as_secs_f64(),
            "outcome": outcome_json(game),
        }))?);
    }
    let counted = format!("{mates} mate{}", if mates == 1 { "" } else { "s" });
    Ok(say(match (mates, is_complete) {
        (0, true) => "There is no mate.".to_owned(),
        (0, false) => "No mate was found, but not every series was tried.".to_owned(),
        (_, true) => format!("{counted}, and there is no other."),
        (_, false) => format!("{counted}, and there may be more."),
    })?)
}
