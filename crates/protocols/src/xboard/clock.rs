//! The time control, as `level`, `st`, `sd` and `time` set it.

use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use heterodox_engine::{Clock, Limits};
use heterodox_rules::definition::excerpt;

use crate::wire::number;

/// `st` is a hard limit, so a search takes only this share of it.
const SHARE_OF_FIXED_TIME: f64 = 0.9;

pub struct TimeControl {
    /// The moves for which `base` is given, again and again. 0 means the whole game.
    session: u32,
    base: Duration,
    increment: Duration,
    fixed: Option<Duration>,
    depth: Option<u32>,
    /// The engine's clock. It is kept here too, for pondering and for GUIs that send no `time`.
    remaining: Duration,
}

impl Default for TimeControl {
    fn default() -> TimeControl {
        let base = Duration::from_secs(300);
        let (increment, fixed, depth) = (Duration::ZERO, None, None);
        TimeControl { session: 40, base, increment, fixed, depth, remaining: base }
    }
}

impl TimeControl {
    /// Obeys `level`, `st`, `sd` or `time`.
    pub fn set(&mut self, command: &str, text: &str) -> Result<()> {
        match (command, &text.split_whitespace().collect::<Vec<_>>()[..]) {
            ("level", [session, base, increment]) => {
                // Whatever follows the time is reserved for later versions of the protocol.
                let end = base.find(|c: char| !c.is_ascii_digit() && !":.".contains(c));
                let base = &base[..end.filter(|&end| end > 0).unwrap_or(base.len())];
                let (minutes, extra) = base.split_once(':').unwrap_or((base, "0"));
                let base = 60 * seconds(minutes)? + seconds(extra)?;
                *self = TimeControl {
                    session: number("level", session, 0..=1_000_000)? as u32,
                    base,
                    increment: seconds(increment)?,
                    fixed: None,
                    depth: self.depth,
                    remaining: base,
                };
            }
            ("level", _) => bail!("expected `level MOVES MINUTES[:SECONDS] INCREMENT`"),
            ("st", _) => self.fixed = Some(seconds(text)?),
            ("sd", _) => self.depth = Some(number("sd", text, 1..=i64::MAX)?.min(1000) as u32),
            _ => {
                let hundredths = number("time", text, i64::MIN..=i64::MAX)?.clamp(0, 1 << 36);
                self.remaining = Duration::from_millis(10 * hundredths as u64);
            }
        }
        Ok(())
    }

    pub fn new_game(&mut self) {
        (self.remaining, self.depth) = (self.base, None);
    }

    /// The limits for the move that follows `played` moves by both sides.
    pub fn limits(&self, played: usize) -> Limits {
        let clock = Clock {
            remaining: self.remaining,
            increment: self.increment,
            turns_to_go: self.turns_to_go(played),
            ..Clock::default()
        };
        Limits {
            depth: self.depth,
            move_time: self.fixed.map(|time| time.mul_f64(SHARE_OF_FIXED_TIME)),
            clock: self.fixed.is_none().then_some(clock),
            ..Limits::default()
        }
    }

    /// Books the time that the move after `played` took.
    pub fn spend(&mut self, played: usize, time: Duration) {
        self.remaining = self.remaining.saturating_sub(time) + self.increment;
        if self.turns_to_go(played) == Some(1) {
            self.remaining += self.base;
        }
    }

    fn turns_to_go(&self, played: usize) -> Option<u32> {
        (played as u32 / 2).checked_rem(self.session).map(|used| self.session - used)
    }
}

fn seconds(text: &str) -> Result<Duration> {
    let number = text.parse().ok().filter(|number| (0.0..=1e7).contains(number));
    number.map(Duration::from_secs_f64).ok_or_else(|| anyhow!("`{}` is no time", excerpt(text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_session_counts_down_and_then_adds_its_time_again() {
        let mut control = TimeControl::default();
        control.set("level", "2 1:30 0.5").unwrap();
        let mut clocks = Vec::new();
        for played in [1, 3, 5] {
            let clock = control.limits(played).clock.unwrap();
            clocks.push((clock.remaining.as_millis(), clock.turns_to_go.unwrap()));
            control.spend(played, Duration::from_secs(10));
        }
        assert_eq!(clocks, [(90_000, 2), (80_500, 1), (161_000, 2)]);
    }
}
