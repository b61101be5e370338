//! How often a special rule matters, found by following each game in a twin that lacks the rule.

use heterodox_formats::definition::Definition;
use heterodox_rules::definition::{Data, Section, same_word};
use heterodox_rules::{Game, Move};

pub struct Twin {
    /// The rule's key in a definition.
    pub key: &'static str,
    pub description: String,
    /// `None` if the game cannot be defined without the rule.
    game: Option<Game>,
}

impl Twin {
    /// One for each of the game's mechanisms.
    pub fn all_of(definition: &Definition) -> Vec<Twin> {
        let real = &definition.game;
        let twin = |(&key, description)| {
            let mut rules = definition.rules().clone();
            if let Data::Table(entries) = &mut rules.data {
                entries.retain(|entry| !same_word(&entry.key, key));
            }
            let game = Section::new(&rules, &Game::keys()).and_then(Game::compile).ok();
            let game = game.filter(|game| game.spec().pieces.len() == real.spec().pieces.len());
            Twin { key, description, game }
        };
        real.spec().mechanisms.iter().zip(real.special_rules()).map(twin).collect()
    }

    /// In how many plies the rule changed the legal moves, what the move did, or the outcome.
    pub fn differences(&self, start: &Game, moves: &[Move]) -> Option<u32> {
        let (mut real, mut twin) = (start.clone(), self.game.clone()?);
        let (mut count, mut agrees) = (0, twin.set_fen(&real.fen()).is_ok());
        for &mv in moves {
            agrees = agrees && sorted_moves(&real) == sorted_moves(&twin);
            real.play(mv);
            if agrees {
                twin.play(mv);
                agrees = look_alike(&real, &twin);
            }
            if !agrees && real.owed().is_none() {
                count += 1;
                // A position that the twin cannot hold is one in which the rule matters.
                agrees = twin.set_fen(&real.fen()).is_ok();
            }
        }
        Some(count)
    }
}

fn sorted_moves(game: &Game) -> Vec<Move> {
    let mut moves = game.legal_moves().to_vec();
    moves.sort_unstable();
    moves
}

fn look_alike(real: &Game, twin: &Game) -> bool {
    let sight = |game: &Game| {
        let diagram = game.diagram();
        let men: Vec<_> = diagram.men.iter().map(|piece| piece.with_origin(None)).collect();
        (men, diagram.hands, diagram.side, diagram.owed.is_some(), game.outcome())
    };
    sight(real) == sight(twin)
}
