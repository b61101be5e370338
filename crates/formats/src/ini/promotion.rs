//! Promotion with a choice, promotion to one form and back, and their limits.

use heterodox_rules::definition::Fault;

use super::army::{Man, chooses, promoted_kind};
use super::betza;
use super::draft::Draft;
use super::moves::range;
use super::options::Options;
use super::types::Type;
use super::values::Mapped;

pub fn write(draft: &mut Draft) -> Result<(), Fault> {
    let options = draft.options;
    let zones = draft.squares("promotionRegion");
    let men = draft.men.clone();
    let promotes = |man: &Man| {
        chooses(options, man.kind).contains(&true) || promoted_kind(options, man.kind).is_some()
    };
    if men.iter().any(|man| promotes(man) && (0..2).any(|side| draft.count(side, man.kind) > 0)) {
        check_defaults(draft);
    }
    if zones.iter().any(|zone| !zone.is_empty()) {
        for man in &men {
            if man.base.is_some() && promotes(man) {
                return Err(
                    draft.refusal("promotedPieceType", "where a promoted piece promotes again")
                );
            }
            piece(draft, man)?;
        }
    }
    for kind in Type::all() {
        let list = draft.list(|man| man.kind == kind);
        if let Some(Mapped::Number(most @ 1..)) =
            options.mapped("promotionLimit", kind).filter(|_| !list.is_empty())
        {
            draft.set(&format!("promotion_limit.{list}"), most as usize, "promotionLimit");
        }
    }
    let strands = |man: &Man| {
        let steps: Vec<_> = man
            .terms
            .iter()
            .filter(|term| term.moves && !term.initial)
            .flat_map(|term| &term.steps)
            .collect();
        let heads =
            |(across, ahead): (i32, i32)| steps.iter().all(|&&(x, y)| x * across + y * ahead > 0);
        !steps.is_empty() && [(0, 1), (0, -1), (1, 0), (-1, 0)].into_iter().any(heads)
    };
    let is_unbound =
        |man: &Man| !draft.has(&format!("pieces.{}.promotion", man.symbol)) && strands(man);
    if options.flag("immobilityIllegal") && men.iter().any(is_unbound) {
        draft.set("no_stranding", true, "immobilityIllegal");
    }
    Ok(())
}

/// The default regions are those of chess, whatever the board.
fn check_defaults(draft: &mut Draft) {
    let (options, size) = (draft.options, draft.size);
    let [white, black] = draft.squares("promotionRegion");
    let has_line = |key| options.line(key).is_some();
    let reaches =
        |squares: &super::region::Squares, end| squares.iter().any(|&(_, rank)| rank == end);
    if !has_line("promotionRegionWhite") && reaches(&black, 0) && !reaches(&white, size.ranks - 1) {
        let zone =
            if white.is_empty() { "off the board".to_owned() } else { size.zone(&white, false) };
        draft.notice(
            "maxRank",
            format!("White's promotion region does not follow `maxRank`: it is still {zone}"),
        );
    }
}

