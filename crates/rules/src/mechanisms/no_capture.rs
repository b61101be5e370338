//! A side may not capture, though it gives check as usual.

use super::sides::Sides;
use super::{Fit, Keeps, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::definition::Value;
use crate::{Bits, Move, Position, Purpose, Rules, Side, Spec};

struct NoCapture(Sides);

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Sided),
        ..Registration::new("no_capture", read)
    }
}

fn read<B: Bits>(value: &Value, _: &Rules<B>) -> Read<B> {
    Ok(Box::new(NoCapture(Sides::of(value)?)))
}

impl<B: Bits> Mechanism<B> for NoCapture {
    fn describe(&self, spec: &Spec) -> String {
        let but = if spec.check {
            ", even to escape mate. Check is as usual"
        } else {
            " anything but a royal piece"
        };
        format!("{} is forbidden to capture{but}.", self.0.subject())
    }

    fn keeps(&self) -> Keeps {
        Keeps::RESTRICTS | Keeps::FLIGHTS | Keeps::ROYAL_CHECKS
    }

    fn upsets(&self) -> Upsets {
        Upsets { bans: true, exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn forbids(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        mv: Move,
        purpose: Purpose,
    ) -> Option<&'static str> {
        // Without check, the capture of a royal piece stands for mate.
        let spared = || !rules.royals(pos, !side).when(!rules.spec.check);
        (purpose == Purpose::Play && self.0.has(side) && (rules.victims(pos, mv) & spared()).any())
            .then_some("captures are forbidden")
    }
}
