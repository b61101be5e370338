//! A piece captures from its home cell, or may make any move from there.

use super::homes::Homes;
use super::{Keeps, Mechanism, Read, Registration, Trace, Upsets, claim};
use crate::definition::{Section, Value};
use crate::{
    Actor, Bits, Cell, Move, MoveKind, Position, Purpose, Rules, Side, Spec, TypeSet, View,
};

struct FromHome {
    /// Any move may start from home, and none must. Otherwise captures must, and no others may.
    is_optional: bool,
    /// The home is that of the same type of the other side.
    mirror: bool,
    types: TypeSet,
    homes: Homes,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::STARTS],
        trace: Some(Trace::Nothing),
        ..Registration::new("from_home", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, section) = (&rules.spec, Section::new(value, &["moves", "home", "royals"])?);
    let is_optional = section.keyword("moves", &[("captures", false), ("any", true)])?;
    let royals_too = section.flag("royals", !is_optional)?;
    Ok(Box::new(FromHome {
        is_optional,
        mirror: section.keyword("home", &[("own", false), ("mirror", true)])?,
        types: spec.types_where(|piece| royals_too || !piece.royal),
        homes: Homes::new(spec),
    }))
}

impl FromHome {
    fn home<B: Bits>(&self, pos: &Position<B>, side: Side, from: Cell) -> Option<Cell> {
        self.homes.of(if self.mirror { !side } else { side }, pos.piece_on(from).kind(), from)
    }
}

impl<B: Bits> Mechanism<B> for FromHome {
    fn describe(&self, spec: &Spec) -> String {
        let rule = if self.is_optional {
            "A piece may also make any move, capture or check from its home, if that is empty."
        } else {
            "To capture or give check, a piece starts from its home, which must be empty unless it stands there. \
             Its other moves are as usual."
        };
        let whose = if self.mirror { "an enemy piece of its type" } else { "its type" };
        let is_exempt = spec.types().any(|kind| !self.types.has(kind));
        format!(
            "{rule} Its home is a cell where {whose} starts: for a pawn the one on its file, and for another \
             piece the nearest of the colour that it stands on. A type that is not in the array is at home at \
             the far end of its file.{}",
            if is_exempt { " Royal pieces are exempt." } else { "" }
        )
    }

    fn keeps(&self) -> Keeps {
        Keeps::MOVES_CAPTORS.when(!self.is_optional)
    }

    fn upsets(&self) -> Upsets {
        Upsets { walks: true, exchanges: true, lone_royals: true, ..Upsets::default() }
    }

    fn altered(&self, _: &Rules<B>, pos: &Position<B>, _: Side, _: &View<B>, _: Purpose) -> B {
        pos.of_types(self.types)
    }

    fn starts(
        &self,
        _: &Rules<B>,
        pos: &Position<B>,
        actor: &Actor<B>,
        visit: &mut dyn FnMut(Cell, B),
    ) -> bool {
        let Actor { side, view, from, .. } = *actor;
        let home = self.home(pos, side, from);
        if home == Some(from) || !self.types.has(pos.piece_on(from).kind()) {
            return false;
        }
        let optional = B::ALL.when(self.is_optional);
        visit(from, optional | !view.victims);
        if let Some(home) = home.filter(|&home| !view.blockers.has(home)) {
            visit(home, optional | view.victims);
        }
        true
    }

    fn start_of(&self, rules: &Rules<B>, pos: &Position<B>, mv: Move) -> Option<Cell> {
        let (side, from) = (pos.side(), mv.from());
        if !mv.travels()
            || mv.kind() == MoveKind::Castle
            || !self.types.has(pos.piece_on(from).kind())
        {
            return None;
        }
        let is_usual = if self.is_optional {
            rules.reaches_from(pos, mv, from)
        } else {
            rules.victims(pos, mv).is_empty()
        };
        self.home(pos, side, from).filter(|&home| home != from && !is_usual)
    }
}
