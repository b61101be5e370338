//! A check is legal only if it mates.

use super::sides::Sides;
use super::{Fit, Keeps, Mechanism, Read, Registration, Trace, Upsets, need_check};
use crate::definition::Value;
use crate::{Bits, Move, Position, Rules, Spec, UNDECIDABLE};

struct OnlyMatingChecks(Sides);

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Sided),
        ..Registration::new("only_mating_checks", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    need_check(&rules.spec, value)?;
    Ok(Box::new(OnlyMatingChecks(Sides::of(value)?)))
}

impl<B: Bits> Mechanism<B> for OnlyMatingChecks {
    fn describe(&self, _: &Spec) -> String {
        format!(
            "{} may give check only by mating. A reply that would be a forbidden check is no defence.",
            self.0.subject()
        )
    }

    fn keeps(&self) -> Keeps {
        Keeps::RESTRICTS | Keeps::ROYAL_CHECKS
    }

    fn upsets(&self) -> Upsets {
        Upsets { exchanges: true, ..Upsets::default() }
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Move) -> Option<&'static str> {
        let mover = pos.last_mover();
        if !self.0.has(mover) || !rules.in_check(pos, !mover) {
            return None;
        }
        let Some(mates) = rules.has_mated(pos) else { return Some(UNDECIDABLE) };
        (!mates).then_some("a check is legal only if it mates")
    }
}
