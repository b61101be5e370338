//! A royal piece in check may not move, except to capture the only piece that checks it.

use super::{Fit, Keeps, Mechanism, Read, Registration, Trace, Watch, need_check};
use crate::definition::{Section, Value};
use crate::{Bits, Move, Position, Rules, Spec};

struct NoFlight;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Even),
        ..Registration::new("no_flight", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    need_check(&rules.spec, value)?;
    Section::new(value, &[])?;
    Ok(Box::new(NoFlight))
}

impl<B: Bits> Mechanism<B> for NoFlight {
    fn describe(&self, _: &Spec) -> String {
        "A royal piece in check may not move, except to capture the only piece that checks it."
            .to_owned()
    }

    fn keeps(&self) -> Keeps {
        Keeps::RESTRICTS | Keeps::ROYAL_CHECKS
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        let royals = rules.royals(pos, pos.side());
        Watch { movers: royals.when(rules.in_check(pos, pos.side())), ..Watch::NONE }
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        pos.moved_piece().filter(|piece| rules.royal_types.has(piece.kind()))?;
        pos.undo();
        let spared = rules.checkers(pos, pos.side()).without(mv.to());
        rules.make_alone(pos, mv);
        spared.any().then_some("a royal piece may not flee from check")
    }
}
