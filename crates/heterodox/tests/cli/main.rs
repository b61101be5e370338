//! The program, run as a user runs it.

mod analyse;
mod bench;
mod boards;
mod check;
mod convert;
mod diagram;
mod games;
mod kit;
mod moves;
mod perft;
mod play;
mod rules;
mod streams;
mod talk;
mod uci;
mod xboard;
