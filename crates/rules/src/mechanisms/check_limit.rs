//! A side wins by giving check a certain number of times.

use super::{Aim, Mechanism, Read, Registration, Trace, Upsets, Watch, claim};
use crate::definition::{Fault, Value};
use crate::spec::Tally;
use crate::{Bits, Move, Outcome, Position, Rules, Spec};

struct CheckLimit {
    limit: u8,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::TALLY],
        tally: |value| Ok(Some(Tally::Countdown(limit(value)?))),
        trace: Some(Trace::Nothing),
        ..Registration::new("check_limit", read)
    }
}

fn limit(value: &Value) -> Result<u8, Fault> {
    Ok(value.integer(1, 99)? as u8)
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    if !rules.spec.check {
        return Err(value.fault("`check_limit` needs a game with check"));
    }
    Ok(Box::new(CheckLimit { limit: limit(value)? }))
}

impl<B: Bits> Mechanism<B> for CheckLimit {
    fn describe(&self, _: &Spec) -> String {
        match self.limit {
            1 => "The first side to give check wins.".to_owned(),
            limit => format!(
                "A side wins when it has given check {limit} times. A double check counts once."
            ),
        }
    }

    fn upsets(&self) -> Upsets {
        Upsets { goal: true, ..Upsets::default() }
    }

    fn aim(&self) -> Option<Aim<B>> {
        Some(Aim::Count(self.limit))
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Move) {
        let side = pos.side();
        if rules.in_check(pos, !side) {
            pos.set_tally(side, pos.tally(side).saturating_add(1));
        }
    }

    fn ending(&self, _: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        let mover = pos.last_mover();
        let winner = [mover, !mover].into_iter().find(|&side| pos.tally(side) >= self.limit)?;
        Some(Outcome::new(winner, 1.0, "the count of checks"))
    }
}
