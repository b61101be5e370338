//! How much of a run is over, by the clock or by its games.

use std::time::{Duration, Instant};

pub struct Budget {
    began: Instant,
    time: Option<Duration>,
    games: Option<u64>,
    pub played: u64,
}

impl Budget {
    pub fn new(time: Option<Duration>, games: Option<u64>) -> Budget {
        Budget { began: Instant::now(), time, games, played: 0 }
    }

    /// From 0 to 1, and on.
    pub fn spent(&self) -> f32 {
        let by_games = self.games.map_or(0.0, |games| self.played as f32 / games as f32);
        by_games.max(self.time_spent())
    }

    /// The same for work that plays no games.
    pub fn time_spent(&self) -> f32 {
        self.time.map_or(0.0, |time| self.began.elapsed().div_duration_f32(time))
    }
}
