//! Pieces in hand: drops and gating.

use heterodox_rules::definition::Fault;

use super::army::Man;
use super::draft::Draft;
use super::moves::range;
use super::region::Squares;

pub fn write(draft: &mut Draft) -> Result<(), Fault> {
    let options = draft.options;
    if options.flag("gating") && options.flag("seirawanGating") {
        if draft.men.iter().any(|man| man.base.is_some()) {
            return Err(draft.refusal("seirawanGating", "together with `promotedPieceType`"));
        }
        draft.set("gating", true, "seirawanGating");
    }
    if !options.flag("pieceDrops") {
        if options.flag("capturesToHand")
            && (draft.has("gating") || options.text("extinctionValue") != "none")
        {
            return Err(draft.refusal("capturesToHand", "without `pieceDrops`"));
        }
        return Ok(());
    }
    draft.set("drops", true, "pieceDrops");
    if !options.flag("capturesToHand") {
        let captured = if options.flag("twoBoards") { "partner" } else { "lost" };
        draft.set("drops.captured", captured, "pieceDrops");
    } else if options.flag("dropLoop") && draft.men.iter().any(|man| man.base.is_some()) {
        return Err(draft.refusal("dropLoop", "together with `promotedPieceType`"));
    }
    if options.flag("capturesToHand") {
        draft.copy("drops.exploded", "blastOnCapture");
    }
    draft.copy("drops.keep_promotion", "dropLoop");
    draft.copy("drops.either_face", "dropPromoted");
    if draft.has("castling") {
        draft.copy("drops.renews_castling", "castlingDroppedPiece");
    }
    if !options.flag("immobilityIllegal") {
        draft.set("drops.may_strand", true, "pieceDrops");
    }
    if options.flag("freeDrops") {
        draft.set("drops.endless", draft.list(|_| true), "pieceDrops");
    }
    if draft.has_king() && !options.flag("dropChecks") {
        draft.set("drops.no_check", "all", "dropChecks");
    }
    if draft.has_king() && options.flag("shogiPawnDropMateIllegal") {
        draft.set_list("drops.no_mate", draft.named("shogiPawn"), "shogiPawnDropMateIllegal");
    }
    if options.flag("dropOppositeColoredBishop") {
        draft.set_list("drops.both_colours", draft.named("bishop"), "dropOppositeColoredBishop");
    }
    if options.flag("mustDrop") {
        draft.set_list("compulsory_drop", draft.listed("mustDropType"), "mustDrop");
    }
    let (limited, most) = (draft.listed("dropNoDoubled"), options.number("dropNoDoubledCount"));
    if !limited.is_empty() && most > 0 {
        if options.flag("dropPromoted")
            && draft.men.iter().any(|man| man.base.as_ref() == Some(&limited))
        {
            return Err(draft.refusal("dropNoDoubled", "for a piece that may be dropped promoted"));
        }
        draft.set(&format!("drops.file_limit.{limited}"), most, "dropNoDoubled");
    }
    bars(draft);
    sites(draft)
}

/// One row for each set of pieces that are kept from the same squares.
fn bars(draft: &mut Draft) {
    let is_dropped = |man: &&Man| man.base.is_none() || draft.options.flag("dropPromoted");
    let dropped: Vec<&Man> = draft.men.iter().filter(is_dropped).collect();
    let mut rows: Vec<([Squares; 2], Vec<&str>)> = Vec::new();
    for man in &dropped {
        let barred = barred(draft, man);
        match rows.iter_mut().find(|(squares, _)| *squares == barred) {
            Some((_, symbols)) => symbols.push(&man.symbol),
            None => rows.push((barred, vec![&man.symbol])),
        }
    }
    rows.retain(|(squares, _)| squares.iter().any(|side| !side.is_empty()));
    let list = |symbols: &[&str]| {
        if symbols.len() == dropped.len() { "all".to_owned() } else { symbols.join(" ") }
    };
    let rows: Vec<_> =
        rows.iter().map(|(squares, symbols)| (list(symbols), draft.zone(squares))).collect();
    for (list, zone) in rows {
        draft.set(&format!("drops.barred.{list}"), zone, "dropRegion");
    }
}

fn barred(draft: &Draft, man: &Man) -> [Squares; 2] {
    let options = draft.options;
    // A piece that is dropped with its promoted face up goes where the other face may.
    let kind =
        draft.men.iter().find(|base| Some(&base.symbol) == man.base.as_ref()).unwrap_or(man).kind;
    let (regions, zones, range) =
        (draft.squares("dropRegion"), draft.squares("promotionRegion"), range(draft, kind));
    let is_never =
        options.types("dropNoDoubled").has(kind) && options.number("dropNoDoubledCount") == 0;
    [0, 1].map(|side| {
        draft.size.squares(|square| {
            let is_first = draft.size.relative(side, square.1) == 0;
            let bars_pawn = (is_first && !options.flag("firstRankPawnDrops"))
                || (zones[side].contains(&square) && !options.flag("promotionZonePawnDrops"));
            is_never
                || !(regions[side].contains(&square) && range[side].contains(&square))
                || (kind.is("pawn") && bars_pawn)
                || (kind.is("rook") && options.flag("sittuyinRookDrop") && !is_first)
        })
    })
}

fn sites(draft: &mut Draft) -> Result<(), Fault> {
    let sites = match draft.options.text("enclosingDrop") {
        "none" => return Ok(()),
        "reversi" => "bracketing",
        "ataxx" => "beside-friend",
        "snort" => "apart-from-enemies",
        "anyside" => {
            let fault = draft.refusal(
                "enclosingDrop",
                "as `anyside`, in which Fairy-Stockfish slides pieces through others",
            );
            return Err(fault.help("for the rule as it is documented, write a definition with `drops.sites = \"slide\"`"));
        }
        "top" => "fall",
        other => return Err(draft.refusal("enclosingDrop", &format!("as `{other}`"))),
    };
    draft.set("drops.sites", sites, "enclosingDrop");
    if sites == "bracketing" && draft.array.board.contains('*') {
        draft.differ("startFen", "a wall breaks a line of enclosed pieces");
    }
    let first = draft.options.squares("enclosingDropStart");
    if !first.is_empty() {
        draft.set("drops.first", draft.zone(&[first.clone(), first]), "enclosingDropStart");
    }
    Ok(())
}
