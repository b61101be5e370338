//! The endings that every game has. Other goals are mechanisms.

use crate::definition::{Fault, Section, Value};

/// Scores are from 0 for a loss to 1 for a win.
#[derive(Clone, Debug)]
pub struct Endings {
    /// The score of the side that is checkmated.
    pub checkmate: f32,
    /// The score of the side that has no move and is not in check.
    pub stalemate: f32,
    pub repetition: Option<Repetition>,
    /// This many turns by each side without a capture, pawn move, promotion or drop draw.
    pub move_limit: Option<u32>,
    /// The game is drawn when each side has had this many turns.
    pub last_move: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Repetition {
    /// How often a position must occur.
    pub count: usize,
    /// The score of each side, if it is its move that repeats it.
    pub scores: [f32; 2],
}

impl Endings {
    pub const KEYS: [&str; 6] =
        ["checkmate", "stalemate", "repetition", "repeater", "move_limit", "last_move"];

    pub(super) fn read(value: Option<&Value>) -> Result<Endings, Fault> {
        let repetition = Repetition { count: 3, scores: [0.5; 2] };
        let mut endings = Endings {
            checkmate: 0.0,
            stalemate: 0.5,
            repetition: Some(repetition),
            move_limit: Some(50),
            last_move: None,
        };
        let Some(value) = value else { return Ok(endings) };
        let section = Section::new(value, &Self::KEYS)?;
        let score = |key, default| section.get(key).map_or(Ok(default), Value::score);
        endings.checkmate = score("checkmate", endings.checkmate)?;
        endings.stalemate = score("stalemate", endings.stalemate)?;
        let repeater = section.get("repeater");
        let scores = repeater.map_or(Ok(repetition.scores), |value| value.by_side(Value::score))?;
        let number = |key, low, default| match section.get(key) {
            Some(_) => section.optional(key, |value| value.integer(low, 10_000)),
            None => Ok(Some(default)),
        };
        endings.repetition =
            number("repetition", 2, 3)?.map(|count| Repetition { count: count as usize, scores });
        endings.move_limit = number("move_limit", 1, 50)?.map(|limit| limit as u32);
        let last = section.optional("last_move", |value| value.integer(1, 10_000))?;
        endings.last_move = last.map(|last| last as u32);
        Ok(endings)
    }
}

/// A score as the end of a sentence: "loses", "draws", "scores 0.25".
pub fn scoring(score: f32) -> String {
    match (score * 100.0).round() as u32 {
        0 => "loses".to_owned(),
        50 => "draws".to_owned(),
        100 => "wins".to_owned(),
        _ => format!("scores {score}"),
    }
}
