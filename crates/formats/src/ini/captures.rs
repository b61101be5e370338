//! What a move must or may not do, and what it does besides: blasts, flips, passes and walls.

use heterodox_rules::definition::Fault;

use super::draft::Draft;
use super::options::Options;

pub fn write(draft: &mut Draft) -> Result<(), Fault> {
    let options = draft.options;
    draft.copy("compulsory_capture", "mustCapture");
    if draft.has_king() {
        draft.copy("no_flight", "makpongRule");
        if !options.flag("checking") {
            draft.set("may_not_check", "all", "checking");
        }
        if options.flag("cambodianMoves") && options.flag("gating") {
            draft.set("royal_leap", true, "cambodianMoves");
            draft.set_list("royal_leap.spoilt_by", draft.named("rook"), "cambodianMoves");
        }
    }
    draft.set_list("spare_kin", draft.listed("mutuallyImmuneTypes"), "mutuallyImmuneTypes");
    draft.set_list(
        "petrify.pieces",
        draft.listed("petrifyOnCaptureTypes"),
        "petrifyOnCaptureTypes",
    );
    if draft.has("petrify") && options.flag("capturesToHand") {
        return Err(draft.refusal("petrifyOnCaptureTypes", "together with `capturesToHand`"));
    }
    let immune = options.types("mutuallyImmuneTypes");
    if draft
        .men
        .iter()
        .any(|man| immune.has(man.kind) && draft.list(|other| other.kind == man.kind) != man.symbol)
    {
        return Err(draft
            .refusal("mutuallyImmuneTypes", "for a type that arises by `promotedPieceType` too"));
    }
    if options.flag("blastOnCapture") {
        draft.set("explosion", true, "blastOnCapture");
        draft.set_list("explosion.immune", draft.named("pawn"), "blastOnCapture");
        draft.set_list("explosion.survive", draft.listed("blastImmuneTypes"), "blastImmuneTypes");
        if draft.has("explosion.survive") && draft.has_pseudo_royals() {
            draft.differ(
                "blastImmuneTypes",
                "a piece that survives a blast still counts in judging check",
            );
        }
        if draft.has("petrify") {
            draft.copy("petrify.blast", "petrifyBlastPieces");
        }
    }
    match options.text("flipEnclosedPieces") {
        "none" => {}
        "reversi" => draft.set("flipping", "bracketed", "flipEnclosedPieces"),
        "ataxx" => draft.set("flipping", "neighbours", "flipEnclosedPieces"),
        "quadwrangle" => draft.set("flipping", "supported", "flipEnclosedPieces"),
        other => return Err(draft.refusal("flipEnclosedPieces", &format!("as `{other}`"))),
    }
    if draft.has_king() {
        let is_odd = [
            ("blastOnCapture", draft.has("explosion")),
            ("flipEnclosedPieces", draft.has("flipping")),
            ("wallingRule", options.text("wallingRule") == "duck"),
        ];
        for (option, _) in is_odd.into_iter().filter(|&(_, is_on)| is_on) {
            draft.differ(option, &format!("a `king` is kept safe from all that `{option}` does"));
        }
    }
    passes(draft)?;
    walls(draft)
}

fn passes(draft: &mut Draft) -> Result<(), Fault> {
    let [free, stuck] =
        ["pass", "passOnStalemate"].map(|key| draft.options.by_side(key, Options::flag));
    let (option, sides) =
        if free.contains(&true) { ("pass", free) } else { ("passOnStalemate", stuck) };
    if (0..2).any(|side| stuck[side] && !sides[side]) {
        return Err(draft.refusal("passOnStalemate", "for one side while the other has `pass`"));
    }
    match sides {
        [false, false] => return Ok(()),
        [true, true] => draft.set("pass", true, option),
        [white, _] => draft.set(if white { "pass.white" } else { "pass.black" }, true, option),
    }
    if option != "pass" {
        draft.set("pass.when", "stuck", option);
    }
    Ok(())
}

fn walls(draft: &mut Draft) -> Result<(), Fault> {
    let place = match draft.options.text("wallingRule") {
        "none" => return Ok(()),
        // Fairy-Stockfish keeps the wall off the cells that a blast has just cleared.
        _ if draft.has("explosion") => {
            return Err(draft.refusal("wallingRule", "together with `blastOnCapture`"));
        }
        "past" => "trail",
        "static" => "anywhere",
        same => same,
    };
    draft.set("walls.place", place, "wallingRule");
    let zones = draft.squares("wallingRegion");
    if zones.iter().any(|zone| !draft.size.others(zone).is_empty()) {
        draft.set("walls.zone", draft.zone(&zones), "wallingRegion");
        if !draft.options.flag("wallOrMove") {
            draft.differ("wallingRegion", "a move is legal even if it leaves no cell for its wall");
        }
    }
    draft.copy("walls.instead", "wallOrMove");
    Ok(())
}
