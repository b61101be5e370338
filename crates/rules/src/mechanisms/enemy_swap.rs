//! Pieces that trade places with enemies, and may destroy themselves with one.

use super::powers::{may_stand, read_holders, wielders};
use super::{Mechanism, Read, Registration, Upsets, Watch, claim};
use crate::board::ByCell;
use crate::definition::{Section, Value};
use crate::{Bits, Mark, Move, MoveKind, MoveList, Position, Rules, Spec, TypeSet, View, Wanted};

/// Two swappers have just traded these cells.
const SWAPPED: &str = "swapped";

struct EnemySwap<B> {
    types: TypeSet,
    sacrifice: bool,
    neighbours: ByCell<B>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::VICTIMS, claim::NEIGHBOURS],
        marks: &[SWAPPED],
        ..Registration::new("enemy_swap", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, section) = (&rules.spec, Section::new(value, &["pieces", "sacrifice"])?);
    Ok(Box::new(EnemySwap {
        types: read_holders(spec, section)?,
        sacrifice: section.flag("sacrifice", false)?,
        neighbours: spec.board.neighbour_table(),
    }))
}

fn swap_mark(mv: Move) -> Option<Mark> {
    let cells = [mv.from().min(mv.to()), mv.from().max(mv.to())];
    (mv.kind() == MoveKind::Displace).then_some(Mark { name: SWAPPED, cells })
}

impl<B: Bits> Mechanism<B> for EnemySwap<B> {
    fn describe(&self, spec: &Spec) -> String {
        let names = spec.names(self.types, "or");
        let mut sentences = vec![format!(
            "The {names} may trade places with an enemy that stands where it could otherwise move."
        )];
        if self.sacrifice {
            sentences.push(format!(
                "The {names} may destroy itself together with an enemy next to it that is not royal."
            ));
        }
        sentences
            .push("When two such pieces trade places, the next move may not undo it.".to_owned());
        sentences.join(" ")
    }

    fn upsets(&self) -> Upsets {
        Upsets { exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch { movers: pos.of_types(self.types), ..Watch::NONE } | Watch::special_moves(rules, pos)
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
        let royals = pos.of_types(rules.royal_types);
        for view in views {
            for (from, reach) in wielders(rules, pos, pos.side(), view, self.types) {
                let enemies = view.victims & !pos.of_side(pos.side());
                let partners = (reach.quiet & enemies).when(wanted == Wanted::All).cells();
                let partners = partners.filter(|&to| may_stand(&rules.spec, pos, to, from));
                list.push_each(B::of(partners), |to| {
                    Move::new(MoveKind::Displace, from, to).by(from)
                });
                let victims = self.neighbours[from] & enemies & !royals;
                list.push_each(victims.when(self.sacrifice && !royals.has(from)), |to| {
                    Move::new(MoveKind::Strike, from, to).by(to)
                });
            }
        }
    }

    fn side_effects(&self, _: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let rivals = pos.of_types(self.types) & pos.of_side(!pos.side());
        if let Some(mark) = swap_mark(mv).filter(|_| rivals.has(mv.via())) {
            pos.mark(mark);
        }
    }

    fn rejects(&self, _: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        pos.earlier_marks().contains(&swap_mark(mv)?).then_some("it would undo the last swap")
    }
}
