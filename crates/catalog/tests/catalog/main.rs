//! The rules, tested through definitions as a user would write them.

mod betza;
mod boards;
mod castling;
mod chessv;
mod chu;
mod circe;
mod combining;
mod docs;
mod drops;
mod edge_cases;
mod endings;
mod folder;
mod kit;
mod laws;
mod madrasi;
mod mistakes;
mod neutrals;
mod notation;
mod pawns;
mod perft;
mod pgn;
mod plain;
mod sgf;
mod special_moves;
mod turns;
mod ultima;
