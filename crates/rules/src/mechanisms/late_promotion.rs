//! Promotion as a move of its own, in place or with a step of the new piece.

use super::{Mechanism, Read, Registration, Upsets, Watch};
use crate::board::Zone;
use crate::definition::{Section, Value};
use crate::{
    Bits, Change, Move, MoveKind, MoveList, Outcome, Position, Rules, Spec, TypeSet, View, Wanted,
};

struct LatePromotion {
    types: TypeSet,
    to: TypeSet,
    zone: Zone,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { clashes: &["two_boards", "morph"], ..Registration::new("late_promotion", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, section) = (&rules.spec, Section::new(value, &["pieces", "to", "zone"])?);
    let (types, to) =
        (spec.read_types(section.required("pieces")?)?, spec.read_types(section.required("to")?)?);
    if types.types().any(|kind| spec.piece(kind).promotion.is_some()) {
        let fault = value.fault("a piece with `late_promotion` can have no other promotion");
        return Err(fault.help("give it `promotion = false`"));
    }
    if !types.with(to).common(rules.royal_types).is_empty() || !types.common(to).is_empty() {
        return Err(value.fault("`late_promotion` needs two different pieces that are not royal"));
    }
    let zone = spec.read_zone(section.required("zone")?, types)?;
    Ok(Box::new(LatePromotion { types, to, zone }))
}

impl LatePromotion {
    /// The pieces of the side to move that stand where they may promote.
    fn ready<B: Bits>(&self, pos: &Position<B>) -> B {
        let own = pos.of_types(self.types) & pos.of_side(pos.side());
        if own.has_several() { own & self.zone.cells[pos.side()].narrow::<B>() } else { own }
    }

    /// For a move that has been made.
    fn is_promotion<B: Bits>(&self, pos: &Position<B>, mv: Move) -> bool {
        let mover = pos.changes().first().and_then(|&(change, _)| match change {
            Change::Relocate { piece, .. } | Change::Lift { piece, .. } => Some(piece.kind()),
            _ => None,
        });
        mv.becomes().is_some_and(|kind| self.to.has(kind))
            && pos.captures().next().is_none()
            && mover.is_some_and(|kind| self.types.has(kind))
    }
}

impl<B: Bits> Mechanism<B> for LatePromotion {
    fn describe(&self, spec: &Spec) -> String {
        format!(
            "In place of a move, a {} on {}, or anywhere if it is its side's last, may promote to a \
             {}. It stays where it is, or moves as the new piece to an empty cell. It may not then \
             attack an enemy or uncover a check. If it is all that its side has besides the royal \
             piece, it need not promote to avoid stalemate.",
            spec.names(self.types, "or"),
            self.zone.words(&spec.board),
            spec.names(self.to, "or")
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { history: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch { movers: self.ready(pos), ..Watch::NONE }
    }

    fn add_moves(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        views: &[View<B>],
        _: B,
        wanted: Wanted,
        list: &mut MoveList,
    ) {
        let (side, ready) = (pos.side(), self.ready(pos).when(wanted == Wanted::All));
        for (view, kind) in
            views.iter().flat_map(|view| self.to.types().map(move |kind| (view, kind)))
        {
            for from in (ready & view.actors).cells() {
                let [blockers, hurdles] =
                    [view.blockers, view.hurdles].map(|men| men.without(from));
                let reach = |at| rules.movement(side, kind).reach(at, blockers, hurdles, B::EMPTY);
                let stays = B::single(from).when(rules.spec.piece(kind).may_enter(side, from));
                let ends = (reach(from).quiet & view.open | stays).cells();
                let enemies = pos.of_side(!side).without(from);
                let calm = B::of(ends.filter(|&to| (reach(to).capture & enemies).is_empty()));
                list.push_each(calm, |to| {
                    let how = if to == from { MoveKind::Morph } else { MoveKind::Plain };
                    Move::new(how, from, to).becoming(kind)
                });
            }
        }
    }

    fn side_effects(&self, _: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        if mv.kind() == MoveKind::Morph {
            pos.restart_clock();
        }
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        (self.is_promotion(pos, mv) && rules.in_check(pos, !pos.last_mover()))
            .then_some("a promotion may not give check")
    }

    fn forfeit(&self, rules: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        let side = pos.side();
        let others = pos.of_side(side) & !rules.royals(pos, side);
        if others.has_several() || self.ready(pos).is_empty() || rules.in_check(pos, side) {
            return None;
        }
        let mut list = MoveList::default();
        rules.generate(&mut pos.trial(side), Wanted::All, &mut list);
        let must_promote = list.iter().all(|mv| others.has(mv.from()) && mv.becomes().is_some());
        (must_promote && !pos.owes())
            .then(|| Outcome::new(side, rules.spec.endings.stalemate, "stalemate"))
    }
}
