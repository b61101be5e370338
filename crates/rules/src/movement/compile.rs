//! Sorts a piece's moves into the cheapest tables that can hold them.

use std::collections::HashMap;

use super::budget::{Budget, Excess};
use super::routes::Walker;
use super::{DoubleHop, Line, LongStep, Movement, Promoting, Reach, Route, Slide, shifts};
use crate::betza::{Curve, Hop, Term};
use crate::board::{ByCell, Vector};
use crate::definition::Fault;
use crate::spec::{Occasion, Promotion};
use crate::{Bits, Cell, PieceType, Side, Spec};

impl<B: Bits> Movement<B> {
    pub(crate) fn compile(
        spec: &Spec,
        kind: PieceType,
        side: Side,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let (board, piece) = (&spec.board, spec.piece(kind));
        let mut movement = Movement::of_terms(spec, kind, side, budget, |_| true)?;
        let captures = |term: &Term| term.legs.iter().any(|leg| leg.ends.enemy);
        if piece.takes_en_passant() && piece.terms().any(|term| captures(term) && !term.en_passant)
        {
            let part = Movement::of_terms(spec, kind, side, budget, |term| term.en_passant)?;
            movement.passing = Some(Box::new(part));
        }
        for from in board.cells() {
            for step in spec.long_steps(kind, side, from) {
                let steps = &mut movement.long_steps.get_or_insert_default()[from];
                let passed = B::of(step.passed);
                let exposed = passed & piece.exposed_in_passing(side).narrow::<B>();
                steps.push(LongStep { passed, exposed, to: step.to });
            }
        }
        let cells = B::of(board.cells());
        let real = cells & !board.holes.narrow::<B>();
        let moves = |span: &Reach<B>| ((span.quiet | span.capture) & real).any();
        movement.stranded = B::of(board.cells().filter(|&cell| !moves(&movement.span[cell])));
        movement.promoting =
            piece.promotion.as_ref().map(|promotion| movement.promoting(promotion, side, cells));
        if !piece.royal && spec.start_cells(kind, side).count() > 2 {
            movement.shifts = shifts::of(&movement, cells);
        }
        Ok(movement)
    }

    /// The tables for those of a piece's terms that are `wanted`.
    fn of_terms(
        spec: &Spec,
        kind: PieceType,
        side: Side,
        budget: &mut Budget,
        wanted: fn(&Term) -> bool,
    ) -> Result<Self, Fault> {
        let (board, piece) = (&spec.board, spec.piece(kind));
        let mut movement = Movement::default();
        let mut routes: ByCell<Vec<Route<B>>> = ByCell::default();
        for gait in &piece.gaits {
            let enters = piece.destinations(gait, side).narrow();
            let applies = |&cell: &Cell| piece.uses_on(gait, side, cell);
            let origins = B::of(board.cells().filter(applies));
            let walker = |from| Walker { board, side, from, enters };
            let refuse = |excess: Excess| excess.fault(gait.origin);
            for term in gait.terms.iter().filter(|term| wanted(term)) {
                if let Some(hop) = DoubleHop::of(term, origins, &walker(Cell(0))) {
                    budget.spend_steps(board.size().pow(2)).map_err(refuse)?;
                    origins.each(|from| movement.span[from].add(hop.span(from), &hop.uses));
                    movement.double_hops.push(hop);
                    continue;
                }
                for course in term.first_courses(board.shape) {
                    for from in origins.cells() {
                        let walker = walker(from);
                        if !movement.add_straight(&walker, term, &course, budget).map_err(refuse)? {
                            walker
                                .routes(term, &course, &mut routes[from], budget)
                                .map_err(refuse)?;
                        }
                    }
                }
            }
        }
        board.cells().for_each(|from| movement.add_routes(from, &routes[from]));
        movement.gather_crosses(B::of(board.cells()));
        Ok(movement)
    }

    /// Uses the tables of `other` where they are equal to its own, which keeps more of them in the cache.
    pub(crate) fn share_tables(&mut self, other: &Self) {
        fn share<T: Eq + Clone>(ours: &mut ByCell<T>, theirs: &ByCell<T>) {
            if ours == theirs {
                ours.clone_from(theirs);
            }
        }
        share(&mut self.leaps, &other.leaps);
        for cross in self.crosses.iter_mut().flatten() {
            other.crosses.iter().flatten().for_each(|theirs| share(cross, theirs));
        }
    }

    /// Moves the first four plain slides into the crosses.
    fn gather_crosses(&mut self, cells: B) {
        // In one order for every piece, so that a queen can share the tables of rook and bishop.
        self.slides.sort_by_key(|Slide { axis, .. }| (axis.x.abs() + axis.y.abs(), *axis));
        let anything = Reach { quiet: B::ALL, capture: B::ALL, check: B::ALL };
        let plain =
            self.slides.extract_if(.., |slide| slide.hop == Hop::None && slide.uses == anything);
        let plain: Vec<Slide<B>> = plain.take(4).collect();
        for (cross, pair) in self.crosses.iter_mut().zip(plain.chunks(2)) {
            let line = |index: usize, cell| {
                pair.get(index).map_or(Line::default(), |slide| slide.lines[cell])
            };
            *cross = Some(ByCell::new(cells.cells(), |cell| [line(0, cell), line(1, cell)]));
        }
        self.is_intricate =
            !(self.slides.is_empty() && self.double_hops.is_empty()) || self.routes.is_some();
    }

