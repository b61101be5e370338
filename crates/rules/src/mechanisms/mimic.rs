//! Pieces that capture each enemy by moving as that enemy captures.

use super::powers::{reach_as, read_holders};
use super::{Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, MoveList, Position, Rules, Spec, TypeSet, View, Wanted};

struct Mimic {
    types: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        reads_own_walks: true,
        trace: Some(Trace::Strays),
        ..Registration::new("mimic", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Ok(Box::new(Mimic { types: read_holders(&rules.spec, Section::new(value, &["pieces"])?)? }))
}

impl<B: Bits> Mechanism<B> for Mimic {
    fn describe(&self, spec: &Spec) -> String {
        format!(
            "The {} captures an enemy{} by moving as a piece of that type captures.",
            spec.names(self.types, "or"),
            if spec.check { " that is not royal" } else { "" },
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch { movers: pos.of_types(self.types).when(rules.spec.check), ..Watch::NONE }
    }

    fn add_moves(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        views: &[View<B>],
        _: B,
        _: Wanted,
        list: &mut MoveList,
    ) {
        // Check is left to the piece's own moves, which keeps it within what masks can tell.
        let (side, spared) = (pos.side(), pos.of_types(rules.royal_types).when(rules.spec.check));
        for view in views {
            (pos.of_types(self.types) & view.actors).each(|from| {
                let captures_as =
                    |kind| reach_as(rules, pos, side, view, from, std::iter::once(kind)).capture;
                let prey = pos
                    .present(!side)
                    .types()
                    .fold(B::EMPTY, |prey, kind| prey | captures_as(kind) & pos.of_type(kind));
                let own = captures_as(pos.piece_on(from).kind());
                list.push_from(from, prey & view.victims & !(own | spared));
            });
        }
    }
}
