//! Expands a Betza term from one cell into every route that it can take.

use super::budget::{Budget, Excess};
use super::{Reach, Route};
use crate::betza::{Curve, Hop, Leg, Term};
use crate::board::Vector;
use crate::{Bits, Board, Cell, PieceType, Side, Spec, Wide};

/// A leap that has been made: where it lands, and what could block it if it is lame.
pub(super) struct Landing<B> {
    pub cell: Cell,
    pub way: B,
    /// From the owner's point of view.
    step: Vector,
    /// The ground gained since the leg began.
    forwards: i32,
}

/// A move so far.
#[derive(Clone, Copy)]
struct Progress<B> {
    route: Route<B>,
    cell: Cell,
    forwards: i32,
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
    /// Every route of a piece on `from`, with its term, for clients that draw or explain moves.
    pub fn routes(&self, kind: PieceType, side: Side, from: Cell) -> Vec<(&Term, Route<Wide>)> {
        let (board, piece) = (&self.board, self.piece(kind));
        let (mut all, mut budget) = (Vec::new(), Budget::new());
        for gait in piece.gaits_on(side, from) {
            let walker = Walker { board, side, from, enters: piece.destinations(gait, side) };
            for term in &gait.terms {
                let mut found = Vec::new();
                for course in term.first_courses(board.shape) {
                    // Straight moves cost no routes when compiled, so the list may be cut short.
                    _ = walker.routes(term, &course, &mut found, &mut budget);
                }
                all.extend(found.into_iter().map(|route| (term, route)));
            }
        }
        all
    }
}

impl<B: Bits> Walker<'_, B> {
    /// The leaps of `leg` from `start`, which repeat `course` until the edge, the range or a full circle.
    pub fn landings(
        &self,
        leg: &Leg,
        start: Cell,
        course: &[Vector],
        budget: &mut Budget,
    ) -> Result<Vec<Landing<B>>, Excess> {
        let mut landings: Vec<Landing<B>> = Vec::new();
        let (mut at, mut forwards, mut visited) = (start, 0, B::EMPTY);
        let reflects = leg.curve == Curve::Reflecting;
        for &step in course.iter().cycle().take(leg.range.into()) {
            budget.spend_steps(1)?;
            let step = match landings.last().filter(|_| reflects) {
                Some(last) => {
                    let orient = |step| self.board.orient(step, self.side, self.from);
                    let Some(step) = self.board.bounce(at, orient(last.step)) else { break };
                    orient(step)
                }
                None => step,
            };
            let go = |step| {
                self.board.step(at, self.board.orient(step, self.side, self.from), leg.wraps)
            };
            let Some(cell) = go(step) else { break };
            // A reflected path may cross itself, and ends only where it would repeat.
            let repeats = |seen: &Landing<B>| seen.cell == cell && (!reflects || seen.step == step);
            if (cell == start && !reflects) || (visited.has(cell) && landings.iter().any(repeats)) {
                break;
            }
            let way = leg.way(self.board.shape, step);
            budget.spend_steps(way.len())?;
            let way = B::of(way.into_iter().filter_map(go));
            forwards += step.y;
            landings.push(Landing { cell, way, step, forwards });
            (at, visited) = (cell, visited.with(cell));
        }
        Ok(landings)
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

    /// Adds the routes that start with `course`.
    pub fn routes(
        &self,
        term: &Term,
        course: &[Vector],
        found: &mut Vec<Route<B>>,
        budget: &mut Budget,
    ) -> Result<(), Excess> {
        let route = Route {
            clear: B::EMPTY,
            hurdles: B::EMPTY,
            victim: None,
            first_only: term.first_only,
            reach: Reach::default(),
        };
        self.walk(term, 0, Progress { route, cell: self.from, forwards: 0 }, course, found, budget)
    }

    fn walk(
        &self,
        term: &Term,
        index: usize,
        start: Progress<B>,
        course: &[Vector],
        found: &mut Vec<Route<B>>,
        budget: &mut Budget,
    ) -> Result<(), Excess> {
        let (leg, shape) = (&term.legs[index], self.board.shape);
        let landings = self.landings(leg, start.cell, course, budget)?;
        for (route, landing) in self.arrivals(leg, start.route, &landings) {
            budget.spend_route()?;
            let (cell, forwards) = (landing.cell, start.forwards + landing.forwards);
            let Some(next) = term.legs.get(index + 1) else {
                if term.may_advance(forwards) {
                    self.end(leg, route, cell, found);
                }
                continue;
            };
            let steps = next.steps_after(shape, landing.step);
            for route in self.pauses(leg, route, cell) {
                for course in steps.iter().flat_map(|&step| next.courses(shape, step)) {
                    let so_far = Progress { route, cell, forwards };
                    self.walk(term, index + 1, so_far, &course, found, budget)?;
                }
            }
        }
        Ok(())
    }

    /// Each landing on which a leg can end, with what it needs to get there.
    fn arrivals<'l>(
        &self,
        leg: &Leg,
        mut route: Route<B>,
        landings: &'l [Landing<B>],
    ) -> Vec<(Route<B>, &'l Landing<B>)> {
        let mut arrivals = Vec::new();
        for (index, landing) in landings.iter().enumerate() {
            route = self.over_empty(route, landing.way);
            if leg.hop == Hop::None {
                arrivals.push((route, landing));
            } else if let Some(mut beyond) = self.over_hurdle(route, landing.cell) {
                let most = if leg.hop == Hop::Behind { 1 } else { landings.len() };
                for landing in landings[index + 1..].iter().take(most) {
                    beyond = self.over_empty(beyond, landing.way);
                    arrivals.push((beyond, landing));
                    beyond = self.over_empty(beyond, B::single(landing.cell));
                }
            }
            route = self.over_empty(route, B::single(landing.cell));
        }
        arrivals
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
        } else if target == self.from || route.clear.has(target) {
            (uses.capture, uses.check) = (B::EMPTY, B::EMPTY);
        }
        let is_idle = route.hurdles.any() || leg.curve == Curve::Reflecting;
        if target == self.from && route.victim.is_none() && is_idle {
            return;
        }
        route.reach.add(B::single(target), &uses);
        if route.reach.all().any() && (route.clear & route.hurdles).is_empty() {
            found.push(route);
        }
    }
}
