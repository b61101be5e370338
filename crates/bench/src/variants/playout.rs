//! One random game, played here and in the peer at once.

use std::collections::BTreeMap;

use anyhow::Result;
use heterodox_formats::definition::Definition;
use heterodox_formats::notation::Coordinates;
use heterodox_rules::{Game, Move, Outcome};

use super::peer::Peer;

/// The first difference in legal moves, the move clock or the result. Adds the game's length to `plies`.
pub fn difference(
    definition: &Definition,
    peer: &mut Peer,
    seed: u64,
    most: usize,
    plies: &mut usize,
) -> Result<Option<String>> {
    let (mut game, mut lots) = (definition.game.clone(), fastrand::Rng::with_seed(seed));
    let (mut line, mut xboard_line) = (Vec::new(), Vec::new());
    let walls_instead =
        definition.rules().get("walls").is_some_and(|walls| walls.get("instead").is_some());
    let has_clock =
        game.spec().endings.move_limit.is_some() && !game.spec().mechanisms.contains(&"counting");
    let mut has_reset = false;
    loop {
        let write = |ply: Vec<Move>| {
            let text = Coordinates::default().write_ply(&game, &ply);
            // Where a turn is a move or a wall, the peer writes a move with a wall on a1 that it does not place.
            let is_bare = walls_instead && ply.len() == 1;
            (
                if is_bare {
                    format!("{text},{}a1", game.spec().board.name(ply[0].to()))
                } else {
                    text
                },
                ply,
            )
        };
        let ours: BTreeMap<String, Vec<Move>> = game.plies().into_iter().map(write).collect();
        let theirs = peer.look(&line)?;
        let found = |what: String| {
            Ok(Some(format!("{what} in {} (seed {seed}, ply {})", theirs.fen, line.len())))
        };
        let outcome = game.outcome().filter(|outcome| outcome.reason != "insufficient material");
        // The peer lists moves that lose on the spot, and we do not.
        let missing = theirs
            .moves
            .iter()
            .filter(|text| !ours.contains_key(*text) && !is_mating_drop(&game, text));
        let extra = ours.keys().filter(|text| !theirs.moves.contains(*text));
        let [missing, extra]: [Vec<_>; 2] = [missing.take(4).collect(), extra.take(4).collect()];
        if outcome.is_none() && !(missing.is_empty() && extra.is_empty()) {
            return found(format!("we lack {missing:?} and add {extra:?}"));
        }
        let clock = theirs.fen.rsplit(' ').nth(1).and_then(|clock| clock.parse::<u16>().ok());
        has_reset |= clock == Some(0);
        if has_clock && has_reset && clock != Some(game.diagram().clock) {
            return found(format!(
                "after {} our clock is {}",
                line.last().map_or("", String::as_str),
                game.diagram().clock
            ));
        }
        if outcome.is_some() || ours.is_empty() || line.len() >= most {
            let (ours, result) = (outcome.map(Outcome::result), peer.result(&xboard_line)?);
            if ours == result || (outcome.is_none() && game.outcome().is_some()) {
                return Ok(None);
            }
            let reason = outcome.map_or("", |outcome| outcome.reason);
            return found(format!("our result is {ours:?} ({reason}) and the peer's {result:?}"));
        }
        let choice = lots.usize(..ours.len());
        let (text, ply) = ours.into_iter().nth(choice).expect("there is a move");
        xboard_line.push(match game.spec().board.ranks {
            _ if ply == [Move::PASS] => "@@@@".to_owned(),
            10 => Coordinates { ranks_from_zero: true, ..Coordinates::default() }
                .write_ply(&game, &ply),
            _ => text.clone(),
        });
        line.push(text);
        for mv in ply {
            game.play(mv);
        }
        *plies += 1;
    }
}

fn is_mating_drop(game: &Game, text: &str) -> bool {
    let is_it = |&(mv, rule): &(Move, &str)| {
        rule.contains("mate") && Coordinates::default().write(game, mv) == text
    };
    text.contains('@') && game.refusals().iter().any(is_it)
}
