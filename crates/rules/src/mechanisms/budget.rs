//! A side's pieces, those it has lost included, may cost only so much in all.

use super::{Mechanism, Read, Registration, Watch, claim};
use crate::definition::{Section, Value};
use crate::spec::Tally;
use crate::{Bits, Cause, Change, Move, Piece, Position, Rules, Side, Spec, TypeSet};

struct Budget {
    limit: u32,
    /// By type.
    costs: Vec<u8>,
    promoters: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::TALLY, claim::CAPTURED],
        tally: |_| Ok(Some(Tally::Named("lost"))),
        ..Registration::new("budget", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, section) = (&rules.spec, Section::new(value, &["limit", "costs"])?);
    let mut costs = vec![0; spec.pieces.len()];
    for entry in section.required("costs")?.entries()? {
        for kind in spec.types_in(&entry.key, entry.origin)? {
            costs[kind.index()] = entry.value.integer(0, 100)? as u8;
        }
    }
    Ok(Box::new(Budget {
        limit: section.required("limit")?.integer(0, 250)? as u32,
        costs,
        promoters: spec.types_where(|piece| piece.promotion.is_some()),
    }))
}

impl Budget {
    fn cost(&self, piece: Piece) -> u8 {
        self.costs[piece.kind().index()]
    }

    fn spent<B: Bits>(&self, pos: &Position<B>, side: Side) -> u32 {
        let cost = |kind: crate::PieceType| {
            u32::from(self.costs[kind.index()]) * (pos.of_type(kind) & pos.of_side(side)).count()
        };
        u32::from(pos.tally(side)) + pos.present(side).types().map(cost).sum::<u32>()
    }
}

impl<B: Bits> Mechanism<B> for Budget {
    fn describe(&self, spec: &Spec) -> String {
        let price = |kind: crate::PieceType| {
            format!("{} {}", spec.piece(kind).name, self.costs[kind.index()])
        };
        let prices: Vec<String> =
            spec.types_where(|piece| !piece.royal).types().map(price).collect();
        format!(
            "No piece may turn into a dearer one if its side's pieces would then cost more than {}: {}. \
             Captured pieces go on counting, each as what it was when it was taken.",
            self.limit,
            prices.join(", ")
        )
    }

    fn watch(&self, _: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        // Once anything is watched, every move of a special kind is tested.
        Watch { movers: pos.of_types(self.promoters), drops: B::ALL, ..Watch::NONE }
    }

    fn side_effects(&self, _: &Rules<B>, pos: &mut Position<B>, _: Move) {
        for index in 0..pos.changes().len() {
            if let (Change::Lift { piece, .. }, Cause::Capture | Cause::Blast) =
                pos.changes()[index]
                && let Some(side) = piece.side()
            {
                pos.set_tally(side, pos.tally(side).saturating_add(self.cost(piece)));
            }
        }
    }

    fn rejects(&self, _: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        let new = self.costs[mv.becomes()?.index()];
        let old = pos.changes().iter().find_map(|&entry| match entry {
            (Change::Lift { piece, .. }, Cause::Promotion) => Some(self.cost(piece)),
            _ => None,
        })?;
        (new > old && self.spent(pos, pos.last_mover()) > self.limit)
            .then_some("the side's pieces, with those it has lost, would cost more than its budget")
    }
}
