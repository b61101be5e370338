//! The only ways in which a position changes, each hashed and written to the journal.

use super::{MOST_WAITING, Mark, Position, State};
use crate::{Bits, Cause, Cell, Change, Choice, Count, Move, Piece, PieceType, Side};

/// A moment within a move that [`Position::roll_back`] returns to.
#[derive(Clone, Copy)]
pub struct Checkpoint<B> {
    state: State<B>,
    journal: usize,
}

const BLACK_KEY: u64 = 0xd1b5_4a32_d192_ed03;

/// Computing a hash is as quick as reading one from a table, and needs no cache.
#[inline(always)]
pub(super) fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

#[inline(always)]
fn man_key(piece: Piece, cell: Cell) -> u64 {
    mix(piece.code() << 8 | u64::from(cell.0))
}

#[inline(always)]
fn hand_key(side: Side, kind: PieceType, count: u16) -> u64 {
    mix((Piece::new(side, kind).code() << 36) * u64::from(count != 0) + (u64::from(count) << 48))
}

impl<B: Bits> Position<B> {
    #[inline(always)]
    pub(crate) fn put(&mut self, piece: Piece, on: Cell, cause: Cause) {
        self.toggle(piece, on, piece);
        self.state.men_key ^= man_key(piece, on);
        self.journal.push((Change::Put { piece, on }, cause));
    }

    #[inline(always)]
    pub(crate) fn lift(&mut self, from: Cell, cause: Cause) -> Piece {
        let piece = self.piece_on(from);
        self.toggle(piece, from, Piece::NONE);
        self.state.men_key ^= man_key(piece, from);
        self.state.unmoved = self.state.unmoved.without(from);
        self.journal.push((Change::Lift { piece, from }, cause));
        piece
    }

    #[inline(always)]
    pub(crate) fn capture(&mut self, cell: Cell) {
        self.lift(cell, Cause::Capture);
        self.restart_clock();
    }

    /// Moves a piece to an empty cell.
    #[inline(always)]
    pub(crate) fn relocate(&mut self, from: Cell, to: Cell) {
        let piece = self.piece_on(from);
        self.carry(piece, from, to);
        self.state.men_key ^= man_key(piece, from) ^ man_key(piece, to);
        self.state.unmoved = self.state.unmoved.without(from);
        self.journal.push((Change::Relocate { piece, from, to }, Cause::Move));
    }

    pub(crate) fn replace(&mut self, cell: Cell, piece: Piece, cause: Cause) {
        self.lift(cell, cause);
        self.put(piece, cell, cause);
    }

    #[inline(always)]
    pub(crate) fn change_hand(&mut self, side: Side, kind: PieceType, by: i8, cause: Cause) {
        self.state.men_key ^= hand_key(side, kind, self.in_hand(side, kind));
        self.count_in_hand(side, kind, by);
        self.state.men_key ^= hand_key(side, kind, self.in_hand(side, kind));
        self.journal.push((Change::Hand { side, kind, by }, cause));
    }

    /// Sets a piece aside, after any others that wait under the same cell. It is lost if
    /// [`MOST_WAITING`] wait already.
    pub(crate) fn set_aside(&mut self, piece: Piece, under: Cell, cause: Cause) {
        if self.waiting.len() < MOST_WAITING {
            let place = self.waiting.partition_point(|&(cell, _)| cell <= under);
            self.change_waiting(piece, under, place as u8, 1, cause);
        }
    }

    /// Takes an entry out of [`Position::waiting`].
    pub(crate) fn recall(&mut self, place: usize, cause: Cause) -> Piece {
        let (under, piece) = self.waiting[place];
        self.change_waiting(piece, under, place as u8, -1, cause);
        piece
    }

    fn change_waiting(&mut self, piece: Piece, under: Cell, place: u8, by: i8, cause: Cause) {
        let key = |waiting: &[(Cell, Piece)]| {
            waiting.iter().fold(0, |key, &(cell, piece)| mix(!key ^ man_key(piece, cell)))
        };
        self.state.men_key ^= key(&self.waiting);
        self.edit_waiting(piece, under, place, by);
        self.state.men_key ^= key(&self.waiting);
        self.journal.push((Change::Wait { piece, under, place, by }, cause));
    }

