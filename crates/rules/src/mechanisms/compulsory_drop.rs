//! A side that can drop certain pieces must.

use super::{Keeps, Mechanism, Read, Registration, Upsets, Watch, drops};
use crate::definition::Value;
use crate::{Bits, Move, MoveKind, MoveList, Position, Rules, Spec, TypeSet};

struct CompulsoryDrop {
    types: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration::new("compulsory_drop", read)
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    if !rules.spec.mechanisms.contains(&drops::KEY) {
        return Err(value.fault("`compulsory_drop` needs a game with `drops`"));
    }
    Ok(Box::new(CompulsoryDrop { types: rules.spec.read_types(value)? }))
}

impl<B: Bits> Mechanism<B> for CompulsoryDrop {
    fn describe(&self, spec: &Spec) -> String {
        let is_any = spec.types().all(|kind| self.types.has(kind));
        let what = if is_any { "piece".to_owned() } else { spec.names(self.types, "or") };
        format!("A side that can drop a {what} must.")
    }

    fn keeps(&self) -> Keeps {
        Keeps::ALL
    }

    fn upsets(&self) -> Upsets {
        Upsets { move_list: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn filter(&self, _: &Rules<B>, pos: &mut Position<B>, list: &mut MoveList) {
        let is_due = |mv: Move| {
            mv.kind() == MoveKind::Drop && mv.becomes().is_some_and(|kind| self.types.has(kind))
        };
        if !pos.held(pos.side()).is_empty() && list.iter().copied().any(is_due) {
            list.retain(is_due);
        }
    }

    fn filter_reason(&self) -> Option<&'static str> {
        Some("a piece in hand must be dropped first")
    }
}
