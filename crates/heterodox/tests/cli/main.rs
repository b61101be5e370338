//! The program, run as a user runs it.

mod kit;
mod perft;
mod talk;
mod uci;
mod xboard;
