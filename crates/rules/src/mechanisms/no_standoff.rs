//! No move may leave a piece attacked by an enemy of its own type.

use super::paralysis::Grip;
use super::{Fit, Keeps, Mechanism, Read, Registration, RoyalCapture, Trace, Upsets};
use crate::definition::{Section, Value};
use crate::{Bits, Move, Position, Rules, Side, Spec};

struct NoStandoff {
    grip: Grip,
    binds_check: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Sided),
        ..Registration::new("no_standoff", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let section = Section::new(value, &["binds_check"])?;
    Ok(Box::new(NoStandoff {
        grip: Grip::read(&rules.spec, section)?,
        binds_check: section.flag("binds_check", true)? && rules.spec.check,
    }))
}

impl<B: Bits> Mechanism<B> for NoStandoff {
    fn describe(&self, _: &Spec) -> String {
        let check = " An attack is no check if capturing the royal piece would break this rule.";
        format!(
            "No move may leave any piece attacked by an enemy of its own type. Royal pieces are exempt.{}",
            if self.binds_check { check } else { "" }
        )
    }

    fn keeps(&self) -> Keeps {
        Keeps::RESTRICTS
    }

    fn upsets(&self) -> Upsets {
        Upsets { exchanges: true, ..Upsets::default() }
    }

    fn royal_capture(&self) -> RoyalCapture {
        if self.binds_check { RoyalCapture::PlayedOut } else { RoyalCapture::Assumed }
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Move) -> Option<&'static str> {
        let is_held = |side| self.grip.holds(rules, pos, side, pos.of_side(side)).any();
        Side::BOTH
            .into_iter()
            .any(is_held)
            .then_some("it would leave a piece attacked by an enemy of its own type")
    }
}
