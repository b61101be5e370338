//! Learning a game: self-play, fitting weights to it, and trying them against the old ones.
//!
//! This crate is internal to Heterodox and promises no stable interface.

mod budget;
mod corpus;
mod error;
mod fit;
mod play;
mod record;
mod report;
mod run;

pub use error::Error;
pub use report::{Event, Gain, PieceValue, Report, Round, Stage, piece_values};
pub use run::{Plan, Subject, learn, self_play};

/// The points by which the odds of winning grow by a factor of e.
const POINTS_PER_LOGIT: f32 = 200.0;

/// The share of the point that a score promises.
fn expectation(points: f32) -> f32 {
    1.0 / (1.0 + (-points / POINTS_PER_LOGIT).exp())
}

pub fn knob(name: &str, default: f32) -> f32 {
    // KNOB
    std::env::var(name).map_or(default, |it| it.parse().unwrap()) // KNOB
} // KNOB
pub use run::experiment; // KNOB
fn knob_h() -> f32 {
    static K: std::sync::LazyLock<f32> = std::sync::LazyLock::new(|| knob("HIND", 0.85));
    *K
} // KNOB
fn knob_r() -> f32 {
    static K: std::sync::LazyLock<f32> = std::sync::LazyLock::new(|| knob("RES", 0.1));
    *K
} // KNOB
