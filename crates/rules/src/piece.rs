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
    pub const NONE: TypeSet = TypeSet(0);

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
    pub fn with(self, other: TypeSet) -> TypeSet {
        TypeSet(self.0 | other.0)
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
pub struct Piece(u32);

impl Piece {
    pub const NONE: Piece = Piece(0);
    /// A missing cell. It stops sliders, is no hurdle and cannot be taken.
    pub const WALL: Piece = Piece(1 << 15);
    /// Flag of a piece that reverts to what it was when captured.
    pub const PROMOTED: u32 = 1 << 10;
    /// Flag of a piece on the second of two boards.
    pub const LAYER: u32 = 1 << 11;
    /// Flag of a piece that changes type after each of its moves.
    pub const CHAMELEON: u32 = 1 << 12;
    /// Flag of a piece that changes side when it first changes the colour of its cell.
    pub const VOLAGE: u32 = 1 << 13;
    /// Flag of a piece that vanishes when it captures.
    pub const KAMIKAZE: u32 = 1 << 14;
    /// Flag of a piece that paralyses what it attacks.
    pub const PARALYSING: u32 = 1 << 16;
    /// Flag of a piece that is neutral after every other move.
    pub const HALF_NEUTRAL: u32 = 1 << 17;
    pub const UNCAPTURABLE: u32 = 1 << 18;
    /// Flag of a piece that has changed side, in a game where each does so once.
    pub const TURNED: u32 = 1 << 19;
    /// Flag of a piece that has an [origin](Piece::origin).
    pub const HAS_ORIGIN: u32 = 1 << 20;
    /// The flags that a FEN writes in braces, each with its letter and its name.
    pub const ATTRIBUTES: [(u32, char, &str); 7] = [
        (Self::CHAMELEON, 'c', "chameleon"),
        (Self::VOLAGE, 'v', "volage"),
        (Self::KAMIKAZE, 'k', "kamikaze"),
        (Self::PARALYSING, 'p', "paralysing"),
        (Self::HALF_NEUTRAL, 'h', "half-neutral"),
        (Self::UNCAPTURABLE, 'u', "uncapturable"),
        (Self::TURNED, 't', "turned"),
    ];
    const OWNERS: u32 = 3 << 8;

    #[inline(always)]
    pub fn new(side: Side, kind: PieceType) -> Piece {
        Piece(u32::from(kind.0) | 1 << (8 + side as u32))
    }

    /// A piece that either side may move or capture.
    pub fn neutral(kind: PieceType) -> Piece {
        Piece(u32::from(kind.0) | Self::OWNERS)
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
        self.0 >> (8 + side as u32) & 1 != 0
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
        Piece(self.0 & !0xff | u32::from(kind.0))
    }

    /// The same piece with `side` as its sole owner.
    #[inline(always)]
    pub fn with_side(self, side: Side) -> Piece {
        Piece(self.0 & !Self::OWNERS | 1 << (8 + side as u32))
    }

    #[inline(always)]
    pub fn as_neutral(self) -> Piece {
        Piece(self.0 | Self::OWNERS)
    }

    /// The type and the owners, without any flag.
    #[inline(always)]
    pub fn bare(self) -> Piece {
        Piece(self.0 & (0xff | Self::OWNERS | Self::WALL.0))
    }

    /// The cell on which this very piece started, in a game that needs to know.
    #[inline(always)]
    pub fn origin(self) -> Option<Cell> {
        self.has(Self::HAS_ORIGIN).then_some(Cell((self.0 >> 24) as u8))
    }

    pub fn with_origin(self, origin: Option<Cell>) -> Piece {
        let bits = origin.map_or(0, |cell| Self::HAS_ORIGIN | u32::from(cell.0) << 24);
        Piece(self.0 & !(Self::HAS_ORIGIN | 0xff << 24) | bits)
    }

    #[inline(always)]
    pub fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    #[inline(always)]
    pub fn with(self, flag: u32, on: bool) -> Piece {
        Piece(if on { self.0 | flag } else { self.0 & !flag })
    }

    #[inline(always)]
    pub(crate) fn code(self) -> u64 {
        self.0.into()
    }
}
