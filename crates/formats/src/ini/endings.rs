//! Mate, stalemate, repetition, move counts, and what decides a drawn game.

use heterodox_rules::definition::{Data, Fault, Value};

use super::draft::{Datum, Draft, by_side};
use super::keys::mobility;
use super::options::Options;
use super::types::Type;

const JANGGI_POINTS: [(&str, usize); 6] = [
    ("rook", 13),
    ("janggiCannon", 7),
    ("horse", 5),
    ("janggiElephant", 3),
    ("wazir", 3),
    ("soldier", 2),
];

/// The moves in which a lone king must be mated, by what the stronger side has.
type Lone = &'static [(&'static str, usize)];
const MAKRUK: Lone =
    &[("rook rook", 8), ("rook", 16), ("silver silver", 22), ("knight knight", 32), ("silver", 44)];
const ASEAN: Lone = &[("rook", 16), ("silver fers", 44), ("knight fers", 64)];

pub fn write(draft: &mut Draft) -> Result<(), Fault> {
    let options = draft.options;
    for (key, option, default) in
        [("checkmate", "checkmateValue", "loss"), ("stalemate", "stalemateValue", "draw")]
    {
        let result = result(draft, option)?;
        if result != default && !(key == "stalemate" && options.flag("stalematePieceCount")) {
            draft.set(&format!("endings.{key}"), result, option);
        }
    }
    if draft.has_king() {
        draft.copy("facing_royals", "bikjangRule");
        if options.flag("checkCounting") {
            let [white, black] = draft.array.checks.unwrap_or([1; 2]);
            draft.set("check_limit", white.max(black) as usize, "checkCounting");
        }
        if options.flag("shatarMateRule") {
            draft.set_list(
                "mating_checks.needed",
                draft.named("rook knight bers"),
                "shatarMateRule",
            );
            draft.set_list("mating_checks.not_alone", draft.named("knight"), "shatarMateRule");
        }
    }
    repetition(draft)?;
    move_limit(draft);
    counting(draft);
    points(draft)
}

pub fn result<'o>(draft: &Draft<'o>, option: &str) -> Result<&'o str, Fault> {
    match draft.options.text(option) {
        "none" => Err(draft.refusal(option, "as `none`")),
        result => Ok(result),
    }
}

fn opposite(result: &str) -> &str {
    match result {
        "win" => "loss",
        "loss" => "win",
        draw => draw,
    }
}

fn repetition(draft: &mut Draft) -> Result<(), Fault> {
    let options = draft.options;
    match options.number("nFoldRule") {
        0 => {
            draft.set("endings.repetition", false, "nFoldRule");
            return Ok(());
        }
        3 => {}
        count => draft.set("endings.repetition", count.max(2), "nFoldRule"),
    }
    match result(draft, "nFoldValue")? {
        "draw" => {}
        white if options.flag("nFoldValueAbsolute") => {
            draft.set(
                "endings.repeater",
                [white, opposite(white)].map(String::from),
                "nFoldValueAbsolute",
            );
        }
        next => draft.set("endings.repeater", opposite(next), "nFoldValue"),
    }
    if draft.has_king() {
        draft.copy("perpetual_check_loses", "perpetualCheckIllegal");
    }
    if options.flag("moveRepetitionIllegal") {
        let is_confined = |kind| !options.region(&mobility("White", kind)).0.is_empty();
        draft.set("shuttling_loses", true, "moveRepetitionIllegal");
        draft.set_list(
            "shuttling_loses.exempt",
            draft.list(|man| is_confined(man.kind)),
            "moveRepetitionIllegal",
        );
    }
    if options.text("chasingRule") == "axf" {
        chases(draft);
    }
    Ok(())
}

