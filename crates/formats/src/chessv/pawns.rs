//! The variables about pawns: long steps, en passant and promotion.

use heterodox_rules::Spec;
use heterodox_rules::definition::{Data, Entry, Fault, Origin};

use super::array::Array;
use super::roster::{Man, Roster};
use super::syntax::{File, Word};
use super::types::Nature;
use crate::definition::tree;

/// A game's major pieces are those of these that it has.
const MAJORS: [&str; 6] =
    ["Queen", "Chancellor", "Archbishop", "Amazon", "Unicorn", "Knight-General"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rule {
    Standard,
    Majors,
    Queen,
    Specific,
    Replacement,
}

const RULES: [(&str, Rule); 5] = [
    ("standard", Rule::Standard),
    ("majors", Rule::Majors),
    ("queen", Rule::Queen),
    ("specific", Rule::Specific),
    ("replacement", Rule::Replacement),
];

pub fn apply(
    file: &mut File,
    roster: &mut Roster,
    base: &Spec,
    has_array: bool,
) -> Result<(), Fault> {
    steps(file, roster, base, has_array)?;
    let origin = file.base.origin;
    let word = file.take(&["pawn-promotion-type", "PromotionRule"]);
    let (rank, letters) = (file.take(&["pawn-promotion-rank"]), file.take(&["PromotionTypes"]));
    let officers = base.types_where(|piece| !piece.pawn && !piece.royal);
    let inherited =
        base.pieces.iter().find(|piece| piece.pawn).and_then(|pawn| pawn.promotion.as_ref());
    let is_changed = has_array || roster.men.len() > base.pieces.len();
    let rule = match (&word, inherited) {
        (Some(word), _) => Some(word.choice(&RULES)?),
        // A game whose pawns become any officer takes the new ones in.
        (None, Some(rule)) if is_changed && rule.to == officers && is_plain(roster) => {
            Some(if rule.only_lost { Rule::Replacement } else { Rule::Standard })
        }
        _ => None,
    };
    let targets = match (&letters, rule) {
        (Some(letters), _) => Some(lettered(letters, roster)?),
        (None, Some(rule)) => Some(targets(rule, roster, word.as_ref())?),
        (None, None) => None,
    };
    if word.is_some() {
        tree::remove(&mut roster.rules, "regain");
    }
    let ranks = base.board.ranks as i64;
    let rank = rank.map(|rank| rank.number(ranks - 2, ranks)).transpose()?;
    let is_wide = base.board.files > base.board.ranks;
    let only = match rule {
        Some(Rule::Replacement) => "lost",
        Some(Rule::Standard) if is_wide && letters.is_none() => "in-start",
        _ => "any",
    };
    let origin = word.as_ref().map_or(origin, |word| word.origin);
    let is_lost = rule.map_or(inherited.is_some_and(|rule| rule.only_lost), |_| only == "lost");
    for pawn in roster.men.iter_mut().filter(|man| man.has("pawn")) {
        if targets.is_none() && rank.is_none() {
            break;
        }
        let promotion = tree::at(&mut pawn.table, "promotion", origin);
        if word.is_some() {
            tree::entries(promotion).retain(|entry| entry.key == "zone");
        }
        if let Some(rank) = rank.or(promotion.get("zone").is_none().then_some(ranks)) {
            let depth = ranks + 1 - rank;
            let zone =
                if depth == 1 { "last rank".to_owned() } else { format!("last {depth} ranks") };
            tree::set(promotion, "zone", tree::text(zone), origin);
        }
        if let Some(targets) = &targets {
            tree::set(promotion, "to", tree::text(targets), origin);
        }
        if rule.is_some() {
            tree::set(promotion, "only", tree::text(only), origin);
        }
        // Replacement may be put off until the last rank, and nothing else may.
        if word.is_some() || rank.is_some() {
            let is_early =
                promotion.get("zone").is_some_and(|zone| zone.text().ok() != Some("last rank"));
            tree::set(promotion, "optional", Data::Bool(is_lost && is_early), origin);
        }
    }
    Ok(())
}

/// Pawns that may become only what the array has stay pawns if it has nothing else.
pub fn drop_empty_promotion(roster: &mut Roster, array: &Array) {
    if array.men().all(|(_, index)| roster.men[index].has("pawn") || roster.men[index].has("royal"))
    {
        for man in &mut roster.men {
            let only = man.table.get("promotion").and_then(|rule| rule.get("only")?.text().ok());
            if only == Some("in-start") {
                tree::remove(&mut man.table, "promotion");
            }
        }
    }
}

/// Whether the pawns' promotion has no settings but those that the variables can give.
fn is_plain(roster: &Roster) -> bool {
    let rules = roster.men.iter().filter_map(|man| man.table.get("promotion")?.entries().ok());
    let is_usual = |entry: &Entry| {
        ["to", "zone", "only", "optional"].contains(&&*entry.key)
            && entry.value.text().ok() != Some("own")
    };
    rules.flatten().all(is_usual) && roster.rules.get("regain").is_none()
}

fn steps(file: &mut File, roster: &mut Roster, base: &Spec, has_array: bool) -> Result<(), Fault> {
    let origin = file.base.origin;
    let double = file.take(&["PawnDoubleMove"]).map(|word| word.flag()).transpose()?;
    for pawn in roster.men.iter_mut().filter(|man| man.has("pawn")) {
        let Some(&Nature::Pawn(_, step)) = pawn.types.first().map(|known| &known.nature) else {
            continue;
        };
        // In ChessV the right depends on the square, and not on where the array has its pawns.
        if has_array || pawn.kind.is_none() || double.is_some() {
            let step =
                double.map_or(step, |double| step.or(Some(("ranks 1-2", 2))).filter(|_| double));
            set_long_step(pawn, step, origin);
        }
    }
    let were_lame = base.pieces.iter().all(|piece| piece.long_step.is_none());
    if let Some(word) = file.take(&["en-passant"]) {
        tree::set(&mut roster.rules, "en_passant", Data::Bool(word.flag()?), word.origin);
    } else if were_lame && roster.present().any(|(_, man)| man.has("long_step")) {
        tree::set(&mut roster.rules, "en_passant", Data::Bool(false), origin);
    }
    Ok(())
}

fn set_long_step(pawn: &mut Man, step: Option<(&str, i64)>, origin: Origin) {
    tree::remove(&mut pawn.table, "long_step");
    if let Some((zone, cells)) = step {
        tree::set(&mut pawn.table, "long_step.from", tree::text(zone), origin);
        tree::set(&mut pawn.table, "long_step.cells", Data::Integer(cells), origin);
    }
}

/// The list of pieces that a rule promotes to.
fn targets(rule: Rule, roster: &Roster, word: Option<&Word>) -> Result<String, Fault> {
    let own = |name| roster.men.iter().any(|man| man.kind.is_some() && man.is(name));
    let names: Vec<&str> = match rule {
        Rule::Standard | Rule::Replacement => return Ok("officers".to_owned()),
        Rule::Majors => MAJORS.into_iter().filter(|name| own(name)).collect(),
        Rule::Specific if !own("Queen") => vec!["Ferz"],
        Rule::Queen | Rule::Specific => vec!["Queen"],
    };
    let men = roster.present().filter(|(_, man)| names.iter().any(|name| man.is(name)));
    let keys: Vec<&str> = men.map(|(_, man)| &*man.key).collect();
    match word.filter(|_| keys.is_empty()) {
        Some(word) => Err(word.fault("this game has none of the pieces that this promotes to")),
        None => Ok(keys.join(" ")),
    }
}

/// ChessV 2 lists them by their letters.
fn lettered(letters: &Word, roster: &Roster) -> Result<String, Fault> {
    let mut keys = Vec::new();
    for letter in letters.text.chars().filter(|letter| letter.is_alphanumeric()) {
        let is_meant = |man: &&Man| man.symbols[0].eq_ignore_ascii_case(&letter.to_string());
        let man = roster.present().map(|(_, man)| man).find(is_meant);
        keys.push(
            &*man.ok_or_else(|| letters.fault(format!("no piece has the letter `{letter}`")))?.key,
        );
    }
    Ok(keys.join(" "))
}
