//! Any piece can be its side's royal piece. The forms themselves are types of the [`Spec`].

use super::{Keeps, Mechanism, Read, Registration, Trace, Watch};
use crate::definition::Value;
use crate::{Bits, Mark, Move, MoveKind, Position, Rules, Spec, TypeSet};

struct RoyalForms {
    pawns: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { trace: Some(Trace::Nothing), ..Registration::new("royal_forms", read) }
}

#[expect(clippy::unnecessary_wraps, reason = "the registry's signature")]
fn read<B: Bits>(_: &Value, rules: &Rules<B>) -> Read<B> {
    let pawns = rules.spec.types_where(|piece| piece.form_of.is_some() && piece.pawn);
    Ok(Box::new(RoyalForms { pawns }))
}

impl<B: Bits> Mechanism<B> for RoyalForms {
    fn describe(&self, spec: &Spec) -> String {
        let walks = spec.pieces.iter().filter_map(|piece| piece.form_of).collect();
        let mut text = format!(
            "A {} can be royal, and then moves as usual but is subject to check and mate.",
            spec.names(walks, "or")
        );
        if !self.pawns.is_empty() && spec.en_passant && spec.check {
            text += " A royal pawn may not make a long step that could be answered en passant.";
        }
        text
    }

    fn keeps(&self) -> Keeps {
        Keeps::ALL
    }

    fn watch(&self, _: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch { movers: pos.of_types(self.pawns) & pos.of_side(pos.side()), ..Watch::NONE }
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        let is_exposed = rules.spec.check
            && mv.kind() == MoveKind::LongStep
            && self.pawns.has(pos.piece_on(mv.to()).kind())
            && pos.marks().iter().any(|mark| mark.name == Mark::EN_PASSANT);
        is_exposed.then_some("a royal pawn could be taken en passant")
    }
}
