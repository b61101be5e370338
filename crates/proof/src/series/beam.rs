//! Expands a turn a move at a time, without duplicates, and keeps the best positions of each level.

use std::ops::ControlFlow;

use heterodox_rules::{Bits, Move, MoveList, Position};

use super::{Keys, Meter, Rank, Shortlist, Steps};

pub trait Guide<B> {
    /// Judges a position that has `left` moves to go. `None` drops it.
    fn rank(&mut self, pos: &Position<B>, left: u32) -> Option<Rank>;

    /// Is shown the end of each series, perhaps several times, and leaves `pos` as it was.
    fn arrive(&mut self, pos: &mut Position<B>, series: &[Move]) -> ControlFlow<()>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// No position that the guide wanted was left out.
    Whole,
    Part,
    /// The guide or the meter called a halt.
    Stopped,
}

#[derive(Clone, Copy)]
pub struct Beam<'a> {
    pub width: usize,
    /// The merit that a position loses each time its place in its group doubles.
    pub crowding: i32,
    /// The only first moves to consider. Empty means all.
    pub first_moves: &'a [Move],
}

impl Beam<'_> {
    /// Plays out the rest of the turn, and leaves `pos` as it was.
    pub fn run<B: Bits>(
        self,
        steps: Steps<B>,
        pos: &mut Position<B>,
        guide: &mut dyn Guide<B>,
        meter: &mut Meter,
    ) -> Coverage {
        let mut played = Vec::new();
        let coverage = self.levels(steps, pos, guide, meter, &mut played);
        (0..played.len()).for_each(|_| pos.undo());
        coverage.continue_value().unwrap_or(Coverage::Stopped)
    }

    fn levels<B: Bits>(
        self,
        steps: Steps<B>,
        pos: &mut Position<B>,
        guide: &mut dyn Guide<B>,
        meter: &mut Meter,
        played: &mut Vec<Move>,
    ) -> ControlFlow<(), Coverage> {
        let (mut list, mut seen) = (MoveList::default(), Keys::default());
        let mut next = Shortlist::new(self.width, self.crowding);
        // The paths of a level, end to end and in dictionary order, so that neighbours share a start.
        let (mut paths, mut count, mut length) = (Vec::new(), 1, 0);
        let (moves, mut coverage) = (steps.rules.moves_left(pos), Coverage::Whole);
        while count > 0 {
            let left = moves.saturating_sub(length as u32 + 1);
            for parent in 0..count {
                go_to(steps, pos, played, &paths[parent * length..][..length]);
                steps.list(pos, &mut list);
                if length == 0 && !self.first_moves.is_empty() {
                    list.retain(|mv| self.first_moves.contains(&mv));
                }
                let mut is_stuck = length > 0;
                for &mv in list.iter() {
                    if !steps.make(pos, mv) {
                        continue;
                    }
                    is_stuck = false;
                    meter.tick();
                    played.push(mv);
                    if steps.is_over(pos) {
                        guide.arrive(pos, played)?;
                    } else if seen.insert(pos.key())
                        && let Some(rank) = guide.rank(pos, left)
                        && next.push(rank, pos.key(), (parent, mv))
                    {
                        // This bounds the memory, and lets few duplicates through.
                        seen.clear();
                    }
                    played.pop();
                    pos.undo();
                }
                if is_stuck {
                    guide.arrive(pos, played)?;
                }
                if meter.is_stopped() {
                    return ControlFlow::Break(());
                }
            }
            let (mut kept, is_whole) = next.take();
            if !is_whole {
                coverage = Coverage::Part;
            }
            kept.sort_by_key(|&(parent, _)| parent);
            let extended = kept.iter().flat_map(|&(parent, mv)| {
                paths[parent * length..][..length].iter().copied().chain([mv])
            });
            (paths, count, length) = (extended.collect(), kept.len(), length + 1);
            seen.clear();
        }
        ControlFlow::Continue(coverage)
    }
}

fn go_to<B: Bits>(steps: Steps<B>, pos: &mut Position<B>, played: &mut Vec<Move>, path: &[Move]) {
    let shared = played.iter().zip(path).take_while(|(a, b)| a == b).count();
    played.drain(shared..).for_each(|_| pos.undo());
    for &mv in &path[shared..] {
        steps.rules.make(pos, mv);
        played.push(mv);
    }
}
