use std::fmt;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use heterodox_engine::{self as inner, Control, Limits};
use heterodox_weights::Shelf;

use super::{Analysis, Game, Move};

const HASH_MEGABYTES: usize = 16;

/// The playing engine, on one thread. Keep it from move to move, since it remembers what it has found.
///
/// ```
/// use heterodox::{Engine, Game, Limit, Rules};
///
/// let game = Game::from_fen(&Rules::load("chess")?, "4k3/8/8/3q4/8/8/3R4/4K3 w - - 0 1")?;
/// let best = Engine::new().best_move(&game, Limit::Nodes(5_000)).expect("White has moves");
/// assert_eq!(game.san(best)?, "Rxd5");
/// # Ok::<(), heterodox::Error>(())
/// ```
// The mutex is never locked. It makes the handle `Sync`, whatever the search keeps inside.
pub struct Engine(Mutex<inner::Engine>);

/// When a search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// After looking this many moves ahead, of both sides together.
    Depth(u32),
    /// After about this many positions.
    Nodes(u64),
    /// After about this long.
    Time(Duration),
}

impl Engine {
    /// An engine for any game. It uses the built-in weights, and reads no file.
    pub fn new() -> Engine {
        Engine(Mutex::new(
            inner::Engine::new(HASH_MEGABYTES, 1).taught_by(Shelf::built_in().teacher()),
        ))
    }

    /// Searches on the calling thread. `None` if there is no legal move.
    pub fn best_move(&mut self, game: &Game, limit: Limit) -> Option<Move> {
        self.analyse(game, limit).map(|analysis| analysis.best_move())
    }

    /// Like [`Engine::best_move`], with the score and the best line.
    ///
    /// ```
    /// use heterodox::{Engine, Game, Limit, Rules, Score};
    ///
    /// let mut game = Game::from_fen(&Rules::load("chess")?, "3r2k1/5ppp/8/8/8/8/4R3/4R1K1 w")?;
    /// let analysis = Engine::new().analyse(&game, Limit::Depth(8)).expect("White has moves");
    /// assert_eq!(analysis.score(), Score::Mate(2));
    /// for &mv in analysis.line() {
    ///     game.play(mv)?;
    /// }
    /// assert!(game.outcome().is_some());
    /// # Ok::<(), heterodox::Error>(())
    /// ```
    pub fn analyse(&mut self, game: &Game, limit: Limit) -> Option<Analysis> {
        let mut limits = Limits::default();
        match limit {
            Limit::Depth(depth) => limits.depth = Some(depth.max(1)),
            Limit::Nodes(nodes) => limits.nodes = Some(nodes),
            Limit::Time(time) => limits.move_time = Some(time),
        }
        let engine = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        Analysis::of(&engine.search(&game.0, &limits, &Control::default(), &mut |_| {}))
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}
