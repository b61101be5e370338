//! A move must end next to another piece, or must not. This binds checks too.

use super::{Fit, Keeps, Mechanism, Read, Registration, RoyalCapture, Trace, Upsets, Watch};
use crate::board::ByCell;
use crate::definition::Value;
use crate::{Bits, Cell, Move, MoveKind, Position, Purpose, Rules, Side, Spec};

struct Contact<B> {
    is_required: bool,
    /// The neighbours are known only once the move has been made.
    is_judged_late: bool,
    neighbours: ByCell<B>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Anchored),
        ..Registration::new("contact", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Ok(Box::new(Contact {
        is_required: value.keyword(&[("required", true), ("forbidden", false)])?,
        is_judged_late: rules.spec.mechanisms.iter().any(|key| super::registered(key).stirs),
        neighbours: rules.spec.board.neighbour_table(),
    }))
}

impl<B: Bits> Contact<B> {
    fn ban(&self, to: Cell, others: B) -> Option<&'static str> {
        match (self.is_required, (self.neighbours[to] & others).any()) {
            (true, false) => Some("a move must end next to another piece"),
            (false, true) => Some("a move may not end next to another piece"),
            _ => None,
        }
    }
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
        if self.is_judged_late { Keeps::NOTHING } else { Keeps::RESTRICTS }
    }

    fn upsets(&self) -> Upsets {
        Upsets { bans: true, exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        if self.is_judged_late { Watch::ALL } else { Watch::threats(rules, pos) }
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
            _ if self.is_judged_late || !purpose.is_active() => return None,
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
        self.ban(mv.to(), others)
    }

    fn royal_capture(&self) -> RoyalCapture {
        if self.is_judged_late { RoyalCapture::PlayedOut } else { RoyalCapture::Assumed }
    }

    fn rejects(&self, _: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        let arrives = mv.travels() || mv.kind() == MoveKind::Drop;
        self.ban(mv.to(), pos.men()).filter(|_| self.is_judged_late && arrives)
    }
}
