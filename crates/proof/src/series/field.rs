//! The enemy's royal piece with the cells round it, and what it takes to deal with its defences.

use std::cell::OnceCell;

use heterodox_rules::mechanisms::Mechanism;
use heterodox_rules::movement::Way;
use heterodox_rules::{Bits, Cell, PieceType, Position, Rules, Side};

use super::roads::{Distances, Post, Roads, attacked};

/// Costs are counted in these parts of a move.
pub const MOVE: i32 = 8;
const NEVER: i32 = MOVE * Distances::FAR as i32;
/// Flights beyond this many, as of a royal queen, are left to luck.
const MOST_FLIGHTS: usize = 12;
const MOST_GUARDS: usize = 32;

/// Distances are measured when first asked for.
pub struct Field<'a, B> {
    pub rules: &'a Rules<B>,
    pub roads: Roads<B>,
    /// The side that attacks.
    pub side: Side,
    pub royal: Cell,
    pub flights: B,
    /// An answer to the check may not itself give check.
    pub forbids_early_check: bool,
    /// Where the attacker's royal piece could stand at the start.
    safe: B,
    /// The posts from which the royal piece could be attacked, with the cells that must be empty.
    pub aims: Vec<(Post, B)>,
    /// The enemies at the start, and all the pieces then.
    enemies: B,
    crowd: B,
    /// The flights that each post bears on, a bit for each.
    covers: Vec<(Post, u16)>,
    /// By set of flights: to a post that bears on them all.
    guarding: Vec<OnceCell<Distances>>,
    /// By cell.
    capturing: Vec<OnceCell<Distances>>,
    standing: Vec<OnceCell<Distances>>,
    backing: Vec<OnceCell<Option<Distances>>>,
    /// By enemy: where the attacker's royal piece would be checked if that enemy moved.
    masked: Vec<B>,
}

impl<'a, B: Bits> Field<'a, B> {
    pub fn new(rules: &'a Rules<B>, pos: &Position<B>, royal: Cell) -> Self {
        let (side, cells) = (pos.side(), rules.spec.board.size());
        let span = rules.movement(!side, pos.piece_on(royal).kind()).span[royal];
        let flights = ((span.quiet | span.capture) & !pos.walls()).when(rules.spec.check);
        let flights = B::of(flights.cells().take(MOST_FLIGHTS));
        let own_royals = rules.royals(pos, side);
        let safe = rules.cells & !attacked(rules, pos, !side, own_royals);
        let masked = |cell| {
            let is_enemy = pos.of_side(!side).has(cell);
            if is_enemy {
                attacked(rules, pos, !side, own_royals.with(cell)) & safe
            } else {
                B::EMPTY
            }
        };
        let unmeasured = |count| (0..count).map(|_| OnceCell::new()).collect();
        let mut field = Field {
            rules,
            roads: Roads::new(rules, pos),
            side,
            royal,
            flights,
            forbids_early_check: rules.mechanisms().any(Mechanism::forbids_early_check),
            safe,
            aims: Vec::new(),
            enemies: pos.of_side(!side),
            crowd: pos.men(),
            covers: Vec::new(),
            guarding: unmeasured(1 << flights.count()),
            capturing: unmeasured(cells),
            standing: unmeasured(cells),
            backing: (0..cells).map(|_| OnceCell::new()).collect(),
            masked: rules.cells.cells().map(masked).collect(),
        };
        let blockers = pos.of_side(!side).without(royal) | pos.walls();
        for kind in rules.spec.types() {
            for cell in (rules.cells & !pos.walls()).without(royal).cells() {
                let reach = rules.movement(side, kind).reach(cell, blockers, pos.men(), B::EMPTY);
                if (reach.check & flights).any() {
                    field.covers.push(((kind, cell), field.bits(reach.check)));
                }
            }
            for cell in (rules.attack_origins(side, kind, royal) & !pos.walls()).cells() {
                field.aims.push(((kind, cell), way(rules, side, (kind, cell), royal)));
            }
        }
        field.aims.retain(|&(_, way)| (way & pos.walls()).is_empty());
        field
    }

    fn bits(&self, cells: B) -> u16 {
        let bit = |cell| 1 << (self.flights & B::single(cell).minus(B::single(Cell(0)))).count();
        (cells & self.flights).cells().fold(0, |bits, cell| bits | bit(cell))
    }

    fn guarding(&self, flights: u16) -> &Distances {
        self.guarding[usize::from(flights)].get_or_init(|| {
            let posts = self.covers.iter().filter(|(_, covered)| covered & flights == flights);
            self.roads.to_stand(posts.map(|&(post, _)| post))
        })
    }

    pub fn capturing(&self, cell: Cell) -> &Distances {
        self.capturing[cell.index()].get_or_init(|| self.roads.to_capture(cell))
    }

