//! Ways to win: royal pieces, extinction, flags and connections.

use heterodox_rules::definition::Fault;

use super::army::promoted_kind;
use super::draft::{Draft, by_side};
use super::endings::result;
use super::options::Options;
use super::region::Squares;
use super::types::{Type, Types};

const EXTINCT: &str = "extinctionPieceTypes";

pub fn write(draft: &mut Draft) -> Result<(), Fault> {
    let options = draft.options;
    let kings = [0, 1].map(|side| draft.count(side, Type::KING));
    if kings.iter().any(|&count| count > 1) {
        return Err(draft
            .refusal("king", "where a side has several")
            .help("make them `commoner`s, with `extinctionPseudoRoyal`"));
    } else if draft.has_king() && kings.contains(&0) {
        draft.set("royals", "optional", "startFen");
    }
    let is_pseudo_royal = draft.has_pseudo_royals();
    let is_royal = is_pseudo_royal && pseudo_royals(draft)?;
    if !is_pseudo_royal || (options.flag("blastOnCapture") && !is_royal) {
        extinction(draft)?;
    }
    if !draft.has_king() && !is_pseudo_royal {
        draft.set("check", false, "king");
    }
    flags(draft);
    connections(draft)
}

/// The types that can die out, unless one of them is several types here and they are counted apart.
fn counted_kinds(draft: &Draft) -> Result<Vec<Type>, Fault> {
    let types = draft.options.types(EXTINCT);
    let mut kinds: Vec<Type> =
        draft.men.iter().map(|man| man.kind).filter(|&kind| types.has(kind)).collect();
    let men = kinds.len();
    kinds.sort();
    kinds.dedup();
    if kinds.len() > 1 && kinds.len() < men {
        return Err(draft.refusal(
            EXTINCT,
            "for several types, one of which arises by `promotedPieceType` too",
        ));
    }
    Ok(kinds)
}

/// Returns whether they are simply royal pieces of which only the last matters.
fn pseudo_royals(draft: &mut Draft) -> Result<bool, Fault> {
    let (options, option) = (draft.options, "extinctionPseudoRoyal");
    if *options.types(EXTINCT) == Types::All {
        return Err(draft.refusal(option, "with `extinctionPieceTypes = *`"));
    }
    let (kinds, list, count) =
        (counted_kinds(draft)?, draft.listed(EXTINCT), options.number("extinctionPieceCount"));
    let kind = kinds[0];
    let counts = [0, 1].map(|side| draft.count(side, kind));
    let is_unique = counts == [1; 2]
        && !list.contains('+')
        && !draft.array.held.iter().any(|held| held.kind == kind);
    let is_royal = kinds.len() == 1
        && count == 0
        && !draft.has_king()
        && !counts.contains(&0)
        && promoted_kind(options, kind).is_none()
        && (is_unique || !draft.has("drops"))
        && !(options.flag("blastOnCapture") && options.text("extinctionValue") != "loss");
    if is_royal {
        for symbol in list.split(' ') {
            draft.set(&format!("pieces.{symbol}.royal"), true, option);
        }
        draft.set("royals", "last", option);
        if draft.get("castling.king").is_some_and(|king| king.text().is_ok_and(|king| king == list))
        {
            draft.remove("castling", "king");
        }
    } else if kinds.len() == 1 && list.contains(' ') {
        return Err(draft.refusal(option, "here for a type that arises by `promotedPieceType` too"));
    } else {
        draft.set("pseudo_royal.pieces", &*list, option);
        let has_spares =
            kinds.iter().any(|&kind| (0..2).any(|side| draft.count(side, kind) > count + 1));
        if has_spares && options.flag("capturesToHand") {
            draft
                .differ(option, "a spare piece of such a type may be dropped where it is attacked");
        }
        if count > 0 {
            draft.set("pseudo_royal.count", count + 1, "extinctionPieceCount");
        }
    }
    if draft.men.iter().any(|man| man.base.is_some() && kinds == [man.kind]) {
        draft.differ(option, "a promotion that gives its side a second such piece answers a check");
    }
    if draft.has("petrify") && draft.has("explosion") {
        draft.differ("petrifyOnCaptureTypes", "a wall that a blast leaves blocks a check at once");
    }
    if options.flag("dupleCheck") {
        draft.set("duple_check", list, "dupleCheck");
    }
    Ok(is_royal)
}

