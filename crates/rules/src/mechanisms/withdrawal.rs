//! A side that captures may take any of its own pieces into its hand.

use super::{Mechanism, Read, Registration, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{
    Bits, Cause, Change, FollowUp, FollowUps, Move, MoveKind, MoveList, Owed, Position, Rules, Spec,
};

static WITHDRAWAL: [FollowUp; 1] = [FollowUp {
    name: "withdrawal",
    task: "withdraw any of your pieces",
    rule: "a side may withdraw only its own pieces, not the royal one, and not into check",
    joint: '^',
    by_opponent: false,
    is_move: false,
}];

struct Withdrawal;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        clashes: &["two_boards", "check_limit"],
        ..Registration::new("withdrawal", read).following_up(&WITHDRAWAL)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    if !rules.spec.hands {
        return Err(value.fault("`withdrawal` needs `drops`, or the pieces could never come back"));
    }
    Ok(Box::new(Withdrawal))
}

/// The pieces that the side to move could withdraw, if that left it out of check.
fn candidates<B: Bits>(rules: &Rules<B>, pos: &Position<B>) -> B {
    pos.of_side(pos.side()) & !(pos.neutrals() | rules.royals(pos, pos.side()))
}

fn may_leave<B: Bits>(rules: &Rules<B>, pos: &mut Position<B>, cell: crate::Cell) -> bool {
    let checkpoint = pos.checkpoint();
    pos.lift(cell, Cause::Move);
    let is_safe = !rules.in_check(pos, pos.side());
    pos.roll_back(checkpoint);
    is_safe
}

impl<B: Bits> Mechanism<B> for Withdrawal {
    fn describe(&self, spec: &Spec) -> String {
        format!(
            "After a capture, and in the same turn, the captor's side may withdraw any of its pieces \
             but the royal ones into its hand, one at a time{}.",
            if spec.check { ", as long as that does not leave it in check" } else { "" }
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn follow_ups(&self) -> Option<&dyn FollowUps<B>> {
        Some(self)
    }
}

impl<B: Bits> FollowUps<B> for Withdrawal {
    fn owed_after(
        &self,
        rules: &Rules<B>,
        pos: &mut Position<B>,
        _: Move,
        answered: Option<Owed>,
    ) -> Option<Owed> {
        if answered.is_none() {
            pos.captures().next().filter(|_| rules.ending(pos).is_none())?;
        } else if let Some(&(Change::Lift { piece, .. }, _)) = pos.changes().first() {
            pos.change_hand(pos.side(), rules.spec.held_form(piece)?, 1, Cause::Move);
        } else {
            return None;
        }
        let any = candidates(rules, pos).cells().any(|cell| may_leave(rules, pos, cell));
        any.then(|| WITHDRAWAL[0].about(Move::NONE))
    }

    fn add_choices(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Owed, list: &mut MoveList) {
        list.push(Move::PASS);
        for cell in candidates(rules, pos).cells() {
            if may_leave(rules, pos, cell) {
                list.push(Move::new(MoveKind::Remove, cell, cell));
            }
        }
    }
}
