//! Laying one tree of values over another.

use heterodox_rules::definition::{Data, Entry, Value, same_word};

use super::write::inline;

/// A word under the first key is short for a table with that word under the second.
const SHORTHANDS: [(&str, &str); 2] = [("castling", "style"), ("board", "shape")];

/// Tables merge key by key, and `true` leaves a table as it is. Anything else replaces what was there.
pub(super) fn merge(base: &mut Value, over: &Value) {
    match (&mut base.data, &over.data) {
        (Data::Table(entries), Data::Table(newer)) => {
            for entry in newer {
                match entries.iter_mut().find(|old| same_word(&old.key, &entry.key)) {
                    Some(old) => {
                        if entry.value.is_table() || matches!(entry.value.data, Data::Bool(true)) {
                            spell_out(old);
                        }
                        old.origin = entry.origin;
                        merge(&mut old.value, &entry.value);
                    }
                    None => entries.push(entry.clone()),
                }
            }
            base.origin = over.origin;
        }
        (Data::Table(_), Data::Bool(true)) => {}
        _ => *base = over.clone(),
    }
}

fn spell_out(entry: &mut Entry) {
    let shorthand = SHORTHANDS.into_iter().find(|(key, _)| same_word(key, &entry.key));
    if let Some((_, key)) = shorthand.filter(|_| entry.value.text().is_ok()) {
        let word = Entry { key: key.to_owned(), ..entry.clone() };
        entry.value.data = Data::Table(vec![word]);
    }
}

/// Removes a key from a table, and returns its value.
pub(super) fn take(table: &mut Value, key: &str) -> Option<Value> {
    let Data::Table(entries) = &mut table.data else { return None };
    let index = entries.iter().position(|entry| same_word(&entry.key, key))?;
    Some(entries.remove(index).value)
}

/// A setting on which two trees disagree: its dotted key, and the entry in each.
type Conflict<'a> = (String, &'a Entry, &'a Entry);

pub(super) fn conflicts<'a>(a: &'a Value, b: &'a Value) -> Vec<Conflict<'a>> {
    let (Data::Table(ours), Data::Table(theirs)) = (&a.data, &b.data) else { return Vec::new() };
    let mut found = Vec::new();
    for ours in ours {
        let Some(theirs) = theirs.iter().find(|theirs| same_word(&theirs.key, &ours.key)) else {
            continue;
        };
        match (&ours.value.data, &theirs.value.data) {
            (Data::Table(_) | Data::Bool(true), Data::Table(_))
            | (Data::Table(_), Data::Bool(true)) => {
                let deeper = conflicts(&ours.value, &theirs.value).into_iter();
                found.extend(deeper.map(|(key, a, b)| (format!("{}.{key}", ours.key), a, b)));
            }
            _ if inline(&ours.value) == inline(&theirs.value) => {}
            _ => found.push((ours.key.clone(), ours, theirs)),
        }
    }
    found
}