    #[inline(never)]
    fn edit_waiting(&mut self, piece: Piece, under: Cell, place: u8, by: i8) {
        if by > 0 {
            self.waiting.insert(place.into(), (under, piece));
        } else {
            self.waiting.remove(place.into());
        }
    }

    pub(crate) fn note_choice(&mut self, choice: Choice, among: u16) {
        self.journal.push((Change::Choice { choice, among }, Cause::Move));
    }

    pub(crate) fn change_prison(&mut self, side: Side, kind: PieceType, by: i8, cause: Cause) {
        let key = |pos: &Self| hand_key(side, kind, pos.prisons[side][kind.index()]).rotate_left(7);
        self.state.men_key ^= key(self);
        self.count_in_prison(side, kind, by);
        self.state.men_key ^= key(self);
        self.journal.push((Change::Prison { side, kind, by }, cause));
    }

    /// Adds a piece from outside the game to a hand, as if the last move had.
    pub(crate) fn receive(&mut self, side: Side, kind: PieceType) {
        self.change_hand(side, kind, 1, Cause::Transfer);
        self.keys.pop();
        self.close_horizon();
        self.record_key();
    }

    pub(crate) fn set_tally(&mut self, side: Side, tally: u8) {
        let key = |tally: u8| mix(u64::from(tally) << (24 + 32 * side as u32));
        self.state.men_key ^= key(self.tally(side)) ^ key(tally);
        self.state.tallies[side] = tally;
    }

    pub(crate) fn set_count(&mut self, count: Count) {
        self.state.count = count;
    }

    pub(crate) fn mark(&mut self, mark: Mark) {
        self.marks.push(mark);
    }

    #[inline(always)]
    pub(crate) fn set_unmoved(&mut self, cells: B) {
        self.state.unmoved = cells;
    }

    #[inline(always)]
    pub(crate) fn restart_clock(&mut self) {
        self.state.clock = 0;
    }

    /// Takes back any [`Position::restart_clock`] of the current move.
    pub(crate) fn resume_clock(&mut self) {
        let before = self.earlier.last().unwrap_or(&self.state);
        self.state.clock = before.clock.saturating_add((before.step == 0).into());
    }

    /// Declares that no position before the current move can recur.
    #[inline(always)]
    pub(crate) fn close_horizon(&mut self) {
        self.state.horizon = self.keys.len() as u32;
    }

    #[inline(always)]
    pub(crate) fn begin(&mut self, mv: Move) {
        self.earlier.push(self.state);
        self.state.mv = mv;
        self.state.journal = self.journal.len() as u32;
        self.state.marks = self.marks.len() as u32;
        self.state.clock = self.state.clock.saturating_add((self.state.step == 0).into());
    }

    #[inline(always)]
    pub(crate) fn finish(&mut self, keeps_turn: bool) {
        if keeps_turn {
            self.state.step += 1;
        } else {
            self.state.step = 0;
            self.state.turn += 1;
            self.state.side = !self.state.side;
        }
        self.record_key();
        if keeps_turn && self.owes() {
            self.await_follow_up();
        }
    }

    /// Lets `look` see the position as if `side` were to move, and takes back whatever it changes.
    pub(crate) fn imagine<T>(&mut self, side: Side, look: impl FnOnce(&mut Self) -> T) -> T {
        let checkpoint = self.checkpoint();
        self.state.side = side;
        let seen = look(self);
        self.roll_back(checkpoint);
        seen
    }

    /// What a plain move does to the key, if it ends the turn and changes no right or mark.
    #[inline(always)]
    pub fn likely_key_change(&self, mv: Move) -> u64 {
        let (piece, victim) = (self.piece_on(mv.from()), self.piece_on(mv.to()));
        let captured = if victim.is_man() { man_key(victim, mv.to()) } else { 0 };
        BLACK_KEY ^ man_key(piece, mv.from()) ^ man_key(piece, mv.to()) ^ captured
    }

    /// Gives the turn away, for a search to see what is threatened.
    pub fn make_null(&mut self) {
        self.begin(Move::NONE);
        self.close_horizon();
        self.finish(false);
    }

