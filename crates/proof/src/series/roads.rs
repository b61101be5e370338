//! How many moves a piece needs to get somewhere while the enemy stands still.
//!
//! The roads are drawn once, for the board at the start of a series. They follow promotions and
//! changes by capture, and take one piece in the way as one more move. They are estimates, not bounds.

use heterodox_rules::{Bits, Cell, PieceType, Position, Rules, Side};

/// No road is followed further.
const LONGEST: usize = 20;
/// The delay for standing where the rules would not allow it as the board is now.
const TRESPASS: usize = 2;

/// A type on a cell.
pub type Post = (PieceType, Cell);

/// The moves that each type needs from each cell.
pub struct Distances {
    moves: Box<[u8]>,
    cells: usize,
}

impl Distances {
    /// Stands for any distance that no series could cover.
    pub const FAR: u8 = 40;

    #[inline]
    pub fn from(&self, (kind, cell): Post) -> u8 {
        self.moves[kind.index() * self.cells + cell.index()]
    }
}

/// The moves that lead to one post.
#[derive(Clone, Default)]
struct Approaches<B> {
    /// Where the same type comes from without capturing, in one move and in two.
    plain: [B; 2],
    /// Any other origin, with its number of moves and whether it captures.
    others: Vec<(Post, u8, bool)>,
}

pub struct Roads<B> {
    approaches: Vec<Approaches<B>>,
    /// By type, the cells on which it would give check or, if royal, stand in check.
    barred: Vec<B>,
    cells: usize,
}

impl<B: Bits> Roads<B> {
    /// For the side to move.
    pub fn new(rules: &Rules<B>, pos: &Position<B>) -> Self {
        let (cells, types) = (rules.spec.board.size(), rules.spec.pieces.len());
        let mut roads = Roads {
            approaches: vec![Approaches::default(); cells * types],
            barred: vec![B::EMPTY; types],
            cells,
        };
        let danger = attacked(rules, pos, !pos.side(), rules.royals(pos, pos.side()));
        for kind in rules.spec.types() {
            for from in (rules.cells & !pos.walls()).cells() {
                roads.add_moves(rules, pos, (kind, from));
            }
            roads.barred[kind.index()] |=
                danger.when(rules.royal_types.has(kind) && rules.spec.check);
        }
        roads
    }

    fn add_moves(&mut self, rules: &Rules<B>, pos: &Position<B>, (kind, from): Post) {
        let (side, occupied) = (pos.side(), pos.occupied());
        let (movement, royals) = (rules.movement(side, kind), rules.royals(pos, !side));
        let (enemies, shut) = (pos.of_side(!side) & !royals, royals | pos.walls());
        let near = movement.reach(from, occupied, pos.men(), pos.unmoved());
        let blockers = occupied & !near.all() | shut;
        let far = movement.reach(from, blockers, pos.men(), pos.unmoved());
        if rules.spec.check && (near.check & royals).any() {
            self.barred[kind.index()] |= B::single(from);
        }
        let mut quiet = [near.quiet & !occupied, (near.quiet | far.quiet) & !enemies & !shut];
        for step in movement.long_steps.iter().flat_map(|steps| &steps[from]) {
            let is_blocked = (step.passed.with(step.to) & occupied).any();
            quiet[usize::from(is_blocked)] |=
                B::single(step.to).when((step.passed & enemies).is_empty()) & !enemies & !shut;
        }
        quiet[1] &= !quiet[0];
        // The enemy in the way must first be taken by another piece, which must then leave.
        let cleared = near.quiet & !near.capture & enemies;
        let takes = [near.capture & enemies, far.capture & !near.capture & enemies];
        for (targets, moves, captures) in [
            (quiet[0], 1, false),
            (quiet[1], 2, false),
            (cleared, 2, false),
            (takes[0], 1, true),
            (takes[1], 2, true),
        ] {
            let promoting = movement.promoting.as_ref();
            let promotes = promoting
                .map_or(B::EMPTY, |promoting| promoting.targets(from, targets.when(captures)));
            for to in targets.cells() {
                let mut add = |becomes: PieceType| {
                    let approaches =
                        &mut self.approaches[becomes.index() * self.cells + to.index()];
                    if becomes == kind && moves <= 2 && !captures {
                        approaches.plain[usize::from(moves) - 1] |= B::single(from);
                    } else {
                        approaches.others.push(((kind, from), moves, captures));
                    }
                };
                let changed = captures.then(|| rules.captor_becomes(kind, pos.piece_on(to).kind()));
                match (changed.flatten(), promoting.filter(|_| promotes.has(to))) {
                    (None, Some(promoting)) => {
                        let stays = (!promoting.forced.has(to)).then_some(kind);
                        promoting.to.types().chain(stays).for_each(add);
                    }
                    (changed, _) => add(changed.unwrap_or(kind)),
                }
            }
        }
    }

