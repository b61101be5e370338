//! Moves as text.

mod choices;
mod coordinates;
mod follow_ups;
mod plies;
mod printed;
mod quick;
mod san;

pub use coordinates::Coordinates;
pub use plies::{ply_san, read_ply, san_line};
pub(crate) use quick::read as read_quickly;
pub(crate) use san::{move_number, play_as_san, turn_number};
pub use san::{numbered_line, retraction, san};

use heterodox_rules::definition::excerpt;
use heterodox_rules::{Game, Move};

use crate::pgn::read_result;
use follow_ups::Stage;

/// The most bytes in the text of a move with its follow-ups.
const LONGEST: usize = 1000;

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
        (!["", "e.p.", "*"].contains(&word) && read_result(word).is_none()).then_some(word)
    })
}

/// Plays moves that are separated by spaces. The error has the number of the bad one, from 1.
pub fn play_moves(game: &mut Game, text: &str) -> Result<(), (usize, MoveError)> {
    for (index, word) in move_words(text).enumerate() {
        let moves = read_ply(game, word).map_err(|error| (index + 1, error))?;
        for mv in moves {
            game.play(mv);
        }
    }
    Ok(())
}

impl Coordinates {
    /// Like [`read_move`], with coordinates in this style.
    pub fn read(self, game: &Game, text: &str) -> Result<Move, MoveError> {
        let text = text.trim();
        check_length(text)?;
        match Stage::of(game) {
            Stage::Usual => {}
            Stage::Offer => {
                return follow_ups::read_offer(game, text, &|game, text| self.read(game, text));
            }
            Stage::Task(_) => return self.read_task(game, text),
        }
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
        check_length(text)?;
        match Stage::of(game) {
            Stage::Usual => resolve(game, text, |moves| self.matches(game, moves, text)),
            Stage::Offer => {
                follow_ups::read_offer(game, text, &|game, text| self.read_strictly(game, text))
            }
            Stage::Task(_) => self.read_task(game, text),
        }
    }
}

fn check_length(text: &str) -> Result<(), MoveError> {
    if text.len() > LONGEST {
        return Err(MoveError::Illegal { text: excerpt(text), reason: "no move is this long" });
    }
    Ok(())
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
    let meant = |moves: &[Move]| {
        let mut found = matches(moves);
        if found.is_empty() && game.upsets().shots {
            let synonyms = game.synonyms(moves);
            let named = matches(&synonyms.iter().map(|&(name, _)| name).collect::<Vec<_>>());
            let is_named = |mv: &Move| {
                synonyms.iter().any(|(name, meant)| meant == mv && named.contains(name))
            };
            found = moves.iter().copied().filter(is_named).collect();
        }
        found
    };
    match meant(game.legal_moves())[..] {
        [mv] => Ok(mv),
        [] if game.owed().is_some() => Err(follow_ups::against_rule(game, text)),
        [] => {
            let refusals = game.refusals();
            let refused = meant(&refusals.iter().map(|&(mv, _)| mv).collect::<Vec<_>>());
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
