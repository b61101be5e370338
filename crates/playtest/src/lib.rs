//! What self-play says about a game: its figures, a verdict, and a page that shows both.
//!
//! This crate is internal to Heterodox and promises no stable interface.

mod array;
mod estimate;
mod figures;
mod json;
mod page;
mod pieces;
mod play;
mod report;
mod run;
mod subject;
mod survey;
mod tally;
mod twins;
mod values;
mod verdict;
mod words;

pub use report::Report;
pub use run::{Plan, Progress, playtest};
pub use verdict::{Grade, Kind};
