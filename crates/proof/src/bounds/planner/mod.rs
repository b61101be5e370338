//! Lists final positions that between them cover every mate or stalemate within reach.
//!
//! It puts the royal piece on a cell, and then looks for a move that the defender would have. It
//! tries each way of stopping that move, by a guard, a block or a pin, until there is none.

mod mate;
mod stalemate;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use heterodox_rules::movement::{Reach, Way};
use heterodox_rules::{Bits, Cell, PieceType, Position, Rules, Side};

use super::distances::{Distances, Man, Routes};
use super::plans::{Fate, Plans, Roster, each_bit};

/// A position in the making. Men are numbered as in the [`Roster`].
#[derive(Clone, Copy)]
struct Draft<B> {
    /// The men whose fate is open.
    undecided: u64,
    doomed: u64,
    /// The cells of the men that have been placed.
    cells: [B; 2],
    moves: [u32; 2],
    /// The captures that each side's routes need.
    captures: [u32; 2],
}

/// What the men placed so far do to the royal piece.
struct Siege<B> {
    /// All of them but the royal piece itself.
    placed: B,
    flights: B,
    pinned: B,
    checkers: B,
    /// The lines of check, and the cells along one of them: an empty one if there is one.
    checks: u32,
    line: B,
}

pub struct Planner<'p, B> {
    rules: &'p Rules<B>,
    distances: &'p Distances<'p, B>,
    roster: &'p Roster,
    /// The side that reaches the goal.
    side: Side,
    is_mate: bool,
    walls: B,
    routes: Vec<&'p Routes<B>>,
    moves: [u32; 2],
    king: Cell,
    fates: Vec<Fate>,
    board: [Man; Cell::LIMIT],
    /// For each defender, all that it can become, and the cells that must then be blocked.
    rests: Vec<Vec<(Man, u32, B, B)>>,
    pub steps: u64,
    most_steps: u64,
    most_plans: usize,
    halt: &'p AtomicBool,
    pub plans: Plans,
}

