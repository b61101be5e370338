//! A cell that a piece leaves becomes a hole.

use super::{Mechanism, Read, Registration, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Cause, Change, Move, Piece, Position, Rules, Spec};

struct LeaveHoles;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration::new("leave_holes", read)
}

fn read<B: Bits>(value: &Value, _: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    Ok(Box::new(LeaveHoles))
}

impl<B: Bits> Mechanism<B> for LeaveHoles {
    fn describe(&self, _: &Spec) -> String {
        "Every cell that a move leaves empty becomes a hole: both in castling, and the victim's too \
         in a capture en passant. Nothing may enter or cross a hole, and it is no hurdle."
            .to_owned()
    }

    fn upsets(&self) -> Upsets {
        Upsets { exchanges: true, lone_royals: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch::threats(rules, pos)
    }

    fn side_effects(&self, _: &Rules<B>, pos: &mut Position<B>, _: Move) {
        for index in 0..pos.changes().len() {
            if let (
                Change::Relocate { from, .. } | Change::Lift { from, .. },
                Cause::Move | Cause::Capture,
            ) = pos.changes()[index]
                && !pos.occupied().has(from)
            {
                pos.put(Piece::WALL, from, Cause::Removal);
                pos.close_horizon();
            }
        }
    }
}
