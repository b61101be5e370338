//! The moves of a pawn-like piece as shifts of the whole set.

use super::Movement;
use crate::{Bits, Cell};

/// More shifts than this are slower than taking the pieces one by one.
const MOST: usize = 6;

/// Every move of one kind that adds `offset` to its origin's number.
#[derive(Clone, Copy, Debug)]
pub struct Shift<B> {
    pub offset: i32,
    /// The origins from which it may go to an empty cell, and those from which it may capture.
    pub quiet: B,
    pub capture: B,
    /// For a long step, the offset of the cell that it passes.
    pub passes: Option<i32>,
}

/// The shifts that make up `movement`, or none if it is not that simple.
pub(super) fn of<B: Bits>(movement: &Movement<B>, cells: B) -> Vec<Shift<B>> {
    let Some(leaps) = movement.only_leaps().filter(|_| movement.detours.is_none()) else {
        return Vec::new();
    };
    let mut shifts: Vec<Shift<B>> = Vec::new();
    for from in cells.cells() {
        let offset = |to: Cell| i32::from(to.0) - i32::from(from.0);
        let mut add = |to: Cell, passes: Option<i32>, quiet: bool, capture: bool| {
            let offset = offset(to);
            let index =
                shifts.iter().position(|shift| (shift.offset, shift.passes) == (offset, passes));
            let index = index.unwrap_or_else(|| {
                shifts.push(Shift { offset, quiet: B::EMPTY, capture: B::EMPTY, passes });
                shifts.len() - 1
            });
            shifts[index].quiet |= B::single(from).when(quiet);
            shifts[index].capture |= B::single(from).when(capture);
        };
        let reach = leaps[from];
        (reach.quiet | reach.capture)
            .each(|to| add(to, None, reach.quiet.has(to), reach.capture.has(to)));
        for step in movement.long_steps.iter().flat_map(|steps| &steps[from]) {
            if step.passed.has_several() || reach.quiet.has(step.to) {
                return Vec::new();
            }
            add(step.to, Some(offset(step.passed.first())), true, false);
        }
    }
    if shifts.len() <= MOST { shifts } else { Vec::new() }
}
