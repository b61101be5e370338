//! Legality without making moves: what keeps one royal piece safe, as sets of cells.

use crate::movement::Way;
use crate::{Bits, Cell, Position, Rules};

/// The enemies that bear on the royal piece of the side to move.
#[derive(Clone, Copy)]
pub(crate) struct Siege<B> {
    pub royal: Cell,
    /// Those that could attack it, and those that could attack where it moves to.
    on: B,
    near: B,
}

#[derive(Clone, Copy)]
pub(crate) struct Cover<B> {
    /// The royal piece is safe after a friend arrives on one of these cells.
    pub allowed: B,
    /// If that friend came from one of these, the answer differs.
    pub touchy: B,
}

impl<B: Bits> Cover<B> {
    pub const FREE: Self = Cover { allowed: B::ALL, touchy: B::EMPTY };

    /// Takes account of one way in which the enemy on `from` could give check.
    #[inline(always)]
    pub fn heed(&mut self, way: Way<B>, from: Cell, men: B, walls: B) {
        match way {
            Way::Exact { clear, hurdles } => {
                let (blocked, missing) = (clear & (men | walls), hurdles & !men);
                if blocked.any() {
                    self.touchy |= blocked.when(!blocked.has_several());
                } else {
                    self.touchy |= hurdles;
                    if missing.is_empty() {
                        self.allowed &= clear.with(from);
                    } else if !missing.has_several() {
                        self.allowed &= !missing;
                    }
                }
            }
            Way::Screened(cells) if (cells & walls).is_empty() => {
                let screens = cells & men;
                self.touchy |= screens.when(!screens.without_first().has_several());
                if screens.is_empty() {
                    self.allowed &= !cells;
                } else if !screens.has_several() {
                    self.allowed &= (cells & !men).with(from);
                }
            }
            Way::Screened(_) => {}
        }
    }
}

impl<B: Bits> Siege<B> {
    #[inline(always)]
    pub fn new(rules: &Rules<B>, pos: &Position<B>, royal: Cell) -> Self {
        let suspects = rules.threats.suspects(pos, royal, !pos.side());
        Siege { royal, on: suspects.on, near: suspects.near }
    }

    /// Whether some enemy could attack a cell that the royal piece moves to.
    pub fn is_near(&self) -> bool {
        self.near.any()
    }

    /// The cover when only `men` are on the board.
    #[inline(always)]
    pub fn cover(&self, rules: &Rules<B>, pos: &Position<B>, men: B) -> Cover<B> {
        let mut cover = Cover::<B>::FREE;
        self.on.each(|from| {
            let movement = rules.movement(!pos.side(), pos.piece_on(from).kind());
            movement.ways(from, self.royal, pos.unmoved(), |way| {
                cover.heed(way, from, men, pos.walls());
            });
        });
        cover
    }

    /// The cells in the royal piece's range that it may not move to.
    #[inline(always)]
    pub fn danger(&self, rules: &Rules<B>, pos: &Position<B>) -> B {
        rules.checked_cells(pos, self.near, pos.men().without(self.royal))
    }
}

impl<B: Bits> Rules<B> {
    /// The cells on which `attackers`, of the side not to move, would give check among `men`.
    #[inline(always)]
    pub(crate) fn checked_cells(&self, pos: &Position<B>, attackers: B, men: B) -> B {
        let mut cells = B::EMPTY;
        let movements = self.movements(!pos.side());
        for from in attackers.cells() {
            cells |= movements[pos.piece_on(from).kind().index()]
                .reach(from, men | pos.walls(), men, pos.unmoved())
                .check;
        }
        cells
    }
}
