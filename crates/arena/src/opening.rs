//! Openings drawn by lot.

use fastrand::Rng;
use heterodox_rules::{Bits, Game, Move};

/// How many openings are compared in a game that always has something to capture.
const CANDIDATES: usize = 32;
const ATTEMPTS: usize = 1000;

/// Random moves that make up `plies` whole plies, or `None` if every attempt ends the game.
///
/// As far as the game allows, they capture nothing and leave no check and nothing to capture.
pub fn random_opening(start: &Game, plies: u32, seed: u64) -> Option<Vec<Move>> {
    let mut rng = Rng::with_seed(seed);
    let mut calmest: Option<(usize, Vec<Move>)> = None;
    let attempts = (0..ATTEMPTS).filter_map(|_| attempt(start.clone(), plies, &mut rng));
    for (unrest, moves) in attempts.take(CANDIDATES) {
        if unrest == 0 {
            return Some(moves);
        } else if calmest.as_ref().is_none_or(|(least, _)| unrest < *least) {
            calmest = Some((unrest, moves));
        }
    }
    calmest.map(|(_, moves)| moves)
}

/// An opening, with the number of captures in it and of checks and captures after it.
fn attempt(mut game: Game, mut plies: u32, rng: &mut Rng) -> Option<(usize, Vec<Move>)> {
    let captures = |game: &Game, mv| game.victims(mv).any();
    let (mut unrest, mut moves) = (0, Vec::new());
    while game.outcome().is_none() && (plies > 0 || game.owed().is_some()) {
        let (mut quiet, loud): (Vec<_>, _) =
            game.legal_moves().iter().partition(|&&mv| !captures(&game, mv));
        if quiet.is_empty() {
            (quiet, unrest) = (loud, unrest + 1);
        }
        // Sorted, so that a seed's openings outlive a change in the order of generation.
        quiet.sort();
        let mv = rng.choice(quiet)?;
        game.play(mv);
        moves.push(mv);
        plies = plies.saturating_sub(game.owed().is_none().into());
    }
    unrest += game.legal_moves().iter().filter(|&&mv| captures(&game, mv)).count();
    game.outcome().is_none().then(|| (unrest + game.checkers().count() as usize, moves))
}
