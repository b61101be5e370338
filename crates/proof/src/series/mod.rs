//! Turns of many moves: a beam over the ways to play one, and a finder of those that win.
//!
//! A long series has far more paths than positions, and the opponent offers no cut-off inside it.
//! So positions are expanded a level at a time, once each, and a guide says which to keep.

mod beam;
mod field;
mod finder;
mod meter;
mod plan;
mod roads;
mod shortlist;
mod steps;
mod sweep;

pub use beam::{Beam, Coverage, Guide};
pub use finder::{Finder, Found};
pub use meter::Meter;
pub use roads::{Distances, Roads};
pub use shortlist::{Rank, Shortlist};
pub use steps::{Keys, Steps};
