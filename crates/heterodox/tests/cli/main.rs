//! The program, run as a user runs it.

mod analyse;
mod bench;
mod boards;
mod check;
mod convert;
mod diagram;
mod dialects;
mod games;
mod kinship;
mod kit;
mod loading;
mod moves;
mod perft;
mod play;
mod playtest;
mod replay;
mod retro;
mod rules;
mod solve;
mod streams;
mod tablebase;
mod talk;
mod teams;
mod tour;
mod uci;
mod xboard;
