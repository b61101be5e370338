//! A captor goes on, in the same move, with a move of its victim's that captures nothing.

use super::powers::add_promotions;
use super::{Keeps, Mechanism, Read, Registration, Upsets, Watch, claim};
use crate::definition::{Section, Value};
use crate::{Bits, Cell, Move, MoveKind, MoveList, Piece, Position, Purpose, Rules, Side, Spec};

struct OnwardMove<B> {
    /// The cells on which a side's pawn may not end.
    first_ranks: [B; 2],
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { claims: &[claim::VICTIMS], ..Registration::new("onward_move", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    let first_ranks = Side::BOTH.map(|side| rules.spec.first_rank(side).narrow());
    Ok(Box::new(OnwardMove { first_ranks }))
}

impl<B: Bits> OnwardMove<B> {
    /// Where the captor of `mv` can end, having taken the piece on `victim`.
    fn ends(&self, rules: &Rules<B>, pos: &Position<B>, mv: Move, victim: Cell) -> B {
        let (side, captor, start) = (pos.side(), pos.piece_on(mv.from()), mv.to());
        let vacated = B::of([mv.from(), victim]);
        let views = rules.views(pos, side, Purpose::Play);
        let Some(view) = views.iter().find(|view| view.actors.has(mv.from())) else {
            return B::EMPTY;
        };
        let (blockers, hurdles) = (view.blockers & !vacated, view.hurdles & !vacated);
        let movement = rules.movement(!side, pos.piece_on(victim).kind());
        let long_steps = movement.long_steps.iter().flat_map(|steps| &steps[start]);
        let long =
            long_steps.filter(|step| (step.passed & blockers).is_empty()).map(|step| step.to);
        let reach =
            movement.reach(start, blockers.with(start), hurdles, B::EMPTY).quiet | B::of(long);
        let barred = self.first_ranks[side].when(rules.pawn_types.has(captor.kind()));
        let allowed = |&cell: &Cell| rules.spec.piece(captor.kind()).may_enter(side, cell);
        B::of((reach & (view.open | vacated) & !barred).without(start).cells().filter(allowed))
    }
}

/// Adds a move that ends on `to`, once for each promotion that it offers there.
fn add_promoting<B: Bits>(rules: &Rules<B>, pos: &Position<B>, mv: Move, list: &mut MoveList) {
    let piece: Piece = pos.piece_on(mv.from());
    let promoting = rules.movement(pos.side(), piece.kind()).promoting.as_ref();
    match promoting.filter(|promoting| promoting.targets(mv.from(), B::ALL).has(mv.to())) {
        Some(promoting) => add_promotions(rules, pos, promoting, mv, list),
        None => list.push(mv),
    }
}

impl<B: Bits> Mechanism<B> for OnwardMove<B> {
    fn describe(&self, _: &Spec) -> String {
        "A piece that captures must go on, in the same move, with a move that its victim could make \
         without capturing. If there is none, the capture is illegal. A pawn may not end on its first rank, \
         and promotes only by where it ends. Checks are as usual, and so is a move that captures twice or takes a royal piece."
            .to_owned()
    }

    fn keeps(&self) -> Keeps {
        Keeps::MOVES_CAPTORS | Keeps::CHECKS | Keeps::FLIGHTS
    }

    fn upsets(&self) -> Upsets {
        Upsets { exchanges: true, choices: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::CAPTURES
    }

    fn rework(&self, rules: &Rules<B>, pos: &Position<B>, list: &mut MoveList) {
        let sole_victim = |mv: Move| {
            let victims = rules.victims(pos, mv);
            (victims.count() == 1 && !rules.royal_types.has(pos.piece_on(victims.first()).kind()))
                .then(|| victims.first())
        };
        let captures: Vec<(Move, Cell)> =
            list.iter().filter_map(|&mv| Some((mv, sole_victim(mv)?))).collect();
        if captures.is_empty() {
            return;
        }
        list.retain(|mv| sole_victim(mv).is_none());
        for (mv, victim) in captures {
            for to in self.ends(rules, pos, mv, victim).cells() {
                add_promoting(
                    rules,
                    pos,
                    Move::new(MoveKind::Through, mv.from(), to).by(victim),
                    list,
                );
            }
        }
        list.dedup();
    }
}
