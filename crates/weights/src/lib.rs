//! Weights files, the built-in weights, and which of them suit a game.
//!
//! This crate is internal to Heterodox and promises no stable interface.

mod choice;
mod file;
mod identity;
mod numbers;
mod shelf;

pub use choice::WeightsChoice;
pub use file::{FORMAT, Fault, Label, Lesson, Weights};
pub use identity::Identity;
pub use shelf::{Found, Shelf, Source};
