//! Games as PGN: a [`Record`] is written with [`Record::to_pgn`], and read back with [`read`].

mod batches;
mod header;
mod lex;
mod movetext;
mod read;
mod record;
mod replay;
mod rules;
mod tandem;
mod text;
mod write;

pub use batches::{Batch, Batches};
pub use read::{Saved, first_tags, read, read_any};
pub use record::{Node, NodeId, Notes, Record, RecordError};
pub use replay::{Replayed, Replayer};
pub(crate) use text::read_result;

/// The version of the saved-game format that this program writes, and the newest that it reads.
pub const FORMAT: u32 = 1;

/// The largest text that [`read`] takes, in bytes.
pub const LIMIT: usize = 64 * 1024 * 1024;
