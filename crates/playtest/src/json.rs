//! Sides, scores and lines of play, in the JSON forms that the other commands give them.

use std::fmt::Display;

use heterodox_engine::Score;
use heterodox_formats::notation::{Coordinates, numbered_line, san_line};
use heterodox_rules::{Game, Move};
use serde::{Serialize, Serializer};

/// A line of play from the start.
#[derive(Serialize)]
pub struct Sequence {
    #[serde(rename = "moves")]
    coordinates: Vec<String>,
    pub san: Vec<String>,
    /// As a score sheet has it.
    #[serde(skip)]
    pub text: String,
    #[serde(skip)]
    pub moves: Vec<Move>,
}

impl Sequence {
    pub fn of(start: &Game, moves: &[Move]) -> Sequence {
        Sequence {
            coordinates: Coordinates::default().write_line(start, moves),
            san: san_line(start, moves),
            text: numbered_line(start, moves),
            moves: moves.to_vec(),
        }
    }
}

#[derive(Serialize)]
#[serde(remote = "Score", rename_all = "snake_case")]
pub enum ScoreForm {
    Centipawns(i32),
    Mate(i32),
}

pub fn lower_case<S: Serializer>(word: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&word.to_string().to_lowercase())
}
