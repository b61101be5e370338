//! Two grasshopper's hops in one move, found with lines. As routes they would be hundreds from each cell.

use super::routes::Walker;
use super::{Line, Reach, Way};
use crate::betza::{Curve, Hop, Leg, Term};
use crate::board::{ByCell, Shape};
use crate::{Bits, Cell};

#[derive(Clone, Debug)]
pub(super) struct DoubleHop<B> {
    origins: B,
    lines: ByCell<Vec<Line<B>>>,
    /// Where one hop could land, which is also whence one could come.
    once: ByCell<B>,
    pub uses: Reach<B>,
}

impl<B: Bits> DoubleHop<B> {
    /// The table for `term`, if it hops twice in any directions and the board's lines allow.
    pub fn of(term: &Term, origins: B, walker: &Walker<B>) -> Option<Self> {
        let ([first, second], board) = (&term.legs[..], walker.board) else { return None };
        let is_hop = |leg: &Leg| {
            (leg.hop, leg.range, leg.curve, leg.lame, leg.wraps)
                == (Hop::Behind, Leg::UNLIMITED, Curve::Straight, None, false)
        };
        let is_free = first.directions.is_empty() && second.directions == b"a";
        let is_plain = !term.first_only && term.heading.is_none() && !first.ends.enemy;
        let is_flat = matches!(board.shape, Shape::Rectangle | Shape::Hexagon);
        let are_alike = is_hop(first) && is_hop(second) && first.atoms == second.atoms;
        if !(are_alike && is_free && is_plain && is_flat) {
            return None;
        }
        let mut rising = first.first_steps(board.shape);
        rising.retain(|step| (step.y, step.x) > (0, 0));
        let ray = |from, step| {
            std::iter::successors(Some(from), move |&cell| board.step(cell, step, false))
        };
        let lines = ByCell::new(board.cells(), |from| {
            let half = |step| B::of(ray(from, step).skip(1));
            rising.iter().map(|&step| Line { lower: half(-step), upper: half(step) }).collect()
        });
        let once = ByCell::new(board.cells(), |from| {
            let steps = rising.iter().flat_map(|&step| [step, -step]);
            B::of(steps.flat_map(|step| ray(from, step).skip(2)))
        });
        Some(DoubleHop { origins, lines, once, uses: walker.uses(second) })
    }

    pub fn span(&self, from: Cell) -> B {
        self.once[from].cells().fold(B::EMPTY, |all, stop| all | self.once[stop]).without(from)
    }

    /// Adds the moves from `from`, perhaps leaving out those that do not end on a `wanted` cell.
    #[inline(never)]
    pub fn add_to(&self, reach: &mut Reach<B>, from: Cell, blockers: B, hurdles: B, wanted: B) {
        if !self.origins.has(from) {
            return;
        }
        let (blockers, hurdles) = (blockers.without(from), hurdles.without(from));
        for line in &self.lines[from] {
            (line.hop(Hop::Behind, blockers, hurdles) & !blockers).each(|stop| {
                let mut cells = B::EMPTY;
                for onward in self.lines[stop].iter().filter(|line| (line.cells() & wanted).any()) {
                    cells |= onward.hop(Hop::Behind, blockers, hurdles);
                }
                // A piece on a cell that the first hop passed would have barred it.
                let (cells, passed) = (cells.without(from), line.cells() & B::between(from, stop));
                reach.add(cells & !passed, &self.uses);
                reach.quiet |= cells & self.uses.quiet;
            });
        }
    }

    /// Visits each way in which a piece on `from` could give check on `target`.
    pub fn ways(&self, from: Cell, target: Cell, visit: &mut impl FnMut(Way<B>)) {
        if !self.origins.has(from) || !self.uses.check.has(target) || from == target {
            return;
        }
        (self.once[from] & self.once[target]).each(|stop| {
            let ((near, first), (far, second)) = (self.way(from, stop), self.way(stop, target));
            let (clear, hurdles) = ((near | far).with(stop), B::single(first).with(second));
            if (clear & hurdles.with(target)).is_empty() && !clear.has(from) {
                visit(Way::Exact { clear, hurdles });
            }
        });
    }

    /// The cells that one hop needs empty, and its hurdle.
    #[inline]
    fn way(&self, from: Cell, to: Cell) -> (B, Cell) {
        let line = self.lines[from].iter().map(Line::cells).find(|cells| cells.has(to));
        let between = line.unwrap_or_default() & B::between(from, to);
        let hurdle = if from < to { between.last() } else { between.first() };
        (between.without(hurdle), hurdle)
    }
}
