//! A side that can capture must.

use super::{Fit, Keeps, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Move, MoveList, Position, Rules, Spec};

struct CompulsoryCapture;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Plain),
        ..Registration::new("compulsory_capture", read)
    }
}

fn read<B: Bits>(value: &Value, _: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    Ok(Box::new(CompulsoryCapture))
}

impl<B: Bits> Mechanism<B> for CompulsoryCapture {
    fn describe(&self, _: &Spec) -> String {
        "A side that can capture must, and chooses freely among its captures.".to_owned()
    }

    fn keeps(&self) -> Keeps {
        Keeps::ALL
    }

    fn upsets(&self) -> Upsets {
        Upsets { move_list: true, exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn filter(&self, rules: &Rules<B>, pos: &mut Position<B>, list: &mut MoveList) {
        let captures = |mv: Move| rules.victims(pos, mv).any();
        if list.iter().copied().any(captures) {
            list.retain(captures);
        }
    }

    fn filter_reason(&self) -> Option<&'static str> {
        Some("a side that can capture must")
    }
}
