//! A piece that moves and gives check turns every piece that it attacks or guards.

use super::change_side::turned;
use super::{Mechanism, Read, Registration, Upsets};
use crate::definition::{Section, Value};
use crate::{Bits, Cause, Cell, Move, Position, Purpose, Rules, Spec, View};

struct ConvertingCheck;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration::new("converting_check", read)
}

fn read<B: Bits>(value: &Value, _: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    Ok(Box::new(ConvertingCheck))
}

impl<B: Bits> Mechanism<B> for ConvertingCheck {
    fn describe(&self, _: &Spec) -> String {
        "When the piece that moves gives check itself, every piece that it attacks or guards changes side, \
         unless it is royal or neutral."
            .to_owned()
    }

    fn upsets(&self) -> Upsets {
        Upsets { material: true, rights: true, exchanges: true, ..Upsets::default() }
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Move) {
        let (side, Some(at)) = (pos.side(), pos.mover_cell()) else { return };
        if !rules.checkers(pos, !side).has(at) {
            return;
        }
        let mut observed = B::EMPTY;
        for view in rules.views(pos, side, Purpose::Geometry) {
            let view = View { actors: view.actors & B::single(at), victims: view.hurdles, ..view };
            let is_observed =
                |&cell: &Cell| rules.attackers_in(pos, side, &view, cell, Purpose::Geometry).any();
            observed |= B::of(view.victims.cells().filter(is_observed));
        }
        for cell in observed.cells() {
            if let Some(piece) = turned(rules, pos, cell) {
                rules.transform(pos, cell, piece, Cause::Conversion);
            }
        }
    }
}
