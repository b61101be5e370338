//! Every kind of chess, as a library: load a game's rules, play moves, and ask the engine.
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
//! The command-line program is the default feature `cli`, which a library user can switch off.

#![deny(missing_docs)]

mod library;

pub use library::{Engine, Error, ErrorKind, Game, Limit, Move, Outcome, Rules, Side};
