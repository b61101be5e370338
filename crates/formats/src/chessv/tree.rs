//! Editing a definition's tree of values.

use heterodox_rules::definition::{Data, Entry, Origin, Value, same_word};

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

pub fn text(text: impl Into<String>) -> Data {
    Data::Text(text.into())
}

pub fn table(origin: Origin) -> Value {
    Value { data: Data::Table(Vec::new()), origin }
}

pub fn entries(value: &mut Value) -> &mut Vec<Entry> {
    if !value.is_table() {
        value.data = Data::Table(Vec::new());
    }
    let Data::Table(entries) = &mut value.data else { unreachable!("it has just become a table") };
    entries
}

/// The value under a dotted key, which is made if it is missing.
pub fn at<'v>(root: &'v mut Value, path: &str, origin: Origin) -> &'v mut Value {
    path.split('.').fold(root, |value, key| {
        let entries = entries(value);
        let index = entries.iter().position(|entry| same_word(&entry.key, key));
        let index = index.unwrap_or_else(|| {
            entries.push(Entry { key: key.to_owned(), origin, value: table(origin) });
            entries.len() - 1
        });
        &mut entries[index].value
    })
}

pub fn set(root: &mut Value, path: &str, data: Data, origin: Origin) {
    *at(root, path, origin) = Value { data, origin };
}

pub fn remove(value: &mut Value, key: &str) {
    if let Data::Table(entries) = &mut value.data {
        entries.retain(|entry| !same_word(&entry.key, key));
    }
}

/// A copy that seems to have been written at `origin`.
pub fn moved(value: &Value, origin: Origin) -> Value {
    let entry = |entry: &Entry| Entry {
        key: entry.key.clone(),
        origin,
        value: moved(&entry.value, origin),
    };
    let data = match &value.data {
        Data::Table(entries) => Data::Table(entries.iter().map(entry).collect()),
        Data::List(items) => Data::List(items.iter().map(|item| moved(item, origin)).collect()),
        other => other.clone(),
    };
    Value { data, origin }
}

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
