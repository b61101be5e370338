//! The public handles. What is exported must work for ever, so none shows a type of the inner crates.

mod analysis;
mod engine;
mod error;
mod game;
mod outcome;
mod problem;
mod rules;

pub use analysis::{Analysis, Score};
pub use engine::{Engine, Limit};
pub use error::{Error, ErrorKind};
pub use game::{Game, Move};
pub use outcome::{Outcome, Side};
pub use problem::{Answer, Problem, Solution};
pub use rules::Rules;

// A change to an inner type must not take away what users of threads rely on.
const _: fn() = || {
    fn is_shareable<T: Send + Sync + 'static>() {}
    is_shareable::<(Analysis, Answer, Engine, Error, Game, Move, Outcome, Problem, Rules)>();
};