    fn approaches(&self, (kind, cell): Post) -> &Approaches<B> {
        &self.approaches[kind.index() * self.cells + cell.index()]
    }

    fn delay(&self, (kind, cell): Post) -> usize {
        TRESPASS * usize::from(self.barred[kind.index()].has(cell))
    }

    /// To reach one of `goals` before the last move.
    pub fn to_stand(&self, goals: impl Iterator<Item = Post>) -> Distances {
        self.measure(goals.map(|goal| (goal, 0)), false)
    }

    /// To reach one of `goals` at a moment when it may attack the royal piece.
    pub fn to_aim(&self, goals: impl Iterator<Item = Post>) -> Distances {
        self.measure(goals.map(|goal| (goal, 0)), true)
    }

    /// To capture the enemy on `cell` before the last move.
    pub fn to_capture(&self, cell: Cell) -> Distances {
        let arrivals = (0..self.barred.len()).map(|kind| (PieceType(kind as u8), cell));
        let origins = arrivals.flat_map(|post| {
            let captures = self.approaches(post).others.iter().filter(|other| other.2);
            captures.map(move |&(origin, moves, _)| (origin, usize::from(moves) + self.delay(post)))
        });
        self.measure(origins, false)
    }

    fn measure(&self, seeds: impl Iterator<Item = (Post, usize)>, may_aim: bool) -> Distances {
        let types = self.barred.len();
        let mut moves = vec![Distances::FAR; types * self.cells].into_boxed_slice();
        // By distance and type. The rows past the longest take what overshoots.
        let mut waiting = vec![B::EMPTY; (LONGEST + TRESPASS + 5) * types];
        let mut done = vec![B::EMPTY; types];
        for ((kind, cell), distance) in seeds {
            waiting[distance * types + kind.index()] |= B::single(cell);
        }
        for (distance, kind) in
            (0..=LONGEST).flat_map(|row| (0..types).map(move |kind| (row, kind)))
        {
            let fresh = waiting[distance * types + kind] & !done[kind];
            done[kind] |= fresh;
            fresh.each(|cell| {
                let post = (PieceType(kind as u8), cell);
                moves[kind * self.cells + cell.index()] = distance as u8;
                let row = distance + if may_aim && distance == 0 { 0 } else { self.delay(post) };
                let Approaches { plain, others } = self.approaches(post);
                waiting[(row + 1) * types + kind] |= plain[0];
                waiting[(row + 2) * types + kind] |= plain[1];
                for &((kind, from), moves, _) in others {
                    waiting[(row + usize::from(moves)) * types + kind.index()] |= B::single(from);
                }
            });
        }
        Distances { moves, cells: self.cells }
    }
}

/// The cells on which the pieces of `side` would give check, with the pieces on `lifted` gone.
pub fn attacked<B: Bits>(rules: &Rules<B>, pos: &Position<B>, side: Side, lifted: B) -> B {
    let (blockers, hurdles) = (pos.occupied() & !lifted, pos.men() & !lifted);
    (pos.of_side(side) & !lifted).cells().fold(B::EMPTY, |cells, from| {
        let movement = rules.movement(side, pos.piece_on(from).kind());
        cells | movement.reach(from, blockers, hurdles, pos.unmoved()).check
    })
}
