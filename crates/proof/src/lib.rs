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

#[inline(always)]
fn tune(index: usize, default: i32) -> i32 {
    static T: std::sync::OnceLock<[i32; 20]> = std::sync::OnceLock::new();
    let t = T.get_or_init(|| {
        std::array::from_fn(|i| std::env::var(format!("T{i}")).map_or(-1, |v| v.parse().unwrap()))
    });
    if t[index] < 0 { default } else { t[index] }
}
