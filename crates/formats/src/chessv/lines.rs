//! The variables and calls that state a game's rules.

use heterodox_rules::definition::excerpt;
use heterodox_rules::spec::{CastlingStyle, PieceSpec};
use heterodox_rules::{Bits, Side, Spec};

use super::base::Base;
use super::castling::STYLES;
use super::games::spelling;
use super::plain;
use super::roster::{Man, Roster};
use super::types::Type;
use crate::definition::{Definition, OptionValues};

/// The manual's variables that are options of a built-in game.
const OPTIONS: [&str; 7] = [
    "$white-army",
    "$black-army",
    "$white-knight",
    "$black-knight",
    "$variant",
    "#setup",
    "#restriction",
];

/// The lines for each way to set a game's options, or for its defaults alone.
pub fn settings(base: &Definition, is_varied: bool) -> Vec<Vec<String>> {
    let mut settings = vec![Vec::new()];
    for option in base.options.iter().filter(|_| is_varied) {
        let Some(name) = OPTIONS.iter().find(|name| plain(name) == plain(&option.name)) else {
            continue;
        };
        let values = match &option.values {
            OptionValues::Words(words) => words.clone(),
            &OptionValues::Numbers { min, max } => (min..=max).map(|n| n.to_string()).collect(),
        };
        let line = |value: &String| {
            format!(
                "{name} = {}",
                if name.starts_with('$') { quoted(spelling(value)) } else { value.clone() }
            )
        };
        let longer = |lines: &Vec<String>| {
            values.iter().map(|value| [&lines[..], &[line(value)]].concat()).collect::<Vec<_>>()
        };
        settings = settings.iter().flat_map(longer).collect();
    }
    settings
}

/// The roster's man that a piece is.
fn man_of(piece: &PieceSpec, spec: &Spec, base: &Base, roster: &Roster) -> Option<usize> {
    let types = Type::of(piece, spec, base.id());
    let fits =
        |man: &Man| man.types.iter().any(|known| types.contains(known)) || man.types == types;
    let men = roster.present().filter(|(_, man)| fits(man));
    let men = men.filter(|(_, man)| !types.is_empty() || man.name() == piece.name);
    men.min_by_key(|(_, man)| (man.name() != piece.name, man.symbols != piece.symbols))
        .map(|(index, _)| index)
}

/// The calls that turn the base game's pieces into those of `spec`.
pub fn calls(spec: &Spec, base: &Base, roster: &Roster) -> Result<Vec<String>, Vec<String>> {
    let men: Vec<_> = spec.pieces.iter().map(|piece| man_of(piece, spec, base, roster)).collect();
    let internal = |index: usize| {
        roster.men[index].types.first().map_or(roster.men[index].name(), |known| known.name)
    };
    let spare = roster.present().filter(|(index, _)| !men.contains(&Some(*index)));
    let mut calls: Vec<String> =
        spare.map(|(index, _)| format!("remove-piece-type({})", quoted(internal(index)))).collect();
    // The game's own pieces keep ChessV's letters.
    let keeps_letters = spec.pieces.iter().zip(&men).all(|(piece, man)| {
        man.is_some_and(|index| {
            roster.men[index].key == piece.symbols[0] && roster.men[index].name() == piece.name
        })
    });
    let mut lacks = Vec::new();
    for (piece, man) in spec.pieces.iter().zip(men) {
        let (name, letter, known) = match (man, Type::of(piece, spec, base.id()).first()) {
            (Some(index), _) => {
                (internal(index), &*roster.men[index].symbols[0], roster.men[index].name())
            }
            (None, Some(known)) => {
                calls.push(format!("add-piece-type({})", quoted(known.name)));
                // A reader's letter for an added piece is a guess, so the file gives one.
                (known.name, "", known.name)
            }
            (None, None) => {
                lacks.push(format!(
                    "the moves of the {} ({})",
                    piece.name,
                    excerpt(&piece.gaits[0].betza)
                ));
                continue;
            }
        };
        let symbol = &piece.symbols[0];
        if !keeps_letters && (letter != symbol || known != piece.name) {
            if symbol.len() > 2 || piece.is_promoted_form() {
                lacks.push(format!("the symbol `{symbol}`"));
            }
            let is_start = |other: &PieceSpec| {
                other.symbols[0] != *symbol && symbol.starts_with(&other.symbols[0])
            };
            let sign = if spec.pieces.iter().any(is_start) { "_" } else { "" };
            calls.push(format!(
                "change-piece-name({}, {}, \"{sign}{symbol}\")",
                quoted(name),
                quoted(&piece.name)
            ));
        }
        if let Some(value) = piece.value {
            let (step, after) =
                piece.value_change.map_or((0, 0), |change| (change.per_capture, change.after));
            calls.push(format!(
                "change-piece-value({}, {}, {step}, {after})",
                quoted(name),
                10 * value
            ));
        }
    }
    if lacks.is_empty() { Ok(calls) } else { Err(lacks) }
}

