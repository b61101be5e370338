//! What users do with a game that has been accepted, and what must hold while they do.

use fastrand::Rng;
use heterodox_catalog::Catalog;
use heterodox_engine::{Control, Engine, Limits};
use heterodox_formats::Diagnostic;
use heterodox_formats::definition::{Choices, Definition};
use heterodox_formats::notation::{Coordinates, read_move, san};
use heterodox_formats::pgn::{self, NodeId, Record};
use heterodox_formats::words::Rulebook;
use heterodox_pictures::{Look, Scene, View};
use heterodox_rules::Game;

pub fn catalog() -> Catalog {
    Catalog::built_in().confined()
}

pub fn load(name: &str) -> Result<Definition, Diagnostic> {
    catalog().load(name, &Choices::default())
}

/// An error must be fit to show.
pub fn accepted<T>(result: Result<T, Diagnostic>) -> Option<T> {
    result.inspect_err(|error| assert!(!error.render(false).is_empty())).ok()
}

/// Explains a game, draws it, plays `moves` random moves, and saves and reopens them.
pub fn definition(definition: &Definition, moves: usize, rng: &mut Rng) -> Game {
    definition.warnings().into_iter().for_each(|warning| _ = accepted::<()>(Err(warning)));
    Rulebook::of(definition);
    let mut game = definition.game.clone();
    let (mut record, mut node) = (Record::new(definition.clone()), NodeId::ROOT);
    let earlier = game.history().len();
    play(&mut game, moves, rng);
    if let Some(look) = accepted(Look::of(definition)) {
        let view = View { flipped: rng.bool(), stacked: false };
        look.picture(&game, Scene { view, last_move: true });
    }
    if earlier == 0 && !game.spec().has_partners() {
        for mv in game.history() {
            node = record.add_legal(node, mv).unwrap();
        }
        let text = record.to_pgn();
        let reopened = pgn::read("saved", &text, load).next().unwrap();
        let reopened = reopened.unwrap_or_else(|error| panic!("{error} in:\n{text}"));
        assert_eq!(reopened.game_at(reopened.end()).fen(), game.fen(), "{text}");
    }
    game
}

/// Plays at random. Each move can be written, read and taken back.
pub fn play(game: &mut Game, moves: usize, rng: &mut Rng) {
    for _ in 0..moves {
        let Some(&mv) = rng.choice(game.legal_moves()).filter(|_| game.outcome().is_none()) else {
            return;
        };
        let fen = game.fen();
        for text in [san(game, mv), Coordinates::default().write(game, mv)] {
            assert_eq!(read_move(game, &text), Ok(mv), "{text} in {fen}");
        }
        game.play(mv);
        game.undo();
        assert_eq!(game.fen(), fen);
        game.play(mv);
    }
}

pub fn search(game: &Game) {
    let limits = Limits { nodes: Some(500), ..Limits::default() };
    let report = Engine::new(1, 1).search(game, &limits, &Control::default(), &mut |_| {});
    assert_eq!(report.lines.is_empty(), game.legal_moves().is_empty());
    let mut game = game.clone();
    report.lines.iter().flat_map(|line| &line.moves).for_each(|&mv| game.play(mv));
}
