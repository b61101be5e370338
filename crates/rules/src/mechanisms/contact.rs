//! A move must end next to another piece, or must not. This binds checks too.

use super::{Keeps, Mechanism, Read, Registration, Upsets, Watch};
use crate::board::ByCell;
use crate::definition::Value;
use crate::{Bits, Move, MoveKind, Position, Purpose, Rules, Side, Spec};

struct Contact<B> {
    is_required: bool,
    neighbours: ByCell<B>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration::new("contact", read)
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Ok(Box::new(Contact {
        is_required: value.keyword(&[("required", true), ("forbidden", false)])?,
        neighbours: rules.spec.board.neighbour_table(),
    }))
}

impl<B: Bits> Mechanism<B> for Contact<B> {
    fn describe(&self, spec: &Spec) -> String {
        format!(
            "Every move must end next to {} other piece, of either side.{}",
            if self.is_required { "some" } else { "no" },
            if spec.check { " An attack is check only if the capture would end so." } else { "" },
        )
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
        let others = match mv.kind() {
            _ if !purpose.is_active() => return None,
            MoveKind::Drop => pos.men(),
            MoveKind::Castle => {
                (pos.men() & !B::of([mv.from(), mv.via()])).with(mv.partner_target())
            }
            MoveKind::Displace => pos.men().without(mv.from()).with(mv.via()),
            MoveKind::EnPassant | MoveKind::Through | MoveKind::Strike => {
                pos.men() & !B::of([mv.from(), mv.via()])
            }
            _ if mv.travels() => pos.men().without(mv.from()),
            _ => return None,
        };
        match (self.is_required, (self.neighbours[mv.to()] & others).any()) {
            (true, false) => Some("a move must end next to another piece"),
            (false, true) => Some("a move may not end next to another piece"),
            _ => None,
        }
    }
}
