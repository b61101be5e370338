//! Chess problems in Popeye's language, in and out.
//!
//! This crate is internal to Heterodox and promises no stable interface.
//!
//! A [`Reader`] turns text into [`Problem`]s. Each twin of one becomes an ordinary game definition, and
//! with its position a [`Task`]. [`Problem::solve`] tells [`Event`]s, which [`mod@write`] puts in words.

mod assortment;
mod definition;
mod hunters;
mod keywords;
mod language;
mod mixtures;
mod problem;
mod read;
mod solve;
mod task;
pub mod write;

pub use keywords::{Keywords, Row, Takes};
pub use language::Language;
pub use problem::{Mistake, Problem, Twin};
pub use read::Reader;
pub use solve::{Event, Listener};
pub use task::Task;
