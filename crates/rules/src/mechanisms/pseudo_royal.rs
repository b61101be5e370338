//! The last pieces of a type are subject to check, as if they were royal.

use super::{Aim, Fit, Mechanism, Read, Registration, Trace, Upsets, need_check};
use crate::definition::{Section, Value};
use crate::{Bits, Position, Purpose, Rules, Side, Spec, TypeSet};

pub(crate) const KEY: &str = "pseudo_royal";

struct PseudoRoyal {
    types: TypeSet,
    /// A type is subject to check while its side has this many or fewer on the board.
    count: u32,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        clashes: &["explosion"],
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Even),
        ..Registration::new(KEY, read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    need_check(&rules.spec, value)?;
    let section = Section::new(value, &["pieces", "count"])?;
    Ok(Box::new(PseudoRoyal {
        types: rules.spec.read_types(section.required("pieces")?)?,
        count: section.count("count", 1)?.unwrap_or(1),
    }))
}

impl<B: Bits> Mechanism<B> for PseudoRoyal {
    fn describe(&self, spec: &Spec) -> String {
        let names = spec.names(self.types, "or");
        let which = match self.count {
            1 => format!("A side's last {names} is"),
            count => format!("While a side has at most {count} of a {names}, each of them is"),
        };
        format!(
            "{which} subject to check: no move may leave it attacked, and a side that cannot help \
             that is checkmated and {}.",
            crate::spec::scoring(spec.endings.checkmate)
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { check: true, goal: true, exchanges: true, ..Upsets::default() }
    }

    fn aim(&self) -> Option<Aim<B>> {
        Some(Aim::Keep(self.types))
    }

    fn alter_checkers(&self, rules: &Rules<B>, pos: &Position<B>, side: Side, so_far: B) -> B {
        let each_type = self.types.types().map(|kind| pos.of_type(kind) & pos.of_side(side));
        let last = each_type.filter(|men| men.count() <= self.count).flat_map(B::cells);
        last.fold(so_far, |all, cell| all | rules.attackers(pos, cell, !side, Purpose::Check))
    }
}
