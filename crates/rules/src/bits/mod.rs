//! Sets of cells, in three widths.

mod wide;

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

pub use wide::Wide;

use crate::Cell;

#[cfg(not(one_width))]
pub type OneWord = u64;
#[cfg(not(one_width))]
pub type TwoWords = u128;
// With `--cfg one_width` the generic code is compiled once and not three times.
#[cfg(one_width)]
pub use {Wide as OneWord, Wide as TwoWords};

/// A set of cells. A game uses the narrowest width that holds its board.
pub trait Bits:
    Copy
    + Eq
    + Hash
    + Debug
    + Default
    + Send
    + Sync
    + 'static
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    const EMPTY: Self;
    const ALL: Self;
    const WORDS: usize;

    fn single(cell: Cell) -> Self;
    /// Cells `64 * index` and up.
    fn word(self, index: usize) -> u64;
    /// The lowest cell of a set that is not empty.
    fn first(self) -> Cell;
    /// The highest cell of a set that is not empty.
    fn last(self) -> Cell;
    /// Subtraction of the sets as wrapping integers.
    fn minus(self, other: Self) -> Self;
    /// Adds `offset` to every cell. A cell that leaves the width comes back at its other end.
    fn shifted(self, offset: i32) -> Self;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    fn has(self, cell: Cell) -> bool {
        self.word(cell.index() / 64 % Self::WORDS) >> (cell.0 % 64) & 1 != 0
    }

    #[inline(always)]
    fn with(self, cell: Cell) -> Self {
        self | Self::single(cell)
    }

    #[inline(always)]
    fn without(self, cell: Cell) -> Self {
        self & !Self::single(cell)
    }

    /// These cells if `condition` holds, else none.
    #[inline(always)]
    fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::EMPTY }
    }

    #[inline(always)]
    fn without_first(self) -> Self {
        self & self.minus(Self::single(Cell(0)))
    }

    #[inline(always)]
    fn has_several(self) -> bool {
        self.without_first().any()
    }

    #[inline(always)]
    fn count(self) -> u32 {
        (0..Self::WORDS).map(|index| self.word(index).count_ones()).sum()
    }

    /// The cells numbered strictly between `a` and `b`.
    #[inline(always)]
    fn between(a: Cell, b: Cell) -> Self {
        let (low, high) = (Self::single(a.min(b)), Self::single(a.max(b)));
        high.minus(low) & !low
    }

    #[inline(always)]
    fn cells(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let cell = self.any().then(|| self.first());
            self = self.without_first();
            cell
        })
    }

    /// Like [`Bits::cells`], but a word at a time, which is faster on wide sets.
    #[inline(always)]
    fn each(self, mut visit: impl FnMut(Cell)) {
        for index in 0..Self::WORDS {
            let mut word = self.word(index);
            while word != 0 {
                visit(Cell((index as u32 * 64 + word.trailing_zeros()) as u8));
                word &= word - 1;
            }
        }
    }

    fn of(cells: impl IntoIterator<Item = Cell>) -> Self {
        cells.into_iter().fold(Self::EMPTY, Self::with)
    }
}

static SINGLES: [u128; 128] = {
    let (mut singles, mut index) = ([0; 128], 0);
    while index < 128 {
        singles[index] = 1 << index;
        index += 1;
    }
    singles
};

macro_rules! bits_of_integer {
    ($integer:ty) => {
        impl Bits for $integer {
            const EMPTY: Self = 0;
            const ALL: Self = !0;
            const WORDS: usize = Self::BITS as usize / 64;

            #[inline(always)]
            fn single(cell: Cell) -> Self {
                // A table is quicker than a shift across two words.
                if Self::WORDS == 1 {
                    Self::wrapping_shl(1, cell.0.into())
                } else {
                    SINGLES[cell.index() % 128] as Self
                }
            }

            #[inline(always)]
            fn word(self, index: usize) -> u64 {
                (u128::from(self) >> (64 * index)) as u64
            }

            #[inline(always)]
            fn first(self) -> Cell {
                Cell(self.trailing_zeros() as u8)
            }

            #[inline(always)]
            fn last(self) -> Cell {
                Cell(((Self::BITS - 1) ^ self.leading_zeros()) as u8)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn shifted(self, offset: i32) -> Self {
                self.rotate_left(offset as u32)
            }
        }
    };
}

bits_of_integer!(u64);
bits_of_integer!(u128);
