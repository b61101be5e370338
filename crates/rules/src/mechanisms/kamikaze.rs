//! Pieces that vanish when they capture.

use super::{Keeps, Mechanism, Read, Registration, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Cause, Move, MoveList, Piece, Position, Rules, Spec, TypeSet};

struct Kamikaze {
    /// Every piece of these types is one, with or without the attribute.
    types: TypeSet,
    is_reborn: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration::new("kamikaze", read)
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, section) = (&rules.spec, Section::new(value, &["pieces"])?);
    let types = spec.types_under(section, "pieces")?;
    Ok(Box::new(Kamikaze { types, is_reborn: spec.mechanisms.contains(&"rebirth") }))
}

impl Kamikaze {
    fn is_one(&self, piece: Piece) -> bool {
        piece.has(Piece::KAMIKAZE) || self.types.has(piece.kind())
    }
}

impl<B: Bits> Mechanism<B> for Kamikaze {
    fn describe(&self, spec: &Spec) -> String {
        let mut text =
            "A kamikaze piece leaves the board when it captures, but gives check as usual."
                .to_owned();
        if !self.types.is_empty() {
            text = format!("{text} Every {} is one.", spec.names(self.types, "and"));
        }
        if self.is_reborn {
            text += " It is reborn as a captured piece is, before its victim.";
        }
        text
    }

    fn keeps(&self) -> Keeps {
        Keeps::ALTERS_CAPTURES
    }

    fn upsets(&self) -> Upsets {
        let royal_rights = self.is_reborn;
        Upsets { exchanges: true, choices: !self.is_reborn, royal_rights, ..Upsets::default() }
    }

    fn attributes(&self) -> u32 {
        Piece::KAMIKAZE
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::CAPTURES
    }

    /// A pawn that vanishes has nothing to promote.
    fn rework(&self, rules: &Rules<B>, pos: &Position<B>, list: &mut MoveList) {
        let is_futile = |mv: Move| {
            !self.is_reborn
                && mv.promotion().is_some()
                && self.is_one(pos.piece_on(mv.from()))
                && rules.is_capture(pos, mv)
        };
        if list.iter().any(|&mv| is_futile(mv)) {
            list.iter_mut().filter(|mv| is_futile(**mv)).for_each(|mv| *mv = mv.unpromoted());
            list.dedup();
        }
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Move) {
        let Some(at) = pos.victim().and_then(|_| pos.mover_cell()) else { return };
        if pos.moved_piece().is_some_and(|piece| self.is_one(piece))
            && !rules.mechanisms().any(|rule| rule.revive_captor(rules, pos, at))
        {
            pos.lift(at, Cause::Removal);
        }
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Move) -> Option<&'static str> {
        pos.destroyed_own_royal(rules).then_some("the royal piece would vanish with its victim")
    }
}
