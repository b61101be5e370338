//! No piece may go where it could never move again.

use super::{Fit, Keeps, Mechanism, Read, Registration, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Move, MoveKind, Position, Rules, Side, Spec, TypeSet};

struct NoStranding {
    /// The types that have such cells.
    types: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { fit: Some(Fit::Even), ..Registration::new("no_stranding", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    let strands =
        |&kind: &_| Side::BOTH.iter().any(|&side| rules.movement(side, kind).stranded.any());
    Ok(Box::new(NoStranding { types: rules.spec.types().filter(strands).collect() }))
}

impl<B: Bits> Mechanism<B> for NoStranding {
    fn describe(&self, _: &Spec) -> String {
        "No piece may move to a cell from which it could never move again, unless it promotes."
            .to_owned()
    }

    fn keeps(&self) -> Keeps {
        Keeps::RESTRICTS | Keeps::ROYAL_CHECKS
    }

    fn watch(&self, _: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch { movers: pos.of_types(self.types) & pos.of_side(pos.side()), ..Watch::NONE }
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        let stays_itself = mv.travels() && mv.kind() != MoveKind::Castle && mv.becomes().is_none();
        let kind = pos.moved_piece().filter(|_| stays_itself)?.kind();
        let is_stranded = rules.movement(pos.last_mover(), kind).stranded.has(mv.to());
        is_stranded.then_some("the piece could never move again from there")
    }
}
