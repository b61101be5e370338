//! The lists of pieces in a definition's tree of values.

use heterodox_rules::definition::{Data, Value, same_word};

/// Keys whose text is never a list of pieces, however much it looks like one.
const NOT_LISTS: [&str; 9] = [
    "name",
    "glyph",
    "moves",
    "moves_in",
    "start",
    "options",
    "black_symbol",
    "other_symbol",
    "board_style",
];
const GROUPS: [&str; 4] = ["pawns", "royals", "officers", "all"];

/// Gives each old symbol in every list of pieces its new one, or strikes it out.
///
/// Whatever has named only pieces that are struck out goes too. Returns whether anything is left.
pub fn relabel(value: &mut Value, symbols: &[(String, Option<String>)]) -> bool {
    let new = |old: &str| symbols.iter().find(|(known, _)| known == old).map(|(_, new)| new);
    match &mut value.data {
        Data::Table(entries) if !entries.is_empty() => {
            entries.retain_mut(|entry| {
                NOT_LISTS.iter().any(|key| same_word(key, &entry.key))
                    || relabel(&mut entry.value, symbols)
            });
            !entries.is_empty()
        }
        Data::List(items) if !items.is_empty() => {
            items.retain_mut(|item| relabel(item, symbols));
            !items.is_empty()
        }
        Data::Text(list) => {
            let words: Vec<&str> = words(list).collect();
            if words.is_empty() || !words.iter().all(|&w| new(w).is_some() || GROUPS.contains(&w)) {
                return true;
            }
            let kept =
                words.iter().filter_map(|&word| new(word).map_or(Some(word), Option::as_deref));
            *list = kept.collect::<Vec<_>>().join(" ");
            !list.is_empty()
        }
        _ => true,
    }
}

/// Whether some list of pieces has `symbol`.
pub fn mentions(value: &Value, symbol: &str) -> bool {
    match &value.data {
        Data::Table(entries) => entries.iter().any(|entry| mentions(&entry.value, symbol)),
        Data::List(items) => items.iter().any(|item| mentions(item, symbol)),
        Data::Text(list) => words(list).any(|word| word == symbol),
        _ => false,
    }
}

/// Adds what `other` has and `value` lacks, and puts `symbol` in the lists where `other` has it.
pub fn graft(value: &mut Value, other: &Value, symbol: &str) {
    match (&mut value.data, &other.data) {
        (Data::Table(ours), Data::Table(theirs)) => {
            for entry in theirs {
                match ours.iter_mut().find(|known| same_word(&known.key, &entry.key)) {
                    Some(known) => graft(&mut known.value, &entry.value, symbol),
                    None => ours.push(entry.clone()),
                }
            }
        }
        (Data::Text(list), _) if mentions(other, symbol) => *list = format!("{list} {symbol}"),
        (Data::Bool(false), _) => *value = other.clone(),
        _ => {}
    }
}

fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split([' ', ',']).filter(|word| !word.is_empty())
}