    fn standing(&self, cell: Cell) -> &Distances {
        let posts = || self.rules.spec.types().map(move |kind| (kind, cell));
        self.standing[cell.index()].get_or_init(|| self.roads.to_stand(posts()))
    }

    /// The posts that would attack the royal piece if `cell` were empty.
    pub fn behind(&self, cell: Cell) -> impl Iterator<Item = Post> {
        let is_behind =
            move |way: B| way.has(cell) && (way & self.enemies).without(cell).is_empty();
        self.aims.iter().filter(move |aim| is_behind(aim.1)).map(|&(post, _)| post)
    }

    /// For one of `men` to get behind `cell`, and so pin or back what stands there.
    pub fn backing(&self, pos: &Position<B>, men: B, cell: Cell) -> i32 {
        let measure = || self.behind(cell).next().map(|_| self.roads.to_aim(self.behind(cell)));
        let distances = self.backing[cell.index()].get_or_init(measure);
        distances.as_ref().map_or(NEVER, |distances| nearest(distances, pos, men))
    }

    /// For one of `men` to stand on one of `cells`.
    pub fn occupying(&self, pos: &Position<B>, men: B, cells: B) -> i32 {
        cells.cells().map(|cell| nearest(self.standing(cell), pos, men)).min().unwrap_or(NEVER)
    }

    /// The same for the attacker's royal piece.
    pub fn royal_walk(&self, pos: &Position<B>, cells: B) -> i32 {
        let royals = self.rules.royals(pos, self.side);
        self.occupying(pos, royals, cells & (self.safe | royals))
    }

    /// A piece's distance of `moves`, less one if a piece that was in its way has since left.
    #[inline]
    pub fn shortened(&self, distances: &Distances, pos: &Position<B>, from: Cell, moves: u8) -> u8 {
        let kind = pos.piece_on(from).kind();
        let movement = self.rules.movement(self.side, kind);
        if !(2..Distances::FAR).contains(&moves)
            || (movement.span[from].quiet & self.crowd & !pos.occupied()).is_empty()
        {
            return moves;
        }
        let reach = movement.reach(from, pos.occupied(), pos.men(), B::EMPTY);
        let mut targets =
            (reach.quiet & !pos.occupied() | reach.capture & pos.of_side(!self.side)).cells();
        moves - u8::from(targets.any(|to| distances.from((kind, to)) + 2 <= moves))
    }

    pub fn masked_by(&self, enemy: Cell) -> B {
        self.masked[enemy.index()]
    }

    /// For `guards` to cover the `open` flights when the pieces on `board` are all that block.
    pub fn closing(&self, pos: &Position<B>, guards: B, open: B, board: B) -> i32 {
        // Each guard with the flights that depend on it, and the moves that it makes for them.
        let mut duties = [((PieceType(0), Cell(0)), 0u16, 0u8); MOST_GUARDS];
        let (mut open, mut count) = (open, 0);
        for (duty, cell) in duties.iter_mut().zip(guards.cells()) {
            let kind = pos.piece_on(cell).kind();
            let movement = self.rules.movement(self.side, kind);
            let mut covered = movement.span[cell].check & open;
            if covered.any() {
                covered &= movement.reach(cell, board, board, B::EMPTY).check;
                open &= !covered;
            }
            (*duty, count) = (((kind, cell), self.bits(covered), 0), count + 1);
        }
        let mut cost = 0;
        open.each(|flight| {
            let flight = self.bits(B::single(flight));
            let (alone, mut best) = (self.guarding(flight), (5, None));
            for (index, &(post, flights, spent)) in duties[..count].iter().enumerate() {
                if alone.from(post).saturating_sub(spent) < best.0 {
                    let guarding = self.guarding(flights | flight);
                    let moves = self.shortened(guarding, pos, post.1, guarding.from(post)).max(1);
                    best = best.min((moves.saturating_sub(spent), Some(index)));
                }
            }
            if let (extra, Some(index)) = best {
                duties[index].1 |= flight;
                duties[index].2 += extra;
            }
            cost += MOVE * i32::from(best.0) + 1;
        });
        cost
    }
}

#[inline]
pub fn post<B: Bits>(pos: &Position<B>, cell: Cell) -> Post {
    (pos.piece_on(cell).kind(), cell)
}

/// The cost for the nearest of `men`.
#[inline]
pub fn nearest<B: Bits>(distances: &Distances, pos: &Position<B>, men: B) -> i32 {
    let moves = men.cells().map(|cell| distances.from(post(pos, cell))).min();
    moves.map_or(NEVER, |moves| MOVE * i32::from(moves))
}

/// The cells that must be empty for a piece to attack `target`.
pub fn way<B: Bits>(rules: &Rules<B>, side: Side, (kind, cell): Post, target: Cell) -> B {
    let mut way = B::EMPTY;
    rules.movement(side, kind).ways(cell, target, B::EMPTY, |found| {
        if let Way::Exact { clear, .. } = found {
            way = clear;
        }
    });
    way
}
