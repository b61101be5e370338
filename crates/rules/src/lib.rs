//! The rules core: what the legal moves are, and what they change, in any game.
//!
//! This crate is internal to Heterodox and promises no stable interface.
//!
//! A [`definition`] compiles to a [`Spec`], which knows nothing of bitset widths, and then to
//! [`Rules`], the tables for one width. [`Game`] hides the width from clients that need no speed.

mod attack;
pub mod betza;
mod bits;
pub mod board;
mod castles;
mod check;
mod choices;
mod cover;
mod dead;
pub mod definition;
mod diagram;
pub mod fen;
mod game;
mod generate;
mod journal;
mod make;
pub mod mechanisms;
pub mod movement;
mod moves;
mod outcome;
mod piece;
mod ply;
mod position;
mod rules;
pub mod spec;
mod view;
mod walks;

pub use bits::{Bits, Wide};
pub use board::{Board, Cell};
pub use check::UNDECIDABLE;
pub use diagram::{Count, Diagram, DiagramFault};
pub use game::{AnyWidth, Game, Playing};
pub use generate::Wanted;
pub use journal::{Cause, Change, Choice};
pub use moves::{Move, MoveKind, MoveList};
pub use outcome::Outcome;
pub use piece::{Piece, PieceType, Side, TypeSet};
pub use ply::{FollowUp, FollowUps, Owed};
pub use position::{Mark, Position};
pub use rules::Rules;
pub use spec::Spec;
pub use view::{Purpose, View, Views};
pub use walks::Actor;