/// What a side writes for each of the types of `spec`.
pub fn letters(spec: &Spec, base: &Base, roster: &Roster, side: Side) -> Vec<String> {
    let letter = |piece| {
        let index = man_of(piece, spec, base, roster)?;
        let first = |side, mark| {
            let alphabet = roster.alphabet(side);
            let means =
                |letter: &str| alphabet.iter().find(|known| known.0 == letter).map(|known| known.1);
            let found =
                alphabet.iter().find(|known| known.1 == index && means(known.0) == Some(index))?;
            Some(format!(
                "{}{}{mark}",
                if roster.men[index].is_underscored { "_" } else { "" },
                found.0
            ))
        };
        first(side, "").or_else(|| first(!side, "'"))
    };
    spec.pieces.iter().map(|piece| letter(piece).unwrap_or_default()).collect()
}

/// The variables, other than those of promotion, that the manual has for this board.
pub fn variables(target: &Definition) -> Vec<String> {
    use CastlingStyle::{
        CloseRook, FixedTargets, FlexibleCloseRook, Free, Long, LongCloseRook, TwoCells,
    };
    let (spec, start) = (target.game.spec(), target.game.start());
    let (files, ranks) = (spec.board.files, spec.board.ranks);
    let castling = spec.castling.as_ref().filter(|_| start.unmoved.any());
    let style =
        STYLES.iter().find(|known| castling.is_some_and(|castling| castling.style == known.0));
    let is_known = style.is_none_or(|known| match known.0 {
        FixedTargets | TwoCells => files == 8,
        Long | CloseRook => files >= 10,
        LongCloseRook | FlexibleCloseRook => files == 12,
        Free => files <= 10,
        _ => true,
    });
    let is_bare = target.rules().get("bare_royal").is_some_and(|rule| !rule.is_off());
    let leaps = spec.pieces.iter().any(|piece| piece.royal && piece.has_first_moves());
    let out_of_check = castling.is_some_and(|castling| castling.out_of_check);
    let lines = [
        (is_known, format!("$castling-type = \"{}\"", style.map_or("none", |known| known.1))),
        (true, format!("?en-passant = {}", spec.en_passant)),
        (files < 12, format!("?bare-king = {is_bare}")),
        (ranks == 10, format!("?castle-out-of-check = {out_of_check}")),
        (ranks == 10, format!("?kings-leap = {leaps}")),
    ];
    lines.into_iter().filter(|(is_known, _)| *is_known).map(|(_, line)| line).collect()
}

/// Each setting of the promotion variables that the manual has for this board.
pub fn promotions(spec: &Spec) -> Vec<Vec<String>> {
    let (rules, ranks): (&[&str], &[u8]) = match (spec.board.files, spec.board.ranks) {
        (10, 10) => (&["standard", "majors", "specific", "replacement"], &[10, 9, 8]),
        (10, 8) => (&["standard", "majors", "queen"], &[]),
        (12, 8) => (&["standard", "majors"], &[]),
        _ => (&[], &[]),
    };
    let rules = rules.iter().map(|rule| format!("$pawn-promotion-type = \"{rule}\""));
    let with_ranks = |rule: String| match ranks {
        [] => vec![vec![rule]],
        _ => ranks
            .iter()
            .map(|rank| vec![rule.clone(), format!("#pawn-promotion-rank = {rank}")])
            .collect(),
    };
    rules.flat_map(with_ranks).collect()
}

/// ChessV has no way to escape a quote.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace(['"', '“', '”', '„'], "'").replace(char::is_control, " "))
}
