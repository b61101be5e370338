//! The arguments of `go`.

use std::time::Duration;

use anyhow::{Result, bail};
use heterodox_engine::{Clock, Limits};
use heterodox_formats::notation::Coordinates;
use heterodox_rules::Game;
use heterodox_rules::definition::excerpt;

use crate::protocols::wire::number;

const KEYWORDS: [&str; 13] = [
    "searchmoves",
    "ponder",
    "infinite",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "perft",
];

/// How much deeper than a mate's own length `go mate` looks, to make up for pruning.
const MATE_SLACK: u32 = 10;

#[derive(Default)]
pub struct Go {
    pub limits: Limits,
    pub ponder: bool,
    /// Asked for, or implied by the lack of any limit.
    pub infinite: bool,
    pub mate: Option<i32>,
    pub perft: Option<usize>,
}

impl Go {
    pub fn read(text: &str, game: &Game, notation: Coordinates) -> Result<Go> {
        let mut go = Go::default();
        let (mut times, mut increments, mut turns_to_go) = ([None; 2], [Duration::ZERO; 2], None);
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut value = |range| number(word, words.next().unwrap_or_default(), range);
            // A clock that has run out is sent as a negative time.
            let mut time = || {
                value(i64::MIN..=i64::MAX)
                    .map(|millis| Duration::from_millis(millis.clamp(0, 1 << 40) as u64))
            };
            match word {
                "ponder" => go.ponder = true,
                "infinite" => go.infinite = true,
                "wtime" | "btime" => times[usize::from(word == "btime")] = Some(time()?),
                "winc" | "binc" => increments[usize::from(word == "binc")] = time()?,
                "movetime" => go.limits.move_time = Some(time()?),
                "movestogo" => turns_to_go = Some(value(0..=1_000_000)? as u32).filter(|&n| n > 0),
                "depth" => go.limits.depth = Some(value(0..=i64::MAX)?.clamp(1, 1000) as u32),
                "nodes" => go.limits.nodes = Some(value(0..=i64::MAX)?.max(1) as u64),
                "mate" => go.mate = Some(value(1..=1000)? as i32),
                "perft" => go.perft = Some(value(1..=64)? as usize),
                "searchmoves" => {
                    while let Some(text) = words.next_if(|word| !KEYWORDS.contains(word)) {
                        go.limits.root_moves.push(notation.read_ply_strictly(game, text)?[0]);
                    }
                }
                _ => {
                    bail!("`go` has no argument `{}`", excerpt(word))
                }
            }
        }
        let (side, limits) = (game.side(), &mut go.limits);
        if times[side].is_none() && times[!side].is_some() {
            bail!("`go` lacks the time of {side}, who is to move");
        }
        limits.clock = times[side].map(|remaining| Clock {
            remaining,
            increment: increments[side],
            turns_to_go,
            ..Clock::default()
        });
        limits.depth = limits.depth.or(go.mate.map(|moves| 2 * moves as u32 + MATE_SLACK));
        go.infinite |=
            (limits.depth, limits.nodes, limits.move_time, times[side]) == (None, None, None, None);
        Ok(go)
    }
}
