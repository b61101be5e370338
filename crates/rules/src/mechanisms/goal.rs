//! A side wins by bringing a piece to certain cells.

use super::{Aim, Mechanism, Read, Registration, Upsets, Watch};
use crate::board::Zone;
use crate::definition::{Section, Value};
use crate::{Bits, Outcome, Position, Purpose, Rules, Side, Spec, TypeSet, Wide};

struct Goal<B> {
    types: TypeSet,
    zone: Zone,
    cells: [B; 2],
    /// The piece must survive the next move.
    survive: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration::new("goal", read)
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let section = Section::new(value, &["pieces", "zone", "survive"])?;
    let types = rules.spec.read_types(section.required("pieces")?)?;
    let zone = rules.spec.read_zone(section.required("zone")?, types)?;
    let survive = section.flag("survive", false)?;
    Ok(Box::new(Goal { types, survive, cells: zone.cells.map(Wide::narrow), zone }))
}

impl<B: Bits> Mechanism<B> for Goal<B> {
    fn describe(&self, spec: &Spec) -> String {
        format!(
            "A side wins by bringing a {} to {}{}.",
            spec.names(self.types, "or"),
            self.zone.words(&spec.board),
            if self.survive { ", unless the next move captures it" } else { "" }
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { goal: true, lone_royals: true, ..Upsets::default() }
    }

    fn aim(&self) -> Option<Aim<B>> {
        Some(Aim::Reach(self.types, self.cells))
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn ending(&self, rules: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        let runners = pos.of_types(self.types);
        let arrived = |&side: &Side| {
            let may_fall = self.survive && side != pos.side();
            let is_safe =
                |cell| !may_fall || rules.attackers(pos, cell, !side, Purpose::Play).is_empty();
            (runners & pos.of_side(side) & self.cells[side]).cells().any(is_safe)
        };
        // A piece that has survived a move got there before the last mover's did.
        let first = if self.survive { !pos.last_mover() } else { pos.last_mover() };
        [first, !first]
            .into_iter()
            .find(arrived)
            .map(|side| Outcome::new(side, 1.0, "reaching the goal"))
    }
}
