//! A running engine, whichever protocol it speaks.

mod naming;
mod uci;
mod xboard;

use std::time::{Duration, Instant};

use heterodox_rules::{Game, Move};

use crate::fault::Trouble;
use crate::subject::Opening;
use crate::{Clock, Entrant, Process, Protocol, Silence, Stop};

/// The score of a mate in no moves. Each move to go adds one, as in the XBoard protocol.
pub const MATE: i32 = 100_000;

pub trait Player {
    /// Gets ready, off the clock, for a game from the position before the opening's moves.
    fn begin(&mut self, opening: &Opening) -> Result<(), Trouble>;

    /// Tells it of moves that it did not choose, before they are played.
    fn hear(&mut self, game: &Game, moves: &[Move]);

    /// Waits, off the clock, until it can be asked to think.
    fn catch_up(&mut self) -> Result<(), Trouble> {
        Ok(())
    }

    /// Has it move. `clocks` are White's and Black's, if it plays on a clock.
    fn think(
        &mut self,
        game: &Game,
        clocks: Option<[Clock; 2]>,
        deadline: Instant,
    ) -> Result<Reply, Trouble>;

    /// Whether it can play another game.
    fn is_reusable(&self) -> bool {
        true
    }
}

pub struct Reply {
    /// Legal moves, all the engine's own to choose. None at all if it resigns.
    pub moves: Vec<Move>,
    pub thought: Option<Thought>,
    pub came: Instant,
}

#[derive(Clone, Copy)]
pub struct Thought {
    /// In centipawns, for the side that moves.
    pub score: i32,
    pub depth: u32,
}

/// Starts an engine. One that cannot even introduce itself is unfit.
pub fn start<'a>(
    entrant: &'a Entrant,
    patience: Duration,
    stop: &Stop,
) -> Result<Box<dyn Player + 'a>, Trouble> {
    let process = match &entrant.command {
        Some(program) => Process::start(program, &entrant.arguments, stop),
        None => {
            std::env::current_exe().and_then(|it| Process::start(&it, &entrant.arguments, stop))
        }
    };
    let process = process.map_err(|error| Trouble::Unfit(error.to_string()))?;
    Ok(match entrant.protocol {
        Protocol::Uci => Box::new(uci::Uci::greet(process, entrant, patience)?),
        Protocol::XBoard => Box::new(xboard::XBoard::greet(process, entrant, patience)?),
    })
}

fn no_greeting(protocol: &str, silence: Silence) -> Trouble {
    match silence {
        Silence::Interrupted => Trouble::Interrupted,
        _ => Trouble::Unfit(format!("it does not speak {protocol}: {silence}")),
    }
}

/// Users' text must not pass for a second command.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
