//! Family trees of games, by maximum parsimony.
//!
//! This crate is internal to Heterodox and promises no stable interface.

mod clade;
mod fitch;
mod matrix;
pub mod nexus;
pub mod phylip;
mod search;
mod traits;

pub use clade::Clade;
pub use matrix::{Character, Matrix};
pub use search::{Forest, Quest};
pub use traits::Traits;
