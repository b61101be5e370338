//! Captured pieces keep their colour, and come back by exchange or by promotion.

use crate::mechanisms::Watch;
use crate::{Bits, Cause, Change, Move, PieceType, Position, Rules, Side, TypeSet, Views};

/// The pairs of a prisoner to release and one to take back that the side to move can choose from.
pub(super) fn exchanges<B: Bits>(
    values: &[TypeSet],
    pos: &Position<B>,
    mut offer: impl FnMut(PieceType, PieceType),
) {
    let (ours, theirs) = (pos.imprisoned(pos.side()), pos.imprisoned(!pos.side()));
    let value = |kind| values.iter().position(|group| group.has(kind));
    for released in theirs.types() {
        let is_fair = |&kind: &PieceType| value(kind).is_some() && value(kind) <= value(released);
        ours.types().filter(is_fair).for_each(|kind| offer(released, kind));
    }
}

/// Visits each type of pawn that `side` has a step from promotion, with those pawns and their zone.
fn each_promoter<B: Bits>(
    rules: &Rules<B>,
    pos: &Position<B>,
    side: Side,
    mut visit: impl FnMut(B, B, TypeSet),
) {
    for kind in pos.present(side).common(rules.pawn_types).types() {
        if let Some(promoting) = &rules.movement(side, kind).promoting {
            let pawns = pos.of_type(kind) & pos.of_side(side) & promoting.origins;
            visit(pawns, promoting.forced, promoting.to);
        }
    }
}

/// What an enemy pawn checks can change with any capture or exchange.
pub(super) fn watch<B: Bits>(rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
    let [ours, theirs] = [pos.side(), !pos.side()].map(|side| {
        let mut all = B::EMPTY;
        each_promoter(rules, pos, side, |pawns, _, _| all |= pawns);
        all
    });
    if theirs.any() { Watch::ALL } else { Watch { movers: ours, ..Watch::NONE } }
}

/// Takes from the actors the pawns that could capture the royal piece only by a promotion that they lack.
pub(super) fn disarm<B: Bits>(
    rules: &Rules<B>,
    pos: &Position<B>,
    side: Side,
    views: &mut Views<B>,
) {
    each_promoter(rules, pos, side, |pawns, zone, targets| {
        if pos.imprisoned(side).common(targets).is_empty()
            && (rules.royals(pos, !side) & zone).any()
        {
            views.iter_mut().for_each(|view| view.actors &= !pawns);
        }
    });
}

/// The pawn that the last move promoted, and what it became.
fn promotion<B: Bits>(
    rules: &Rules<B>,
    pos: &Position<B>,
    mv: Move,
) -> Option<(PieceType, PieceType)> {
    let kind = mv.promotion()?;
    let pawn = pos.moved_piece()?.kind();
    rules.pawn_types.has(pawn).then_some((pawn, kind))
}

pub(super) fn swap_for_promotion<B: Bits>(rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
    let side = pos.side();
    if let Some((pawn, kind)) = promotion(rules, pos, mv)
        && pos.imprisoned(side).has(kind)
    {
        pos.change_prison(side, kind, -1, Cause::Promotion);
        pos.change_prison(side, pawn, 1, Cause::Promotion);
    }
}

pub(super) fn rejects<B: Bits>(
    rules: &Rules<B>,
    pos: &Position<B>,
    mv: Move,
) -> Option<&'static str> {
    let is_swap = |entry: &_| matches!(entry, (Change::Prison { .. }, Cause::Promotion));
    (promotion(rules, pos, mv).is_some() && !pos.changes().iter().any(is_swap))
        .then_some("a pawn promotes only to a piece in the enemy's prison")
}
