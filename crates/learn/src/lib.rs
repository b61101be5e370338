//! Learning a game: self-play, fitting weights to it, and trying them against the old ones.
//!
//! This crate is internal to Heterodox and promises no stable interface.

mod budget;
mod corpus;
mod error;
mod fit;
mod learn;
mod plan;
mod play;
mod record;
mod report;
mod rounds;
mod run;

pub use error::Error;
pub use learn::{learn, self_play};
pub use plan::{Plan, Subject};
pub use record::Record;
pub use report::{Event, Gain, PieceValue, Report, Round, Stage, piece_values};

/// The points by which the odds of winning grow by a factor of e.
const POINTS_PER_LOGIT: f32 = 200.0;

/// The share of the point that a score promises.
fn expectation(points: f32) -> f32 {
    1.0 / (1.0 + (-points / POINTS_PER_LOGIT).exp())
}
