//! Sides, piece types and the pieces that stand on cells.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use crate::{Bits, Cell};

/// White is the side at the bottom of the board, in every game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    White,
    Black,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::White, Side::Black];
}

impl Not for Side {
    type Output = Side;

    #[inline(always)]
    fn not(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["White", "Black"][*self])
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// An index into [`Spec::pieces`](crate::Spec::pieces).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceType(pub u8);

impl PieceType {
    pub const LIMIT: usize = 128;

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::LIMIT
    }
}

/// A set of piece types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TypeSet(u128);

impl TypeSet {
    #[inline(always)]
    pub fn has(self, kind: PieceType) -> bool {
        self.0.has(Cell(kind.0))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn set(&mut self, kind: PieceType, present: bool) {
        let bit = u128::single(Cell(kind.0));
        self.0 = self.0 & !bit | bit.when(present);
    }

    #[inline(always)]
    pub fn common(self, other: TypeSet) -> TypeSet {
        TypeSet(self.0 & other.0)
    }

    #[inline(always)]
    pub fn types(self) -> impl Iterator<Item = PieceType> {
        // Few games have over 64 types, so the loop runs on one word and seldom refills it.
        let (mut word, mut rest, mut base) = (self.0 as u64, (self.0 >> 64) as u64, 0);
        std::iter::from_fn(move || {
            if word == 0 {
                if rest == 0 {
                    return None;
                }
                (word, rest, base) = (rest, 0, 64);
            }
            let kind = PieceType(base + word.trailing_zeros() as u8);
            word &= word - 1;
            Some(kind)
        })
    }
}

impl FromIterator<PieceType> for TypeSet {
    fn from_iter<I: IntoIterator<Item = PieceType>>(types: I) -> Self {
        TypeSet(types.into_iter().fold(0, |set, kind| set | 1 << kind.index()))
    }
}

/// What stands on a cell: a type with its owners and flags, a wall, or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(u16);

impl Piece {
    pub const NONE: Piece = Piece(0);
    /// A missing cell. It stops sliders, is no hurdle and cannot be taken.
    pub const WALL: Piece = Piece(1 << 15);
    /// Flag of a piece that reverts to what it was when captured.
    pub const PROMOTED: u16 = 1 << 10;
    /// Flag of a piece on the second of two boards.
    pub const LAYER: u16 = 1 << 11;
    const OWNERS: u16 = 3 << 8;

    #[inline(always)]
    pub fn new(side: Side, kind: PieceType) -> Piece {
        Piece(u16::from(kind.0) | 1 << (8 + side as u16))
    }

    /// A piece that either side may move or capture.
    pub fn neutral(kind: PieceType) -> Piece {
        Piece(u16::from(kind.0) | Self::OWNERS)
    }

    #[inline(always)]
    pub fn kind(self) -> PieceType {
        PieceType(self.0 as u8)
    }

    /// False for [`Piece::NONE`] and [`Piece::WALL`].
    #[inline(always)]
    pub fn is_man(self) -> bool {
        self.0 & Self::OWNERS != 0
    }

    /// A neutral piece belongs to both sides.
    #[inline(always)]
    pub fn belongs_to(self, side: Side) -> bool {
        self.0 >> (8 + side as u16) & 1 != 0
    }

    #[inline(always)]
    pub fn is_neutral(self) -> bool {
        self.0 & Self::OWNERS == Self::OWNERS
    }

    /// The sole owner, if there is one.
    #[inline(always)]
    pub fn side(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.belongs_to(side) && !self.belongs_to(!side))
    }

    #[inline(always)]
    pub fn with_kind(self, kind: PieceType) -> Piece {
        Piece(self.0 & !0xff | u16::from(kind.0))
    }

    #[inline(always)]
    pub fn has(self, flag: u16) -> bool {
        self.0 & flag != 0
    }

    #[inline(always)]
    pub fn with(self, flag: u16, on: bool) -> Piece {
        Piece(if on { self.0 | flag } else { self.0 & !flag })
    }

    #[inline(always)]
    pub(crate) fn code(self) -> u64 {
        self.0.into()
    }
}
