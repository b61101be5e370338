//! Search, evaluation and time management for any game.
//!
//! This crate is internal to Heterodox and promises no stable interface.

mod limits;
mod report;

pub use limits::{Clock, Control, Level, Limits};
pub use report::{Line, Report, Score};
