//! No promotion to a type of which the side has enough on the board.

use super::{Fit, Keeps, Mechanism, Read, Registration, Watch};
use crate::definition::Value;
use crate::{Bits, Move, MoveKind, Position, Rules, Spec, TypeSet};

struct PromotionLimit {
    /// Types that are counted together, and how many of them bar a promotion.
    limits: Vec<(TypeSet, u32)>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        clashes: &["morph"],
        fit: Some(Fit::Plain),
        ..Registration::new("promotion_limit", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let limits = rules.spec.by_pieces(value, |most, _| Ok(most.integer(1, 255)? as u32))?;
    if limits.is_empty() {
        return Err(value.fault("no piece is given a limit").help("name one, as in `Q = 1`"));
    }
    Ok(Box::new(PromotionLimit { limits }))
}

impl<B: Bits> Mechanism<B> for PromotionLimit {
    fn describe(&self, spec: &Spec) -> String {
        let sentence = |&(types, most): &(TypeSet, u32)| {
            format!(
                "A side may not promote to a {} while it has {most} on the board.",
                spec.names(types, "or")
            )
        };
        self.limits.iter().map(sentence).collect::<Vec<_>>().join(" ")
    }

    fn keeps(&self) -> Keeps {
        Keeps::RESTRICTS | Keeps::ROYAL_CHECKS
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch::promoters(rules, pos)
    }

    fn rejects(&self, _: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        let kind = mv.becomes().filter(|_| mv.kind() != MoveKind::Drop)?;
        let others = pos.of_side(pos.last_mover()).without(mv.to());
        let is_reached = |&(types, most): &(TypeSet, u32)| {
            types.has(kind) && (pos.of_types(types) & others).count() >= most
        };
        self.limits.iter().any(is_reached).then_some("the side has as many such pieces as it may")
    }
}
