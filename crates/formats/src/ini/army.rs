//! The game's pieces in our terms.
//!
//! In Fairy-Stockfish a promoted pawn *is* a gold that remembers its past. Here it is a type `+P` of
//! its own, so a rule about golds must name every piece of that kind.

use heterodox_rules::definition::Fault;

use super::UNLIKE;
use super::array::Array;
use super::betza::{self, Term};
use super::options::Options;
use super::types::Type;
use super::values::Mapped;

#[derive(Clone)]
pub struct Man {
    pub symbol: String,
    pub kind: Type,
    /// The symbol of the piece that it is the promoted form of.
    pub base: Option<String>,
    pub other_symbol: Option<char>,
    pub terms: Vec<Term>,
}

pub fn promoted_kind(options: &Options, kind: Type) -> Option<Type> {
    match options.mapped("promotedPieceType", kind)? {
        Mapped::Type(target) if kind != Type::KING => Some(target),
        _ => None,
    }
}

pub fn muster(options: &Options, array: &Array, notices: &mut Vec<Fault>) -> Vec<Man> {
    let mut man = |symbol, kind: Type| {
        let mut slips = Vec::new();
        let text = options.betza.get(&kind).map_or(kind.betza(), String::as_str);
        let terms = betza::read(text, &mut slips);
        notices.extend(slips.into_iter().map(|slip| Fault::new(options.origin(&kind.key()), slip)));
        if betza::are_entangled(&terms) {
            let message = format!(
                "{UNLIKE}, each way of going along a line keeps its own directions and range"
            );
            notices.push(Fault::new(options.origin(&kind.key()), message));
        }
        let other_symbol = match options.mapped("otherLetters", kind) {
            Some(Mapped::Letter(other)) => Some(other.to_ascii_uppercase()),
            _ => None,
        };
        Man { symbol, kind, base: None, other_symbol, terms }
    };
    let is_a_form =
        |kind| options.letters.keys().any(|&base| promoted_kind(options, base) == Some(kind));
    let occurs = |kind| {
        let is_choice = options
            .by_side("promotionPieceTypes", Options::types)
            .iter()
            .any(|types| types.has(kind));
        let has_chooser = options
            .letters
            .keys()
            .any(|&pawn| pawn.is("pawn") || chooses(options, pawn) != [false; 2]);
        (is_choice && has_chooser)
            || array.men.values().chain(&array.held).any(|placed| placed.kind == kind)
    };
    // The king comes first, as in our own definitions.
    let mut kinds: Vec<(Type, char)> =
        options.letters.iter().map(|(&kind, &letter)| (kind, letter)).collect();
    kinds.sort_by_key(|&(kind, _)| kind != Type::KING);
    let (plain, forms): (Vec<_>, Vec<_>) =
        kinds.into_iter().partition(|&(kind, _)| occurs(kind) || !is_a_form(kind));
    let mut men: Vec<Man> =
        plain.iter().map(|&(kind, letter)| man(letter.to_string(), kind)).collect();
    for &(base, letter) in &plain {
        if let Some(kind) = promoted_kind(options, base) {
            // A type that arises only by promotion lends its letter to the first such piece.
            let own = forms.iter().find(|&&(form, _)| form == kind).map(|&(_, letter)| letter);
            let other_symbol = own.filter(|_| men.iter().all(|man| man.kind != kind));
            men.push(Man {
                base: Some(letter.to_string()),
                other_symbol,
                ..man(format!("+{letter}"), kind)
            });
        }
    }
    men
}

/// Whether each side's pieces of a type promote with a choice. A real pawn always does.
pub fn chooses(options: &Options, kind: Type) -> [bool; 2] {
    options.by_side("promotionPawnTypes", |options, key| {
        kind.is("pawn") || (options.types(key).has(kind) && kind != Type::KING)
    })
}
