//! Moves, and the reusable list that the generator fills.

use std::ops::{Deref, DerefMut};

use crate::{Bits, Cell, PieceType};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// From one cell to another, capturing whatever stands there.
    Plain,
    /// A pawn's step of several cells, which may be answered en passant.
    LongStep,
    /// The victim stands on [`Move::via`].
    EnPassant,
    /// Captures on [`Move::via`] and goes on, perhaps to capture again or to return.
    Through,
    /// The king's move. Its partner goes from [`Move::via`] to [`Move::partner_target`].
    Castle,
    /// Puts [`Move::becomes`] from the hand on [`Move::to`].
    Drop,
    Pass,
    /// A piece leaves the board.
    Remove,
    /// Onto a piece that is not captured, but put on [`Move::via`].
    Displace,
    /// A plain move, after which the piece on [`Move::via`] goes too: an enemy, or the mover itself.
    Strike,
    /// A piece turns into [`Move::becomes`] where it stands.
    Morph,
    /// Captures on [`Move::to`], and the mover stays where it is.
    Shot,
    /// A follow-up that puts a wall on [`Move::to`].
    Wall,
    /// A follow-up that captures on [`Move::to`], with no captor.
    Take,
    /// Names [`Move::offered`] to the opponent, or turns it down, and changes nothing.
    Offer,
}

/// The unit of legality. It means something only in the position it was generated for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u64);

impl Move {
    /// No move: a plain move to its own origin is never generated.
    pub const NONE: Move = Move(0);
    /// The one pass, however many pieces could make it.
    pub const PASS: Move = Move((MoveKind::Pass as u64) << 16);
    const OFFER: u64 = 1 << 20;

    #[inline(always)]
    pub fn plain(from: Cell, to: Cell) -> Move {
        Move(u64::from(from.0) | u64::from(to.0) << 8)
    }

    #[inline(always)]
    pub fn new(kind: MoveKind, from: Cell, to: Cell) -> Move {
        Move(Move::plain(from, to).0 | (kind as u64) << 16)
    }

    #[inline(always)]
    pub fn drop(kind: PieceType, on: Cell) -> Move {
        Move::new(MoveKind::Drop, Cell(0), on).becoming(kind)
    }

    /// A drop of a piece that comes out of prison, in exchange for a prisoner of this type.
    pub fn releasing(self, kind: PieceType) -> Move {
        self.by(Cell(kind.0 + 1))
    }

    /// The prisoner that a drop releases.
    pub fn released(self) -> Option<PieceType> {
        self.via().0.checked_sub(1).filter(|_| self.kind() == MoveKind::Drop).map(PieceType)
    }

    pub fn castle(king: Cell, to: Cell, partner: Cell, partner_target: Cell) -> Move {
        Move(
            Move::new(MoveKind::Castle, king, to).by(partner).0 | u64::from(partner_target.0) << 40,
        )
    }

    #[inline(always)]
    pub fn becoming(self, kind: PieceType) -> Move {
        Move(self.0 | (u64::from(kind.0) + 1) << 24)
    }

    pub fn unpromoted(self) -> Move {
        Move(self.0 & !(0xff << 24))
    }

    #[inline(always)]
    pub fn by(self, via: Cell) -> Move {
        Move(self.0 | u64::from(via.0) << 32)
    }

    /// The origin. A drop has none, and gives cell 0.
    #[inline(always)]
    pub fn from(self) -> Cell {
        Cell(self.0 as u8)
    }

    #[inline(always)]
    pub fn to(self) -> Cell {
        Cell((self.0 >> 8) as u8)
    }

    #[inline(always)]
    pub fn kind(self) -> MoveKind {
        match self.0 >> 16 & 31 {
            0 => MoveKind::Plain,
            1 => MoveKind::LongStep,
            2 => MoveKind::EnPassant,
            3 => MoveKind::Through,
            4 => MoveKind::Castle,
            5 => MoveKind::Drop,
            6 => MoveKind::Pass,
            7 => MoveKind::Remove,
            8 => MoveKind::Displace,
            9 => MoveKind::Strike,
            10 => MoveKind::Morph,
            11 => MoveKind::Shot,
            12 => MoveKind::Wall,
            13 => MoveKind::Take,
            _ => MoveKind::Offer,
        }
    }

    /// Whether it is made by a piece that stands on [`Move::from`].
    pub fn has_origin(self) -> bool {
        self.travels() || matches!(self.kind(), MoveKind::Remove | MoveKind::Morph | MoveKind::Shot)
    }

