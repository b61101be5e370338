//! What a mate is worth depends on the pieces that gave the checks.

use super::{Mechanism, Read, Registration, Trace, Upsets, Watch, need_check};
use crate::definition::{Section, Value};
use crate::{Bits, Move, Outcome, Position, Rules, Spec, TypeSet};

struct MatingChecks {
    /// A mate only draws unless one of these checked in the unbroken run of checks that it ends.
    needed: TypeSet,
    /// A mate by these alone loses.
    not_alone: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        clashes: &["turns"],
        trace: Some(Trace::Nothing),
        ..Registration::new("mating_checks", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    need_check(&rules.spec, value)?;
    let section = Section::new(value, &["needed", "not_alone"])?;
    let types = |key| rules.spec.types_under(section, key);
    let (needed, not_alone) = (types("needed")?, types("not_alone")?);
    if needed.with(not_alone).is_empty() {
        return Err(value.fault("`mating_checks` needs pieces under `needed` or `not_alone`"));
    }
    Ok(Box::new(MatingChecks { needed, not_alone }))
}

impl MatingChecks {
    fn run_has_needed_check<B: Bits>(&self, rules: &Rules<B>, mate: &Position<B>) -> bool {
        let (mut pos, mated) = (mate.clone(), mate.side());
        loop {
            if pos.side() == mated && !pos.owes() {
                let checkers = rules.checkers(&pos, mated);
                if checkers.is_empty() || (checkers & pos.of_types(self.needed)).any() {
                    return checkers.any();
                }
            }
            if pos.last_move() == Move::NONE {
                return false;
            }
            pos.undo();
        }
    }
}

impl<B: Bits> Mechanism<B> for MatingChecks {
    fn describe(&self, spec: &Spec) -> String {
        let names = |types: TypeSet| (!types.is_empty()).then(|| spec.names(types, "or"));
        let needed = names(self.needed).map(|names| {
            format!("A mate only draws unless a {names} gave it, or one of the checks in a row before it.")
        });
        let not_alone = names(self.not_alone)
            .map(|names| format!("A side that mates with no check but by a {names} loses."));
        needed.into_iter().chain(not_alone).collect::<Vec<_>>().join(" ")
    }

    fn upsets(&self) -> Upsets {
        Upsets { goal: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn checkmate(&self, rules: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        if (rules.checkers(pos, pos.side()) & !pos.of_types(self.not_alone)).is_empty() {
            return Some(Outcome::new(pos.side(), 1.0, "a forbidden mate"));
        }
        let is_weak = !self.needed.is_empty() && !self.run_has_needed_check(rules, pos);
        is_weak.then(|| Outcome::draw("a mate without the needed check"))
    }
}
