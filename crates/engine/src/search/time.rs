//! How long to think.

use std::time::{Duration, Instant};

use crate::{Control, Limits};

pub struct Timer {
    /// When the clock began to run for this move.
    began: Instant,
    /// The usual time for a move, which a hard decision stretches and an easy one shrinks.
    usual: Option<Duration>,
    most: Option<Duration>,
}

impl Timer {
    /// `moves_left` is the number of moves still to be made in this turn.
    pub fn new(limits: &Limits, moves_left: u32, began: Instant) -> Timer {
        let (usual, most) = limits.clock.map_or((None, None), |clock| {
            let spendable = clock.remaining.saturating_sub(clock.overhead * moves_left);
            let turns = clock.turns_to_go.map_or(28, |turns| turns.clamp(1, 27) + 1);
            let usual = (spendable / turns
                + clock.increment.saturating_sub(clock.overhead).mul_f32(0.8))
                / moves_left;
            let most =
                (usual * 4).min(spendable.mul_f32(if turns == 2 { 0.8 } else { 0.4 }) / moves_left);
            // The depth that is begun in time takes about as long again.
            (Some(usual.min(most).mul_f32(0.5)), Some(most))
        });
        Timer { began, usual, most: most.into_iter().chain(limits.move_time).min() }
    }

    pub fn has_clock(&self) -> bool {
        self.usual.is_some()
    }

    pub fn is_out(&mut self, control: &Control) -> bool {
        self.most.is_some_and(|most| self.spent(control).is_some_and(|spent| spent >= most))
    }

    /// Whether to begin another depth. `doubt` is about 1 in an ordinary position.
    pub fn allows_more(&mut self, control: &Control, doubt: f32) -> bool {
        self.usual.is_none_or(|usual| {
            self.spent(control).is_none_or(|spent| spent < usual.mul_f32(doubt))
        })
    }

    fn spent(&mut self, control: &Control) -> Option<Duration> {
        if control.is_pondering() {
            self.began = Instant::now();
            return None;
        }
        Some(self.began.elapsed())
    }
}