fn chases(draft: &mut Draft) {
    let (size, option) = (draft.size, "chasingRule");
    draft.set("perpetual_chase_loses", true, option);
    let free = draft.list(|man| man.kind == Type::KING || man.kind.is("soldier"));
    draft.set_list("perpetual_chase_loses.may_chase", free, option);
    let (soldiers, river) =
        (draft.named("soldier"), draft.options.number("soldierPromotionRank") - 1);
    if !soldiers.is_empty() && river > 0 {
        let home = draft.own_zone(&size.squares(|(_, rank)| rank < river));
        draft.set(&format!("perpetual_chase_loses.may_be_chased.{soldiers}"), home, option);
    }
    let classes = ["fers elephant", "horse cannon", "rook"].map(|keys| draft.named(keys));
    let class = |list: String| Value { data: list.data(), origin: draft.options.header };
    let classes = classes.into_iter().filter(|list| !list.is_empty()).map(class).collect();
    draft.set("perpetual_chase_loses.classes", Data::List(classes), option);
    if draft.has("perpetual_check_loses") {
        draft.set("perpetual_check_loses.counted_checks", 10, option);
    }
}

fn move_limit(draft: &mut Draft) {
    match draft.options.number("nMoveRule") {
        0 => return draft.set("endings.move_limit", false, "nMoveRule"),
        50 => {}
        limit => draft.set("endings.move_limit", limit, "nMoveRule"),
    }
    let types = draft.options.by_side("nMoveRuleTypes", Options::types);
    let lists = types.map(|types| draft.list(|man| types.has(man.kind)));
    let pawns = draft.list(|man| draft.has(&format!("pieces.{}.pawn", man.symbol)));
    // Without `progress`, every pawn move and promotion restarts our clock.
    let is_usual = lists.iter().all(|list| *list == pawns && *list == draft.named("pawn"))
        && !draft.options.flag("pieceDemotion");
    if !is_usual {
        draft.set("progress.pieces", by_side(lists), "nMoveRuleTypes");
    }
}

fn counting(draft: &mut Draft) {
    let (option, rule) = ("countingRule", draft.options.text("countingRule"));
    // Cambodians count one move fewer.
    let (lone, less) = match rule {
        "none" => return,
        "asean" => (ASEAN, 0),
        rule => (MAKRUK, usize::from(rule == "cambodian")),
    };
    if rule == "asean" {
        draft.set("counting.from_zero", true, option);
    } else {
        draft.set("counting.limit", 64 - less, option);
    }
    if rule == "cambodian" {
        draft.set("counting.men", 3, option);
    }
    for &(keys, moves) in lone {
        let symbol =
            |key| draft.men.iter().find(|man| man.kind.is(key)).map(|man| man.symbol.as_str());
        if let Some(symbols) = keys.split(' ').map(symbol).collect::<Option<Vec<_>>>() {
            draft.set(&format!("counting.lone.{}", symbols.join(" ")), moves - less, option);
        }
    }
}

fn points(draft: &mut Draft) -> Result<(), Fault> {
    let (options, option) = (draft.options, "materialCounting");
    let (rule, stalemate) = (options.text(option), options.text("stalemateValue"));
    match rule {
        "unweighted" => draft.set("points", true, option),
        "janggi" => {
            for (key, points) in JANGGI_POINTS {
                let list = draft.named(key);
                if !list.is_empty() {
                    draft.set(&format!("points.values.{list}"), points, option);
                }
            }
            draft.set("points.black_extra", Data::Float(1.5), option);
        }
        "whitedrawodds" | "blackdrawodds" => draft.set("draw_odds", &rule[..5], option),
        _ => {}
    }
    if options.flag("stalematePieceCount") && stalemate != "draw" {
        match (rule, stalemate) {
            ("unweighted", "loss") => {}
            ("none", _) => {
                draft.set("points.decides", "stalemate", "stalematePieceCount");
                draft.set(
                    "points.winner",
                    if stalemate == "win" { "fewer" } else { "more" },
                    "stalematePieceCount",
                );
            }
            _ => {
                return Err(
                    draft.refusal("stalematePieceCount", "together with this `materialCounting`")
                );
            }
        }
    }
    draft.copy("full_board", "adjudicateFullBoard");
    Ok(())
}
