//! Search, evaluation and time management for any game.
//!
//! This crate is internal to Heterodox and promises no stable interface.

mod endgame;
mod engine;
mod eval;
mod limits;
mod machine;
mod mates;
mod report;
mod search;
mod table;
mod turn;

pub use engine::{Engine, Teacher, piece_values};
pub use eval::{
    Columns, Inputs, Learned, MOST_ATTACK, Network, Note, SQUARED_ATTACK_PER_POINT, Subject,
    Tapered, Term, Terms, Trace, Tracer, steps_of_bearing,
};
pub use limits::{Clock, Control, Level, Limits};
pub use machine::{cores, forgo_special_instructions, with_best_instructions};
pub use mates::{MateCount, list_mates};
pub use report::{Line, Report, Score};
