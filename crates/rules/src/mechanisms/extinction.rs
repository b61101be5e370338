//! The game ends when a side has none left of a type, or of a group of types.

use super::{Aim, Mechanism, Read, Registration, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Outcome, Position, Rules, Spec, TypeSet};

struct Extinction {
    types: TypeSet,
    /// Only the loss of all the types counts. Otherwise that of any one does.
    together: bool,
    /// What the side that has died out scores.
    score: f32,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration::new("extinction", read)
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let section = Section::new(value, &["pieces", "of", "result"])?;
    Ok(Box::new(Extinction {
        types: rules.spec.read_types(section.required("pieces")?)?,
        together: section.keyword("of", &[("any", false), ("all", true)])?,
        score: section.get("result").map_or(Ok(0.0), Value::score)?,
    }))
}

impl<B: Bits> Mechanism<B> for Extinction {
    fn describe(&self, spec: &Spec) -> String {
        let names = spec.names(self.types, if self.together { "and no" } else { "or no" });
        format!("A side that has no {names} left {}.", crate::spec::scoring(self.score))
    }

    fn upsets(&self) -> Upsets {
        Upsets { goal: true, exchanges: true, lone_royals: true, ..Upsets::default() }
    }

    fn aim(&self) -> Option<Aim<B>> {
        if self.score > 0.5 {
            Some(Aim::Shed)
        } else {
            (!self.together).then_some(Aim::Keep(self.types))
        }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn ending(&self, _: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        let has_died_out = |&side: &crate::Side| {
            let mut gone = self
                .types
                .types()
                .map(|kind| !pos.present(side).has(kind) && !pos.held(side).has(kind));
            if self.together { gone.all(|gone| gone) } else { gone.any(|gone| gone) }
        };
        // A move that ends a type on both sides counts for its maker.
        [!pos.last_mover(), pos.last_mover()]
            .into_iter()
            .find(has_died_out)
            .map(|side| Outcome::new(side, self.score, "extinction"))
    }
}
