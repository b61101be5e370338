//! Endgame tables by retrograde analysis, for any game whose positions are men and a side to move.
//!
//! This crate is internal to Heterodox and promises no stable interface.

#![allow(clippy::trivially_copy_pass_by_ref, reason = "cells are indexed where they lie")]

mod build;
mod error;
mod geometry;
mod judge;
mod layout;
mod material;
mod probe;
mod scope;
mod solve;
mod stage;
mod survey;
mod sweep;
mod symmetry;
mod table;
mod value;

pub use build::{Built, Plan};
pub use error::{Error, Result, size_in_words};
pub use material::Material;
pub use probe::{Finder, Tablebases};
pub use survey::{Longest, Survey, Tally};
pub use sweep::{Phase, Work};
pub use value::Value;

/// The folder for tables, within the user's data folder.
pub const FOLDER: &str = "tablebases";
