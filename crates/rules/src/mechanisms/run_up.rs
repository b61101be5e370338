//! Before it captures, a piece makes a move of its victim's that captures nothing.

use super::{Keeps, Mechanism, Read, Registration, Trace, Upsets, claim};
use crate::definition::{Section, Value};
use crate::{Actor, Bits, Cell, Position, Purpose, Rules, Side, Spec, TypeSet, View};

struct RunUp;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::STARTS],
        trace: Some(Trace::Nothing),
        ..Registration::new("run_up", read)
    }
}

fn read<B: Bits>(value: &Value, _: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    Ok(Box::new(RunUp))
}

impl<B: Bits> Mechanism<B> for RunUp {
    fn describe(&self, _: &Spec) -> String {
        "To capture or give check, a piece first makes a move to an empty cell as its victim would, in the \
         victim's direction if that is a pawn. A king's moves include castling with its unmoved partner. \
         From there the piece captures by its own move."
            .to_owned()
    }

    fn keeps(&self) -> Keeps {
        Keeps::MOVES_CAPTORS
    }

    fn upsets(&self) -> Upsets {
        Upsets {
            walks: true,
            royal_rights: true,
            exchanges: true,
            lone_royals: true,
            ..Upsets::default()
        }
    }

    fn altered(&self, _: &Rules<B>, _: &Position<B>, _: Side, _: &View<B>, _: Purpose) -> B {
        B::ALL
    }

    fn starts(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        actor: &Actor<B>,
        visit: &mut dyn FnMut(Cell, B),
    ) -> bool {
        let Actor { side, view, from, .. } = *actor;
        visit(from, !view.victims);
        let prey: TypeSet =
            (view.victims & pos.men()).cells().map(|cell| pos.piece_on(cell).kind()).collect();
        for kind in prey.types() {
            let movement = rules.movement(!side, kind);
            let starts =
                movement.reach_in(from, view, B::EMPTY).quiet | movement.long_step_ends(from, view);
            let castles = rules.castlers(pos, !side, rules.royals(pos, !side)) & pos.of_type(kind);
            let starts = if castles.any() {
                starts | rules.castling_ends(pos, !side, from, view)
            } else {
                starts
            };
            (starts & view.open).each(|start| visit(start, pos.of_type(kind)));
        }
        true
    }
}
