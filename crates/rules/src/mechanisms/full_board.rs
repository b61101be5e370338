//! The game ends when no cell is empty.

use super::{Fit, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Outcome, Position, Rules, Spec};

struct FullBoard;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Plain),
        ..Registration::new("full_board", read)
    }
}

fn read<B: Bits>(value: &Value, _: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    Ok(Box::new(FullBoard))
}

impl<B: Bits> Mechanism<B> for FullBoard {
    fn describe(&self, _: &Spec) -> String {
        "The game ends as a draw when the board is full.".to_owned()
    }

    fn upsets(&self) -> Upsets {
        Upsets { goal: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn ending(&self, rules: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        (rules.cells & !pos.occupied()).is_empty().then(|| Outcome::draw("a full board"))
    }
}
