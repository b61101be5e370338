//! Matches between engines, and their statistics.
//!
//! This crate is internal to Heterodox and promises no stable interface.

mod adjudication;
mod book;
mod entrant;
mod fault;
mod opening;
mod pairs;
mod plan;
mod player;
mod process;
mod referee;
mod report;
mod results;
mod run;
mod scoresheet;
mod shard;
mod sprt;
mod subject;

pub use adjudication::{Adjudication, Adjudicator};
pub use entrant::{Clock, Entrant, Limits, Protocol};
pub use fault::{Fault, Offence};
pub use opening::random_opening;
pub use pairs::{Elo, Pairs};
pub use plan::Plan;
pub use process::{Process, Silence, Stop};
pub use report::{GameStanding, Report, Standing, Test};
pub use results::{Pair, Played, Results};
pub use run::run;
pub use shard::Shard;
pub use sprt::Sprt;
pub use subject::Subject;
