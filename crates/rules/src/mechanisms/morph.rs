//! Pieces that can spend a move on changing into another form.

use super::{Mechanism, Read, Registration, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Move, MoveKind, MoveList, Position, Rules, Spec, TypeSet, View, Wanted};

struct Morph {
    forms: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { clashes: &["two_boards"], ..Registration::new("morph", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let pieces = Section::new(value, &["pieces"])?.required("pieces")?;
    let forms = rules.spec.read_types(pieces)?;
    if forms.types().count() < 2 {
        return Err(pieces.fault("a piece needs at least two forms to change between"));
    }
    if !forms.common(rules.royal_types).is_empty() {
        return Err(pieces.fault("a royal piece cannot change its form"));
    }
    Ok(Box::new(Morph { forms }))
}

impl<B: Bits> Mechanism<B> for Morph {
    fn describe(&self, spec: &Spec) -> String {
        format!(
            "In place of a move, a {} may turn into another of these where it stands.",
            spec.names(self.forms, "or")
        )
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        // A new form blocks just what the old one did, so it can only fail to answer a check.
        if rules.in_check(pos, pos.side()) { Watch::special_moves(rules, pos) } else { Watch::NONE }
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
        for view in views.iter().filter(|_| wanted == Wanted::All) {
            let shifters = pos.of_types(self.forms) & view.actors;
            for form in self.forms.types() {
                let others = (shifters & !pos.of_type(form)).cells();
                let fit = others.filter(|&cell| rules.spec.piece(form).may_enter(pos.side(), cell));
                list.push_each(B::of(fit), |cell| {
                    Move::new(MoveKind::Morph, cell, cell).becoming(form)
                });
            }
        }
    }
}
