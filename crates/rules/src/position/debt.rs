//! The follow-up that a position owes in mid-ply.

use super::Position;
use super::edit::mix;
use crate::{Bits, Move, MoveKind, Owed, Side};

/// Who must choose a follow-up. What is owed lies outside the state, which every move copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Debtor {
    Nobody,
    Owner,
    Opponent,
}

impl<B> super::State<B> {
    #[inline(always)]
    pub(super) fn turn_owner(&self) -> Side {
        if self.debtor == Debtor::Opponent { !self.side } else { self.side }
    }
}

impl<B: Bits> Position<B> {
    /// Whether the next move is a follow-up.
    #[inline(always)]
    pub fn owes(&self) -> bool {
        self.state.debtor != Debtor::Nobody
    }

    pub fn owed(&self) -> Option<Owed> {
        self.owes().then(|| self.debts[self.earlier.len()])
    }

    /// What was owed before the last move.
    pub fn earlier_owed(&self) -> Option<Owed> {
        let was_owed = self.earlier.last()?.debtor != Debtor::Nobody;
        was_owed.then(|| self.debts[self.earlier.len() - 1])
    }

    /// The side whose turn it is. A follow-up may be the other side's to choose.
    #[inline(always)]
    pub fn turn_owner(&self) -> Side {
        self.state.turn_owner()
    }

    /// Whether the last move was a follow-up that took one of the mover's own pieces off.
    pub fn has_withdrawn(&self) -> bool {
        self.last_move().kind() == MoveKind::Remove && self.earlier_owed().is_some()
    }

    /// Pieces may be withdrawn in any order, but only the rising one counts as a ply of its own.
    pub(crate) fn is_reordering(&self, mv: Move) -> bool {
        self.owes()
            && self.has_withdrawn()
            && mv.kind() == MoveKind::Remove
            && mv.to() < self.last_move().to()
    }

    /// Takes effect when the move is finished.
    pub(crate) fn owe(&mut self, owed: Owed) {
        self.state.debtor = if owed.what.by_opponent { Debtor::Opponent } else { Debtor::Owner };
        self.debts.truncate(self.earlier.len());
        self.debts.resize(self.earlier.len() + 1, owed);
    }

    /// Gives the move back to the turn's owner, as if the ply had not begun.
    pub(crate) fn forget_debt(&mut self) {
        if self.owes() {
            self.state.side = self.turn_owner();
            (self.state.debtor, self.state.step) = (Debtor::Nobody, 0);
        }
    }

    /// The same for a move that has been begun. Returns what it answers.
    pub(crate) fn settle_debt(&mut self) -> Option<Owed> {
        self.forget_debt();
        self.earlier_owed()
    }

    /// Hands the move to the chooser, and hashes what is owed into the key just recorded.
    #[cold]
    pub(super) fn await_follow_up(&mut self) {
        let Some(owed) = self.owed() else { return };
        if owed.what.by_opponent {
            self.state.side = !self.state.side;
        }
        let words = owed.what.name.bytes().map(u64::from).chain(owed.moves.map(crate::Move::bits));
        let hash = words.fold(owed.detail.into(), |hash: u64, word| mix(!hash ^ word));
        if let Some(key) = self.keys.last_mut() {
            *key ^= hash;
        }
    }
}
