//! The fewest moves that take a man from one cell to another, with nothing in its way.

use std::collections::VecDeque;
use std::sync::OnceLock;

use heterodox_rules::mechanisms::{Keeps, Role};
use heterodox_rules::{Bits, Cell, PieceType, Position, Rules, Side, TypeSet};

use crate::masks::long_steps;

/// The cost of what cannot be done.
pub const FAR: u8 = u8::MAX;
/// The spare moves for which the captures along a route are tabled.
pub const SPARES: usize = 4;

/// A type on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Man {
    pub kind: PieceType,
    pub cell: Cell,
}

impl Man {
    #[inline(always)]
    pub fn on<B: Bits>(pos: &Position<B>, cell: Cell) -> Man {
        Man { kind: pos.piece_on(cell).kind(), cell }
    }
}

#[derive(Clone, Copy)]
struct Edge {
    to: Man,
    /// A rebirth and the partner's half of castling cost no move.
    moves: u8,
    may_capture: bool,
    must_capture: bool,
}

/// What it takes to become one [`Man`]. Each is a minimum of its own.
#[derive(Clone, Copy)]
pub struct Cost {
    pub moves: u8,
    pub captures: u8,
    /// The moves, if the last is a capture.
    by_capture: u8,
}

/// What a man can do on its way to a goal.
#[derive(Clone, Copy, Default)]
pub struct Leeway<B> {
    /// The cells on which it can capture.
    pub prey: B,
    /// Those to which its next move can go.
    pub steps: B,
}

/// The costs from one [`Man`] to all others.
pub struct Routes<B> {
    side: Side,
    /// Where each type's costs start. The first block is for those that it never becomes.
    blocks: [u16; PieceType::LIMIT],
    costs: Vec<Cost>,
    pub kinds: TypeSet,
    /// All that it can become, nearest first.
    pub stops: Vec<(Man, u8)>,
    /// The moves to each cell, as any type.
    nearest: Vec<u8>,
    /// By moves: the cells on which it can stand or be taken, and those on which it can capture.
    rings: Vec<[B; 2]>,
    /// The same for standing, for each type.
    bands: Vec<(PieceType, Vec<B>)>,
    ways: OnceLock<Vec<OnceLock<[Leeway<B>; SPARES]>>>,
}

impl<B: Bits> Routes<B> {
    #[inline(always)]
    fn place(&self, man: Man) -> usize {
        usize::from(self.blocks[man.kind.index()]) + man.cell.index()
    }

    #[inline(always)]
    pub fn cost(&self, goal: Man) -> Cost {
        self.costs[self.place(goal)]
    }

    #[inline(always)]
    pub fn moves_to(&self, cell: Cell) -> u32 {
        self.nearest[cell.index()].into()
    }

    #[inline(always)]
    pub fn within(&self, moves: u32) -> B {
        self.rings[(moves as usize).min(self.rings.len() - 1)][0]
    }

    /// Each type that it can become, and the cells on which it can be that within `moves`.
    #[inline(always)]
    pub fn forms_within(&self, moves: u32) -> impl Iterator<Item = (PieceType, B)> {
        self.bands
            .iter()
            .map(move |(kind, cells)| (*kind, cells[(moves as usize).min(cells.len() - 1)]))
    }

    /// The cells on which it can capture with one of its next moves.
    #[inline(always)]
    pub fn prey_within(&self, moves: u32) -> B {
        self.rings[(moves as usize).min(self.rings.len() - 1)][1]
    }

    /// The moves to the nearest of `cells`.
    #[inline(always)]
    pub fn moves_into(&self, cells: B) -> u32 {
        self.rings.iter().position(|ring| (ring[0] & cells).any()).unwrap_or(FAR.into()) as u32
    }
}

/// Worked out when first asked for, and shared by all threads.
pub struct Distances<'r, B> {
    rules: &'r Rules<B>,
    cells: usize,
    /// Cells that no man ever enters or leaves.
    fixed: B,
    castling: [Vec<(Man, Edge)>; 2],
    edges: Vec<OnceLock<Vec<Edge>>>,
    routes: Vec<OnceLock<Box<Routes<B>>>>,
}

impl<'r, B: Bits> Distances<'r, B> {
    /// For play from `root` in which the men on `fixed` stay where they are.
    pub fn new(rules: &'r Rules<B>, root: &Position<B>, fixed: B) -> Self {
        let cells = rules.spec.board.size();
        let states = 2 * cells * rules.spec.pieces.len();
        Distances {
            rules,
            cells,
            fixed: fixed | root.walls(),
            castling: Side::BOTH.map(|side| castling(rules, root, side)),
            edges: std::iter::repeat_with(OnceLock::new).take(states).collect(),
            routes: std::iter::repeat_with(OnceLock::new).take(states).collect(),
        }
    }

