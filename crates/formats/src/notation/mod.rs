//! Moves as text.

mod coordinates;
mod printed;
mod quick;
mod san;

pub use coordinates::Coordinates;
pub(crate) use quick::read as read_quickly;
pub(crate) use san::{move_number, turn_number};
pub use san::{numbered_line, san};

use heterodox_rules::definition::excerpt;
use heterodox_rules::{Game, Move};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("`{text}` is illegal: {reason}")]
    Illegal { text: String, reason: &'static str },
    #[error("`{text}` is ambiguous: it could be {}", choices.join(" or "))]
    Ambiguous { text: String, choices: Vec<String> },
    #[error("`{text}` is not a move that {side} can make")]
    Unknown { text: String, side: heterodox_rules::Side },
}

/// Reads a move in coordinates or in SAN, as strictly or loosely as people write them.
pub fn read_move(game: &Game, text: &str) -> Result<Move, MoveError> {
    Coordinates::default().read(game, text)
}

/// The moves in a line of text, without any move numbers, `e.p.` or result.
pub fn move_words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().filter_map(|word| {
        let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered = after_digits.starts_with(['.', '…']);
        let word = if is_numbered { after_digits.trim_start_matches(['.', '…']) } else { word };
        let word = word.trim_end_matches([',', ';']);
        (!["", "e.p.", "*", "1-0", "0-1", "1/2-1/2"].contains(&word)).then_some(word)
    })
}

/// Plays moves that are separated by spaces. The error has the number of the bad one, from 1.
pub fn play_moves(game: &mut Game, text: &str) -> Result<(), (usize, MoveError)> {
    for (index, word) in move_words(text).enumerate() {
        game.play(read_move(game, word).map_err(|error| (index + 1, error))?);
    }
    Ok(())
}

impl Coordinates {
    /// Like [`read_move`], with coordinates in this style.
    pub fn read(self, game: &Game, text: &str) -> Result<Move, MoveError> {
        let text = text.trim();
        if let Some(mv) = quick::read(game, text) {
            return Ok(mv);
        }
        let read = |any_case| {
            resolve(game, text, |moves| {
                let found = san::matches(game, moves, text, any_case);
                // `B6a8` is the bishop's move, whatever stands on b6.
                if !found.is_empty() && !any_case && text.starts_with(char::is_uppercase) {
                    return found;
                }
                let by_cells = self.matches(game, moves, text);
                if by_cells.is_empty() { found } else { by_cells }
            })
        };
        // `Bxc3` is never the pawn's capture, but `BXC3` and `nf3` come from someone who ignores case.
        let minds_case = text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
        let found = match read(false) {
            Err(MoveError::Unknown { .. }) if !minds_case => read(true),
            found => found,
        };
        match found {
            Err(MoveError::Unknown { .. }) => {
                resolve(game, text, |it| printed::matches(game, it, text))
            }
            found => found,
        }
    }

    /// Reads coordinates alone, so that a program's illegal move never passes for loose SAN.
    pub fn read_strictly(self, game: &Game, text: &str) -> Result<Move, MoveError> {
        resolve(game, text, |moves| self.matches(game, moves, text))
    }
}

/// What a drop says before its `@`: the piece, after any exchange of prisoners, as in `(Q-B)B`.
fn dropped(game: &Game, mv: Move) -> String {
    let symbol = |kind, side| game.spec().piece(kind).symbols[side as usize].as_str();
    let piece = mv.becomes().map_or("", |kind| symbol(kind, game.side()));
    let exchange = |kind| format!("({}-{piece}){piece}", symbol(kind, !game.side()));
    mv.released().map_or_else(|| piece.to_owned(), exchange)
}

fn resolve(
    game: &Game,
    text: &str,
    matches: impl Fn(&[Move]) -> Vec<Move>,
) -> Result<Move, MoveError> {
    match matches(game.legal_moves())[..] {
        [mv] => Ok(mv),
        [] => {
            let refusals = game.refusals();
            let refused = matches(&refusals.iter().map(|&(mv, _)| mv).collect::<Vec<_>>());
            Err(match refusals.iter().find(|(mv, _)| refused.contains(mv)) {
                Some(&(_, reason)) => MoveError::Illegal { text: excerpt(text), reason },
                None => MoveError::Unknown { text: excerpt(text), side: game.side() },
            })
        }
        ref several => Err(MoveError::Ambiguous {
            text: excerpt(text),
            choices: several.iter().map(|&mv| san(game, mv)).collect(),
        }),
    }
}
