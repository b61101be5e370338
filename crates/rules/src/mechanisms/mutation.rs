//! A piece that captures becomes the type that it took.

use super::{Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{
    Bits, Cause, Move, MoveKind, MoveList, PieceType, Position, Rules, Spec, TypeSet, View, Wanted,
};

struct Mutation {
    royal_types: TypeSet,
    /// The types that mutate where they would otherwise promote.
    promoters: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    // These capture several pieces at once, or without landing.
    let clashes = &["change_on_capture", "explosion", "indirect_capture", "extra_capture", "mimic"];
    Registration { clashes, trace: Some(Trace::Recasts), ..Registration::new("mutation", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    let promoters = rules.spec.types_where(|piece| piece.promotion.is_some() && !piece.royal);
    Ok(Box::new(Mutation { royal_types: rules.royal_types, promoters }))
}

impl Mutation {
    fn near_promotion<B: Bits>(&self, rules: &Rules<B>, pos: &Position<B>) -> B {
        let near = |kind| {
            let promoting = rules.movement(pos.side(), kind).promoting.as_ref();
            pos.of_type(kind) & promoting.map_or(B::EMPTY, |promoting| promoting.origins)
        };
        self.promoters.types().fold(B::EMPTY, |all, kind| all | near(kind))
            & pos.of_side(pos.side())
    }
}

impl<B: Bits> Mechanism<B> for Mutation {
    fn describe(&self, _: &Spec) -> String {
        "A piece that captures becomes the type that it took, and keeps its side. A capture never \
         promotes. Royal pieces do not change."
            .to_owned()
    }

    fn upsets(&self) -> Upsets {
        Upsets { exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch { movers: self.near_promotion(rules, pos), ..Watch::NONE }
    }

    /// The captures that the generator knows only as promotions.
    fn add_moves(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        views: &[View<B>],
        _: B,
        _: Wanted,
        list: &mut MoveList,
    ) {
        for view in views {
            for from in (self.near_promotion(rules, pos) & view.actors).cells() {
                let movement = rules.movement(pos.side(), pos.piece_on(from).kind());
                let Some(promoting) = &movement.promoting else { continue };
                let captures = movement.reach_in(from, view, pos.unmoved()).capture & view.victims;
                list.push_from(
                    from,
                    captures & promoting.targets(from, captures) & promoting.forced,
                );
            }
        }
    }

    fn captor_becomes(&self, captor: PieceType, victim: PieceType) -> Option<PieceType> {
        let is_royal = self.royal_types.has(captor) || self.royal_types.has(victim);
        (!is_royal && captor != victim).then_some(victim)
    }

    fn side_effects(&self, _: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let (captor, victim) = (pos.piece_on(mv.to()), pos.captures().last());
        let Some((victim, _)) = victim.filter(|_| captor.is_man()) else { return };
        if let Some(kind) = Mechanism::<B>::captor_becomes(self, captor.kind(), victim.kind()) {
            pos.replace(mv.to(), captor.with_kind(kind), Cause::Promotion);
        }
    }

    fn rejects(&self, _: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        let promotes = mv.kind() == MoveKind::Plain && mv.promotion().is_some();
        let mutates = || pos.moved_piece().is_some_and(|piece| self.promoters.has(piece.kind()));
        (promotes && pos.captures().next().is_some() && mutates())
            .then_some("a piece that captures becomes what it took, and does not promote")
    }
}
