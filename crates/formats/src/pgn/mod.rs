//! Games as PGN: a [`Record`] is written with [`Record::to_pgn`], and read back with [`read`].

mod lex;
mod movetext;
mod read;
mod record;
mod rules;
mod text;
mod write;

pub use read::{Games, first_tags, read};
pub use record::{Node, NodeId, Notes, Record, RecordError};

/// The version of the saved-game format that this program writes, and the newest that it reads.
pub const FORMAT: u32 = 1;

/// The largest text that [`read`] takes, in bytes.
pub const LIMIT: usize = 64 * 1024 * 1024;
