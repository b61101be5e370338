//! An opponent that looks one move ahead, at material alone.

use heterodox_engine::piece_values;
use heterodox_rules::{Game, Move, MoveKind, Side};

pub struct Grabber {
    values: Vec<i32>,
    random: fastrand::Rng,
}

impl Grabber {
    pub fn new(game: &Game, seed: u64) -> Grabber {
        Grabber { values: piece_values(game), random: fastrand::Rng::with_seed(seed) }
    }

    /// A ply that wins at once, or else one of those that leave it the most material.
    pub fn choose(&mut self, game: &Game) -> Option<Vec<Move>> {
        let (mut game, side) = (game.clone(), game.side());
        // Withdrawing its own pieces wins no material.
        let mut plies =
            game.plies_among(&|game, mv| game.owed().is_none() || mv.kind() != MoveKind::Remove);
        // Sorted, so that a seed's games outlive a change in the order of generation.
        plies.sort();
        self.random.shuffle(&mut plies);
        plies.into_iter().max_by_key(|ply| {
            for &mv in ply {
                game.play(mv);
            }
            let winner = game.outcome().and_then(heterodox_rules::Outcome::winner);
            let merit = (winner == Some(side), winner != Some(!side), self.lead(&game, side));
            for _ in ply {
                game.undo();
            }
            merit
        })
    }

    fn lead(&self, game: &Game, side: Side) -> i32 {
        let diagram = game.diagram();
        let on_board = diagram.men.iter().filter_map(|piece| Some((piece.side()?, piece.kind())));
        on_board
            .chain(diagram.hands.iter().copied())
            .map(|(owner, kind)| self.values[kind.index()] * if owner == side { 1 } else { -1 })
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use heterodox_catalog::Catalog;
    use heterodox_formats::definition::Choices;
    use heterodox_formats::notation::san;

    use super::Grabber;

    fn choice(fen: &str) -> String {
        let mut game = Catalog::built_in().load("chess", &Choices::default()).unwrap().game;
        game.set_fen(fen).unwrap();
        san(&game, Grabber::new(&game, 1).choose(&game).unwrap()[0])
    }

    #[test]
    fn it_mates_or_takes_the_most_whatever_the_reply() {
        assert_eq!(choice("4k3/2p5/3r4/8/8/8/8/n2Q3K w - -"), "Qxd6");
        assert_eq!(choice("6k1/5ppp/8/8/8/8/8/n2R3K w - -"), "Rd8#");
    }
}
