//! The `[drops]` table, and its rules in words.

use super::sites::Site;
use crate::board::Zone;
use crate::definition::{Fault, Section, Value};
use crate::spec::{Captives, Reserves};
use crate::{PieceType, Spec, TypeSet};

const KEYS: [&str; 19] = [
    "captured",
    "exploded",
    "keep_promotion",
    "held_as",
    "exchange_values",
    "either_face",
    "may_strand",
    "may_castle",
    "renews_castling",
    "endless",
    "sites",
    "first",
    "both_colours",
    "barred",
    "file_limit",
    "file_limit_binds_moves",
    "no_mate",
    "no_check",
    "no_bar_to_castling",
];

pub(super) struct Settings {
    /// Captured pieces, and the type that they are held as.
    pub held_as: Vec<(TypeSet, PieceType)>,
    /// The prisoners that may be exchanged, from the cheapest group up.
    pub exchange_values: Vec<TypeSet>,
    /// Pieces that an explosion destroys go into the hand of their enemy.
    pub exploded: bool,
    pub either_face: bool,
    pub may_strand: bool,
    pub may_castle: bool,
    pub renews_castling: bool,
    /// The types that are always in hand.
    pub endless: TypeSet,
    pub site: Site,
    /// The cells that are filled before any other, whatever `site` says.
    pub first: Option<Zone>,
    pub both_colours: TypeSet,
    pub barred: Vec<(TypeSet, Zone)>,
    pub file_limits: Vec<(TypeSet, u32)>,
    pub file_limit_binds_moves: bool,
    pub no_mate: TypeSet,
    pub no_check: TypeSet,
    pub no_bar_to_castling: TypeSet,
}

/// What a FEN needs to know, before the rest can be read.
pub(crate) fn reserves(value: &Value) -> Result<Reserves, Fault> {
    let section = Section::new(value, &KEYS)?;
    let captives = section.keyword(
        "captured",
        &[
            ("hand", Captives::Hand),
            ("lost", Captives::Lost),
            ("prison", Captives::Prison),
            ("partner", Captives::Partner),
        ],
    )?;
    let changes_sides = matches!(captives, Captives::Hand | Captives::Partner);
    let endless = section.enabled("endless");
    if let Some(value) = endless.filter(|_| captives != Captives::Lost) {
        return Err(value
            .fault("an endless hand takes no captives")
            .help("set `captured = \"lost\"`"));
    }
    let demotes = changes_sides && !section.flag("keep_promotion", false)?;
    Ok(Reserves { captives, demotes, endless: endless.is_some() })
}

/// The table under `key`, whose keys are lists of pieces, or an empty one.
fn by_pieces<T>(
    spec: &Spec,
    section: Section,
    key: &str,
    read: impl Fn(&Value, TypeSet) -> Result<T, Fault>,
) -> Result<Vec<(TypeSet, T)>, Fault> {
    Ok(section.optional(key, |value| spec.by_pieces(value, read))?.unwrap_or_default())
}

impl Settings {
    pub fn read(value: &Value, spec: &Spec) -> Result<Settings, Fault> {
        let section = Section::new(value, &KEYS)?;
        let one_type = |value: &Value, _| match spec.listed_types(value)?[..] {
            _ if spec.has_partners() => Err(value.fault("a partner gets a piece as it was")),
            [kind] if !spec.piece(kind).royal => Ok(kind),
            _ => Err(value.fault("expected one piece that is not royal")),
        };
        let groups = |value: &Value| {
            if spec.reserves.captives != Captives::Prison {
                let fault = value.fault("only prisoners are exchanged");
                return Err(fault.help("set `captured = \"prison\"`"));
            }
            value.items().iter().map(|group| spec.read_types(group)).collect()
        };
        let settings = Settings {
            held_as: by_pieces(spec, section, "held_as", one_type)?,
            exchange_values: section.optional("exchange_values", groups)?.unwrap_or_default(),
            exploded: section.flag("exploded", false)? && spec.reserves.captives == Captives::Hand,
            either_face: section.flag("either_face", false)?,
            may_strand: section.flag("may_strand", false)?,
            may_castle: section.flag("may_castle", false)?,
            renews_castling: section.flag("renews_castling", false)?,
            endless: section
                .optional("endless", |value| spec.read_types(value))?
                .unwrap_or_default(),
            site: section.keyword("sites", &Site::NAMES)?,
            first: section.optional("first", |value| spec.read_zone(value, TypeSet::NONE))?,
            both_colours: spec.types_under(section, "both_colours")?,
            barred: by_pieces(spec, section, "barred", |zone, types| spec.read_zone(zone, types))?,
            file_limits: by_pieces(spec, section, "file_limit", |most, _| {
                Ok(most.integer(1, 255)? as u32)
            })?,
            file_limit_binds_moves: section.flag("file_limit_binds_moves", false)?,
            no_mate: spec.types_under(section, "no_mate")?,
            no_check: spec.types_under(section, "no_check")?,
            no_bar_to_castling: spec.types_under(section, "no_bar_to_castling")?,
        };
        // `+X@e4` could then mean a held `X` or a held `+X`.
        match section.enabled("either_face").filter(|_| settings.holds_promoted_forms(spec)) {
            Some(value) => Err(value
                .fault("`either_face` needs captured pieces to lose their promotion")
                .help("`keep_promotion`, a prison or `held_as` can put a `+` piece in hand")),
            None => Ok(settings),
        }
    }

