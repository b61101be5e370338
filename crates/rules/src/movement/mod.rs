//! One side's piece type, compiled to tables.

mod budget;
mod compile;
mod double_hop;
mod routes;
mod shifts;

pub(crate) use budget::Budget;
pub use shifts::Shift;

use double_hop::DoubleHop;

use crate::betza::Hop;
use crate::board::{ByCell, Vector};
use crate::spec::Occasion;
use crate::{Bits, Cell, TypeSet, View};

/// The cells that a piece bears on, by what it could do there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reach<B> {
    pub quiet: B,
    pub capture: B,
    pub check: B,
}

impl<B: Bits> Reach<B> {
    /// Adds `cells`, for the uses that `uses` allows there.
    #[inline(always)]
    fn add(&mut self, cells: B, uses: &Reach<B>) {
        self.quiet |= cells & uses.quiet;
        self.capture |= cells & uses.capture;
        self.check |= cells & uses.check;
    }

    /// Where the piece can go.
    #[inline(always)]
    pub fn targets(&self, view: &View<B>) -> B {
        self.quiet & view.open | self.capture & view.victims
    }

    #[inline(always)]
    pub fn all(&self) -> B {
        self.quiet | self.capture | self.check
    }
}

/// Two rays from one cell: the cell numbers fall along one and rise along the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Line<B> {
    lower: B,
    upper: B,
}

impl<B: Bits> Line<B> {
    #[inline(always)]
    fn cells(&self) -> B {
        self.lower | self.upper
    }

    /// Both rays, up to and including the nearest blockers.
    #[inline(always)]
    fn slide(&self, blockers: B) -> B {
        let below = B::single((self.lower & blockers).with(Cell(0)).last());
        let above = self.upper & blockers;
        (self.lower | self.upper) & (above ^ above.minus(below))
    }

    #[inline(always)]
    fn hop(&self, hop: Hop, blockers: B, hurdles: B) -> B {
        let near = self.slide(blockers);
        let beyond = self.slide(blockers & !(near & hurdles)) & !near;
        if hop == Hop::Behind { beyond & self.slide(!near) } else { beyond }
    }
}

#[derive(Clone, Debug)]
struct Slide<B> {
    lines: ByCell<Line<B>>,
    /// The lattice step along the lines, in whichever direction sorts last.
    axis: Vector,
    hop: Hop,
    uses: Reach<B>,
}

/// A way to some cells that depends on others: a lame, bent, wrapping or multi-leg move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Route<B> {
    /// These cells must be empty.
    pub clear: B,
    /// These must be occupied.
    pub hurdles: B,
    /// The enemy captured on the way.
    pub victim: Option<Cell>,
    pub first_only: bool,
    pub reach: Reach<B>,
}

impl<B: Bits> Route<B> {
    #[inline(always)]
    pub fn is_open(&self, blockers: B, hurdles: B, unmoved: bool) -> bool {
        (self.clear & blockers | self.hurdles & !hurdles).is_empty()
            && (unmoved || !self.first_only)
    }
}

/// What a threat needs of the cells between the attacker and its target.
#[derive(Clone, Copy, Debug)]
pub enum Way<B> {
    Exact {
        clear: B,
        hurdles: B,
    },
    /// Exactly one piece among these cells.
    Screened(B),
}

#[derive(Clone, Copy, Debug)]
pub struct LongStep<B> {
    pub passed: B,
    /// Those of them on which the piece may be taken en passant.
    pub exposed: B,
    pub to: Cell,
}

#[derive(Clone, Debug)]
pub struct Promoting<B> {
    pub to: TypeSet,
    /// The cells from which some move could promote.
    pub origins: B,
    pub zone: B,
    /// Where a piece that may promote must.
    pub forced: B,
    pub only_lost: bool,
    pub en_passant: bool,
    when: Occasion,
    last_chance: B,
}

impl<B: Bits> Promoting<B> {
    /// Whether a move can never fail for want of a type to promote to.
    #[inline(always)]
    pub fn is_always_possible(&self) -> bool {
        !self.only_lost && !self.to.is_empty()
    }

