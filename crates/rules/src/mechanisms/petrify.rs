//! Pieces that turn into a wall when they capture.

use super::{Mechanism, Read, Registration, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{
    Bits, Cause, Change, Move, Piece, Position, Purpose, Rules, Side, Spec, TypeSet, Views,
};

struct Petrify {
    types: TypeSet,
    /// So do the bystanders of an explosion.
    blast: bool,
    /// Some royal piece petrifies, and so neither captures nor gives check.
    binds_royals: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    let clashes = &["two_boards", "shooting", "walls.place=duck"];
    Registration { clashes, ..Registration::new("petrify", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, section) = (&rules.spec, Section::new(value, &["pieces", "blast"])?);
    let types = spec.types_under(section, "pieces")?;
    let binds_royals = spec.check && !types.common(rules.royal_types).is_empty();
    let rule = Petrify { types, binds_royals, blast: section.flag("blast", false)? };
    if rule.blast && !spec.mechanisms.contains(&"explosion") {
        return Err(value.fault("`petrify.blast` needs a game with `explosion`"));
    } else if rule.types.is_empty() && !rule.blast {
        return Err(value
            .fault("nothing is said to petrify")
            .help("list them, as in `pieces = \"Q R\"`"));
    }
    Ok(Box::new(rule))
}

impl<B: Bits> Mechanism<B> for Petrify {
    fn describe(&self, spec: &Spec) -> String {
        let mut sentences = Vec::new();
        if !self.types.is_empty() {
            sentences.push(format!(
                "A {} that captures turns into a wall.",
                spec.names(self.types, "or")
            ));
        }
        if self.binds_royals {
            sentences.push("So a royal piece neither captures nor gives check.".to_owned());
        }
        if self.blast {
            sentences.push("Each bystander that an explosion destroys leaves a wall.".to_owned());
        }
        sentences
            .push("A wall cannot be captured, stops sliding pieces and can be leapt.".to_owned());
        sentences.join(" ")
    }

    fn upsets(&self) -> Upsets {
        Upsets { powers: self.binds_royals, exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch::CAPTURES | if self.binds_royals { Watch::threats(rules, pos) } else { Watch::NONE }
    }

    fn alter_powers(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        purpose: Purpose,
        views: &mut Views<B>,
    ) {
        for view in views.iter_mut().filter(|_| self.binds_royals && purpose == Purpose::Check) {
            view.actors &= !(rules.royals(pos, side) & pos.of_types(self.types));
        }
    }

    fn side_effects(&self, _: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let Some(captor) = pos.victim().and(pos.moved_piece()) else { return };
        let petrifies = self.types.has(captor.kind());
        if petrifies && pos.piece_on(mv.to()).is_man() {
            pos.lift(mv.to(), Cause::Removal);
        }
        let blasted = pos.changes().iter().filter_map(|&entry| match entry {
            (Change::Lift { from, .. }, Cause::Blast) if self.blast && from != mv.to() => {
                Some(from)
            }
            _ => None,
        });
        let walls = (B::of(blasted) | B::single(mv.to()).when(petrifies)) & !pos.occupied();
        walls.each(|cell| pos.put(Piece::WALL, cell, Cause::Removal));
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Move) -> Option<&'static str> {
        let captor = pos.victim().and(pos.moved_piece())?.kind();
        (self.types.has(captor) && pos.destroyed_own_royal(rules))
            .then_some("a royal piece may not capture, since it would turn into a wall")
    }
}
