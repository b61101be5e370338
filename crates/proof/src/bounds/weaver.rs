//! The two halves of a net: attackers that cover cells, and defenders that block the rest.

use heterodox_rules::{Bits, Cell, Position, Rules, Side};

use super::distances::{Distances, Man, Routes};
use super::memo::MOST_MEN;
use super::plans::each_bit;

/// After this many steps for one cell, a net that needs no blocks is assumed.
const MOST_STEPS: u32 = 20_000;

/// A place for an attacker.
#[derive(Clone, Copy)]
pub struct Post<B> {
    pub moves: u32,
    pub covers: B,
    /// Its cell, if that is a flight, which no defender can then block.
    pub fills: B,
}

/// The search for nets around one cell.
pub struct Weaver<'t, B, F> {
    pub king: Cell,
    pub posts: [&'t [Post<B>]; MOST_MEN],
    pub men: usize,
    pub steps: u32,
    /// Is asked about blocks that a net needs so far, or in all. For the first it says whether to
    /// go on, and for the second whether to stop.
    pub judge: F,
}

impl<B: Bits, F: FnMut(B, bool) -> bool> Weaver<'_, B, F> {
    /// Returns whether to stop.
    pub fn weave(&mut self, used: u32, moves: u32, open: B, blocks: B, filled: B) -> bool {
        self.steps += 1;
        if open.is_empty() || self.steps > MOST_STEPS {
            return (self.judge)(blocks.when(open.is_empty()), true);
        }
        let cell = if open.has(self.king) { self.king } else { open.first() };
        for man in each_bit(!u64::from(used) & ((1 << self.men) - 1)) {
            for post in self.posts[man].iter().take_while(|post| post.moves <= moves) {
                if post.covers.has(cell)
                    && (post.fills & (blocks | filled)).is_empty()
                    && self.weave(
                        used | 1 << man,
                        moves - post.moves,
                        open & !post.covers,
                        blocks,
                        filled | post.fills,
                    )
                {
                    return true;
                }
            }
        }
        cell != self.king
            && !filled.has(cell)
            && (self.judge)(blocks.with(cell), false)
            && self.weave(used, moves, open.without(cell), blocks.with(cell), filled)
    }
}

/// The defenders that could block flights.
pub struct Blockers<'d, B> {
    routes: [Option<&'d Routes<B>>; MOST_MEN],
    cells: B,
}

impl<'d, B: Bits> Blockers<'d, B> {
    #[inline(always)]
    pub fn new(rules: &Rules<B>, pos: &Position<B>, side: Side) -> Self {
        Blockers { routes: [None; MOST_MEN], cells: pos.of_side(side) & !rules.royals(pos, side) }
    }

    #[inline]
    pub fn can_block(
        &mut self,
        distances: &'d Distances<B>,
        pos: &Position<B>,
        side: Side,
        blocks: B,
        moves: u32,
    ) -> bool {
        let empty = blocks & !self.cells;
        if empty.is_empty() {
            return true;
        } else if empty.count() > moves && !distances.has_free_moves(side) {
            return false;
        }
        if self.routes[0].is_none() {
            for (routes, cell) in self.routes.iter_mut().zip(self.cells.cells()) {
                *routes = Some(distances.from(side, Man::on(pos, cell)));
            }
        }
        self.assign(0, empty, blocks & self.cells, moves)
    }

    /// The empty cells come first, as they fail soonest.
    fn assign(&self, used: u32, blocks: B, later: B, moves: u32) -> bool {
        if blocks.is_empty() {
            return later.is_empty() || self.assign(used, later, B::EMPTY, moves);
        }
        let cell = blocks.first();
        self.routes.iter().map_while(|&routes| routes).enumerate().any(|(man, routes)| {
            let cost = routes.moves_to(cell);
            cost <= moves
                && used >> man & 1 == 0
                && self.assign(used | 1 << man, blocks.without_first(), later, moves - cost)
        })
    }
}
