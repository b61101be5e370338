//! Pieces that stand in for others in one side's array, so that each side can choose its own army.

use crate::Side;
use crate::definition::{Data, Fault, Origin, Section, Value, excerpt};

/// The start position and the `[pieces]` table once the substitutes have come on.
pub(super) fn apply(value: &Value, start: &Value, pieces: &Value) -> Result<[Value; 2], Fault> {
    let section = Section::new(value, &["white", "black", "drop_unused"])?;
    let mut swaps = Vec::new();
    for (side, key) in [(Side::White, "white"), (Side::Black, "black")] {
        let entries = section.optional(key, Value::entries)?.unwrap_or_default();
        for entry in entries.iter().filter(|entry| !entry.value.is_off()) {
            let new = letter(entry.value.text()?, entry.value.origin, side)?;
            swaps.push((letter(&entry.key, entry.origin, side)?, new, entry.origin));
        }
    }
    // One letter for another leaves every position in the text where it was, for the messages.
    let mut text: Vec<char> = start.text()?.chars().collect();
    let places = single_letters(&text);
    let absent = swaps.iter().find(|(old, ..)| places.iter().all(|&at| text[at] != *old));
    if let Some(&(old, _, origin)) = absent {
        let fault = Fault::new(origin, format!("the start position has no `{old}` to replace"));
        return Err(fault.also(start.origin, "it is here"));
    }
    for &at in &places {
        text[at] = swaps.iter().find(|(old, ..)| *old == text[at]).map_or(text[at], |swap| swap.1);
    }
    let mut pieces = pieces.clone();
    if let (true, Data::Table(entries)) = (section.flag("drop_unused", false)?, &mut pieces.data) {
        let is_used =
            |symbol: char| places.iter().any(|&at| text[at].eq_ignore_ascii_case(&symbol));
        entries.retain(|entry| entry.key.parse().ok().is_none_or(is_used));
    }
    Ok([Value { data: Data::Text(text.into_iter().collect()), origin: start.origin }, pieces])
}

/// A symbol as a FEN writes it for `side`.
fn letter(text: &str, origin: Origin, side: Side) -> Result<char, Fault> {
    let letter = text.trim().parse().ok().filter(char::is_ascii_alphabetic).ok_or_else(|| {
        Fault::new(origin, format!("expected a symbol of one letter, found `{}`", excerpt(text)))
    })?;
    Ok([letter.to_ascii_uppercase(), letter.to_ascii_lowercase()][side])
}

/// Where the first field of a FEN has symbols of one letter.
fn single_letters(fen: &[char]) -> Vec<usize> {
    let field = fen.iter().enumerate().skip_while(|(_, c)| c.is_whitespace());
    let (mut places, mut in_brackets) = (Vec::new(), false);
    for (at, &c) in field.take_while(|(_, c)| !c.is_whitespace()) {
        in_brackets = c == '(' || (in_brackets && c != ')');
        places.extend((c.is_ascii_alphabetic() && !in_brackets).then_some(at));
    }
    places
}
