//! What is asked of the solver, and what it may spend.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use heterodox_rules::{Diagram, Game};

use crate::{Goal, Stipulation, Synthetic};

#[derive(Clone)]
pub struct Problem {
    /// Play starts from its position, with its side to move.
    pub game: Game,
    pub stipulation: Stipulation,
    pub options: Options,
    /// Where a proof game ends. Only cells, types and owners are compared.
    pub target: Option<Diagram>,
}

impl Problem {
    pub fn new(game: Game, stipulation: Stipulation) -> Problem {
        Problem { game, stipulation, options: Options::default(), target: None }
    }

    /// The problem that one position poses. A proof game leads to it from the start of the game.
    pub fn posed(mut game: Game, stipulation: Stipulation) -> Result<Problem, Unsolvable> {
        if stipulation.goal == Goal::AToB {
            return Err(Unsolvable::OnePosition);
        }
        let target = (stipulation.goal == Goal::Diagram).then(|| game.diagram());
        if target.is_some() {
            game.restart();
        }
        Ok(Problem { target, ..Problem::new(game, stipulation) })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Give threats, defences and continuations under each first move.
    pub variations: bool,
    /// Give the tries that fail to at most this many defences.
    pub refutations: u32,
    /// Also solve with the first move left out.
    pub set_play: bool,
    /// Look for no threats, and give every defence.
    pub no_threat: bool,
    /// Leave out defences that are answered in fewer moves than are left.
    pub no_short_variations: bool,
    /// The key has been played, and the defender is to move.
    pub post_key: bool,
    /// Help play lacks its first move.
    pub white_to_play: bool,
    /// In self and reflex play the attacker may also reach the goal himself.
    pub quodlibet: bool,
    /// Stop after this many lines or keys.
    pub max_solutions: Option<u64>,
    /// While more moves than this remain, the attacker must check or threaten to finish in as many.
    pub threat: Option<u32>,
    /// Before his last two moves, the attacker may leave the royal piece at most this many flights.
    pub max_flights: Option<u32>,
    /// Besides one at each turn, the defender is allowed as many non-trivial moves as the first
    /// number. A move is trivial if it is answered in as many moves as the second.
    pub non_trivial: Option<(u32, u32)>,
    /// Give lines of the shortest length only.
    pub shortest: bool,
    /// Find the shortest games to the stipulation's goal, of at most its number of moves.
    pub synthetic: Option<Synthetic>,
}

#[derive(Clone, Debug)]
pub struct Limits {
    pub threads: usize,
    /// In bytes.
    pub memory: usize,
    pub time: Option<Duration>,
    /// Set it to end the search.
    pub stop: Arc<AtomicBool>,
    pub shortcuts: Shortcuts,
}

impl Default for Limits {
    fn default() -> Limits {
        let (stop, shortcuts) = (Arc::default(), Shortcuts::ALL);
        Limits { threads: 1, memory: 1 << 30, time: None, stop, shortcuts }
    }
}

/// The ways of saving work. They can be switched off to test them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcuts {
    /// Remember positions.
    pub table: bool,
    /// Judge the last moves of a mate by masks.
    pub last_moves: bool,
    /// Give up where the men are too far from any final position.
    pub bounds: bool,
    /// Try the likeliest moves first.
    pub ordering: bool,
}

impl Shortcuts {
    pub const ALL: Self = Shortcuts { table: true, last_moves: true, bounds: true, ordering: true };
    pub const NONE: Self =
        Shortcuts { table: false, last_moves: false, bounds: false, ordering: false };
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolvable {
    #[error("a proof game needs a position to reach, on the same board")]
    NoTarget,
    #[error("a=>b needs two positions, which only Popeye's language can give")]
    OnePosition,
    #[error("no piece stands on {0}")]
    NoMan(String),
    #[error("the rule `{0}` cannot be taken back, so the last moves cannot be listed")]
    Irreversible(&'static str),
    #[error("the search could not start: {0}")]
    NoThread(String),
}