    /// Adds a leap, or a ray along which cell numbers only rise or only fall. False for any other move.
    fn add_straight(
        &mut self,
        walker: &Walker<B>,
        term: &Term,
        course: &[Vector],
        budget: &mut Budget,
    ) -> Result<bool, Excess> {
        budget.spend_steps(1)?;
        let ([leg], from) = (&term.legs[..], walker.from) else { return Ok(false) };
        // A table of lines for each of the universal atom's leaps would be nearly empty.
        let is_sparse = leg.is_universal() && leg.range > 1;
        if term.first_only || leg.lame.is_some() || leg.curve != Curve::Straight || is_sparse {
            return Ok(false);
        }
        if !term.may_advance(course[0].y) {
            return Ok(true);
        }
        let cells: Vec<Cell> = walker
            .landings(leg, from, course, budget)?
            .iter()
            .map(|landing| landing.cell)
            .collect();
        let Some(&first) = cells.first() else { return Ok(true) };
        let rises = first > from;
        if cells.windows(2).any(|pair| (pair[1] > pair[0]) != rises) {
            return Ok(false);
        }
        let (ray, uses) = (B::of(cells), walker.uses(leg));
        self.span[from].add(if leg.hop == Hop::None { ray } else { ray.without(first) }, &uses);
        if leg.range == 1 {
            self.leaps[from].add(ray, &uses);
            return Ok(true);
        }
        let step = walker.board.orient(course[0], walker.side, from);
        let axis = step.max(-step);
        let half = |line: &Line<B>| if rises { line.upper } else { line.lower };
        let has_room = |slide: &Slide<B>| {
            (slide.axis, slide.hop, slide.uses) == (axis, leg.hop, uses)
                && half(&slide.lines[from]).is_empty()
        };
        budget.spend_steps(self.slides.len())?;
        let index = self.slides.iter().position(has_room).unwrap_or_else(|| {
            self.slides.push(Slide { lines: ByCell::default(), axis, hop: leg.hop, uses });
            self.slides.len() - 1
        });
        let line = &mut self.slides[index].lines[from];
        *(if rises { &mut line.upper } else { &mut line.lower }) = ray;
        Ok(true)
    }

    fn add_routes(&mut self, from: Cell, routes: &[Route<B>]) {
        let mut merged: Vec<Route<B>> = Vec::new();
        let mut places = HashMap::new();
        for route in routes {
            let returns = route.reach.quiet.has(from);
            self.span[from].add(!B::single(from), &route.reach);
            self.span[from].capture |= B::of(route.victim);
            self.span[from].check |= B::of(route.victim);
            self.tangled |=
                route.victim.is_some() || (route.reach.check & (route.clear | route.hurdles)).any();
            let conditions = Route { reach: Reach::default(), ..*route };
            if (route.clear | route.hurdles).is_empty()
                && route.victim.is_none()
                && !route.first_only
                && !returns
            {
                self.leaps[from].add(B::ALL, &route.reach);
                continue;
            }
            let place = *places
                .entry((conditions, returns && route.victim.is_none()))
                .or_insert_with(|| {
                    merged.push(conditions);
                    merged.len() - 1
                });
            merged[place].reach.add(B::ALL, &route.reach);
        }
        merged.sort_by_key(|route| route.victim);
        for route in merged {
            let mut with_leaps = self.leaps[from];
            with_leaps.add(B::ALL, &route.reach);
            if route.victim.is_some() || route.reach.quiet.has(from) {
                self.detours.get_or_insert_default()[from].push(route);
            } else if with_leaps != self.leaps[from] {
                self.routes.get_or_insert_default()[from].push(route);
            }
        }
    }

    fn promoting(&self, promotion: &Promotion, side: Side, cells: B) -> Promoting<B> {
        let zone: B = promotion.zone.cells[side].narrow();
        let last_chance =
            promotion.last_chance.as_ref().map_or(B::EMPTY, |zone| zone.cells[side].narrow());
        let arrives = |&from: &Cell| {
            let long = self.long_steps.iter().flat_map(|steps| &steps[from]).map(|step| step.to);
            ((self.span[from].all() | B::of(long)) & (zone | last_chance)).any()
        };
        let starts_count = promotion.when != Occasion::Ending || self.detours.is_some();
        Promoting {
            to: promotion.to_by_side[side],
            origins: B::of(cells.cells().filter(arrives)) | zone.when(starts_count),
            zone,
            forced: if promotion.optional {
                self.stranded.when(!promotion.may_strand)
            } else {
                B::ALL
            },
            only_lost: promotion.only_lost,
            en_passant: promotion.en_passant,
            when: promotion.when,
            last_chance,
        }
    }
}
