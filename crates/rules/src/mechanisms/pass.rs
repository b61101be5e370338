//! A side may pass, and two passes in a row end the game.

use super::{Mechanism, Read, Registration, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Cell, Mark, Move, MoveList, Outcome, Position, Rules, Side, Spec, View, Wanted};

/// The side with a piece on this cell passed, and nobody has moved since.
pub(super) const PASSED: &str = "passed";

struct Pass;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { marks: &[PASSED], clashes: &["turns"], ..Registration::new("pass", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    let detours = rules.movements(Side::White).iter().filter_map(|moves| moves.detours.as_ref());
    let mut routes =
        detours.flat_map(|detours| rules.cells.cells().flat_map(|cell| &detours[cell]));
    if routes.any(|route| route.victim.is_none()) {
        return Err(value.fault("`pass` does not combine with a piece that can pass by its moves"));
    }
    Ok(Box::new(Pass))
}

pub(super) fn passes(marks: &[Mark]) -> impl Iterator<Item = &Mark> {
    marks.iter().filter(|mark| mark.name == PASSED)
}

impl<B: Bits> Mechanism<B> for Pass {
    fn describe(&self, spec: &Spec) -> String {
        let unless = if spec.check { " unless it is in check" } else { "" };
        format!("A side may pass{unless}. Two passes in a row draw.")
    }

    fn upsets(&self) -> Upsets {
        Upsets { goal: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch::special_moves(rules, pos)
    }

    fn add_moves(
        &self,
        _: &Rules<B>,
        _: &Position<B>,
        _: &[View<B>],
        _: B,
        wanted: Wanted,
        list: &mut MoveList,
    ) {
        if wanted == Wanted::All {
            list.push(Move::PASS);
        }
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        if mv != Move::PASS {
            return;
        }
        let earlier = passes(pos.earlier_marks()).next().copied();
        let (own, royals) = (pos.of_side(pos.side()), rules.royals(pos, pos.side()));
        let mut cells = royals.cells().chain(own.cells()).chain([Cell(0), Cell(1)]);
        let cell = cells.find(|&cell| earlier.is_none_or(|mark| mark.cells[0] != cell));
        let marks = cell.map(|cell| Mark { name: PASSED, cells: [cell; 2] });
        earlier.into_iter().chain(marks).for_each(|mark| pos.mark(mark));
    }

    fn ending(&self, _: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        passes(pos.marks()).nth(1).map(|_| Outcome::draw("two passes in a row"))
    }
}
