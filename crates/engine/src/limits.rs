//! What a search is asked for, and how it is told to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use heterodox_rules::Move;

/// A search ends at the first limit that it meets. With none it runs until it is stopped or can learn no more.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// No further depth is begun after this many nodes.
    pub enough_nodes: Option<u64>,
    /// Time for this move alone.
    pub move_time: Option<Duration>,
    pub clock: Option<Clock>,
    /// How many best lines to find. 0 means 1.
    pub lines: usize,
    /// The only moves to consider. Empty means all.
    pub root_moves: Vec<Move>,
    /// `None` is full strength.
    pub level: Option<Level>,
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// The turns until more time is added.
    pub turns_to_go: Option<u32>,
    /// What each move loses on its way to whoever keeps the clock.
    pub overhead: Duration,
}

/// A weakened player, who looks less far, misjudges positions and overlooks replies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    /// From 1, a beginner, to [`Level::HIGHEST`].
    pub number: u8,
    /// Decides which mistakes it makes.
    pub seed: u64,
}

impl Level {
    /// The strongest level that is still weakened.
    pub const HIGHEST: u8 = 7;
}

/// Steers a search from another thread. Clones steer the same search.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Flags>);

#[derive(Debug, Default)]
struct Flags {
    stopped: AtomicBool,
    pondering: AtomicBool,
}

impl Control {
    /// For a search on the opponent's time. It ignores its time limits until [`Control::ponder_hit`].
    pub fn pondering() -> Control {
        Control(Arc::new(Flags { stopped: false.into(), pondering: true.into() }))
    }

    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }

    /// The expected move was played, and the clock runs from now.
    pub fn ponder_hit(&self) {
        self.0.pondering.store(false, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
    }

    pub fn is_pondering(&self) -> bool {
        self.0.pondering.load(Ordering::Relaxed)
    }
}
