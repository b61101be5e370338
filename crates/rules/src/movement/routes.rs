//! Expands a Betza term from one cell into every route that it can take.

use super::{Budget, Reach, Route};
use crate::betza::{Hop, Leg, Term};
use crate::board::Vector;
use crate::{Bits, Board, Cell, PieceType, Side, Spec, Wide};

/// A leap that has been made: where it lands, and what could block it if it is lame.
pub(super) struct Landing<B> {
    pub cell: Cell,
    pub way: B,
    /// From the owner's point of view.
    step: Vector,
}

/// A piece on its origin.
pub(super) struct Walker<'a, B> {
    pub board: &'a Board,
    pub side: Side,
    pub from: Cell,
    /// The cells on which a move may end.
    pub enters: B,
}

impl Spec {
    /// Every route of one of a piece's terms, for clients that draw or explain moves.
    pub fn routes(&self, kind: PieceType, side: Side, from: Cell, term: &Term) -> Vec<Route<Wide>> {
        let (board, leg) = (&self.board, &term.legs[0]);
        let enters = self.piece(kind).confined.as_ref().map_or(Wide::ALL, |zone| zone.cells[side]);
        let walker = Walker { board, side, from, enters };
        let (mut found, mut budget) = (Vec::new(), Budget::new());
        for step in leg.first_steps(board.shape) {
            for course in leg.courses(board.shape, step) {
                walker.routes(term, &course, &mut found, &mut budget);
            }
        }
        found
    }
}

impl<B: Bits> Walker<'_, B> {
    /// The leaps of `leg` from `start`, which repeat `course` until the edge, the range or a full circle.
    pub fn landings(&self, leg: &Leg, start: Cell, course: &[Vector]) -> Vec<Landing<B>> {
        let mut landings: Vec<Landing<B>> = Vec::new();
        let mut at = start;
        for &step in course.iter().cycle().take(leg.range.into()) {
            let go = |step| {
                self.board.step(at, self.board.orient(step, self.side, self.from), leg.wraps)
            };
            let Some(cell) = go(step) else { break };
            if cell == start || landings.iter().any(|landing| landing.cell == cell) {
                break;
            }
            let way = if leg.lame { self.board.shape.way(step) } else { Vec::new() };
            landings.push(Landing { cell, way: B::of(way.into_iter().filter_map(go)), step });
            at = cell;
        }
        landings
    }

    /// The uses that the last leg of a move has, on every cell. A bare check ignores confinement.
    pub fn uses(&self, leg: &Leg) -> Reach<B> {
        let (quiet, capture) = (self.enters.when(leg.ends.empty), self.enters.when(leg.ends.enemy));
        Reach {
            quiet,
            capture,
            check: if leg.ends.enemy { capture } else { B::ALL.when(leg.ends.royal) },
        }
    }

    /// Adds the routes that start with `course`, or returns `None` when the budget runs out.
    pub fn routes(
        &self,
        term: &Term,
        course: &[Vector],
        found: &mut Vec<Route<B>>,
        budget: &mut Budget,
    ) -> Option<()> {
        let route = Route {
            clear: B::EMPTY,
            hurdles: B::EMPTY,
            victim: None,
            first_only: term.first_only,
            reach: Reach::default(),
        };
        self.walk(&term.legs, self.from, course, route, found, budget)
    }

    fn walk(
        &self,
        legs: &[Leg],
        start: Cell,
        course: &[Vector],
        mut route: Route<B>,
        found: &mut Vec<Route<B>>,
        budget: &mut Budget,
    ) -> Option<()> {
        let (leg, later) = legs.split_first()?;
        let landings = self.landings(leg, start, course);
        for (index, landing) in landings.iter().enumerate() {
            budget.spend()?;
            route = self.over_empty(route, landing.way);
            if !later.is_empty() {
                for pause in self.pauses(leg, route, landing.cell) {
                    for step in later[0].steps_after(self.board.shape, landing.step) {
                        for course in later[0].courses(self.board.shape, step) {
                            self.walk(later, landing.cell, &course, pause, found, budget)?;
                        }
                    }
                }
            } else if leg.hop == Hop::None {
                self.end(leg, route, landing.cell, found);
            } else if let Some(mut beyond) = self.over_hurdle(route, landing.cell) {
                let most = if leg.hop == Hop::Behind { 1 } else { landings.len() };
                for landing in landings[index + 1..].iter().take(most) {
                    budget.spend()?;
                    beyond = self.over_empty(beyond, landing.way);
                    self.end(leg, beyond, landing.cell, found);
                    beyond = self.over_empty(beyond, B::single(landing.cell));
                }
            }
            route = self.over_empty(route, B::single(landing.cell));
        }
        Some(())
    }

    /// The origin and the victim's cell, which the move itself has emptied.
    fn vacated(&self, route: &Route<B>) -> B {
        B::of(route.victim).with(self.from)
    }

    fn over_empty(&self, route: Route<B>, cells: B) -> Route<B> {
        Route { clear: route.clear | cells & !self.vacated(&route), ..route }
    }

    fn over_hurdle(&self, route: Route<B>, cell: Cell) -> Option<Route<B>> {
        (!self.vacated(&route).has(cell))
            .then(|| Route { hurdles: route.hurdles.with(cell), ..route })
    }

    /// The ways in which a leg that is not the last can end on `cell`.
    fn pauses(&self, leg: &Leg, route: Route<B>, cell: Cell) -> impl Iterator<Item = Route<B>> {
        let captures = leg.ends.enemy && cell != self.from && !route.clear.has(cell);
        [
            leg.ends.empty.then(|| self.over_empty(route, B::single(cell))),
            self.over_hurdle(route, cell).filter(|_| leg.ends.hurdle),
            captures.then_some(Route { victim: Some(cell), ..route }),
        ]
        .into_iter()
        .flatten()
    }

    fn end(&self, leg: &Leg, mut route: Route<B>, target: Cell, found: &mut Vec<Route<B>>) {
        let mut uses = self.uses(leg);
        if route.victim == Some(target) {
            // It comes back to the cell that it captured on: a plain capture.
            (route.victim, uses) =
                (None, Reach { quiet: B::EMPTY, capture: uses.quiet, check: uses.quiet });
        } else if target == self.from {
            (uses.capture, uses.check) = (B::EMPTY, B::EMPTY);
        }
        route.reach.add(B::single(target), &uses);
        if route.reach.all().any() && (route.clear & route.hurdles).is_empty() {
            found.push(route);
        }
    }
}
