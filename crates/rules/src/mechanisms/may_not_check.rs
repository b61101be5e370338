//! Pieces that may never give check.

use super::{Fit, Keeps, Mechanism, Read, Registration, Trace};
use crate::definition::Value;
use crate::{Bits, Move, Position, Rules, Spec, TypeSet};

struct MayNotCheck {
    types: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Sided),
        ..Registration::new("may_not_check", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    if !rules.spec.check {
        return Err(value.fault("`may_not_check` needs a game with check"));
    }
    Ok(Box::new(MayNotCheck { types: rules.spec.read_types(value)? }))
}

impl<B: Bits> Mechanism<B> for MayNotCheck {
    fn describe(&self, spec: &Spec) -> String {
        format!(
            "No move may leave a {} of the mover giving check, even by discovery. It still pins, \
             and the enemy may not move into its attack.",
            spec.names(self.types, "or")
        )
    }

    fn keeps(&self) -> Keeps {
        Keeps::RESTRICTS | Keeps::ROYAL_CHECKS
    }

    fn silent_types(&self) -> TypeSet {
        self.types
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Move) -> Option<&'static str> {
        let silent = pos.of_types(self.types) & pos.of_side(pos.last_mover());
        (silent.any() && (rules.checkers(pos, !pos.last_mover()) & silent).any())
            .then_some("it would give check with a piece that may not")
    }
}
