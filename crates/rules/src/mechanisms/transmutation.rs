//! An attacked royal piece moves only as its attackers do.

use super::sides::Sides;
use super::{Keeps, Mechanism, Read, Registration, Trace, Upsets};
use crate::definition::Value;
use crate::{
    Actor, Bits, Cell, Move, MoveKind, Position, Purpose, Rules, Side, Spec, TypeSet, View,
};

struct Transmutation {
    sides: Sides,
    /// An attack need not be a check that rules castling out anyway.
    bans_castling: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { trace: Some(Trace::Nothing), ..Registration::new("transmutation", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let spec = &rules.spec;
    let bans_castling = spec
        .castling
        .as_ref()
        .is_some_and(|castling| castling.out_of_check || !spec.check || spec.mechanisms.len() > 1);
    Ok(Box::new(Transmutation { sides: Sides::of(value)?, bans_castling }))
}

/// The walks of the pieces of `side` that attack `cell`.
fn lent<B: Bits>(
    rules: &Rules<B>,
    pos: &Position<B>,
    side: Side,
    cell: Cell,
    purpose: Purpose,
) -> TypeSet {
    let (royals, mut walks) = (pos.of_types(rules.royal_types), TypeSet::default());
    for view in rules.views(pos, side, purpose).iter().filter(|view| view.victims.has(cell)) {
        let commoners = View { actors: view.actors & !royals, ..*view };
        rules.attackers_in(pos, side, &commoners, cell, purpose).each(|from| {
            walks = walks.with(rules.walks(pos, &Actor { side, view, from, purpose }));
        });
        // Each royal piece's walks would depend on the other's, so here they count by their own.
        (view.actors & royals & rules.suspects(pos, cell, side)).without(cell).each(|from| {
            if rules.could_take(pos, &Actor { side, view, from, purpose }, false, cell) {
                walks.set(pos.piece_on(from).kind(), true);
            }
        });
    }
    walks
}

impl<B: Bits> Mechanism<B> for Transmutation {
    fn describe(&self, _: &Spec) -> String {
        format!(
            "{} has a transmuting royal piece. While attacked, it loses its own move, and moves, captures and \
             attacks only as the pieces that attack it. As a pawn it goes its own side's way, and never promotes.",
            self.sides.subject()
        )
    }

    fn keeps(&self) -> Keeps {
        Keeps::MOVES_CAPTORS
    }

    fn roamers(&self, rules: &Rules<B>) -> TypeSet {
        rules.royal_types
    }

    fn upsets(&self) -> Upsets {
        Upsets { walks: true, bans: self.bans_castling, exchanges: true, ..Upsets::default() }
    }

    fn altered(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        _: &View<B>,
        _: Purpose,
    ) -> B {
        rules.royals(pos, side).when(self.sides.has(side))
    }

    fn walks(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        actor: &Actor<B>,
        so_far: TypeSet,
    ) -> TypeSet {
        if !self.sides.has(actor.side) || !rules.royals(pos, actor.side).has(actor.from) {
            return so_far;
        }
        let purpose = if actor.purpose.is_active() { Purpose::Check } else { actor.purpose };
        let walks = lent(rules, pos, !actor.side, actor.from, purpose);
        if walks.is_empty() { so_far } else { walks }
    }

    fn forbids(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        mv: Move,
        _: Purpose,
    ) -> Option<&'static str> {
        let is_transmuted = || {
            self.sides.has(side) && !lent(rules, pos, !side, mv.from(), Purpose::Check).is_empty()
        };
        (mv.kind() == MoveKind::Castle && is_transmuted())
            .then_some("a transmuted piece does not castle")
    }
}
