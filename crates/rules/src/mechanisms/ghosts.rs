//! A captured piece waits under its cell, and comes back when that is empty.

use super::{Mechanism, Read, Registration, Upsets, Watch, claim};
use crate::definition::{Section, Value};
use crate::{Bits, Cause, Change, Move, Piece, Position, Rules, Spec};

struct Ghosts {
    /// A piece that has come back cannot be captured again.
    are_uncapturable: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::CAPTURED],
        clashes: &["imitators"],
        stirs: true,
        ..Registration::new("ghosts", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    Ok(Box::new(Ghosts { are_uncapturable: rules.spec.mechanisms.contains(&"uncapturable") }))
}

impl<B: Bits> Mechanism<B> for Ghosts {
    fn describe(&self, _: &Spec) -> String {
        let text = "A captured piece that is not royal waits under its cell, and comes back as soon as \
                    that is empty. Of several under one cell, the last to be captured comes first.";
        text.to_owned()
            + if self.are_uncapturable { " From then on it is uncapturable." } else { "" }
    }

    fn upsets(&self) -> Upsets {
        Upsets { material: true, rights: true, exchanges: true, ..Upsets::default() }
    }

    fn keeps_waiting(&self) -> bool {
        true
    }

    fn objects_to(&self, pos: &Position<B>) -> Option<&'static str> {
        let is_bare = pos.waiting().iter().any(|&(cell, _)| !pos.occupied().has(cell));
        is_bare.then_some("a piece cannot wait under an empty cell")
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        let haunted = B::of(pos.waiting().iter().map(|&(cell, _)| cell)) & pos.of_side(pos.side());
        // Castling is tested when its king is watched, and its partner may leave a ghost.
        let castlers = rules.royals(pos, pos.side()).when((haunted & pos.unmoved()).any());
        Watch { movers: haunted | castlers, ..Watch::NONE }
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Move) {
        for index in 0..pos.changes().len() {
            if let (Change::Lift { piece, from }, Cause::Capture) = pos.changes()[index]
                && !rules.royal_types.has(piece.kind())
            {
                let ghost = piece.with(Piece::UNCAPTURABLE, self.are_uncapturable);
                pos.set_aside(ghost, from, Cause::Capture);
            }
        }
        for place in (0..pos.waiting().len()).rev() {
            let (cell, _) = pos.waiting()[place];
            if !pos.occupied().has(cell) {
                let ghost = pos.recall(place, Cause::Rebirth);
                pos.put(ghost, cell, Cause::Rebirth);
                rules.restore_rights(pos, cell);
            }
        }
    }
}
