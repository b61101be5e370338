//! The set for boards of more than 128 cells.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::Bits;
use crate::Cell;

/// Four words, lowest cells first. It holds any board, so width-free code uses it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wide([u64; 4]);

impl Wide {
    /// The same cells in the width that a game uses.
    pub fn narrow<B: Bits>(self) -> B {
        B::of(self.cells())
    }
}

macro_rules! word_by_word {
    ($trait:ident $method:ident $assign_trait:ident $assign:ident) => {
        impl $trait for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|index| self.0[index].$method(other.0[index])))
            }
        }

        impl $assign_trait for Wide {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

word_by_word!(BitAnd bitand BitAndAssign bitand_assign);
word_by_word!(BitOr bitor BitOrAssign bitor_assign);
word_by_word!(BitXor bitxor BitXorAssign bitxor_assign);

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl Bits for Wide {
    const EMPTY: Self = Self([0; 4]);
    const ALL: Self = Self([!0; 4]);
    const WORDS: usize = 4;

    #[inline(always)]
    fn single(cell: Cell) -> Self {
        Self(std::array::from_fn(|index| u64::from(index == cell.index() / 64) << (cell.0 % 64)))
    }

    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        self.0[index]
    }

    #[inline(always)]
    fn first(self) -> Cell {
        let index = (0..3).find(|&index| self.0[index] != 0).unwrap_or(3);
        Cell((index as u32 * 64 + self.0[index].trailing_zeros()) as u8)
    }

    #[inline(always)]
    fn last(self) -> Cell {
        let index = (1..4).rfind(|&index| self.0[index] != 0).unwrap_or(0);
        Cell((index as u32 * 64 + (63 ^ self.0[index].leading_zeros())) as u8)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        let mut borrow = false;
        Self(std::array::from_fn(|index| {
            let (word, first) = self.0[index].overflowing_sub(other.0[index]);
            let (word, second) = word.overflowing_sub(borrow.into());
            borrow = first | second;
            word
        }))
    }

    #[inline(always)]
    fn shifted(self, offset: i32) -> Self {
        let (words, bits) = (usize::from(offset as u8 / 64), offset as u8 % 64);
        Self(std::array::from_fn(|index| {
            let (high, low) = (self.0[(index + 4 - words) % 4], self.0[(index + 3 - words) % 4]);
            ((u128::from(high) << 64 | u128::from(low)) << bits >> 64) as u64
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shifts_and_ranges_cross_word_borders() {
        let cells = |set: Wide| set.cells().map(|cell| cell.0).collect::<Vec<_>>();
        let set = Wide::of([Cell(60), Cell(130)]);
        assert_eq!(cells(set.shifted(70)), [130, 200]);
        assert_eq!(cells(set.shifted(-12)), [48, 118]);
        assert_eq!(cells(Wide::between(Cell(130), Cell(126))), [127, 128, 129]);
        assert_eq!((set.first(), set.last()), (Cell(60), Cell(130)));
    }
}
