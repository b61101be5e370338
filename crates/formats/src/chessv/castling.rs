//! `$castling-type` and its switches, and castling that an array cannot support.

use heterodox_rules::definition::{Data, Fault, Origin};
use heterodox_rules::spec::CastlingStyle::{
    self, CloseRook, FixedTargets, Flexible, FlexibleCloseRook, Free, Long, LongCloseRook,
    Standard, TwoCells,
};
use heterodox_rules::{Bits, Side, Spec};

use super::array::{Array, cased};
use super::roster::Roster;
use super::syntax::File;
use crate::definition::tree;

/// Each style's name in ChessV 0.9 and in a definition.
pub const STYLES: [(CastlingStyle, &str, &str); 9] = [
    (Standard, "standard", "standard"),
    (Long, "long", "long"),
    (CloseRook, "close-rook", "close-rook"),
    (LongCloseRook, "long close-rook", "long-close-rook"),
    (Flexible, "flexible", "flexible"),
    (FlexibleCloseRook, "flexible close-rook", "flexible-close-rook"),
    (Free, "free", "free"),
    (FixedTargets, "FRC", "fixed-targets"),
    (TwoCells, "Chess 480", "two-cells"),
];
/// No castling, and ChessV 2's names.
const OTHER_NAMES: [(&str, Option<CastlingStyle>); 5] = [
    ("none", None),
    ("4-4", Some(Standard)),
    ("4-5", Some(Long)),
    ("Close-Rook 3-3", Some(CloseRook)),
    ("Close-Rook 3-4", Some(LongCloseRook)),
];
/// The Betza for a king's leap.
const LEAP: &str = "imD";

/// Sets the rules of castling, and returns the rights of the start position if it lacks any.
///
/// `array_origin` is where the array was given, if it is not the base game's.
pub fn apply(
    file: &mut File,
    roster: &mut Roster,
    base: &Spec,
    array: &Array,
    array_origin: Option<Origin>,
) -> Result<Option<String>, Fault> {
    if let Some(word) = file.take(&["kings-leap"]) {
        let leap = if word.flag()? { LEAP } else { "" };
        for king in roster.men.iter_mut().filter(|man| man.is("King")) {
            let moves = king.table.get("moves").map_or(Ok("K"), |moves| moves.text())?;
            let moves = moves.replace(LEAP, "").trim().to_owned() + leap;
            tree::set(&mut king.table, "moves", tree::text(moves), word.origin);
        }
    }
    let inherited = base.castling.as_ref();
    let word = file.take(&["castling-type", "castling"]);
    let names = STYLES.map(|(style, name, _)| (name, Some(style)));
    let style = match &word {
        Some(word) => word.choice(&[&names[..], &OTHER_NAMES].concat())?,
        None => inherited.map(|castling| castling.style),
    };
    let out_of_check = match file.take(&["castle-out-of-check"]) {
        Some(word) => word.flag()?,
        None => inherited.is_some_and(|castling| castling.out_of_check),
    };
    let changed = word.map(|word| word.origin).or(array_origin);
    let origin = changed.unwrap_or(file.base.origin);
    let Some(&(style, name, ours)) = STYLES.iter().find(|known| Some(known.0) == style) else {
        tree::remove(&mut roster.rules, "castling");
        return Ok(None);
    };
    if inherited.is_none_or(|castling| castling.style != style) {
        tree::remove(&mut roster.rules, "castling");
    }
    tree::set(&mut roster.rules, "castling.style", tree::text(ours), origin);
    tree::remove(tree::at(&mut roster.rules, "castling", origin), "out_of_check");
    if out_of_check {
        tree::set(&mut roster.rules, "castling.out_of_check", Data::Bool(true), origin);
    }
    if changed.is_none() || (base.shuffled && array_origin.is_none()) {
        return Ok(None);
    }

    let partners = Side::BOTH.map(|side| partners(style, side, roster, base, array));
    let unable: Vec<Side> =
        Side::BOTH.into_iter().filter(|&side| partners[side] == [None; 2]).collect();
    if let Some(side) = unable.first() {
        let who = if unable.len() == 2 { "this array".to_owned() } else { side.to_string() };
        let fault = Fault::new(array_origin.unwrap_or(origin), format!("{who} cannot castle"));
        file.warnings.push(fault.help(format!(
            "in `{name}` castling, the king and its partners start on set squares of their home rank"
        )));
    }
    if unable.len() == 2 {
        tree::remove(&mut roster.rules, "castling");
        return Ok(None);
    }
    let letter = |file: usize| base.board.letter(file).to_string();
    let is_anywhere = matches!(style, FixedTargets | TwoCells);
    // Where the two sides differ, one partner of each tells the rules their type, and the rights do the rest.
    let [white, black] = partners;
    let mut pairs = [(white, black), (black, white), (white, white), (black, black)]
        .into_iter()
        .filter_map(|(low, high)| low[0].zip(high[1]));
    if let Some((low, high)) = pairs.find(|(low, high)| is_anywhere && low < high) {
        let files = format!("{} {}", letter(low), letter(high));
        tree::set(&mut roster.rules, "castling.partner_files", tree::text(files), origin);
    }
    let rights = Side::BOTH.map(|side| {
        let ends = partners[side].into_iter().zip(["Q", "K"]).rev();
        let right = |(file, end): (Option<usize>, &str)| {
            Some(cased(
                &if is_anywhere { letter(file?) } else { file.and(Some(end))?.to_owned() },
                side,
            ))
        };
        ends.filter_map(right).collect::<String>()
    });
    Ok((partners[0] != partners[1]).then(|| rights.concat()))
}

/// The files of a side's partners towards each end, if its king starts where the style wants it.
fn partners(
    style: CastlingStyle,
    side: Side,
    roster: &Roster,
    base: &Spec,
    array: &Array,
) -> [Option<usize>; 2] {
    let is_royal = |piece: heterodox_rules::Piece| {
        piece.side() == Some(Side::White) && roster.men[piece.kind().index()].is("King")
    };
    let home =
        base.start.cells_where(is_royal).cells().next().map_or(0, |king| base.board.rank(king));
    let row = &array.0[if side == Side::White { home } else { array.0.len() - 1 - home }];
    let own = |file: usize| Some(&roster.men[row.get(file)?.filter(|man| man.0 == side)?.1]);
    let holds = |file: &usize, name| own(*file).is_some_and(|man| man.is(name));
    let last = row.len() - 1;
    let (inset, margin) = match style {
        Standard | Long => (0, last / 2),
        CloseRook | LongCloseRook => (1, last / 2),
        Flexible => (0, 2),
        FlexibleCloseRook => (1, 3),
        Free | FixedTargets | TwoCells => (0, 1),
    };
    let Some(king) = (margin..row.len().saturating_sub(margin)).find(|file| holds(file, "King"))
    else {
        return [None; 2];
    };
    let ends = [inset, last.saturating_sub(inset)].map(|file| own(file).map(|_| file));
    if !matches!(style, FixedTargets | TwoCells) {
        return ends;
    }
    let is_rook = |file: &usize| holds(file, "Rook");
    [(0..king).find(is_rook).or(ends[0]), (king..=last).rfind(is_rook).or(ends[1])]
}
