//! What an engine can do wrong.

use serde::{Deserialize, Serialize};

use crate::Silence;

/// All but a disputed claim lose the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    Crash,
    /// It fell silent while no clock ran.
    Hang,
    LossOnTime,
    IllegalMove,
    /// It rejected a legal move.
    RefusedMove,
    /// It would not play on, as its own rules end the game. That is scored as a draw.
    DisputedClaim,
}

impl Fault {
    pub const ALL: [Fault; 6] = [
        Self::Crash,
        Self::Hang,
        Self::LossOnTime,
        Self::IllegalMove,
        Self::RefusedMove,
        Self::DisputedClaim,
    ];

    pub fn name(self) -> &'static str {
        ["crash", "hang", "loss on time", "illegal move", "refused move", "disputed claim"]
            [self as usize]
    }
}

/// A fault that ended a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Offence {
    /// It was the second engine's, and not the first's.
    pub by_second: bool,
    pub kind: Fault,
    pub details: String,
}

/// Why a player gave no move.
pub(crate) enum Trouble {
    Fault(Fault, String),
    /// It cannot play as the match asks, so there is no use in going on.
    Unfit(String),
    Interrupted,
}

impl From<Silence> for Trouble {
    fn from(silence: Silence) -> Trouble {
        match silence {
            Silence::Ended => Trouble::Fault(Fault::Crash, silence.to_string()),
            Silence::Late => Trouble::Fault(Fault::Hang, silence.to_string()),
            Silence::Interrupted => Trouble::Interrupted,
        }
    }
}
