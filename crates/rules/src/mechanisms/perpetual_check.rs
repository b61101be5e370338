//! A side that repeats a position by checking on every turn loses.

use super::{Keeps, Mechanism, Read, Registration, Trace, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Move, Outcome, Position, Purpose, Rules, Side, Spec};

struct PerpetualCheck {
    /// A side's checks beyond these do not count towards the move limit.
    counted_checks: Option<u32>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { trace: Some(Trace::Nothing), ..Registration::new("perpetual_check_loses", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let section = Section::new(value, &["counted_checks"])?;
    if rules.spec.endings.repetition.is_none() {
        return Err(value.fault("`perpetual_check_loses` needs a repetition rule in `[endings]`"));
    }
    Ok(Box::new(PerpetualCheck { counted_checks: section.count("counted_checks", 0)? }))
}

/// A side that alone is at fault loses. If both are, it is a draw.
pub(super) fn verdict(at_fault: [bool; 2], reason: &'static str) -> Option<Outcome> {
    let side = Side::BOTH.into_iter().find(|&side| at_fault[side])?;
    Some(if at_fault[!side] {
        Outcome::draw("repetition")
    } else {
        Outcome::new(side, 0.0, reason)
    })
}

impl<B: Bits> Mechanism<B> for PerpetualCheck {
    fn describe(&self, _: &Spec) -> String {
        let uncounted = self.counted_checks.map_or(String::new(), |counted| {
            format!(" At most {counted} checks by a side count towards the move limit.")
        });
        format!(
            "A side that brings about a repetition by attacking a royal piece on every turn \
             loses.{uncounted}"
        )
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
        verdict(always_checks, "perpetual check")
    }

    fn uncounted_turns(&self, rules: &Rules<B>, pos: &Position<B>) -> u32 {
        let Some(counted) = self.counted_checks else { return 0 };
        let (mut earlier, mut checks) = (pos.clone(), [0u32; 2]);
        while earlier.clock() > 0 && earlier.last_move() != Move::NONE {
            checks[earlier.side()] += u32::from(rules.in_check(&earlier, earlier.side()));
            earlier.undo();
        }
        2 * checks[0].max(checks[1]).saturating_sub(counted)
    }
}
