//! Search, evaluation and time management for any game.
//!
//! This crate is internal to Heterodox and promises no stable interface.

mod endgame;
mod engine;
mod eval;
mod limits;
mod machine;
mod mates;
mod report;
mod search;
mod table;
mod turn;

pub use engine::{Engine, piece_values};
pub use limits::{Clock, Control, Level, Limits};
pub use mates::{MateCount, list_mates};
pub use report::{Line, Report, Score};
