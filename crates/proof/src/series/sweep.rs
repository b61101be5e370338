//! Tries every series, so that finding no win proves that there is none.

use std::ops::ControlFlow;

use heterodox_rules::{Bits, Move, MoveList, Position};

use super::{Guide, Meter, Steps};

/// 16 MB of keys.
const MOST_ENTRIES: u64 = 1 << 21;

/// A depth-first search that can be left and taken up again.
#[derive(Default)]
pub struct Sweep {
    /// Positions from which every series has been tried. A newer one may displace an older.
    finished: Vec<u64>,
    /// Where it was left: the index of the move being tried at each level.
    bookmark: Vec<usize>,
    lists: Vec<MoveList>,
    series: Vec<Move>,
    until: u64,
}

impl Sweep {
    /// Goes on for about `nodes` moves. Continues once every series has been shown to the guide.
    pub fn resume<B: Bits>(
        &mut self,
        steps: Steps<B>,
        pos: &mut Position<B>,
        guide: &mut dyn Guide<B>,
        meter: &mut Meter,
        nodes: u64,
    ) -> ControlFlow<()> {
        let entries = (nodes / 2).clamp(256, MOST_ENTRIES).next_power_of_two() as usize;
        if entries > self.finished.len() {
            let known = std::mem::replace(&mut self.finished, vec![0; entries]);
            known.into_iter().filter(|&key| key != 0).for_each(|key| *self.entry(key) = key);
        }
        self.until = meter.nodes().saturating_add(nodes);
        self.visit(steps, pos, guide, meter)
    }

    fn entry(&mut self, key: u64) -> &mut u64 {
        let index = key as usize & (self.finished.len() - 1);
        &mut self.finished[index]
    }

    fn visit<B: Bits>(
        &mut self,
        steps: Steps<B>,
        pos: &mut Position<B>,
        guide: &mut dyn Guide<B>,
        meter: &mut Meter,
    ) -> ControlFlow<()> {
        let (key, level) = (pos.key(), self.series.len());
        if level == self.bookmark.len() {
            if *self.entry(key) == key {
                return ControlFlow::Continue(());
            } else if meter.is_stopped() || meter.nodes() >= self.until {
                return ControlFlow::Break(());
            }
            self.bookmark.push(0);
        }
        let mut list = self.lists.pop().unwrap_or_default();
        steps.list(pos, &mut list);
        let mut is_stuck = level > 0;
        for (index, &mv) in list.iter().enumerate().skip(self.bookmark[level]) {
            if !steps.make(pos, mv) {
                continue;
            }
            (is_stuck, self.bookmark[level]) = (false, index);
            meter.tick();
            self.series.push(mv);
            let flow = if steps.is_over(pos) {
                guide.arrive(pos, &self.series)
            } else {
                self.visit(steps, pos, guide, meter)
            };
            self.series.pop();
            pos.undo();
            flow?;
        }
        if is_stuck {
            guide.arrive(pos, &self.series)?;
        }
        self.lists.push(list);
        self.bookmark.pop();
        *self.entry(key) = key;
        ControlFlow::Continue(())
    }
}
