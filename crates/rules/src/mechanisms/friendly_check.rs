//! A royal piece is in check from its own side's pieces as well.

use super::{Fit, Mechanism, Read, Registration, Trace, Upsets, need_check};
use crate::definition::{Section, Value};
use crate::{Bits, Cell, Piece, Position, Purpose, Rules, Side, Spec, View};

struct FriendlyCheck<B> {
    array: B,
    /// Most arrays would have no legal move without this exception.
    spares_array: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Sided),
        ..Registration::new("friendly_check", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    need_check(&rules.spec, value)?;
    let spares_array = Section::new(value, &["spares_array"])?.flag("spares_array", false)?;
    Ok(Box::new(FriendlyCheck {
        array: rules.spec.start.cells_where(Piece::is_man).narrow(),
        spares_array,
    }))
}

impl<B: Bits> Mechanism<B> for FriendlyCheck<B> {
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
        let is_home = |cell: Cell| rules.spec.start.piece_on(cell) == pos.piece_on(cell).bare();
        // The array itself must be a position, even for rules that are meant only for problems.
        if pos.men() == self.array && self.array.cells().all(is_home) {
            return so_far;
        }
        let is_spared = |cell| self.spares_array && is_home(cell);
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
