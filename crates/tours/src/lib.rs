//! Tours: the ways for one piece to visit every cell of a board once.
//!
//! This crate is internal to Heterodox and promises no stable interface.

mod graph;
mod ground;
mod remainder;
mod search;

pub use graph::Graph;
pub use ground::ground;
pub use remainder::Obstacle;
pub use search::{Halt, Progress, Question};
