//! Hoppers that neither hop over nor capture their own kind.

use super::{Fit, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::definition::Value;
use crate::{Bits, Position, Purpose, Rules, Side, Spec, TypeSet, View, Views};

struct ShunKin {
    types: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        clashes: &["two_boards"],
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Even),
        ..Registration::new("shun_kin", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let types = rules.spec.read_types(value)?;
    if !types.common(rules.royal_types).is_empty() {
        return Err(value.fault("a royal piece cannot shun its kin"));
    }
    Ok(Box::new(ShunKin { types }))
}

impl<B: Bits> Mechanism<B> for ShunKin {
    fn describe(&self, spec: &Spec) -> String {
        format!(
            "A {} may not hop over another of either side, or capture one.",
            spec.names(self.types, "or")
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { powers: true, exchanges: true, ..Upsets::default() }
    }

    /// Masks take any piece for a hurdle, which matters only where such an enemy bears on the royal piece.
    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        let (side, kin) = (pos.side(), pos.of_types(self.types));
        let royals = rules.royals(pos, side);
        if royals.cells().any(|royal| (rules.suspects(pos, royal, !side) & kin).any()) {
            Watch::ALL
        } else {
            Watch { movers: royals.when((kin & pos.of_side(!side)).any()), ..Watch::NONE }
        }
    }

    fn alter_powers(
        &self,
        _: &Rules<B>,
        pos: &Position<B>,
        _: Side,
        _: Purpose,
        views: &mut Views<B>,
    ) {
        let kin = pos.of_types(self.types);
        for index in 0..views.len() {
            let view = views[index];
            views[index].actors &= !kin;
            if (view.actors & kin).any() {
                let (hurdles, victims) = (view.hurdles & !kin, view.victims & !kin);
                views.push(View { actors: view.actors & kin, hurdles, victims, ..view });
            }
        }
    }
}
