//! Whether a side is in check. At bottom that means that some move would capture its royal piece.

use crate::mechanisms::RoyalCapture;
use crate::{Bits, Move, MoveList, Position, Purpose, Rules, Side};

/// Why a move is refused whose legality rests on an endless line of cross-checks.
pub const UNDECIDABLE: &str = "it is legal only if it mates, and that cannot be decided";

impl<B: Bits> Rules<B> {
    /// The royal pieces of `side` that may not be left attacked.
    #[inline(always)]
    pub fn checkable(&self, pos: &Position<B>, side: Side) -> B {
        let royals = self.royals(pos, side);
        royals.when(self.spec.check && !(self.spec.spare_royals && royals.has_several()))
    }

    /// The pieces that give check to `side`.
    #[inline]
    pub fn checkers(&self, pos: &Position<B>, side: Side) -> B {
        let mut checkers = B::EMPTY;
        self.checkable(pos, side)
            .each(|royal| checkers |= self.attackers(pos, royal, !side, Purpose::Check));
        if self.upsets.check { self.judge_checkers(pos, side, checkers) } else { checkers }
    }

    #[inline]
    pub fn in_check(&self, pos: &Position<B>, side: Side) -> bool {
        self.checkers(pos, side).any()
    }

    /// Whether the side to move, which has no move, is stalemated even if it is in check.
    pub fn is_smothered(&self, pos: &Position<B>) -> bool {
        self.mechanisms().any(|rule| rule.smothers(self, pos))
    }

    /// Whether the check that the last move gave is mate, for a rule that asks while judging the move.
    pub(crate) fn has_mated(&self, pos: &mut Position<B>) -> Option<bool> {
        if pos.side() == pos.last_mover() || self.is_smothered(pos) {
            return Some(false);
        }
        pos.finds_reply(|pos| self.has_move(pos, &mut MoveList::default())).map(|found| !found)
    }

    #[inline(never)]
    fn judge_checkers(&self, pos: &Position<B>, side: Side, attackers: B) -> B {
        let checkers = match self.royal_capture {
            RoyalCapture::Assumed => attackers,
            _ if pos.is_trial() => attackers,
            RoyalCapture::ByAnyMove
                if self.mechanisms().any(|rule| rule.endangers(self, pos, side)) =>
            {
                self.regicides(pos, side, pos.of_side(!side))
            }
            _ => self.regicides(pos, side, attackers),
        };
        self.mechanisms()
            .fold(checkers, |so_far, rule| rule.alter_checkers(self, pos, side, so_far))
    }

    /// Those of `suspects` that have a move after which `side` lacks a royal piece.
    fn regicides(&self, pos: &Position<B>, side: Side, suspects: B) -> B {
        let royals = self.checkable(pos, side);
        if suspects.is_empty() || royals.is_empty() {
            return B::EMPTY;
        }
        let (mut trial, mut list) = (pos.trial(!side), MoveList::default());
        self.generate_threats(&trial, suspects, royals, &mut list);
        if self.upsets.choices {
            self.expand_choices(&mut trial, &mut list);
        }
        let mut found = B::EMPTY;
        for &mv in list.iter() {
            if !found.has(mv.from()) && self.removes_royal(&mut trial, mv) {
                found = found.with(mv.from());
            }
        }
        found
    }

    fn removes_royal(&self, trial: &mut Position<B>, mv: Move) -> bool {
        let side = !trial.side();
        let before = self.royals(trial, side).count();
        self.make_alone(trial, mv);
        let mut binding =
            self.mechanisms().filter(|rule| rule.royal_capture() != RoyalCapture::Assumed);
        let removes = self.royals(trial, side).count() < before
            && binding.all(|rule| rule.rejects(self, trial, mv).is_none());
        trial.undo();
        removes
    }
}
