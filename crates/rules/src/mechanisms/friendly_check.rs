//! A royal piece is in check from its own side's pieces as well.

use super::{Mechanism, Read, Registration, Upsets, need_check};
use crate::definition::{Section, Value};
use crate::{Bits, Cell, Position, Purpose, Rules, Side, Spec, View};

struct FriendlyCheck {
    /// Most arrays would be illegal without this exception.
    spares_array: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration::new("friendly_check", read)
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    need_check(&rules.spec, value)?;
    let spares_array = Section::new(value, &["spares_array"])?.flag("spares_array", false)?;
    Ok(Box::new(FriendlyCheck { spares_array }))
}

impl<B: Bits> Mechanism<B> for FriendlyCheck {
    fn describe(&self, _: &Spec) -> String {
        let but = ", unless both stand where they do in the array";
        format!(
            "A royal piece is also in check from a piece of its own side that attacks it{}.",
            if self.spares_array { but } else { "" }
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { check: true, exchanges: true, ..Upsets::default() }
    }

    fn alter_checkers(&self, rules: &Rules<B>, pos: &Position<B>, side: Side, so_far: B) -> B {
        let is_spared = |cell: Cell| {
            self.spares_array && rules.spec.start.piece_on(cell) == pos.piece_on(cell).bare()
        };
        let mut checkers = so_far;
        for view in &rules.views(pos, side, Purpose::Check) {
            (rules.checkable(pos, side) & view.blockers).each(|royal| {
                let view = View { victims: B::single(royal), ..*view };
                let friends = rules.attackers_in(pos, side, &view, royal, Purpose::Check);
                checkers |= B::of(
                    friends.cells().filter(|&friend| !is_spared(royal) || !is_spared(friend)),
                );
            });
        }
        checkers
    }
}
