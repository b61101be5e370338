//! The rules, tested through definitions as a user would write them.

mod kit;
mod laws;
mod perft;
mod pgn;
mod plain;
