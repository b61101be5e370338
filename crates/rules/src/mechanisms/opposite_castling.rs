//! A side may not castle on the wing on which its enemy has.

use super::{Fit, Keeps, Mechanism, Read, Registration, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Move, MoveKind, Position, Rules, Spec};

struct OppositeCastling;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { fit: Some(Fit::Plain), ..Registration::new("opposite_castling", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    if rules.spec.castling.is_none() {
        return Err(value.fault("`opposite_castling` needs a game with castling"));
    }
    Ok(Box::new(OppositeCastling))
}

impl<B: Bits> Mechanism<B> for OppositeCastling {
    fn describe(&self, _: &Spec) -> String {
        "Once a side has castled, the other may castle only on the opposite wing.".to_owned()
    }

    fn keeps(&self) -> Keeps {
        Keeps::RESTRICTS | Keeps::ROYAL_CHECKS
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        if mv.kind() != MoveKind::Castle {
            return;
        }
        let (enemy, wing) = (!pos.side(), |mv: Move| mv.via() > mv.from());
        let kings = rules.castlers(pos, enemy, rules.royals(pos, enemy));
        let same = rules
            .castlings(enemy)
            .filter(|&other| kings.has(other.from()) && wing(other) == wing(mv));
        pos.set_unmoved(pos.unmoved() & !B::of(same.map(Move::via)));
    }
}
