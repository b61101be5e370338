//! Every kind of chess, as a library: load a game's rules, play moves, ask the engine, and solve problems.
//!
//! ```
//! use heterodox::{Engine, Game, Limit, Rules, Side};
//!
//! let mut game = Game::new(&Rules::load("chess")?);
//! for text in ["f3", "e5", "g2g4"] {
//!     game.play(game.parse_move(text)?)?;
//! }
//! let best = Engine::new().best_move(&game, Limit::Depth(3)).expect("Black has moves");
//! assert_eq!(game.san(best)?, "Qh4#");
//!
//! game.play(best)?;
//! assert_eq!(game.outcome().and_then(|outcome| outcome.winner()), Some(Side::Black));
//! # Ok::<(), heterodox::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Load a built-in game, a file or a definition's text | [`Rules`] |
//! | List, read, write and play moves | [`Game`] |
//! | Search a position | [`Engine`] |
//! | Find every solution of a problem | [`Problem`] |
//!
//! The program and its web server are the default features `cli` and `web`. A library user leaves both out with
//! `default-features = false`.

#![deny(missing_docs)]

mod library;

pub use library::{
    Analysis, Answer, Engine, Error, ErrorKind, Game, Limit, Move, Outcome, Problem, Rules, Score,
    Side, Solution,
};
