//! One random game, played here and in the peer at once.

use std::collections::BTreeMap;

use anyhow::Result;
use heterodox_formats::definition::Definition;
use heterodox_formats::notation::Coordinates;
use heterodox_rules::{Game, Move};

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
    let has_clock =
        game.spec().endings.move_limit.is_some() && !game.spec().mechanisms.contains(&"counting");
    let walls_instead =
        definition.rules().get("walls").is_some_and(|walls| walls.get("instead").is_some());
    let gist = |text: &str| if walls_instead { move_or_wall(text) } else { text }.to_owned();
    let (mut line, mut clocks_agree) = (Vec::<String>::new(), false);
    while line.len() < most {
        let sight = peer.look(&line)?;
        let found = |what: String| {
            Ok(Some(format!("{what} in {} (seed {seed}, ply {})", sight.fen, line.len())))
        };
        let clock = sight.fen.rsplit(' ').nth(1).and_then(|clock| clock.parse::<u16>().ok());
        let own_clock = game.diagram().clock;
        if has_clock && clocks_agree && clock != Some(own_clock) {
            return found(format!("after {} our clock is {own_clock}", line[line.len() - 1]));
        }
        clocks_agree |= clock == Some(own_clock) && own_clock == 0;
        // The peer plays on in a dead position.
        if let Some(outcome) =
            game.outcome().filter(|outcome| outcome.reason != "insufficient material")
        {
            let (ours, theirs) = (outcome.score(!game.side()), peer.score(&line)?);
            if (theirs == Some(ours) || line.is_empty())
                && (sight.moves.is_empty() || !game.legal_moves().is_empty())
            {
                break;
            }
            let (reason, count) = (outcome.reason, sight.moves.len());
            return found(format!(
                "the mover scores {ours} by {reason}; for the peer {theirs:?}, with {count} moves"
            ));
        }
        let write = |ply: Vec<Move>| (gist(&Coordinates::default().write_ply(&game, &ply)), ply);
        let ours: BTreeMap<String, Vec<Move>> = game.plies().into_iter().map(write).collect();
        let theirs: BTreeMap<String, &String> =
            sight.moves.iter().map(|text| (gist(text), text)).collect();
        let missing =
            theirs.keys().filter(|text| !ours.contains_key(*text) && !is_mating_drop(&game, text));
        let extra = ours.keys().filter(|text| !theirs.contains_key(*text));
        let [missing, extra]: [Vec<_>; 2] = [missing.take(4).collect(), extra.take(4).collect()];
        if !(missing.is_empty() && extra.is_empty()) {
            return found(format!("we lack {missing:?} and add {extra:?}"));
        }
        let Some((text, ply)) = lots.choice(&ours) else { break };
        line.push(theirs[text].clone());
        for &mv in ply {
            game.play(mv);
        }
        // The peer takes a pass for a move by some piece, and so may restart its clock.
        clocks_agree &= !ply.contains(&Move::PASS);
        *plies += 1;
    }
    Ok(None)
}

/// Where a turn is a move or a wall, the peer writes both: this is the part that counts.
fn move_or_wall(text: &str) -> &str {
    let Some((step, wall)) = text.split_once(',') else { return text };
    let (from, to) = step.split_at(step.len() / 2);
    if from == to { &wall[wall.rfind(char::is_alphabetic).unwrap_or(0)..] } else { step }
}

/// The peer lists a forbidden mate by a drop, which then loses. We do not.
fn is_mating_drop(game: &Game, text: &str) -> bool {
    let is_it = |&(mv, rule): &(Move, &str)| {
        rule.contains("mate") && Coordinates::default().write(game, mv) == text
    };
    text.contains('@') && game.refusals().iter().any(is_it)
}
