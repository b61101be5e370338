//! A side may pass, and two passes in a row end the game.

use super::sides::Sides;
use super::{Mechanism, Read, Registration, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Cell, Mark, Move, MoveList, Outcome, Position, Rules, Side, Spec, View, Wanted};

pub(super) const PASSED: &str = Mark::PASSED;

struct Pass {
    sides: Sides,
    /// Only a side with no other move may pass.
    only_stuck: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { marks: &[PASSED], clashes: &["turns"], ..Registration::new("pass", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let section = Section::new(value, &["when", "white", "black"])?;
    if is_by_moves(rules) {
        return Err(value.fault("`pass` does not combine with a piece that can pass by its moves"));
    }
    // Two passes are marked on two cells.
    if rules.spec.board.size() < 2 {
        return Err(value.fault("`pass` needs a board of at least two cells"));
    }
    let only_stuck = section.keyword("when", &[("always", false), ("stuck", true)])?;
    Ok(Box::new(Pass { sides: Sides::read(section)?, only_stuck }))
}

/// Whether some piece can go away and come back, which is a pass too.
pub(super) fn is_by_moves<B: Bits>(rules: &Rules<B>) -> bool {
    let detours = rules.movements(Side::White).iter().filter_map(|moves| moves.detours.as_ref());
    let mut routes =
        detours.flat_map(|detours| rules.cells.cells().flat_map(|cell| &detours[cell]));
    routes.any(|route| route.victim.is_none())
}

pub(super) fn passes(marks: &[Mark]) -> impl Iterator<Item = &Mark> {
    marks.iter().filter(|mark| mark.name == PASSED)
}

impl<B: Bits> Mechanism<B> for Pass {
    fn describe(&self, spec: &Spec) -> String {
        let has_check = spec.check && spec.pieces.iter().any(|piece| piece.royal);
        let unless = if has_check { ", unless it is in check" } else { "" };
        let when =
            if self.only_stuck { "passes when it has pieces but no move" } else { "may pass" };
        format!("{} {when}{unless}. Two passes in a row draw.", self.sides.subject())
    }

    fn upsets(&self) -> Upsets {
        Upsets { goal: true, move_list: self.only_stuck, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch::special_moves(rules, pos)
    }

    fn add_moves(
        &self,
        _: &Rules<B>,
        pos: &Position<B>,
        _: &[View<B>],
        _: B,
        wanted: Wanted,
        list: &mut MoveList,
    ) {
        let is_able = !self.only_stuck || pos.of_side(pos.side()).any();
        if wanted == Wanted::All && is_able && self.sides.has(pos.side()) {
            list.push(Move::PASS);
        }
    }

    fn filter(&self, _: &Rules<B>, _: &mut Position<B>, list: &mut MoveList) {
        if self.only_stuck && list.len() > 1 {
            list.retain(|mv| mv != Move::PASS);
        }
    }

    fn filter_may_end_game(&self, _: &Rules<B>, _: &Position<B>) -> bool {
        false
    }

    fn filter_reason(&self) -> Option<&'static str> {
        self.only_stuck.then_some("only a side with no other move may pass")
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

    fn search_key(&self, pos: &Position<B>) -> u64 {
        (passes(pos.marks()).count() as u64).wrapping_mul(0xa076_1d64_78bd_642f)
    }
}