    /// Whether a piece goes from [`Move::from`] to [`Move::to`].
    #[inline]
    pub fn travels(self) -> bool {
        use MoveKind::{Castle, Displace, EnPassant, LongStep, Plain, Strike, Through};
        matches!(self.kind(), Plain | LongStep | EnPassant | Through | Castle | Displace | Strike)
    }

    /// The move with a number that its rule wants back, in place of a third and fourth cell.
    pub(crate) fn noting(self, note: u16) -> Move {
        Move(self.0 | u64::from(note) << 32)
    }

    pub(crate) fn note(self) -> u16 {
        (self.0 >> 32) as u16
    }

    /// The follow-up that ends the game by naming a royal piece, which stays where it is.
    pub fn mate(royal: Cell) -> Move {
        Move::new(MoveKind::Pass, royal, royal).noting(1)
    }

    /// This move named, and not played.
    pub fn offer(self) -> Move {
        Move(self.0 | Self::OFFER)
    }

    /// The move that an offer names. Any other move is its own.
    #[inline(always)]
    pub fn offered(self) -> Move {
        Move(self.0 & !Self::OFFER)
    }

    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    pub(crate) fn from_bits(bits: u64) -> Move {
        Move(bits)
    }

    /// A plain move that does not promote.
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.0 >> 16 == 0
    }

    /// The type promoted to, turned into or dropped.
    #[inline(always)]
    pub fn becomes(self) -> Option<PieceType> {
        ((self.0 >> 24) as u8).checked_sub(1).map(PieceType)
    }

    #[inline(always)]
    pub fn promotion(self) -> Option<PieceType> {
        self.becomes()
            .filter(|_| !matches!(self.offered().kind(), MoveKind::Drop | MoveKind::Morph))
    }

    /// The third cell of the kinds that have one.
    #[inline(always)]
    pub fn via(self) -> Cell {
        Cell((self.0 >> 32) as u8)
    }

    pub fn partner_target(self) -> Cell {
        Cell((self.0 >> 40) as u8)
    }

    /// The answers to the questions that its side effects ask, as the digits of one number.
    #[inline(always)]
    pub fn choice(self) -> u16 {
        (self.0 >> 48) as u16
    }

    #[inline(always)]
    pub fn choosing(self, choice: u16) -> Move {
        Move(self.0 & !(0xffff << 48) | u64::from(choice) << 48)
    }

    /// Sixteen bits that nearly always tell a move from the others of its position.
    #[inline(always)]
    pub fn fingerprint(self) -> u16 {
        self.0 as u16 ^ ((self.0 >> 16).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16
    }
}

/// A list that grows as needed and keeps its storage, so that generating never allocates twice.
#[derive(Clone, Debug, Default)]
pub struct MoveList {
    slots: Vec<Move>,
    len: usize,
}

impl MoveList {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, mv: Move) {
        self.room()[0] = mv;
        self.len += 1;
    }

    /// Adds one move for each cell.
    #[inline(always)]
    pub fn push_each<B: Bits>(&mut self, cells: B, make: impl Fn(Cell) -> Move) {
        if cells.is_empty() {
            return;
        }
        let room = self.room();
        let mut count = 0;
        cells.each(|cell| {
            room[count % Cell::LIMIT] = make(cell);
            count += 1;
        });
        self.len += count;
    }

    /// Adds a plain move to each target.
    #[inline(always)]
    pub fn push_from<B: Bits>(&mut self, from: Cell, targets: B) {
        self.push_each(targets, |to| Move::plain(from, to));
    }

    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            let mv = self.slots[index];
            self.slots[kept] = mv;
            kept += usize::from(keep(mv));
        }
        self.len = kept;
    }

    /// Sorts the moves, and keeps one of each.
    pub fn dedup(&mut self) {
        self.sort_unstable();
        let mut last = None;
        self.retain(|mv| last.replace(mv) != Some(mv));
    }

    /// Space for a move to every cell, which spares a bounds check for each.
    #[inline(always)]
    fn room(&mut self) -> &mut [Move; Cell::LIMIT] {
        if self.slots.len().saturating_sub(self.len) < Cell::LIMIT {
            self.grow();
        }
        self.slots[self.len..].first_chunk_mut().expect("the list has just grown")
    }

    #[cold]
    fn grow(&mut self) {
        self.slots.resize(self.len + 2 * Cell::LIMIT, Move::NONE);
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        &self.slots[..self.len]
    }
}

impl DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.slots[..self.len]
    }
}
