//! Pieces that can spend a move on changing into another form.

use super::succession::Succession;
use super::{Mechanism, Read, Registration, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Move, MoveKind, MoveList, Position, Rules, Spec, TypeSet, View, Wanted};

struct Morph {
    /// Any of these may become any other.
    forms: TypeSet,
    /// These may become only the next.
    cycle: Succession,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { clashes: &["two_boards"], ..Registration::new("morph", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let section = Section::new(value, &["pieces", "cycle"])?;
    let cycle = section.optional("cycle", |value| Succession::read(value, &rules.spec, true))?;
    if let (Some(cycle), None) = (cycle, section.enabled("pieces")) {
        return Ok(Box::new(Morph { forms: TypeSet::default(), cycle }));
    }
    if let Some(value) = section.enabled("cycle") {
        return Err(value.fault("`pieces` and `cycle` exclude each other"));
    }
    let pieces = section.required("pieces")?;
    let forms = rules.spec.read_types(pieces)?;
    if forms.types().count() < 2 {
        return Err(pieces.fault("a piece needs at least two forms to change between"));
    }
    if !forms.common(rules.royal_types).is_empty() {
        return Err(pieces.fault("a royal piece cannot change its form"));
    }
    Ok(Box::new(Morph { forms, cycle: Succession::default() }))
}

impl<B: Bits> Mechanism<B> for Morph {
    fn describe(&self, spec: &Spec) -> String {
        if !self.cycle.is_empty() {
            let steps = self.cycle.words(spec);
            return format!("In place of a move, a piece may change one step along: {steps}.");
        }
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
            let free = self.forms.types().map(|form| (shifters & !pos.of_type(form), form));
            let next =
                self.cycle.steps().map(|(kind, form)| (pos.of_type(kind) & view.actors, form));
            for (others, form) in free.chain(next) {
                let others = others.cells();
                let fit = others.filter(|&cell| rules.spec.piece(form).may_enter(pos.side(), cell));
                list.push_each(B::of(fit), |cell| {
                    Move::new(MoveKind::Morph, cell, cell).becoming(form)
                });
            }
        }
    }
}
