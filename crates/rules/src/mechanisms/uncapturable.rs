//! Single pieces that cannot be captured.

use super::{Mechanism, Read, Registration, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Piece, Position, Purpose, Rules, Side, Spec, Views};

struct Uncapturable;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration::new("uncapturable", read)
}

fn read<B: Bits>(value: &Value, _: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    Ok(Box::new(Uncapturable))
}

impl<B: Bits> Mechanism<B> for Uncapturable {
    fn describe(&self, _: &Spec) -> String {
        "A piece that is marked as uncapturable cannot be captured.".to_owned()
    }

    fn upsets(&self) -> Upsets {
        Upsets { powers: true, exchanges: true, ..Upsets::default() }
    }

    fn attributes(&self) -> u32 {
        Piece::UNCAPTURABLE
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn alter_powers(
        &self,
        _: &Rules<B>,
        pos: &Position<B>,
        _: Side,
        purpose: Purpose,
        views: &mut Views<B>,
    ) {
        if purpose == Purpose::Play {
            let immune = pos.with_flag(Piece::UNCAPTURABLE);
            for view in views {
                view.victims &= !immune;
            }
        }
    }
}