fn piece(draft: &mut Draft, man: &Man) -> Result<(), Fault> {
    let (options, path) = (draft.options, format!("pieces.{}.promotion", man.symbol));
    let (mut zones, chooses) = (draft.squares("promotionRegion"), chooses(options, man.kind));
    let is_pawn = man.kind.is("pawn");
    let types = options.by_side("promotionPieceTypes", Options::types);
    let mut choices = [0, 1].map(|side| {
        let is_choice = |other: &Man| other.base.is_none() && types[side].has(other.kind);
        draft.list(|other| chooses[side] && is_choice(other))
    });
    if (0..2).any(|side| chooses[side] && types[side].has(man.kind)) {
        return Err(draft.refusal("promotionPieceTypes", "where a piece promotes to its own type"));
    }
    let has_choices = choices.iter().any(|list| !list.is_empty());
    let form = match &man.base {
        Some(base) => Some(base.clone()).filter(|_| options.flag("pieceDemotion")),
        None => promoted_kind(options, man.kind).map(|_| format!("+{}", man.symbol)),
    };
    if has_choices && options.flag("pieceDemotion") && options.flag("capturesToHand") {
        return Err(draft
            .refusal("pieceDemotion", "together with `promotionPieceTypes` and `capturesToHand`"));
    }
    let is_forced = options.flag("mandatoryPawnPromotion") && chooses.contains(&true);
    if options.flag("sittuyinPromotion") && is_pawn && has_choices {
        draft.set("late_promotion.pieces", &*man.symbol, "sittuyinPromotion");
        draft.set("late_promotion.to", &*choices[0], "promotionPieceTypes");
        draft.set("late_promotion.zone", draft.zone(&zones), "promotionRegion");
        return Ok(());
    }
    let option = if has_choices { "promotionPieceTypes" } else { "promotedPieceType" };
    let mut when = "ending";
    let mut is_optional = !is_forced;
    match form {
        None if !has_choices => {
            if is_forced {
                bar_entry(draft, man);
            }
            return Ok(());
        }
        None => {
            if let Some(side) = choices.iter().position(String::is_empty) {
                zones[side].clear();
                choices = [choices.concat(), choices.concat()];
            }
        }
        Some(form) if is_pawn || has_choices => {
            if options.flag("piecePromotionOnCapture") {
                return Err(
                    draft.refusal("piecePromotionOnCapture", "for a piece that promotes as a pawn")
                );
            }
            choices = choices.map(|list| format!("{list} {form}").trim().to_owned());
        }
        Some(form) => {
            when = if options.flag("piecePromotionOnCapture") { "capturing" } else { "touching" };
            is_optional = !options.flag("mandatoryPiecePromotion") && !is_forced;
            choices = [form.clone(), form];
        }
    }
    let [white, black] = choices;
    draft.set(&format!("{path}.to"), &*white, option);
    if white != black {
        draft.set(&format!("{path}.black_to"), black, option);
    }
    draft.set(&format!("{path}.zone"), draft.zone(&zones), "promotionRegion");
    if when != "ending" {
        draft.set(&format!("{path}.when"), when, "piecePromotionOnCapture");
    }
    let double_steps = draft.squares("doubleStepRegion");
    let is_passed = |side: usize| {
        zones[side].iter().any(|&(file, rank)| {
            let behind = draft.size.relative(side, draft.size.relative(side, rank) + 1);
            double_steps[1 - side].contains(&(file, behind))
        })
    };
    let takes = is_pawn
        || options
            .by_side("enPassantTypes", Options::types)
            .iter()
            .any(|types| types.has(man.kind));
    if takes && options.flag("doubleStep") && (is_passed(0) || is_passed(1)) {
        draft.set(&format!("{path}.en_passant"), false, option);
    }
    if is_optional {
        draft.set(&format!("{path}.optional"), true, option);
    }
    if is_optional && !options.flag("immobilityIllegal") {
        draft.set(&format!("{path}.may_strand"), true, option);
    }
    Ok(())
}

/// A piece that must promote and cannot is kept out of the region, though it gives check there.
fn bar_entry(draft: &mut Draft, man: &Man) {
    let (option, path) = ("promotionPieceTypes", format!("pieces.{}", man.symbol));
    let (range, zones) = (range(draft, man.kind), draft.squares("promotionRegion"));
    let chooses = chooses(draft.options, man.kind);
    let open = [0, 1]
        .map(|side| if chooses[side] { &range[side] - &zones[side] } else { range[side].clone() });
    draft.set(&format!("{path}.confined"), draft.zone(&open), option);
    if draft.has_king() || draft.has_pseudo_royals() {
        let moves = draft.get(&format!("{path}.moves")).and_then(|moves| moves.text().ok());
        let moves = format!("{} {}", moves.unwrap_or_default(), betza::write_checks(&man.terms));
        draft.set(&format!("{path}.moves"), moves.trim(), &man.kind.key());
    }
    let message =
        format!("`{}` has no `{option}`, so it cannot enter the promotion region", man.symbol);
    draft.warn(option, message);
}
