//! Every way to win within the turn.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use heterodox_proof::series::{Finder, Meter};
use heterodox_rules::{Game, Move, at_width};

use crate::{Control, Limits};

#[derive(Clone, Copy, Debug)]
pub struct MateCount {
    pub mates: usize,
    /// Every series was tried, so there are no others.
    pub is_complete: bool,
    pub nodes: u64,
    pub elapsed: Duration,
}

/// Shows `found` one winning series for each final position, until `limits` or `control` stop it.
///
/// Of the limits, it heeds the nodes, the time for a move, and the number of lines unless that is 0.
pub fn list_mates(
    game: &Game,
    limits: &Limits,
    control: &Control,
    found: &mut dyn FnMut(&[Move]),
) -> MateCount {
    let (began, mut mates) = (Instant::now(), 0);
    let mut is_out = |nodes| {
        control.is_stopped()
            || limits.nodes.is_some_and(|most| nodes >= most)
            || limits.move_time.is_some_and(|most| began.elapsed() >= most)
    };
    let mut meter = Meter::new(&mut is_out);
    let mut count = |series: &[Move]| {
        found(series);
        mates += 1;
        if mates == limits.lines { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let is_complete = at_width!(game.playing(), playing => {
        let mut finder = Finder::new(&playing.rules, &playing.position);
        finder.search(u64::MAX, &mut meter, &mut count);
        finder.is_exhausted()
    });
    MateCount { mates, is_complete, nodes: meter.nodes(), elapsed: began.elapsed() }
}
