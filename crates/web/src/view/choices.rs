//! How the page asks for what a move's side effects leave open: a cell by a click, the rest by a button.

use heterodox_rules::{Change, Choice, Game, Piece};

use super::men::{Place, piece_key, spot};

/// A button of the chooser: a piece to show, and its words.
pub type Button = (Option<String>, String);

/// Adds the choices of the move that led from `game` to `after` to its clicks and its button.
/// Returns the number of clicks added.
pub fn add(
    game: &Game,
    after: &Game,
    paths: &mut [Vec<Place>],
    (piece, label): &mut Button,
) -> usize {
    let (spec, changes) = (game.spec(), after.changes());
    let promotes = after.last_move().is_some_and(|mv| mv.promotion().is_some());
    let mut words: Vec<String> = promotes.then(|| label.clone()).into_iter().collect();
    for (index, &(change, _)) in changes.iter().enumerate() {
        let Change::Choice { choice, .. } = change else { continue };
        let outcome = changes[index..].iter().find_map(|&(change, _)| match change {
            Change::Put { piece, .. } => Some(piece),
            _ => None,
        });
        match choice {
            Choice::Declined => continue,
            Choice::Cell(cell) => {
                let place = Place::Cell(spot(spec, cell, game.piece_on(cell)));
                for path in paths.iter_mut() {
                    path.push(place.clone());
                }
                continue;
            }
            Choice::Type(kind) => words.push(spec.piece(kind).name.clone()),
            Choice::Entry(kind, on) => {
                words.push(format!("{} enters on {}", spec.piece(kind).name, spec.board.name(on)));
            }
            Choice::Attribute(letter) => {
                let named =
                    Piece::ATTRIBUTES.into_iter().find(|known| known.1 == char::from(letter));
                words.extend(named.map(|(.., name)| name.to_owned()));
            }
        }
        (*piece, *label) = (outcome.map(piece_key), words.join(", "));
    }
    changes
        .iter()
        .filter(|entry| matches!(entry.0, Change::Choice { choice: Choice::Cell(_), .. }))
        .count()
}