    #[inline(always)]
    pub fn index(&self, side: Side, man: Man) -> usize {
        (2 * man.kind.index() + side as usize) * self.cells + man.cell.index()
    }

    #[inline(always)]
    pub fn from(&self, side: Side, man: Man) -> &Routes<B> {
        self.routes[self.index(side, man)].get_or_init(|| self.explore(side, man))
    }

    /// Whether a man of `side` may change its cell without spending a move.
    #[inline(always)]
    pub fn has_free_moves(&self, side: Side) -> bool {
        !self.rules.keeps.has(Keeps::CAPTURES) || !self.castling[side].is_empty()
    }

    /// Whether a man that can become `goal` could get there by a move.
    pub fn can_arrive(&self, side: Side, start: Man, goal: Man) -> bool {
        let arrives =
            |&(man, _): &(Man, u8)| self.edges(side, man).iter().any(|edge| edge.to == goal);
        self.from(side, start).stops.iter().any(arrives)
    }

    /// What a man can do on its way to `goal`, with `spare` moves to lose.
    #[inline]
    pub fn leeway(&self, routes: &Routes<B>, goal: Man, spare: u32) -> Leeway<B> {
        if spare as usize >= SPARES {
            return Leeway {
                prey: routes.prey_within(u32::from(routes.cost(goal).moves) + spare),
                steps: B::ALL,
            };
        }
        let ways = routes.ways.get_or_init(|| vec![OnceLock::new(); routes.costs.len()]);
        ways[routes.place(goal)].get_or_init(|| self.find_leeway(routes, goal))[spare as usize]
    }

    #[cold]
    fn find_leeway(&self, routes: &Routes<B>, goal: Man) -> [Leeway<B>; SPARES] {
        let (direct, mut ways) =
            (usize::from(routes.cost(goal).moves), [Leeway::<B>::default(); SPARES]);
        let loss = |there: u8, man| {
            let onward = || usize::from(self.from(routes.side, man).cost(goal).moves);
            let is_near = usize::from(there) < direct + SPARES;
            if is_near { (usize::from(there) + onward()).saturating_sub(direct) } else { SPARES }
        };
        for &(man, moves) in &routes.stops {
            let cell = B::single(man.cell);
            ways.iter_mut()
                .skip(loss(routes.cost(man).by_capture, man))
                .for_each(|way| way.prey |= cell);
            if moves <= 1 {
                ways.iter_mut().skip(loss(1, man)).for_each(|way| way.steps |= cell);
            }
        }
        ways
    }

    fn edges(&self, side: Side, man: Man) -> &[Edge] {
        self.edges[self.index(side, man)].get_or_init(|| self.find_edges(side, man))
    }

    fn find_edges(&self, side: Side, man: Man) -> Vec<Edge> {
        let (movement, from) = (self.rules.movement(side, man.kind), man.cell);
        let reach = if movement.needs_hurdles() {
            movement.span[from]
        } else {
            movement.reach(from, self.fixed, B::EMPTY, B::ALL)
        };
        let roams = self.rules.mechanisms().any(|rule| rule.roamers(self.rules).has(man.kind));
        let quiet =
            reach.quiet | long_steps(movement, from, self.fixed) | (!B::single(from)).when(roams);
        let sent = |role, man: Man| {
            let places = self
                .rules
                .mechanisms()
                .filter_map(move |rule| rule.sends(self.rules, role, side, man.kind, man.cell));
            places.map(|(kind, cell)| Man { kind, cell })
        };
        let free = |to| Edge { to, moves: 0, may_capture: false, must_capture: false };
        let mut edges: Vec<Edge> = sent(Role::Victim, man).map(free).collect();
        for cell in ((quiet | reach.capture) & self.rules.cells & !self.fixed).cells() {
            let promoting = movement
                .promoting
                .as_ref()
                .filter(|promoting| promoting.targets(from, B::ALL).has(cell));
            let must_promote = promoting.is_some_and(|promoting| {
                (promoting.targets(from, B::EMPTY) & promoting.forced).has(cell)
            });
            let kinds = promoting.into_iter().flat_map(|promoting| promoting.to.types());
            for kind in kinds.chain((roams || !must_promote).then_some(man.kind)) {
                let (to, may_capture) = (Man { kind, cell }, reach.capture.has(cell));
                let edge = Edge { to, moves: 1, may_capture, must_capture: !quiet.has(cell) };
                edges.push(edge);
                if may_capture {
                    edges.extend(sent(Role::Captor, to).map(|to| Edge { to, ..edge }));
                }
            }
        }
        edges.extend(
            self.castling[side].iter().filter(|(start, _)| *start == man).map(|&(_, edge)| edge),
        );
        edges
    }

