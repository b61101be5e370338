//! The royal piece takes on the walk of the last piece that its side has lost.

use super::{Keeps, Mechanism, Read, Registration, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Cause, Move, PieceType, Position, Rules, Side, Spec};

struct RoyalHeir {
    /// What each side's royal piece is at the start.
    kings: [Option<PieceType>; 2],
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration::new("royal_heir", read)
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    let spec = &rules.spec;
    if spec.pieces.iter().all(|piece| piece.form_of.is_none()) {
        let help = "add `royal_forms = \"officers\"`";
        return Err(value.fault("no other type has a royal form").help(help));
    }
    let king = |side| rules.royal_types.types().find(|&kind| spec.start_cells(kind, side).any());
    Ok(Box::new(RoyalHeir { kings: Side::BOTH.map(king) }))
}

impl<B: Bits> Mechanism<B> for RoyalHeir {
    fn describe(&self, _: &Spec) -> String {
        "When a side loses a piece that has a royal form, its royal piece takes that form. \
         When it loses a pawn, its royal piece becomes what it was at the start."
            .to_owned()
    }

    fn keeps(&self) -> Keeps {
        Keeps::ALTERS_CAPTURES
    }

    fn upsets(&self) -> Upsets {
        Upsets { rights: true, royal_rights: true, exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::CAPTURES
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Move) {
        let (loser, Some((victim, _))) = (!pos.side(), pos.victim()) else { return };
        let walk = if rules.pawn_types.has(victim.kind()) {
            self.kings[loser]
        } else {
            Some(rules.spec.walk(victim.kind()))
        };
        for (cell, walk) in rules.royals(pos, loser).cells().zip(walk.into_iter().cycle()) {
            let heir = rules.spec.recast(pos.piece_on(cell), walk);
            rules.transform(pos, cell, heir, Cause::Transformation);
        }
    }
}
