//! A capture removes a second piece, of the victim's walk.

use super::{Keeps, Mechanism, Read, Registration, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Cause, Move, Position, Rules, Spec};

struct Forfeit {
    by_captor: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { stirs: true, ..Registration::new("forfeit", read) }
}

fn read<B: Bits>(value: &Value, _: &Rules<B>) -> Read<B> {
    let section = Section::new(value, &["side"])?;
    Ok(Box::new(Forfeit {
        by_captor: section.keyword("side", &[("captor", true), ("victim", false)])?,
    }))
}

impl<B: Bits> Mechanism<B> for Forfeit {
    fn describe(&self, _: &Spec) -> String {
        format!(
            "A capture also removes one piece of the victim's type from the {} side, if there is one \
             that is neither royal nor neutral. The mover chooses which.",
            if self.by_captor { "captor's" } else { "victim's" }
        )
    }

    fn keeps(&self) -> Keeps {
        Keeps::ALTERS_CAPTURES
    }

    fn upsets(&self) -> Upsets {
        Upsets { exchanges: true, choices: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::CAPTURES
    }

    fn offers_choice(&self, rules: &Rules<B>, pos: &Position<B>, mv: Move) -> bool {
        rules.is_capture(pos, mv)
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let Some((victim, _)) = pos.victim() else { return };
        let side = if self.by_captor { pos.side() } else { !pos.side() };
        let kin = pos.of_type(rules.spec.walk(victim.kind())) & pos.of_side(side);
        // The piece that a pawn promotes to comes too late to be removed.
        let spared = rules.royals(pos, side) | B::single(mv.to()).when(mv.promotion().is_some());
        if let Some(cell) = pos.choose_cell(kin & !spared & !pos.neutrals()) {
            pos.lift(cell, Cause::Removal);
        }
    }
}
