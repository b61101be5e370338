//! A capture removes its victim, and the captor stays where it is.

use super::{Mechanism, Read, Registration, Upsets, Watch, claim};
use crate::definition::{Section, Value};
use crate::{Bits, Cause, Mark, Move, MoveKind, Piece, Position, Rules, Spec, TypeSet};

/// The cell that a shot has just cleared for a check, and on which nothing may interpose.
const CLEARED: &str = "cleared";

struct Shooting {
    /// Types whose check through their victim's cell may not be blocked there.
    pierce: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::VICTIMS],
        clashes: &[
            "two_boards",
            "change_on_capture",
            "mutation",
            "no_trade",
            "captor_rebirth",
            "kamikaze",
            "change_side",
            "change_type",
            "half_neutral",
            "converting_check",
        ],
        marks: &[CLEARED],
        ..Registration::new("shooting", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let section = Section::new(value, &["pierce"])?;
    Ok(Box::new(Shooting { pierce: rules.spec.types_under(section, "pierce")? }))
}

impl<B: Bits> Mechanism<B> for Shooting {
    fn describe(&self, spec: &Spec) -> String {
        let rule = "A capture is a shot: it removes the victim, and the captor stays where it is, \
                    neither promoting nor losing a right to castle. So guarding a piece does not \
                    protect it, and shots at one piece are one move, whoever makes them.";
        if self.pierce.is_empty() || !spec.check {
            return rule.to_owned();
        }
        format!(
            "{rule} When a {} shoots and so gives check, nothing may interpose on the cell just cleared.",
            spec.names(self.pierce, "or")
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { shots: true, exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        if pos.marks().iter().any(|mark| mark.name == CLEARED) {
            Watch::ALL
        } else {
            Watch { captures: B::ALL, ..Watch::NONE }
        }
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        if mv.kind() != MoveKind::Shot || self.pierce.is_empty() || pos.occupied().has(mv.to()) {
            return;
        }
        // Whichever piece checks through the cell could have made the shot.
        let (side, checkers) =
            (pos.side(), rules.checkers(pos, !pos.side()) & pos.of_types(self.pierce));
        let is_blocked_there = |pos: &mut Position<B>| {
            pos.put(Piece::WALL, mv.to(), Cause::Move);
            (checkers & !rules.checkers(pos, !side)).any()
        };
        if checkers.any() && pos.imagine(side, is_blocked_there) {
            pos.mark(Mark { name: CLEARED, cells: [mv.to(); 2] });
        }
    }

    fn rejects(&self, _: &Rules<B>, pos: &mut Position<B>, _: Move) -> Option<&'static str> {
        let is_filled = |mark: &Mark| mark.name == CLEARED && pos.men().has(mark.cells[0]);
        (pos.earlier_marks().iter().any(is_filled))
            .then_some("a check by a shot may not be blocked on the cell that the shot cleared")
    }
}
