//! The arguments that several commands share, so that each reads alike in all of them.

mod game;
mod search;
pub mod units;

pub use game::{GameArgs, RulesArgs, name_and_value};
pub use search::{CoreArgs, SearchArgs};