    #[cold]
    fn explore(&self, side: Side, start: Man) -> Box<Routes<B>> {
        let far = Cost { moves: FAR, captures: FAR, by_capture: FAR };
        let mut routes = Box::new(Routes {
            side,
            blocks: [0; PieceType::LIMIT],
            costs: vec![far; self.cells],
            kinds: TypeSet::default(),
            stops: Vec::new(),
            nearest: vec![FAR; self.cells],
            rings: Vec::new(),
            bands: Vec::new(),
            ways: OnceLock::new(),
        });
        let mut queue = VecDeque::new();
        let improve = |routes: &mut Routes<B>, queue: &mut VecDeque<_>, man: Man, offer: Cost| {
            if routes.blocks[man.kind.index()] == 0 {
                routes.blocks[man.kind.index()] = routes.costs.len() as u16;
                routes.kinds.set(man.kind, true);
                routes.costs.resize(routes.costs.len() + self.cells, far);
            }
            let place = routes.place(man);
            let cost = &mut routes.costs[place];
            cost.by_capture = cost.by_capture.min(offer.by_capture);
            if cost.moves == FAR {
                routes.stops.push((man, 0));
            }
            if offer.moves < cost.moves || offer.captures < cost.captures {
                (cost.moves, cost.captures) =
                    (cost.moves.min(offer.moves), cost.captures.min(offer.captures));
                queue.push_back((man, *cost));
            }
        };
        improve(&mut routes, &mut queue, start, Cost { moves: 0, captures: 0, by_capture: FAR });
        while let Some((man, cost)) = queue.pop_front() {
            for edge in self.edges(side, man) {
                let moves = (cost.moves + edge.moves).min(FAR - 1);
                let captures = (cost.captures + u8::from(edge.must_capture)).min(FAR - 1);
                let by_capture = if edge.may_capture { moves } else { FAR };
                improve(&mut routes, &mut queue, edge.to, Cost { moves, captures, by_capture });
            }
        }
        self.sum_up(&mut routes);
        routes
    }

    fn sum_up(&self, routes: &mut Routes<B>) {
        let mut stops = std::mem::take(&mut routes.stops);
        let mut rings = Vec::new();
        let mut add = |moves: u8, which: usize, cells: B| {
            rings.resize(rings.len().max(usize::from(moves) + 1), [B::EMPTY; 2]);
            rings[usize::from(moves)][which] |= cells;
        };
        for (man, moves) in &mut stops {
            let cost = routes.cost(*man);
            *moves = cost.moves;
            routes.nearest[man.cell.index()] = routes.nearest[man.cell.index()].min(cost.moves);
            add(cost.moves, 0, B::single(man.cell));
            if cost.by_capture != FAR {
                add(cost.by_capture, 1, B::single(man.cell));
            }
            // A man that is taken en passant is taken where it has never stood.
            let long = self.rules.movement(routes.side, man.kind).long_steps.iter();
            long.flat_map(|long| &long[man.cell])
                .for_each(|step| add(cost.moves + 1, 0, step.passed));
        }
        for index in 1..rings.len() {
            rings[index] = [0, 1].map(|which| rings[index][which] | rings[index - 1][which]);
        }
        stops.sort_by_key(|&(_, moves)| moves);
        let band = |kind| {
            let mut cells = vec![B::EMPTY];
            for &(man, moves) in stops.iter().filter(|(man, _)| man.kind == kind) {
                let so_far = cells[cells.len() - 1];
                cells.resize(usize::from(moves) + 1, so_far);
                cells[usize::from(moves)] = so_far.with(man.cell);
            }
            (kind, cells)
        };
        routes.bands = routes.kinds.types().map(band).collect();
        (routes.stops, routes.rings) = (stops, rings);
    }
}

/// The castlings that `side` has the right to, or could get the right to.
fn castling<B: Bits>(rules: &Rules<B>, root: &Position<B>, side: Side) -> Vec<(Man, Edge)> {
    let holders = |cell: Cell| {
        let now = root.unmoved().has(cell).then(|| root.piece_on(cell));
        let later = rules.upsets.rights.then(|| rules.spec.start.piece_on(cell));
        now.into_iter().chain(later).filter(move |piece| piece.belongs_to(side))
    };
    let mut edges = Vec::new();
    for mv in rules.castlings(side) {
        for (king, partner) in holders(mv.from())
            .flat_map(|king| holders(mv.via()).map(move |partner| (king, partner)))
        {
            let legs = [(king, mv.from(), mv.to(), 1), (partner, mv.via(), mv.partner_target(), 0)];
            for (piece, from, to, moves) in legs {
                let (kind, may_capture, must_capture) = (piece.kind(), false, false);
                let edge = Edge { to: Man { kind, cell: to }, moves, may_capture, must_capture };
                edges.push((Man { kind, cell: from }, edge));
            }
        }
    }
    edges
}
