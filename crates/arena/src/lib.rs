//! Matches between engines, and their statistics.
//!
//! This crate is internal to Heterodox and promises no stable interface.

mod opening;
mod pairs;
mod sprt;

pub use opening::random_opening;
pub use pairs::{Elo, Pairs};
pub use sprt::Sprt;
