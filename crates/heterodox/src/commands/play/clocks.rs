//! A game clock with an increment.

use std::str::FromStr;
use std::time::Duration;

use heterodox_engine::Clock;
use heterodox_rules::Side;

use crate::args::units;

/// What the engine allows for starting and stopping a search.
const OVERHEAD: Duration = Duration::from_millis(20);

#[derive(Clone, Copy)]
pub struct Clocks {
    remaining: [Duration; 2],
    increment: Duration,
}

impl FromStr for Clocks {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Clocks> {
        let [start, increment] = units::clock(text, Some("m"))?;
        Ok(Clocks { remaining: [start; 2], increment })
    }
}

impl Clocks {
    /// The time at the start, and the increment.
    pub fn time_control(&self) -> [Duration; 2] {
        [self.remaining[0], self.increment]
    }

    pub fn remaining(&self, side: Side) -> Duration {
        self.remaining[side]
    }

    pub fn spend(&mut self, side: Side, time: Duration) {
        self.remaining[side] = self.remaining[side].saturating_sub(time);
    }

    pub fn end_turn(&mut self, side: Side) {
        self.remaining[side] += self.increment;
    }

    pub fn for_engine(&self, side: Side) -> Clock {
        Clock {
            remaining: self.remaining[side],
            increment: self.increment,
            turns_to_go: None,
            overhead: OVERHEAD,
        }
    }

    /// "White 4:58, Black 5:00".
    pub fn reading(&self) -> String {
        let face = |side: Side| {
            let seconds = self.remaining[side].as_secs();
            format!("{side} {}:{:02}", seconds / 60, seconds % 60)
        };
        Side::BOTH.map(face).join(", ")
    }
}
