//! An attack on all of certain pieces at once is check.

use super::{Fit, Mechanism, Read, Registration, Trace, Upsets, Watch, need_check};
use crate::definition::Value;
use crate::{Bits, Position, Purpose, Rules, Side, Spec, TypeSet};

struct DupleCheck {
    types: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Even),
        ..Registration::new("duple_check", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    need_check(&rules.spec, value)?;
    Ok(Box::new(DupleCheck { types: rules.spec.read_types(value)? }))
}

impl<B: Bits> Mechanism<B> for DupleCheck {
    fn describe(&self, spec: &Spec) -> String {
        format!(
            "A side is also in check when every {} that it has is attacked at once.",
            spec.names(self.types, "and")
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { check: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        // While one of them must be kept safe anyway, this rule forbids nothing more.
        let is_idle = (pos.of_types(self.types) & rules.checkable(pos, pos.side())).any();
        if is_idle { Watch::NONE } else { Watch::ALL }
    }

    fn alter_checkers(&self, rules: &Rules<B>, pos: &Position<B>, side: Side, so_far: B) -> B {
        let men = pos.of_types(self.types) & pos.of_side(side);
        if (men & rules.checkable(pos, side)).any() {
            return so_far;
        }
        let all_attackers = men.cells().try_fold(so_far, |all, cell| {
            let attackers = rules.attackers(pos, cell, !side, Purpose::Check);
            attackers.any().then_some(all | attackers)
        });
        all_attackers.unwrap_or(so_far)
    }
}
