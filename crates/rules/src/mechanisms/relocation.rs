//! Pieces that move onto a friend, and set it down somewhere on the way that they came.

use super::powers::{between, may_stand, need_rectangle, read_holders, wielders};
use super::{Mechanism, Read, Registration, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Move, MoveKind, MoveList, Position, Rules, Spec, TypeSet, View, Wanted};

struct Relocation {
    types: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { clashes: &["two_boards", "switching"], ..Registration::new("relocation", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    need_rectangle(&rules.spec, "relocation", value)?;
    Ok(Box::new(Relocation {
        types: read_holders(&rules.spec, Section::new(value, &["pieces"])?)?,
    }))
}

impl<B: Bits> Mechanism<B> for Relocation {
    fn describe(&self, spec: &Spec) -> String {
        format!(
            "The {} may move onto a friendly piece of another type, and put that piece on any \
             square that it has just left or crossed.",
            spec.names(self.types, "or")
        )
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch::special_moves(rules, pos)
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
        let (spec, side) = (&rules.spec, pos.side());
        for view in views.iter().filter(|_| wanted == Wanted::All) {
            for (from, reach) in wielders(rules, pos, side, view, self.types) {
                let friends = pos.of_side(side) & !pos.of_type(pos.piece_on(from).kind());
                (reach.quiet & friends).each(|to| {
                    let crossed =
                        between(&spec.board, from, to).filter(|&cell| view.open.has(cell));
                    let places =
                        crossed.chain([from]).filter(|&cell| may_stand(spec, pos, to, cell));
                    list.push_each(B::of(places), |place| {
                        Move::new(MoveKind::Displace, from, to).by(place)
                    });
                });
            }
        }
    }
}
