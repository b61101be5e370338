//! Exact search: every solution of a chess problem, in any game.
//!
//! This crate is internal to Heterodox and promises no stable interface.
//!
//! [`solve`] takes a [`Problem`] and tells each [`Solution`] as it is found, in an order that does
//! not depend on the number of threads. No [`Shortcuts`] change what is found.

mod bounds;
mod crew;
mod masks;
mod problem;
mod retro;
mod script;
mod search;
pub mod series;
mod solution;
mod solve;
mod stipulation;
mod synthetic;
mod table;

pub use problem::{Limits, Options, Problem, Shortcuts, Unsolvable};
pub use retro::{LastMoves, Retraction, last_moves};
pub use solution::{Event, Form, Mark, Node, Note, Progress, Report, Solution, Step, Verdict};
pub use solve::solve;
pub use stipulation::{Goal, Play, Series, Stipulation, StipulationError};
pub use synthetic::Synthetic;
