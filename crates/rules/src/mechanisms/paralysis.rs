//! A piece attacked by an enemy of its own type can neither move nor give check, but still paralyses.

use super::{Mechanism, Read, Registration, Upsets};
use crate::definition::{Section, Value};
use crate::{Bits, Mark, Position, Purpose, Rules, Side, Spec, TypeSet, Views};

struct Paralysis {
    types: TypeSet,
    royals_too: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration::new("paralysis", read)
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let royals_too = Section::new(value, &["royals"])?.flag("royals", false)?;
    Ok(Box::new(Paralysis {
        types: rules.spec.types_where(|piece| royals_too || !piece.royal),
        royals_too,
    }))
}

impl Paralysis {
    fn paralysed<B: Bits>(&self, rules: &Rules<B>, pos: &Position<B>, side: Side) -> B {
        let mut paralysed = B::EMPTY;
        for view in &rules.views(pos, !side, Purpose::Geometry) {
            for kind in pos.present(side).common(pos.present(!side)).common(self.types).types() {
                let (movement, twins) =
                    (rules.movement(!side, kind), pos.of_type(kind) & view.victims);
                (pos.of_type(kind) & view.actors).each(|from| {
                    let in_range = (movement.span[from].capture & twins).cells();
                    paralysed |= B::of(in_range.filter(|&twin| {
                        rules.attacks(pos, !side, from, twin, view, Purpose::Geometry)
                    }));
                    // A pawn that may be taken en passant is attacked, though it attacks nothing in return.
                    for mark in pos
                        .marks()
                        .iter()
                        .filter(|mark| mark.name == Mark::EN_PASSANT && pos.side() != side)
                    {
                        let takes = rules.passer_types.has(kind)
                            && movement.in_passing().span[from].capture.has(mark.cells[0]);
                        paralysed |= (twins & B::single(mark.cells[1])).when(takes);
                    }
                });
            }
        }
        paralysed
    }
}

impl<B: Bits> Mechanism<B> for Paralysis {
    fn describe(&self, _: &Spec) -> String {
        let royals = if self.royals_too {
            "This holds for royal pieces too."
        } else {
            "Royal pieces are exempt."
        };
        format!(
            "A piece attacked by an enemy of its own type is paralysed: it cannot move, capture or give check, \
             but it still paralyses. {royals}"
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { powers: true, exchanges: true, ..Upsets::default() }
    }

    fn alter_powers(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        purpose: Purpose,
        views: &mut Views<B>,
    ) {
        if purpose != Purpose::Geometry {
            let paralysed = self.paralysed(rules, pos, side);
            views.iter_mut().for_each(|view| view.actors &= !paralysed);
        }
    }
}