fn extinction(draft: &mut Draft) -> Result<(), Fault> {
    let (options, list) = (draft.options, draft.listed(EXTINCT));
    let result = options.text("extinctionValue");
    let is_lacking = |kind| {
        *options.types(EXTINCT) != Types::All
            && options.types(EXTINCT).has(kind)
            && draft.men.iter().all(|man| man.kind != kind)
    };
    if let Some(kind) = Type::all().find(|&kind| result != "none" && is_lacking(kind)) {
        draft.differ(
            EXTINCT,
            &format!("the {} does not count as extinct, since the game has none", kind.key()),
        );
    }
    if result == "none" || list.is_empty() {
        if !list.is_empty() && options.line("extinctionValue").is_none() {
            draft.notice(EXTINCT, "`extinctionPieceTypes` has no effect without `extinctionValue`");
        }
        return Ok(());
    }
    let is_total = *options.types(EXTINCT) == Types::All || counted_kinds(draft)?.len() == 1;
    draft.set("extinction.pieces", &*list, EXTINCT);
    if is_total && (list == "all" || list.contains(' ')) {
        draft.set("extinction.of", "all", EXTINCT);
    }
    if result != "loss" {
        draft.set("extinction.result", result, "extinctionValue");
    }
    for (key, option) in
        [("count", "extinctionPieceCount"), ("enemy_keeps", "extinctionOpponentPieceCount")]
    {
        if options.number(option) > 0 {
            draft.set(&format!("extinction.{key}"), options.number(option), option);
        }
    }
    draft.copy("extinction.reply", "extinctionClaim");
    if ["explosion", "petrify"].iter().any(|key| draft.has(key)) || list.contains(' ') {
        draft.set("extinction.both", "mover", "extinctionValue");
    }
    Ok(())
}

fn flags(draft: &mut Draft) {
    let options = draft.options;
    let mut zones = draft.squares("flagRegion");
    let mut lists = options.by_side("flagPiece", |options, key| draft.among(options.types(key)));
    for side in 0..2 {
        if lists[side].is_empty() || zones[side].is_empty() {
            zones[side].clear();
            lists = [lists[1 - side].clone(), lists[1 - side].clone()];
        }
    }
    if zones.iter().all(Squares::is_empty) {
        return;
    }
    draft.set("goal.pieces", by_side(lists), "flagPiece");
    draft.set("goal.zone", draft.zone(&zones), "flagRegion");
    if options.number("flagPieceCount") > 1 {
        draft.set("goal.count", options.number("flagPieceCount"), "flagPieceCount");
        draft.copy("goal.or_full", "flagPieceBlockedWin");
    }
    let is_several = |side: usize| {
        draft
            .men
            .iter()
            .filter(|man| options.by_side("flagPiece", Options::types)[side].has(man.kind))
            .map(|man| draft.count(side, man.kind))
            .sum::<usize>()
            > 1
    };
    if options.flag("flagPieceSafe")
        && !options.flag("flagMove")
        && (is_several(0) || is_several(1))
    {
        draft.differ("flagPieceSafe", "two attacked pieces in the goal do not pass for a safe one");
    }
    match (options.flag("flagMove"), options.flag("flagPieceSafe")) {
        (true, true) => draft.copy("goal.survive", "flagMove"),
        (true, false) => draft.copy("goal.reply", "flagMove"),
        _ => draft.copy("goal.safe", "flagPieceSafe"),
    }
}

fn connections(draft: &mut Draft) -> Result<(), Fault> {
    let (options, list) = (draft.options, draft.listed("connectPieceTypes"));
    if list.is_empty() {
        return Ok(());
    }
    for (key, option) in
        [("line", "connectN"), ("collinear", "collinearN"), ("square", "connectNxN")]
    {
        if options.number(option) > 0 {
            draft.set(&format!("connect.{key}"), options.number(option), option);
        }
    }
    let [from, to] = ["connectRegion1", "connectRegion2"].map(|option| draft.squares(option));
    if (0..2).any(|side| !from[side].is_empty() && !to[side].is_empty()) {
        draft.set("connect.from", draft.zone(&from), "connectRegion1");
        draft.set("connect.to", draft.zone(&to), "connectRegion2");
        draft.differ("connectRegion1", "a chain between the regions counts even if it turns back");
    }
    if !draft.has("connect") {
        return Ok(());
    }
    if list != "all" {
        draft.set("connect.pieces", list, "connectPieceTypes");
    }
    if result(draft, "connectValue")? != "win" {
        draft.set("connect.result", options.text("connectValue"), "connectValue");
    }
    for (key, option) in [
        ("ranks", "connectHorizontal"),
        ("files", "connectVertical"),
        ("diagonals", "connectDiagonal"),
    ] {
        if !options.flag(option) {
            draft.set(&format!("connect.{key}"), false, option);
        }
    }
    Ok(())
}
