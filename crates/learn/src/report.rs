//! What a run tells of its progress and its result.

use std::fmt;
use std::path::PathBuf;

use heterodox_arena::{Elo, Pairs};
use heterodox_engine::Learned;
use heterodox_rules::Game;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Reading,
    Playing,
    Fitting,
    Testing,
    Measuring,
}

pub enum Event<'a> {
    /// `done` is the share of the run that is over.
    Progress {
        stage: Stage,
        done: f32,
        games: u64,
    },
    Round(&'a Round),
    Notice(String),
}

/// The result of new weights against older ones.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Gain {
    pub games: u32,
    pub elo: Elo,
}

/// One fit, and its trial.
#[derive(Clone, Debug, Serialize)]
pub struct Round {
    /// The positions that were fitted.
    pub positions: u64,
    pub network: bool,
    /// Against the best weights so far.
    pub trial: Gain,
    pub kept: bool,
}

/// In hundredths of a pawn.
#[derive(Clone, Debug, Serialize)]
pub struct PieceValue {
    pub symbol: String,
    pub name: String,
    /// What the rules alone suggest.
    pub guessed: i32,
    pub learned: i32,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// What this run played.
    pub games: u64,
    pub positions: u64,
    pub rounds: Vec<Round>,
    /// Where the new weights are, if any were kept.
    pub file: Option<PathBuf>,
    pub network: bool,
    /// Over the weights that the run began with, in games that had no say in keeping the new ones.
    pub gain: Option<Gain>,
    pub pieces: Vec<PieceValue>,
    /// It was not interrupted.
    pub complete: bool,
}

pub fn piece_values(start: &Game, learned: &Learned) -> Vec<PieceValue> {
    let guess = Learned::guess(start);
    let pieces = start.spec().pieces.iter().enumerate().filter(|(_, piece)| !piece.royal);
    pieces
        .map(|(kind, piece)| PieceValue {
            symbol: piece.symbols[0].clone(),
            name: piece.name.clone(),
            guessed: guess.values[kind],
            learned: learned.values[kind],
        })
        .collect()
}

impl Report {
    pub fn verdict(&self) -> String {
        match (&self.file, self.gain) {
            (None, _) => "No new weights have beaten the old ones yet.".to_owned(),
            (_, None) => {
                "The new weights are better. The run ended before it could say by how much."
                    .to_owned()
            }
            (_, Some(gain)) => format!("The new weights measure {gain} against the old."),
        }
    }
}

impl From<&Pairs> for Gain {
    fn from(pairs: &Pairs) -> Gain {
        Gain { games: pairs.games(), elo: pairs.elo() }
    }
}

impl fmt::Display for Gain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} Elo in {} games", self.elo, self.games)
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = if self.network { "a network" } else { "terms" };
        write!(f, "{what} from {} positions: ", self.positions)?;
        if self.trial.games == 0 {
            return f.write_str("the run ended before the test");
        }
        write!(f, "{}, {}", self.trial, if self.kept { "kept" } else { "not kept" })
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            ["reading games", "playing", "fitting", "testing", "measuring the gain"]
                [*self as usize],
        )
    }
}