impl<'p, B: Bits> Planner<'p, B> {
    pub fn new(
        rules: &'p Rules<B>,
        distances: &'p Distances<'p, B>,
        root: &Position<B>,
        roster: &'p Roster,
        (side, is_mate, moves): (Side, bool, [u32; 2]),
        (most_steps, most_plans, halt): (u64, usize, &'p AtomicBool),
    ) -> Self {
        let men = roster.men.iter().enumerate();
        let routes: Vec<_> =
            men.map(|(index, &man)| distances.from(roster.side_of(index), man)).collect();
        let rests = routes.iter().map(|routes| {
            let near =
                routes.stops.iter().take_while(|&&(_, cost)| u32::from(cost) <= moves[!side]);
            let rest = |&(man, cost): &(Man, u8)| {
                let steps =
                    rules.movement(!side, man.kind).reach(man.cell, B::ALL, B::EMPTY, B::EMPTY);
                (man, cost.into(), steps.quiet & !root.walls(), steps.capture)
            };
            near.map(rest).collect()
        });
        Planner {
            rules,
            distances,
            roster,
            side,
            is_mate,
            walls: root.walls(),
            rests: rests.collect(),
            routes,
            moves,
            king: Cell(0),
            fates: vec![Fate::FREE; roster.men.len()],
            board: [roster.men[0]; Cell::LIMIT],
            steps: 0,
            most_steps,
            most_plans,
            halt,
            plans: Plans::default(),
        }
    }

    pub fn has_overflowed(&self) -> bool {
        self.steps > self.most_steps
            || self.plans.len() > self.most_plans
            || self.halt.load(Relaxed)
    }

    /// Adds the plans with the royal piece on `cell`.
    pub fn plan(&mut self, cell: Cell) {
        let (king, undecided) =
            (self.roster.king(!self.side), self.roster.sides[0] | self.roster.sides[1]);
        let draft = Draft {
            undecided,
            doomed: 0,
            cells: [B::EMPTY; 2],
            moves: self.moves,
            captures: [0; 2],
        };
        self.king = cell;
        self.place(&draft, king, Man { cell, ..self.roster.men[king] });
    }

    fn place(&mut self, draft: &Draft<B>, index: usize, man: Man) {
        let (side, cost) = (self.roster.side_of(index), self.routes[index].cost(man));
        let mut draft = *draft;
        if u32::from(cost.moves) > draft.moves[side]
            || (draft.cells[0] | draft.cells[1]).has(man.cell)
        {
            return;
        }
        draft.undecided &= !(1 << index);
        draft.cells[side] = draft.cells[side].with(man.cell);
        draft.moves[side] -= u32::from(cost.moves);
        draft.captures[side] += u32::from(cost.captures);
        let spare_men = (draft.undecided | draft.doomed) & !self.roster.royals;
        if Side::BOTH.iter().all(|&side| {
            draft.captures[side] <= (spare_men & self.roster.sides[!side]).count_ones()
        }) {
            (self.fates[index], self.board[man.cell.index()]) = (Fate::ends_as(man), man);
            self.refine(&draft);
            self.fates[index] = Fate::FREE;
        }
    }

    /// Tries each undecided man of `side`, as each type, on those of the cells in its reach that `choose` picks.
    #[inline(always)]
    fn place_any(
        &mut self,
        draft: &Draft<B>,
        side: Side,
        choose: impl Fn(&Self, PieceType, B) -> B,
    ) {
        for index in each_bit(draft.undecided & self.roster.sides[side]) {
            for (kind, near) in self.routes[index].forms_within(draft.moves[side]) {
                for cell in (choose(self, kind, near) & near).cells() {
                    self.place(draft, index, Man { kind, cell });
                }
            }
        }
    }

    fn refine(&mut self, draft: &Draft<B>) {
        self.steps += 1;
        let Some(siege) = self.siege(draft).filter(|_| !self.has_overflowed()) else { return };
        if self.is_mate {
            self.refine_mate(draft, &siege);
        } else {
            self.refine_stalemate(draft, &siege);
        }
    }

    #[inline(always)]
    fn steps(&self, cell: Cell) -> Reach<B> {
        self.rules.movement(!self.side, self.board[cell.index()].kind).reach(
            cell,
            B::ALL,
            B::EMPTY,
            B::EMPTY,
        )
    }

    /// `None` if the royal pieces touch.
    #[inline(always)]
    fn siege(&self, draft: &Draft<B>) -> Option<Siege<B>> {
        let (side, steps) = (self.side, self.steps(self.king));
        let placed = (draft.cells[0] | draft.cells[1]).without(self.king);
        let flights = steps.quiet & !(placed | self.walls) | steps.capture & draft.cells[side];
        let mut siege = Siege {
            placed,
            flights,
            pinned: B::EMPTY,
            checkers: B::EMPTY,
            line: B::ALL,
            checks: 0,
        };
        for from in draft.cells[side].cells() {
            let man = self.board[from.index()];
            if self.rules.royal_types.has(man.kind) && steps.check.has(from) {
                return None;
            }
            siege.flights &= !self
                .rules
                .movement(side, man.kind)
                .reach(from, placed | self.walls, B::EMPTY, B::ALL)
                .check;
            self.each_line(man, |line| match line & placed {
                shields if shields.is_empty() => {
                    siege.line =
                        if siege.checks == 0 || line.is_empty() { line } else { siege.line };
                    (siege.checkers, siege.checks) = (siege.checkers.with(from), siege.checks + 1);
                }
                shields => siege.pinned |= shields.when(!shields.has_several()),
            });
        }
        Some(siege)
    }

    /// Tries the ways of taking one flight away.
    fn close(&mut self, draft: &Draft<B>, siege: &Siege<B>) {
        let flight = siege.flights.first();
        let unguarded = B::single(flight) & !self.steps(self.king).capture;
        self.place_any(draft, self.side, |planner, kind, near| {
            planner.guards(kind, near, flight, siege.placed) | unguarded
        });
        self.place_any(draft, !self.side, |_, _, _| B::single(flight));
    }

    /// Tries any man on any of `cells`.
    fn fill(&mut self, draft: &Draft<B>, cells: B) {
        for side in Side::BOTH.into_iter().filter(|_| cells.any()) {
            self.place_any(draft, side, |_, _, _| cells);
        }
    }

    /// Those of `near` from which a type attacks `flight` past the men that are placed.
    #[inline]
    fn guards(&self, kind: PieceType, near: B, flight: Cell, placed: B) -> B {
        let (origins, movement) = (
            self.rules.attack_origins(self.side, kind, flight) & near,
            self.rules.movement(self.side, kind),
        );
        if movement.only_leaps().is_some() {
            return origins;
        }
        B::of(origins.cells().filter(|&from| {
            movement.reach_to(from, flight, placed | self.walls, B::EMPTY, B::ALL).check.has(flight)
        }))
    }

    /// Visits the cells that must be empty for each way in which an attacker could give check.
    #[inline(always)]
    fn each_line(&self, Man { kind, cell }: Man, mut visit: impl FnMut(B)) {
        let movement = self.rules.movement(self.side, kind);
        if movement.span[cell].check.has(self.king) {
            movement.ways(cell, self.king, B::ALL, |way| match way {
                Way::Exact { clear, .. } if (clear & self.walls).is_empty() => visit(clear),
                _ => {}
            });
        }
    }

    /// Where the placed attackers let a pinned piece go.
    fn along_pins(&self, draft: &Draft<B>, piece: Cell, placed: B) -> B {
        let mut allowed = B::ALL;
        for from in draft.cells[self.side].cells() {
            self.each_line(self.board[from.index()], |line| {
                if line & placed == B::single(piece) {
                    allowed &= line.with(from);
                }
            });
        }
        allowed
    }

    /// Tries the pins that stop some of a defender's moves to `open`.
    fn pin(&mut self, draft: &Draft<B>, piece: Cell, open: B) {
        let (side, placed) = (self.side, draft.cells[0] | draft.cells[1]);
        if draft.undecided & self.roster.sides[side] != 0 {
            self.place_any(draft, side, |planner, kind, near| {
                if planner.rules.movement(side, kind).only_leaps().is_some() {
                    return B::EMPTY;
                }
                let pins = |&cell: &Cell| {
                    let mut pins = false;
                    planner.each_line(Man { kind, cell }, |line| {
                        pins |=
                            line & placed == B::single(piece) && (open & !line.with(cell)).any();
                    });
                    pins
                };
                B::of(
                    (planner.rules.attack_origins(side, kind, planner.king) & near)
                        .cells()
                        .filter(pins),
                )
            });
        }
    }
}
