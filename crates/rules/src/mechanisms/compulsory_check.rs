//! A side that can give check must, and may be denied every other move.

use super::sides::Sides;
use super::{Fit, Keeps, Mechanism, Read, Registration, Trace, Upsets, Watch, need_check};
use crate::definition::{Section, Value};
use crate::{Bits, Move, MoveList, Position, Rules, Spec};

struct CompulsoryCheck {
    sides: Sides,
    /// A side that has no check has no move.
    always: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Sided),
        ..Registration::new("compulsory_check", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    need_check(&rules.spec, value)?;
    let section = Section::new(value, &["white", "black", "always"])?;
    Ok(Box::new(CompulsoryCheck {
        sides: Sides::read(section)?,
        always: section.flag("always", false)?,
    }))
}

impl<B: Bits> Mechanism<B> for CompulsoryCheck {
    fn describe(&self, _: &Spec) -> String {
        let duty = if self.always {
            "may play nothing but checks, and has no legal move if it has no check"
        } else {
            "must give check whenever it can"
        };
        format!("{} {duty}.", self.sides.subject())
    }

    fn keeps(&self) -> Keeps {
        Keeps::RESTRICTS | Keeps::ROYAL_CHECKS
    }

    fn upsets(&self) -> Upsets {
        Upsets { move_list: true, exchanges: true, lone_royals: self.always, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn filter(&self, rules: &Rules<B>, pos: &mut Position<B>, list: &mut MoveList) {
        let side = pos.side();
        let mut checks = |mv: Move| {
            rules.make_alone(pos, mv);
            let checks = rules.in_check(pos, !side);
            pos.undo();
            checks
        };
        if self.sides.has(side) && (self.always || list.iter().any(|&mv| checks(mv))) {
            list.retain(checks);
        }
    }

    /// In a problem, any way out of check prevents mate, even one that could not be played.
    fn filter_may_end_game(&self, rules: &Rules<B>, pos: &Position<B>) -> bool {
        self.always && self.sides.has(pos.side()) && !rules.in_check(pos, pos.side())
    }

    fn filter_reason(&self) -> Option<&'static str> {
        Some("this side must give check")
    }
}
