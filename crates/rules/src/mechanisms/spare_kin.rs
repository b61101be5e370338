//! Pieces that never capture their own type.

use super::{Fit, Keeps, Mechanism, Read, Registration, Upsets, Watch};
use crate::definition::Value;
use crate::{Bits, Cell, Move, MoveKind, Position, Purpose, Rules, Side, Spec, TypeSet};

struct SpareKin {
    types: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { fit: Some(Fit::Even), ..Registration::new("spare_kin", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Ok(Box::new(SpareKin { types: rules.spec.read_types(value)? }))
}

impl<B: Bits> Mechanism<B> for SpareKin {
    fn describe(&self, spec: &Spec) -> String {
        format!("A {} may not capture a piece of its own type.", spec.names(self.types, "or"))
    }

    fn keeps(&self) -> Keeps {
        Keeps::RESTRICTS
    }

    fn upsets(&self) -> Upsets {
        Upsets { bans: true, exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch::threats(rules, pos)
    }

    fn forbids(
        &self,
        _: &Rules<B>,
        pos: &Position<B>,
        _: Side,
        mv: Move,
        purpose: Purpose,
    ) -> Option<&'static str> {
        let kind = pos.piece_on(mv.from()).kind();
        let is_kin = |cell: Cell| cell != mv.from() && pos.of_type(kind).has(cell);
        let takes_kin = match mv.kind() {
            MoveKind::Plain | MoveKind::Shot => is_kin(mv.to()),
            MoveKind::EnPassant | MoveKind::Through | MoveKind::Strike => {
                is_kin(mv.to()) || is_kin(mv.via())
            }
            _ => false,
        };
        (takes_kin && purpose.is_active() && self.types.has(kind))
            .then_some("this piece may not capture its own type")
    }
}
