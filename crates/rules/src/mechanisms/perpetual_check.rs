//! A side that repeats a position by checking on every turn loses.

use super::{Keeps, Mechanism, Read, Registration, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Outcome, Position, Purpose, Rules, Side, Spec};

struct PerpetualCheck;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration::new("perpetual_check_loses", read)
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    if rules.spec.endings.repetition.is_none() {
        return Err(value.fault("`perpetual_check_loses` needs a repetition rule in `[endings]`"));
    }
    Ok(Box::new(PerpetualCheck))
}

impl<B: Bits> Mechanism<B> for PerpetualCheck {
    fn describe(&self, _: &Spec) -> String {
        "A side that brings about a repetition by attacking a royal piece on every turn loses."
            .to_owned()
    }

    fn keeps(&self) -> Keeps {
        Keeps::ALL
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn repetition(&self, rules: &Rules<B>, pos: &mut Position<B>, cycle: usize) -> Option<Outcome> {
        let mut always_checks = [true; 2];
        let mut taken_back = Vec::new();
        while taken_back.len() < cycle && always_checks != [false; 2] {
            let mover = pos.last_mover();
            if pos.side() != mover {
                // Asked directly, since a game may forbid perpetual check without forbidding moves into check.
                let attacked = |royal| rules.attackers(pos, royal, mover, Purpose::Check).any();
                always_checks[mover] &= rules.royals(pos, !mover).cells().any(attacked);
            }
            taken_back.push(pos.last_move());
            pos.undo();
        }
        taken_back.into_iter().rev().for_each(|mv| rules.make(pos, mv));
        let checker =
            Side::BOTH.into_iter().find(|&side| always_checks[side] && !always_checks[!side])?;
        Some(Outcome::new(checker, 0.0, "perpetual check"))
    }
}