    /// Gives the turn away, as between the moves of a series. Only chances en passant lapse.
    pub fn hand_over(&mut self) {
        let marks = self.state.marks as usize..self.marks.len();
        self.begin(Move::NONE);
        for index in marks {
            let mark = self.marks[index];
            if mark.name != Mark::EN_PASSANT && mark.name != Mark::PASSING {
                self.mark(mark);
            }
        }
        self.finish(false);
    }

    /// Takes back the last move. There must be one.
    #[inline]
    pub fn undo(&mut self) {
        self.unwind(self.state.journal as usize);
        self.marks.truncate(self.state.marks as usize);
        self.keys.pop();
        self.state = self.earlier.pop().expect("a move to undo");
    }

    pub(crate) fn checkpoint(&self) -> Checkpoint<B> {
        Checkpoint { state: self.state, journal: self.journal.len() }
    }

    pub(crate) fn roll_back(&mut self, checkpoint: Checkpoint<B>) {
        self.unwind(checkpoint.journal);
        self.state = checkpoint.state;
    }

    #[inline(always)]
    pub(super) fn record_key(&mut self) {
        let state = &self.state;
        let mut rest = u64::from(state.step).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        for index in 0..B::WORDS {
            rest = mix(rest ^ state.unmoved.word(index));
        }
        for mark in self.marks().iter().filter(|mark| mark.name != Mark::PASSED) {
            let name = mark
                .name
                .bytes()
                .fold(0, |name: u64, byte| name.wrapping_mul(31) + u64::from(byte));
            rest ^=
                mix(!(name << 16 | u64::from(mark.cells[0].0) << 8 | u64::from(mark.cells[1].0)));
        }
        self.keys.push(state.men_key ^ rest.rotate_left(1) ^ [0, BLACK_KEY][state.side]);
    }

    #[inline(always)]
    fn unwind(&mut self, length: usize) {
        for index in (length..self.journal.len()).rev() {
            match self.journal[index].0 {
                Change::Relocate { piece, from, to } => self.carry(piece, to, from),
                Change::Lift { piece, from } => self.toggle(piece, from, piece),
                Change::Put { piece, on } => self.toggle(piece, on, Piece::NONE),
                Change::Hand { side, kind, by } => self.count_in_hand(side, kind, -by),
                Change::Prison { side, kind, by } => self.count_in_prison(side, kind, -by),
                Change::Wait { piece, under, place, by } => {
                    self.edit_waiting(piece, under, place, -by);
                }
                Change::Choice { .. } => {}
            }
        }
        self.journal.truncate(length);
    }

    /// Adds or removes `piece`, and leaves `left` on its cell.
    #[inline(always)]
    fn toggle(&mut self, piece: Piece, cell: Cell, left: Piece) {
        self.men[cell.index()] = left;
        if piece == Piece::WALL {
            self.walls ^= B::single(cell);
            return;
        }
        self.flip(piece, B::single(cell));
        for side in Side::BOTH {
            let any = (self.of_type(piece.kind()) & self.by_side[side]).any();
            self.present[side].set(piece.kind(), any);
        }
    }

    #[inline(always)]
    fn carry(&mut self, piece: Piece, from: Cell, to: Cell) {
        self.men[from.index()] = Piece::NONE;
        self.men[to.index()] = piece;
        self.flip(piece, B::single(from) ^ B::single(to));
    }

    #[inline(always)]
    fn flip(&mut self, piece: Piece, cells: B) {
        self.by_type[piece.kind().index()] ^= cells;
        for side in Side::BOTH {
            self.by_side[side] ^= cells.when(piece.belongs_to(side));
        }
    }

    #[inline(always)]
    fn count_in_hand(&mut self, side: Side, kind: PieceType, by: i8) {
        let count = &mut self.hands[side][kind.index()];
        *count = count.wrapping_add_signed(by.into());
        self.held[side].set(kind, *count != 0);
    }

    #[inline(never)]
    fn count_in_prison(&mut self, side: Side, kind: PieceType, by: i8) {
        let count = &mut self.prisons[side][kind.index()];
        *count = count.wrapping_add_signed(by.into());
        self.imprisoned[side].set(kind, *count != 0);
    }
}
