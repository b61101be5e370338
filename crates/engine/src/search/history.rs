//! What one thread has learned about which moves tend to work.

use heterodox_rules::{Bits, Side};

use crate::eval::Evaluator;
use crate::table::Table;

const MOST: i32 = 16_384;
/// What all the threads' larger tables may take together.
const BUDGET: usize = 16 << 20;
const CORRECTION_SCALE: i32 = 64;

/// What a move earns by a cut-off at this depth.
#[inline(always)]
pub fn bonus(depth: i32) -> i32 {
    (220 * depth - 100).min(2000)
}

/// A table of merits that settle towards the rate of success. Indexes wrap, so any game fits.
pub struct Merits(Vec<i16>);

impl Merits {
    fn new(size: usize) -> Merits {
        Merits(vec![0; 1 << size.ilog2()])
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> i32 {
        self.0[index & (self.0.len() - 1)].into()
    }

    #[inline(always)]
    pub fn reward(&mut self, index: usize, bonus: i32) {
        let (merit, mask) = (self.get(index), self.0.len() - 1);
        self.0[index & mask] = (merit + bonus - merit * bonus.abs() / MOST) as i16;
    }
}

pub struct Memory<B> {
    /// By side, origin and target.
    pub quiets: Merits,
    /// By an earlier move's piece and target, then this one's.
    pub sequels: Merits,
    /// By piece, target and victim.
    pub captures: Merits,
    /// How far the search has found the evaluation to be off, in positions that are alike.
    corrections: Merits,
    pub evaluator: Evaluator<B>,
    /// Quiescence results. They are too cheap to be worth a trip to the large table, which misses the cache.
    pub shallow: Table,
}

impl<B: Bits> Memory<B> {
    pub fn new(threads: usize) -> Self {
        let share = BUDGET / threads;
        Memory {
            quiets: Merits::new(1 << 16),
            sequels: Merits::new((share / 4).min(1 << 18)),
            captures: Merits::new(1 << 14),
            corrections: Merits::new(1 << 15),
            evaluator: Evaluator::new((share / 4).min(1 << 18)),
            shallow: Table::new(64),
        }
    }

    pub fn forget(&mut self) {
        self.shallow.clear();
        for merits in
            [&mut self.quiets, &mut self.sequels, &mut self.captures, &mut self.corrections]
        {
            merits.0.fill(0);
        }
    }

    #[inline(always)]
    pub fn correction(&self, side: Side, likenesses: [u64; 4]) -> i32 {
        let [pawns, white, black, moves] =
            likenesses.map(|key| self.corrections.get(correction_index(side, key)));
        (4 * pawns + 3 * (white + black + moves)) / (6 * CORRECTION_SCALE)
    }

    pub fn correct(&mut self, side: Side, likenesses: [u64; 4], error: i32, depth: i32) {
        let bonus = (error * depth).clamp(-MOST / 8, MOST / 8);
        for key in likenesses {
            self.corrections.reward(correction_index(side, key), bonus);
        }
    }
}

#[inline(always)]
fn correction_index(side: Side, key: u64) -> usize {
    (key >> 32 << 1) as usize | side as usize
}
