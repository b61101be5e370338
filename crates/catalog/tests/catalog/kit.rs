//! Short ways to set up a game and to ask about it.

use heterodox_catalog::Catalog;
use heterodox_formats::definition::{Choices, Definition};
use heterodox_formats::notation::{self, Coordinates};
use heterodox_rules::Game;

/// Loads a built-in game by name, or a definition given as text.
pub fn definition(game: &str) -> Definition {
    let (catalog, choices) = (Catalog::built_in(), Choices::default());
    let loaded = if game.contains('=') {
        catalog.load_text("test.toml", game, &choices)
    } else {
        catalog.load(game, &choices)
    };
    loaded.unwrap_or_else(|error| panic!("{}", error.render(false)))
}

pub fn start(game: &str) -> Game {
    definition(game).game
}

pub fn setup(game: &str, fen: &str) -> Game {
    let mut game = start(game);
    game.set_fen(fen).unwrap_or_else(|error| panic!("{fen}: {error}"));
    game
}

pub trait Ask {
    fn after(&self, moves: &str) -> Game;
    /// The legal moves in coordinates, sorted.
    fn moves(&self) -> Vec<String>;
}

impl Ask for Game {
    fn after(&self, moves: &str) -> Game {
        let mut game = self.clone();
        notation::play_moves(&mut game, moves)
            .unwrap_or_else(|(number, error)| panic!("move {number}: {error}"));
        game
    }

    fn moves(&self) -> Vec<String> {
        let mut moves: Vec<String> =
            self.legal_moves().iter().map(|&mv| Coordinates::default().write(self, mv)).collect();
        moves.sort();
        moves
    }
}