    fn holds_promoted_forms(&self, spec: &Spec) -> bool {
        let is_face = |kind| spec.piece(kind).is_promoted_form();
        let stays_promoted = spec.reserves.captives != Captives::Lost && !spec.reserves.demotes;
        (stays_promoted && spec.types().any(is_face))
            || self.held_as.iter().any(|&(_, kind)| is_face(kind))
    }

    pub fn describe(&self, spec: &Spec) -> String {
        let names = |types: TypeSet| match types.types().count() {
            count if count > 1 && count == spec.pieces.len() => "piece".to_owned(),
            _ => spec.names(types, "or"),
        };
        let mut sentences = vec![if self.endless.is_empty() {
            captures_in_words(spec.reserves)
        } else {
            format!("Each side always has a {} in hand.", spec.names(self.endless, "and"))
        }];
        if self.exploded {
            sentences.push("A piece that explodes goes into its enemy's hand too.".to_owned());
        }
        for &(types, kind) in &self.held_as {
            let name = &spec.piece(kind).name;
            sentences.push(format!("A captured {} becomes a {name} for good.", names(types)));
        }
        sentences.push(format!(
            "In place of a move, a piece in hand may be dropped{} on {}.",
            if self.either_face { " with either face up" } else { "" },
            if self.may_strand {
                "any empty cell"
            } else {
                "an empty cell from which it could later move"
            }
        ));
        sentences.extend(self.site.words().map(String::from));
        if let Some(zone) = &self.first {
            let zone = zone.words(&spec.board);
            sentences
                .push(format!("While there is room within {zone}, a drop goes there instead."));
        }
        if !self.both_colours.is_empty() {
            sentences.push(format!(
                "A side must share each {} of its own evenly between the colours, and its other \
                 drops must leave room for that.",
                names(self.both_colours)
            ));
        }
        if !self.exchange_values.is_empty() {
            let groups: Vec<_> = self.exchange_values.iter().map(|&group| names(group)).collect();
            sentences.push(format!(
                "A side may instead release a prisoner to its owner's hand, take back one of its own \
                 that is worth no more, and drop that at once. The values rise in this order: {}.",
                groups.join(", ")
            ));
        }
        for (types, zone) in &self.barred {
            let zone = zone.words(&spec.board);
            sentences.push(format!("A {} may not be dropped on {zone}.", names(*types)));
        }
        for &(types, most) in &self.file_limits {
            sentences.push(format!(
                "A {} may not be dropped on{} a file where its side has {} already.",
                names(types),
                if self.file_limit_binds_moves { ", or move to," } else { "" },
                ["one", "two"].get(most as usize - 1).map_or(most.to_string(), ToString::to_string)
            ));
        }
        for (types, deed) in [
            (self.no_mate, "give checkmate"),
            (self.no_check, "give check"),
            (self.no_bar_to_castling, "attack the way of a king that could otherwise castle"),
        ] {
            if !types.is_empty() {
                sentences.push(format!("A dropped {} may not {deed}.", names(types)));
            }
        }
        if self.may_castle && spec.castling.is_some() {
            sentences.push(
                "A piece dropped where its type starts counts as unmoved, and so may castle."
                    .to_owned(),
            );
        }
        if self.renews_castling && spec.castling.is_some() {
            sentences.push(
                "A drop that completes a pair on the cells from which it castles lets the two castle."
                    .to_owned(),
            );
        }
        sentences.join(" ")
    }
}

fn captures_in_words(Reserves { captives, demotes, .. }: Reserves) -> String {
    let promotion = if demotes { "loses" } else { "keeps" };
    match captives {
        Captives::Lost => "A captured piece is gone for good.".to_owned(),
        Captives::Hand => {
            format!("A captured piece {promotion} any promotion and goes into the captor's hand.")
        }
        Captives::Partner => format!(
            "Two teams play on two boards, and partners have opposite colours. Each board has its own \
             clocks, and the first to finish decides the match. A captured piece {promotion} any \
             promotion and goes into the hand of the captor's partner. A player who has no move waits \
             for a piece, and is mated only if no drop could answer the check."
        ),
        Captives::Prison => "A captured piece keeps its colour and goes into the captor's prison. A \
             pawn promotes only by changing places with a piece in the enemy's prison. While there is \
             none, it can neither move to where it would promote nor give check there."
            .to_owned(),
    }
}