    /// The targets on which a move from `from` may promote, if it captures on `captures`.
    #[inline(always)]
    pub fn targets(&self, from: Cell, captures: B) -> B {
        self.last_chance
            | match (self.when, self.zone.has(from)) {
                (Occasion::Touching, true) => B::ALL,
                (Occasion::Entering | Occasion::Capturing, true) => captures,
                (Occasion::Capturing, false) => captures & self.zone,
                _ => self.zone,
            }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Movement<B> {
    leaps: ByCell<Reach<B>>,
    /// Up to four lines that move, capture and check alike. They are the common case, and need no loop.
    crosses: [Option<ByCell<[Line<B>; 2]>>; 2],
    /// It has slides, routes or double hops.
    is_intricate: bool,
    slides: Vec<Slide<B>>,
    routes: Option<ByCell<Vec<Route<B>>>>,
    double_hops: Vec<DoubleHop<B>>,
    /// The captures that it can make en passant, if that is not all of them.
    passing: Option<Box<Movement<B>>>,
    /// Routes that capture on the way or come back to their origin, grouped by victim.
    pub detours: Option<ByCell<Vec<Route<B>>>>,
    pub long_steps: Option<ByCell<Vec<LongStep<B>>>>,
    /// All the moves of a simple stepper, to be made by every such piece at once.
    pub shifts: Vec<Shift<B>>,
    pub promoting: Option<Promoting<B>>,
    /// Every cell that the piece could bear on, in some position.
    pub span: ByCell<Reach<B>>,
    /// The cells from which it could never move.
    pub stranded: B,
    /// Some route captures on the way or crosses its own target, which masks cannot foresee.
    pub tangled: bool,
}

impl<B: Bits> Movement<B> {
    /// Everything but long steps and detours.
    #[inline(always)]
    pub fn reach(&self, from: Cell, blockers: B, hurdles: B, unmoved: B) -> Reach<B> {
        let Reach { quiet, capture, check } = self.leaps[from];
        let ridden = self.ridden(from, blockers);
        let reach =
            Reach { quiet: quiet | ridden, capture: capture | ridden, check: check | ridden };
        if self.is_intricate {
            self.with_intricate(reach, from, blockers, hurdles, unmoved, B::ALL)
        } else {
            reach
        }
    }

    #[inline(always)]
    fn ridden(&self, from: Cell, blockers: B) -> B {
        let [Some(first), second] = &self.crosses else { return B::EMPTY };
        let cells = first[from][0].slide(blockers) | first[from][1].slide(blockers);
        match second {
            Some(second) => {
                cells | second[from][0].slide(blockers) | second[from][1].slide(blockers)
            }
            None => cells,
        }
    }

    #[inline(always)]
    fn with_intricate(
        &self,
        mut reach: Reach<B>,
        from: Cell,
        blockers: B,
        hurdles: B,
        unmoved: B,
        wanted: B,
    ) -> Reach<B> {
        for hop in &self.double_hops {
            hop.add_to(&mut reach, from, blockers, hurdles, wanted);
        }
        for slide in &self.slides {
            let line = &slide.lines[from];
            let cells = if slide.hop == Hop::None {
                line.slide(blockers)
            } else {
                line.hop(slide.hop, blockers, hurdles)
            };
            reach.add(cells, &slide.uses);
        }
        if let Some(routes) = &self.routes {
            let unmoved = unmoved.has(from);
            for route in &routes[from] {
                reach.add(B::ALL.when(route.is_open(blockers, hurdles, unmoved)), &route.reach);
            }
        }
        reach
    }

    #[inline(always)]
    pub fn reach_in(&self, from: Cell, view: &View<B>, unmoved: B) -> Reach<B> {
        self.reach(from, view.blockers, view.hurdles, unmoved)
    }

    /// What the piece on `from` could do on the one cell `to`. Other cells of the answer mean nothing.
    #[inline(always)]
    pub fn reach_to(&self, from: Cell, to: Cell, blockers: B, hurdles: B, unmoved: B) -> Reach<B> {
        let (mut reach, in_the_way) = (self.leaps[from], B::between(from, to) & blockers);
        for cross in self.crosses.iter().flatten() {
            for line in &cross[from] {
                let cells = line.lower | line.upper;
                let open = cells.when((cells & in_the_way).is_empty());
                reach = Reach {
                    quiet: reach.quiet | open,
                    capture: reach.capture | open,
                    check: reach.check | open,
                };
            }
        }
        if self.is_intricate {
            self.with_intricate(reach, from, blockers, hurdles, unmoved, B::single(to))
        } else {
            reach
        }
    }

    /// The moves with which a piece that captures en passant does so.
    #[inline]
    pub fn in_passing(&self) -> &Self {
        self.passing.as_deref().unwrap_or(self)
    }

    /// Where the piece on `from` lands if it captures a pawn that has passed over `passed`.
    pub fn ends_in_passing(&self, from: Cell, passed: Cell, view: &View<B>, unmoved: B) -> B {
        let (passing, as_if) = (self.in_passing(), View { victims: B::single(passed), ..*view });
        let onward = passing.open_detours(from, &as_if, unmoved).filter(|way| way.victim.is_some());
        let direct = passing.reach_in(from, view, unmoved).capture & as_if.victims;
        onward.fold(direct, |ends, route| ends | route.reach.quiet & view.open)
    }

    /// Where the long steps from `from` end whose way is clear.
    pub fn long_step_ends(&self, from: Cell, view: &View<B>) -> B {
        let steps = self.long_steps.iter().flat_map(|steps| &steps[from]);
        B::of(steps.filter(|step| (step.passed & view.blockers).is_empty()).map(|step| step.to))
    }

    /// Whether it has more than leaps and a few plain lines.
    #[inline(always)]
    pub fn is_intricate(&self) -> bool {
        self.is_intricate
    }

    /// Whether it can go from `from` to `to` only along a plain line, as [`Movement::ways`] gives it.
    #[inline(always)]
    pub fn only_rides_to(&self, from: Cell, to: Cell) -> bool {
        !self.is_intricate
            && self.crosses[0].is_some()
            && self.long_steps.is_none()
            && !self.leaps[from].all().has(to)
    }

    /// Whether taking a man off the board can take a move away from it.
    pub fn needs_hurdles(&self) -> bool {
        let routes = self
            .routes
            .iter()
            .flat_map(|routes| (0..=u8::MAX).flat_map(|cell| &routes[Cell(cell)]));
        self.is_intricate
            && (!self.double_hops.is_empty()
                || self.slides.iter().any(|slide| slide.hop != Hop::None)
                || { routes }.any(|route| route.hurdles.any()))
    }

    /// The leaps, if the piece has no other moves.
    #[inline(always)]
    pub fn only_leaps(&self) -> Option<&ByCell<Reach<B>>> {
        (self.crosses[0].is_none() && !self.is_intricate).then_some(&self.leaps)
    }

    /// The detours from `from` that are open, and have their victim if they need one.
    pub fn open_detours(
        &self,
        from: Cell,
        view: &View<B>,
        unmoved: B,
    ) -> impl Iterator<Item = &Route<B>> {
        self.detours.iter().flat_map(move |detours| &detours[from]).filter(move |route| {
            route.is_open(view.blockers, view.hurdles, unmoved.has(from))
                && route.victim.is_none_or(|cell| view.victims.has(cell))
        })
    }

    /// Visits each way in which a piece on `from` could give check on `target`.
    #[inline(always)]
    pub fn ways(&self, from: Cell, target: Cell, unmoved: B, mut visit: impl FnMut(Way<B>)) {
        let clear = |clear| Way::Exact { clear, hurdles: B::EMPTY };
        let between = |line: &Line<B>| {
            let cells = line.lower | line.upper;
            cells.has(target).then(|| cells & B::between(from, target))
        };
        if self.leaps[from].check.has(target) {
            visit(clear(B::EMPTY));
        }
        for cross in self.crosses.iter().flatten() {
            for cells in cross[from].iter().filter_map(between) {
                visit(clear(cells));
            }
        }
        if !self.is_intricate {
            return;
        }
        for slide in self.slides.iter().filter(|slide| slide.uses.check.has(target)) {
            match (slide.hop, between(&slide.lines[from])) {
                (Hop::None, Some(cells)) => visit(clear(cells)),
                (Hop::Beyond, Some(cells)) => visit(Way::Screened(cells)),
                (Hop::Behind, Some(cells)) if cells.any() => {
                    let hurdle = if from < target { cells.last() } else { cells.first() };
                    visit(Way::Exact { clear: cells.without(hurdle), hurdles: B::single(hurdle) });
                }
                _ => {}
            }
        }
        for hop in &self.double_hops {
            hop.ways(from, target, &mut visit);
        }
        if let Some(routes) = &self.routes {
            for route in &routes[from] {
                if route.reach.check.has(target) && (!route.first_only || unmoved.has(from)) {
                    visit(Way::Exact { clear: route.clear, hurdles: route.hurdles });
                }
            }
        }
    }
}
