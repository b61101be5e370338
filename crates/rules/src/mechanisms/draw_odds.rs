//! One side wins every game that would be drawn.

use super::{Keeps, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::definition::Value;
use crate::{Bits, Outcome, Position, Rules, Side, Spec};

struct DrawOdds {
    winner: Side,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { trace: Some(Trace::Nothing), ..Registration::new("draw_odds", read) }
}

fn read<B: Bits>(value: &Value, _: &Rules<B>) -> Read<B> {
    let winner = value.keyword(&[("white", Side::White), ("black", Side::Black)])?;
    Ok(Box::new(DrawOdds { winner }))
}

impl<B: Bits> Mechanism<B> for DrawOdds {
    fn describe(&self, _: &Spec) -> String {
        format!("Any game that would be drawn is won by {}.", self.winner)
    }

    fn keeps(&self) -> Keeps {
        Keeps::ALL
    }

    fn upsets(&self) -> Upsets {
        Upsets { goal: true, lone_royals: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn breaks_tie(&self, _: &Position<B>, draw: Outcome) -> Option<Outcome> {
        Some(Outcome::new(self.winner, 1.0, draw.reason))
    }
}
