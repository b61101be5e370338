//! A pair of chess clocks with an increment.

use std::time::{Duration, Instant};

use heterodox_rules::Side;

#[derive(Clone, Copy, Debug)]
pub struct Clocks {
    pub initial: Duration,
    pub increment: Duration,
    /// The times when the running clock was started.
    left: [Duration; 2],
    running: Option<(Side, Instant)>,
}

impl Clocks {
    /// The longest time or increment, in seconds.
    pub const MOST_SECONDS: u64 = 24 * 3600;

    pub fn new(initial: Duration, increment: Duration, left: [Duration; 2]) -> Clocks {
        Clocks { initial, increment, left, running: None }
    }

    pub fn running(&self) -> Option<Side> {
        self.running.map(|(side, _)| side)
    }

    pub fn left(&self, side: Side) -> Duration {
        let spent = self.running.filter(|&(running, _)| running == side);
        self.left[side].saturating_sub(spent.map_or(Duration::ZERO, |(_, since)| since.elapsed()))
    }

    /// Stops the running clock, and starts that of `side` if one is given.
    pub fn switch(&mut self, side: Option<Side>) {
        self.left = Side::BOTH.map(|side| self.left(side));
        self.running = side.map(|side| (side, Instant::now()));
    }

    pub fn add_increment(&mut self, side: Side) {
        self.left[side] += self.increment;
    }
}
