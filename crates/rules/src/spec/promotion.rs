//! When a piece may change into another, and into what.

use super::Spec;
use crate::board::Zone;
use crate::definition::{Fault, Section, Value};
use crate::{Bits, PieceType, Side, TypeSet};

#[derive(Clone, Debug)]
pub struct Promotion {
    pub to: TypeSet,
    /// The part of `to` that each side may choose from.
    pub to_by_side: [TypeSet; 2],
    pub zone: Zone,
    pub when: Occasion,
    pub optional: bool,
    /// The piece may decline even where it could never move again.
    pub may_strand: bool,
    /// Only to a type of which the side has fewer than at the start.
    pub only_lost: bool,
    /// A move that ends here may promote whatever `when` says.
    pub last_chance: Option<Zone>,
    /// A capture en passant promotes like any other move.
    pub en_passant: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// A move that ends in the zone.
    Ending,
    /// A move that starts or ends in it.
    Touching,
    /// A move into it from outside, or a capture that starts or ends in it.
    Entering,
    /// A capture that starts or ends in it.
    Capturing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Only {
    Any,
    Lost,
    InStart,
    Own,
}

impl Spec {
    /// Whether a piece that changes so is a promoted form that turns back.
    pub fn is_demotion(&self, from: PieceType, to: PieceType) -> bool {
        self.piece(from).symbols[0].strip_prefix('+') == Some(&self.piece(to).symbols[0])
    }
}

impl Promotion {
    pub(super) fn read(value: &Value, spec: &Spec, kind: PieceType) -> Result<Promotion, Fault> {
        let keys = [
            "to",
            "black_to",
            "zone",
            "when",
            "optional",
            "may_strand",
            "only",
            "last_chance",
            "en_passant",
        ];
        let section = Section::new(value, &keys)?;
        let own = TypeSet::from_iter([kind]);
        let targets = section.required("to")?;
        let white = spec.read_types(targets)?;
        let listed =
            [white, section.optional("black_to", |value| spec.read_types(value))?.unwrap_or(white)];
        let mut to = white.with(listed[Side::Black]);
        to.set(kind, false);
        let only = section.keyword(
            "only",
            &[
                ("any", Only::Any),
                ("lost", Only::Lost),
                ("in-start", Only::InStart),
                ("own", Only::Own),
            ],
        )?;
        if only == Only::InStart {
            let starts = |kind| Side::BOTH.iter().any(|&side| spec.start_cells(kind, side).any());
            to = to.types().filter(|&kind| starts(kind)).collect();
        }
        let to_by_side = Side::BOTH.map(|side| {
            let owns = |kind: &PieceType| only != Only::Own || spec.start_cells(*kind, side).any();
            to.common(listed[side]).types().filter(owns).collect()
        });
        if to.is_empty() || to_by_side.iter().all(|to: &TypeSet| to.is_empty()) {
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
            ("capturing", Occasion::Capturing),
        ];
        Ok(Promotion {
            to,
            to_by_side,
            zone: spec.read_zone(section.required("zone")?, own)?,
            when: section.keyword("when", &occasions)?,
            optional: section.flag("optional", false)?,
            may_strand: section.flag("may_strand", false)?,
            only_lost: only == Only::Lost,
            en_passant: section.flag("en_passant", true)?,
            last_chance: section.optional("last_chance", |value| spec.read_zone(value, own))?,
        })
    }
}
