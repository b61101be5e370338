//! A capture destroys the captor and every piece next to it.

use super::{Fit, Mechanism, Read, Registration, Upsets, Watch, claim};
use crate::board::ByCell;
use crate::definition::{Section, Value};
use crate::{Bits, Cause, Cell, Move, Position, Purpose, Rules, Side, Spec, TypeSet, Views};

struct Explosion<B> {
    /// Types that survive a blast beside them.
    immune: TypeSet,
    /// Those of them that also survive their own captures.
    survivors: TypeSet,
    neighbours: ByCell<B>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::VICTIMS, claim::NEIGHBOURS],
        fit: Some(Fit::Even),
        ..Registration::new("explosion", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, section) = (&rules.spec, Section::new(value, &["immune", "survive"])?);
    let survivors = spec.types_under(section, "survive")?;
    if spec.check && !survivors.common(rules.royal_types).is_empty() {
        let fault =
            section.required("survive")?.fault("with check, no royal piece survives an explosion");
        return Err(fault.help("set `check = false`"));
    }
    let immune = spec.types_under(section, "immune")?.with(survivors);
    Ok(Box::new(Explosion { immune, survivors, neighbours: spec.board.neighbour_table() }))
}

impl<B: Bits> Explosion<B> {
    fn bystanders(&self, pos: &Position<B>, centre: Cell) -> B {
        self.neighbours[centre] & pos.men() & !pos.of_types(self.immune)
    }

    /// The cells on which `side` cannot capture without destroying its own royal piece.
    fn shelter(&self, rules: &Rules<B>, pos: &Position<B>, side: Side) -> B {
        let fragile = rules.royals(pos, side) & !pos.of_types(self.immune);
        fragile.cells().fold(B::EMPTY, |cells, royal| cells | self.neighbours[royal])
    }
}

impl<B: Bits> Mechanism<B> for Explosion<B> {
    fn describe(&self, spec: &Spec) -> String {
        let but = if self.immune.is_empty() {
            String::new()
        } else {
            format!(" but a {}", spec.names(self.immune, "or"))
        };
        let check =
            " No move may destroy the mover's own, so royal pieces that touch cannot be in check.";
        let unless = if self.survivors.is_empty() {
            String::new()
        } else {
            format!(" unless that is a {}", spec.names(self.survivors, "or"))
        };
        format!(
            "A capture is an explosion: it destroys the captor{unless}, and every piece next to it{but}. \
             Destroying the enemy's royal piece wins.{}",
            if spec.check { check } else { "" }
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { powers: true, victims: true, exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        let royals = rules.royals(pos, pos.side());
        let enemy_royals = rules.royals(pos, !pos.side());
        let meets = |royal| (rules.suspects(pos, royal, !pos.side()) & enemy_royals).any();
        if (royals & self.shelter(rules, pos, !pos.side())).any() || royals.cells().any(meets) {
            return Watch::ALL;
        }
        Watch { movers: royals, captures: B::ALL, ..Watch::NONE }
    }

    fn alter_powers(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        purpose: Purpose,
        views: &mut Views<B>,
    ) {
        if purpose == Purpose::Check {
            for view in views {
                view.victims &= !self.shelter(rules, pos, side);
                view.actors &= !rules.royals(pos, side);
            }
        }
    }

    fn victims(&self, _: &Rules<B>, pos: &Position<B>, mv: Move, so_far: B) -> B {
        if so_far.is_empty() {
            return so_far;
        }
        let captor = mv.promotion().unwrap_or(pos.piece_on(mv.from()).kind());
        let own = B::single(mv.from()).when(!self.survivors.has(captor));
        so_far | self.bystanders(pos, mv.to()).without(mv.from()) | own
    }

    fn side_effects(&self, _: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        if pos.captures().next().is_some() {
            let captor = B::single(mv.to()) & !pos.of_types(self.survivors);
            (self.bystanders(pos, mv.to()) | captor).each(|cell| _ = pos.lift(cell, Cause::Blast));
        }
    }
}
