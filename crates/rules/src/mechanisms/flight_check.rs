//! A side is in check exactly when its royal piece has a flight.

use super::{Mechanism, Read, Registration, Trace, Upsets, need_check};
use crate::definition::{Section, Value};
use crate::{Bits, Move, MoveKind, MoveList, Position, Purpose, Rules, Side, Spec};

struct FlightCheck;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { trace: Some(Trace::Nothing), ..Registration::new("flight_check", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    need_check(&rules.spec, value)?;
    Section::new(value, &[])?;
    Ok(Box::new(FlightCheck))
}

impl<B: Bits> Mechanism<B> for FlightCheck {
    fn describe(&self, _: &Spec) -> String {
        "A side is in check exactly when its royal piece has a flight: a move that leaves it unattacked. \
         Being attacked is no check, and a royal piece is never captured. \
         Mate is having no move that takes away all one's own flights."
            .to_owned()
    }

    fn upsets(&self) -> Upsets {
        Upsets { bans: true, check: true, exchanges: true, lone_royals: true, ..Upsets::default() }
    }

    fn forbids(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        mv: Move,
        purpose: Purpose,
    ) -> Option<&'static str> {
        (purpose == Purpose::Play && (rules.victims(pos, mv) & rules.royals(pos, !side)).any())
            .then_some("a royal piece is never captured")
    }

    fn alter_checkers(&self, rules: &Rules<B>, pos: &Position<B>, side: Side, so_far: B) -> B {
        if pos.is_trial() {
            return so_far;
        }
        let (mut trial, mut list) = (pos.trial(side), MoveList::default());
        rules.generate_for(&trial, rules.checkable(pos, side), Purpose::Play, &mut list);
        let is_flight = |mv: &&Move| {
            mv.kind() != MoveKind::Castle
                && mv.travels()
                && rules.refusal(&mut trial, **mv).is_none()
        };
        B::of(list.iter().find(is_flight).map(|mv| mv.from()))
    }
}
