//! Text in and out: definitions, move notations and messages about mistakes.
//!
//! This crate is internal to Heterodox and promises no stable interface.

pub mod chessv;
pub mod definition;
mod diagnostic;
pub mod files;
pub mod ini;
pub mod notation;
pub mod pgn;
pub mod tandem;
pub mod words;

pub use diagnostic::{Diagnostic, Place, Severity};
