//! A piece attacked by an enemy of its own type can neither move nor give check, but still paralyses.

use super::{Fit, Keeps, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::definition::{Fault, Section, Value};
use crate::{
    Bits, Cell, Mark, PieceType, Position, Purpose, Rules, Side, Spec, TypeSet, View, Views,
};

/// Which types paralyse which.
pub(super) struct Grip {
    /// The types that paralyse each type.
    by: Vec<TypeSet>,
    /// Each of these paralyses the next, and the last the first. If empty, like paralyses like.
    cycle: Vec<PieceType>,
    royals_too: bool,
}

struct Paralysis(Grip);

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Sided),
        ..Registration::new("paralysis", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Ok(Box::new(Paralysis(Grip::read(&rules.spec, Section::new(value, &["royals", "cycle"])?)?)))
}

impl Grip {
    pub fn read(spec: &Spec, section: Section) -> Result<Grip, Fault> {
        let royals_too = section.flag("royals", false)?;
        let cycle = section.optional("cycle", |value| {
            let cycle = spec.listed_types(value)?;
            if cycle.len() < 2
                || (1..cycle.len()).any(|index| cycle[..index].contains(&cycle[index]))
            {
                return Err(value.fault("expected two or more different pieces"));
            }
            Ok(cycle)
        })?;
        let cycle = cycle.unwrap_or_default();
        let by = |kind: PieceType| match cycle.iter().position(|&other| other == spec.walk(kind)) {
            _ if spec.piece(kind).royal && !royals_too => TypeSet::default(),
            Some(place) => spec.same_walk(cycle[(place + cycle.len() - 1) % cycle.len()]),
            None if cycle.is_empty() || spec.piece(kind).royal => spec.same_walk(kind),
            None => TypeSet::default(),
        };
        Ok(Grip { by: spec.types().map(by).collect(), cycle, royals_too })
    }

    /// Those of `men`, which belong to `side`, that are paralysed.
    pub fn holds<B: Bits>(&self, rules: &Rules<B>, pos: &Position<B>, side: Side, men: B) -> B {
        let (mut held, mut views) = (B::EMPTY, None);
        men.each(|cell| {
            let types = self.by[pos.piece_on(cell).kind().index()];
            let in_range = |kind| pos.of_type(kind) & rules.attack_origins(!side, kind, cell);
            let enemies = if rules.upsets.walks {
                rules.acting_as(pos, types)
            } else {
                types.types().fold(B::EMPTY, |all, kind| all | in_range(kind))
            };
            let enemies = enemies.without(cell) & pos.of_side(!side);
            if enemies.is_empty() && pos.marks().is_empty() {
                return;
            }
            let views = views.get_or_insert_with(|| rules.views(pos, !side, Purpose::Geometry));
            let is_held = views.iter().filter(|view| view.victims.has(cell)).any(|view| {
                let of = |men: B| View { actors: view.actors & men, ..*view };
                rules.attackers_in(pos, !side, &of(enemies), cell, Purpose::Geometry).any()
                    || is_taken_in_passing(rules, pos, side, &of(pos.of_types(types)), cell)
            });
            held |= B::single(cell).when(is_held);
        });
        held
    }

    fn describe(&self, spec: &Spec) -> String {
        let royals = if self.royals_too {
            "This holds for royal pieces too."
        } else {
            "Royal pieces are exempt."
        };
        let effect = "it cannot move, capture or give check, but it still paralyses";
        if self.cycle.is_empty() {
            return format!(
                "A piece attacked by an enemy of its own type is paralysed: {effect}. {royals}"
            );
        }
        let types = self.cycle.iter().chain(self.cycle.first());
        let names: Vec<&str> = types.map(|&kind| spec.piece(kind).name.as_str()).collect();
        format!(
            "A piece is paralysed when attacked by an enemy of the type before its own in the order {}: \
             {effect}. {royals}",
            names.join(", ")
        )
    }
}

/// A pawn that may be taken en passant is attacked, though it attacks nothing in return.
fn is_taken_in_passing<B: Bits>(
    rules: &Rules<B>,
    pos: &Position<B>,
    side: Side,
    view: &View<B>,
    cell: Cell,
) -> bool {
    let pawns = View { actors: view.actors & pos.of_types(rules.passer_types), ..*view };
    pos.marks().iter().any(|mark| {
        mark.name == Mark::EN_PASSANT
            && mark.cells[1] == cell
            && pos.side() != side
            && rules.attackers_in(pos, !side, &pawns, mark.cells[0], Purpose::Geometry).any()
    })
}

impl<B: Bits> Mechanism<B> for Paralysis {
    fn describe(&self, spec: &Spec) -> String {
        self.0.describe(spec)
    }

    fn keeps(&self) -> Keeps {
        if self.0.royals_too { Keeps::RESTRICTS } else { Keeps::ALL.without(Keeps::FREEDOM) }
    }

    fn upsets(&self) -> Upsets {
        Upsets { powers: true, exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch::threats(rules, pos)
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
            for view in views {
                view.actors &= !self.0.holds(rules, pos, side, view.actors);
            }
        }
    }
}
