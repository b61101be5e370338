//! The arguments of `go`.

use std::time::Duration;

use anyhow::{Result, bail};
use heterodox_engine::{Clock, Limits};
use heterodox_rules::definition::excerpt;
use heterodox_rules::{Game, Side};

use super::{Dialect, Notation};
use crate::wire::number;

#[rustfmt::skip]
const KEYWORDS: [&str; 20] = [
    "searchmoves", "ponder", "infinite", "wtime", "btime", "winc", "binc", "movestogo", "depth",
    "nodes", "mate", "movetime", "perft", "byoyomi", "time", "increment", "opptime",
    "oppincrement", "oppmovestogo", "draw",
];

/// How much deeper than a mate's own length `go mate` looks, to make up for pruning.
const MATE_SLACK: u32 = 10;
/// With byoyomi, a move also takes one part in this many of the main time.
const MOVES_IN_MAIN_TIME: u32 = 25;
/// Byoyomi is a hard limit, so a search takes only this share of it.
const SHARE_OF_BYOYOMI: f64 = 0.9;

#[derive(Default)]
pub struct Go {
    pub limits: Limits,
    pub ponder: bool,
    /// Asked for, or implied by the lack of any limit.
    pub infinite: bool,
    pub mate: Option<i32>,
    pub perft: Option<usize>,
    /// USI's search for a mate by checks.
    pub tsume: bool,
}

/// What the GUI says of its clocks.
#[derive(Default)]
struct Clocks {
    times: [Option<Duration>; 2],
    increments: [Duration; 2],
    turns_to_go: Option<u32>,
    byoyomi: Duration,
}

/// The settings by which times are read.
#[derive(Clone, Copy)]
pub struct Timing {
    /// UCCI's times are in seconds.
    pub in_seconds: bool,
    pub overhead: Duration,
}

impl Go {
    pub fn read(text: &str, game: &Game, notation: Notation, timing: Timing) -> Result<Go> {
        let (mut go, mut clocks) = (Go::default(), Clocks::default());
        let (dialect, side) = (notation.dialect, game.side());
        // In shogi it is Black who moves first.
        let owner = |word: &str| usize::from(word.starts_with('b') != (dialect == Dialect::Usi));
        let unit = if timing.in_seconds { 1000 } else { 1 };
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let is_endless = words.peek() == Some(&"infinite");
            let mut value = |range| number(word, words.next().unwrap_or_default(), range);
            // A clock that has run out is sent as a negative time.
            let mut time = |unit: u32| {
                value(i64::MIN..=i64::MAX)
                    .map(|count| unit * Duration::from_millis(count.clamp(0, 1 << 40) as u64))
            };
            match word {
                "ponder" => go.ponder = true,
                "infinite" => go.infinite = true,
                "wtime" | "btime" => clocks.times[owner(word)] = Some(time(1)?),
                "winc" | "binc" => clocks.increments[owner(word)] = time(1)?,
                "time" => clocks.times[side] = Some(time(unit)?),
                "increment" => clocks.increments[side] = time(unit)?,
                "opptime" | "oppincrement" | "oppmovestogo" => _ = time(unit)?,
                "byoyomi" => clocks.byoyomi = time(1)?,
                "movetime" => go.limits.move_time = Some(time(1)?),
                "mate" if dialect == Dialect::Usi => {
                    go.tsume = true;
                    go.limits.move_time = (!is_endless).then(|| time(1)).transpose()?;
                }
                "movestogo" => {
                    clocks.turns_to_go = Some(value(0..=1_000_000)? as u32).filter(|&n| n > 0);
                }
                "depth" if is_endless => {}
                "depth" => go.limits.depth = Some(value(0..=i64::MAX)?.clamp(1, 1000) as u32),
                "nodes" => go.limits.nodes = Some(value(0..=i64::MAX)?.max(1) as u64),
                "mate" => go.mate = Some(value(1..=1000)? as i32),
                "perft" => go.perft = Some(value(1..=64)? as usize),
                "searchmoves" => {
                    while let Some(text) = words.next_if(|word| !KEYWORDS.contains(word)) {
                        go.limits.root_moves.push(notation.read(game, text)?[0]);
                    }
                }
                // An offer, which the move declines.
                "draw" => {}
                _ => {
                    dialect.error(&format!("`go` has no argument `{}`", excerpt(word)));
                    while words.next_if(|word| !KEYWORDS.contains(word)).is_some() {}
                }
            }
        }
        let limits = &mut go.limits;
        clocks.limit(limits, side, timing.overhead)?;
        limits.depth = limits.depth.or(go.mate.map(|moves| 2 * moves as u32 + MATE_SLACK));
        go.infinite |= limits.clock.is_none()
            && (limits.depth, limits.nodes, limits.move_time) == (None, None, None);
        Ok(go)
    }
}

impl Clocks {
    fn limit(&self, limits: &mut Limits, side: Side, overhead: Duration) -> Result<()> {
        let (time, increment) = (self.times[side], self.increments[side]);
        if !self.byoyomi.is_zero() {
            let main = time.unwrap_or_default() / MOVES_IN_MAIN_TIME;
            let most = (main + self.byoyomi.mul_f64(SHARE_OF_BYOYOMI)).saturating_sub(overhead);
            limits.move_time = Some(limits.move_time.map_or(most, |time| time.min(most)));
        } else if let Some(remaining) = time {
            limits.clock =
                Some(Clock { remaining, increment, turns_to_go: self.turns_to_go, overhead });
        } else if self.times[!side].is_some() {
            bail!("`go` lacks the time of the side to move");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use heterodox_catalog::Catalog;
    use heterodox_formats::definition::Choices;

    use super::*;

    /// The first player's time and increment, and the time for this move, in milliseconds.
    fn times(dialect: Dialect, in_seconds: bool, text: &str) -> [Option<u128>; 3] {
        let game = Catalog::built_in().load("chess", &Choices::default()).unwrap().game;
        let timing = Timing { in_seconds, overhead: Duration::from_millis(10) };
        let limits = Go::read(text, &game, Notation::new(dialect, false), timing).unwrap().limits;
        let clock = limits.clock;
        [clock.map(|it| it.remaining), clock.map(|it| it.increment), limits.move_time]
            .map(|time| time.map(|time| time.as_millis()))
    }

    #[test]
    fn each_dialect_has_its_own_name_for_the_first_players_clock() {
        let both = "wtime 1 btime 2 winc 3 binc 4";
        assert_eq!(times(Dialect::Uci, false, both), [Some(1), Some(3), None]);
        assert_eq!(times(Dialect::Usi, false, both), [Some(2), Some(4), None]);
        let own = "time 5 increment 6 opptime 7 oppincrement 8";
        assert_eq!(times(Dialect::Ucci, false, own), [Some(5), Some(6), None]);
        assert_eq!(times(Dialect::Ucci, true, own), [Some(5000), Some(6000), None]);
    }

    #[test]
    fn byoyomi_is_never_overstepped() {
        let last_period = times(Dialect::Usi, false, "btime 0 wtime 60000 byoyomi 1000");
        assert_eq!(last_period, [None, None, Some(890)]);
    }
}
