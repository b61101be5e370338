//! Pieces that, having moved, may also take one enemy next to where they stop.

use super::powers::{read_holders, wielders};
use super::{Mechanism, Read, Registration, Upsets, Watch, claim};
use crate::board::ByCell;
use crate::definition::{Section, Value};
use crate::{
    Bits, Cell, Move, MoveKind, MoveList, Position, Rules, Side, Spec, TypeSet, View, Wanted,
};

struct ExtraCapture<B> {
    types: TypeSet,
    neighbours: ByCell<B>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::VICTIMS, claim::NEIGHBOURS],
        reads_own_walks: true,
        clashes: &["contact", "destinations", "imitators"],
        ..Registration::new("extra_capture", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let spec = &rules.spec;
    Ok(Box::new(ExtraCapture {
        types: read_holders(spec, Section::new(value, &["pieces"])?)?,
        neighbours: spec.board.neighbour_table(),
    }))
}

impl<B: Bits> Mechanism<B> for ExtraCapture<B> {
    fn describe(&self, spec: &Spec) -> String {
        format!(
            "The {} may, at the end of any move or capture, also take one enemy next to where it stops.",
            spec.names(self.types, "or")
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { victims: true, quiet_captures: true, exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, _: &Position<B>) -> Watch<B> {
        if rules.spec.check { Watch::ALL } else { Watch::NONE }
    }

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
            for (from, reach) in wielders(rules, pos, pos.side(), view, self.types) {
                reach.targets(view).each(|to| {
                    list.push_each((self.neighbours[to] & view.victims).without(from), |victim| {
                        Move::new(MoveKind::Strike, from, to).by(victim)
                    });
                });
            }
        }
    }

    fn attackers(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        view: &View<B>,
        cell: Cell,
    ) -> B {
        let strikers = wielders(rules, pos, side, view, self.types)
            .filter(|(_, reach)| (reach.targets(view) & self.neighbours[cell]).any());
        B::of(strikers.map(|(from, _)| from))
    }
}
