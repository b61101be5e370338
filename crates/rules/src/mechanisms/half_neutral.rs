//! Pieces that are neutral after every other move.

use super::{Mechanism, Read, Registration, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Cause, Move, Piece, Position, Rules, Spec};

struct HalfNeutral;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration::new("half_neutral", read)
}

fn read<B: Bits>(value: &Value, _: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    Ok(Box::new(HalfNeutral))
}

impl<B: Bits> Mechanism<B> for HalfNeutral {
    fn describe(&self, _: &Spec) -> String {
        "A half-neutral piece that is White's or Black's becomes neutral when it moves. \
         One that is neutral takes the colour of the side that moves it. Royal pieces never change."
            .to_owned()
    }

    fn upsets(&self) -> Upsets {
        Upsets { material: true, exchanges: true, ..Upsets::default() }
    }

    fn attributes(&self) -> u32 {
        Piece::HALF_NEUTRAL
    }

    fn watch(&self, _: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch { movers: pos.with_flag(Piece::HALF_NEUTRAL), ..Watch::NONE }
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Move) {
        let Some(at) = pos.mover_cell() else { return };
        let piece = pos.piece_on(at);
        if piece.has(Piece::HALF_NEUTRAL) && !rules.royal_types.has(piece.kind()) {
            let next =
                if piece.is_neutral() { piece.with_side(pos.side()) } else { piece.as_neutral() };
            rules.transform(pos, at, next, Cause::Defection);
        }
    }
}
