//! A captured piece returns at once to its home cell, if that is empty.

use super::homes::Homes;
use super::{Mechanism, Read, Registration, Upsets, Watch, claim};
use crate::definition::{Section, Value};
use crate::{
    Bits, Cause, Cell, Change, Move, PieceType, Position, Purpose, Rules, Side, Spec, Views,
};

struct Rebirth {
    /// The home is that of the same type of the other side.
    mirror: bool,
    royals_too: bool,
    /// Each of these types is reborn as the next, and the last as the first.
    cycle: Vec<PieceType>,
    homes: Homes,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { claims: &[claim::CAPTURED], ..Registration::new("rebirth", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, section) = (&rules.spec, Section::new(value, &["home", "royals", "cycle"])?);
    let royals_too = section.flag("royals", false)?;
    if royals_too && rules.royals_needed.iter().any(|&needed| needed > 1) {
        return Err(section
            .required("royals")?
            .fault("royal pieces are reborn only in a game with one a side"));
    }
    let cycle = section.optional("cycle", |value| {
        let cycle = spec.listed_types(value)?;
        let is_fit = |(index, &kind)| !spec.piece(kind).royal && !cycle[..index].contains(&kind);
        if cycle.len() < 2 || !cycle.iter().enumerate().all(is_fit) {
            return Err(value.fault("expected two or more different pieces that are not royal"));
        }
        Ok(cycle)
    })?;
    Ok(Box::new(Rebirth {
        mirror: section.keyword("home", &[("own", false), ("mirror", true)])?,
        royals_too,
        cycle: cycle.unwrap_or_default(),
        homes: Homes::new(spec),
    }))
}

impl Rebirth {
    fn home(&self, captor: Side, kind: PieceType, taken_on: Cell) -> Option<Cell> {
        self.homes.of(if self.mirror { captor } else { !captor }, kind, taken_on)
    }

    fn successor(&self, kind: PieceType) -> PieceType {
        let place = self.cycle.iter().position(|&other| other == kind);
        place.map_or(kind, |place| self.cycle[(place + 1) % self.cycle.len()])
    }
}

impl<B: Bits> Mechanism<B> for Rebirth {
    fn describe(&self, spec: &Spec) -> String {
        let whose = if self.mirror { "an enemy piece of its type" } else { "its type" };
        let mut sentences = vec![format!(
            "A captured piece is reborn at once on a cell where {whose} starts, and is lost only if that cell is occupied. \
             A pawn takes the cell on the file of its capture, and another piece the nearest of the same colour. \
             A type that is not in the array is reborn at the far end of the file. A reborn piece counts as unmoved."
        )];
        if !self.cycle.is_empty() {
            let types = self.cycle.iter().chain(self.cycle.first());
            let names: Vec<&str> = types.map(|&kind| spec.piece(kind).name.as_str()).collect();
            sentences.push(format!("It first changes one step along: {}.", names.join(" to ")));
        }
        if self.royals_too {
            sentences.push(
                "Royal pieces are reborn too, and so are in check only when they could not be."
                    .to_owned(),
            );
        }
        sentences.join(" ")
    }

    fn upsets(&self) -> Upsets {
        let usual = Upsets { material: true, rights: true, exchanges: true, ..Upsets::default() };
        Upsets { powers: self.royals_too, ..usual }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        if self.royals_too { Watch::ALL } else { Watch { captures: B::ALL, ..Watch::NONE } }
    }

    fn alter_powers(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        purpose: Purpose,
        views: &mut Views<B>,
    ) {
        let applies = self.royals_too && purpose == Purpose::Check;
        for royal in rules.royals(pos, !side).when(applies).cells() {
            let Some(home) = self.home(side, pos.piece_on(royal).kind(), royal) else { continue };
            for view in views.iter_mut() {
                // A captor that stands on the home cell would free it by capturing.
                view.actors = view.actors.without(home);
                view.victims &= !B::single(royal).when(!pos.occupied().has(home));
            }
        }
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Move) {
        for index in 0..pos.changes().len() {
            let (Change::Lift { piece, from }, Cause::Capture) = pos.changes()[index] else {
                continue;
            };
            if !self.royals_too && rules.royal_types.has(piece.kind()) {
                continue;
            }
            let piece = piece.with_kind(self.successor(piece.kind()));
            let home = self.home(pos.side(), piece.kind(), from);
            if let Some(home) = home.filter(|&home| !pos.occupied().has(home)) {
                pos.put(piece, home, Cause::Rebirth);
                pos.set_unmoved(
                    pos.unmoved() | B::single(home).when(rules.spec.start.piece_on(home) == piece),
                );
            }
        }
    }
}
