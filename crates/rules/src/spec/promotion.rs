//! When a piece may change into another, and into what.

use super::Spec;
use crate::board::Zone;
use crate::definition::{Fault, Section, Value};
use crate::{Bits, PieceType, Side, TypeSet};

#[derive(Clone, Debug)]
pub struct Promotion {
    pub to: TypeSet,
    pub zone: Zone,
    pub when: Occasion,
    pub optional: bool,
    /// The piece may decline even where it could never move again.
    pub may_strand: bool,
    /// Only to a type of which the side has fewer than at the start.
    pub only_lost: bool,
    /// A move that ends here may promote whatever `when` says.
    pub last_chance: Option<Zone>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// A move that ends in the zone.
    Ending,
    /// A move that starts or ends in it.
    Touching,
    /// A move into it from outside, or a capture that starts or ends in it.
    Entering,
}

impl Promotion {
    pub(super) fn read(value: &Value, spec: &Spec, kind: PieceType) -> Result<Promotion, Fault> {
        let keys = ["to", "zone", "when", "optional", "may_strand", "only", "last_chance"];
        let section = Section::new(value, &keys)?;
        let own = TypeSet::from_iter([kind]);
        let targets = section.required("to")?;
        let mut to = spec.read_types(targets)?;
        to.set(kind, false);
        let (only_lost, only_in_start) = section.keyword(
            "only",
            &[("any", (false, false)), ("lost", (true, false)), ("in-start", (false, true))],
        )?;
        if only_in_start {
            let starts = |kind| Side::BOTH.iter().any(|&side| spec.start_cells(kind, side).any());
            to = to.types().filter(|&kind| starts(kind)).collect();
        }
        if to.is_empty() {
            return Err(targets
                .fault("this leaves nothing to promote to")
                .help("`promotion = false` switches promotion off"));
        }
        if spec.check && spec.piece(kind).royal && !to.types().all(|kind| spec.piece(kind).royal) {
            return Err(targets
                .fault("a royal piece can promote only to another royal piece")
                .help("give the new type `royal = true`"));
        }
        let occasions = [
            ("ending", Occasion::Ending),
            ("touching", Occasion::Touching),
            ("entering", Occasion::Entering),
        ];
        Ok(Promotion {
            to,
            zone: spec.read_zone(section.required("zone")?, own)?,
            when: section.keyword("when", &occasions)?,
            optional: section.flag("optional", false)?,
            may_strand: section.flag("may_strand", false)?,
            only_lost,
            last_chance: section.optional("last_chance", |value| spec.read_zone(value, own))?,
        })
    }
}
