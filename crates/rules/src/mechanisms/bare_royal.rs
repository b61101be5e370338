//! A side left with nothing but its royal piece loses, unless it can at once bare the enemy's too.

use super::{Fit, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Outcome, Position, Rules, Side, Spec};

struct BareRoyal {
    /// The bared side may reply, to draw by taking the enemy's last piece.
    reply: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Plain),
        ..Registration::new("bare_royal", read)
    }
}

fn read<B: Bits>(value: &Value, _: &Rules<B>) -> Read<B> {
    Ok(Box::new(BareRoyal { reply: Section::new(value, &["reply"])?.flag("reply", true)? }))
}

fn is_bare<B: Bits>(pos: &Position<B>, side: Side) -> bool {
    !pos.of_side(side).has_several() && pos.held(side).is_empty()
}

fn baring<B: Bits>(pos: &Position<B>, side: Side) -> Option<Outcome> {
    (is_bare(pos, side) && !is_bare(pos, !side))
        .then(|| Outcome::new(side, 0.0, "baring the royal piece"))
}

impl<B: Bits> Mechanism<B> for BareRoyal {
    fn describe(&self, _: &Spec) -> String {
        let unless = ", unless its next move captures the enemy's last other piece, which draws";
        format!(
            "A side left with only its royal piece loses{}.",
            if self.reply { unless } else { "" }
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { goal: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn ending(&self, _: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        let side = [!pos.side(), pos.side()].into_iter().find(|&side| is_bare(pos, side))?;
        let may_reply = self.reply && side == pos.side() && pos.of_side(!side).count() == 2;
        baring(pos, side).filter(|_| !may_reply)
    }

    fn stalemate(&self, pos: &Position<B>) -> Option<Outcome> {
        baring(pos, pos.side())
    }
}
