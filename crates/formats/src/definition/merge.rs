//! Laying one tree of values over another.

use heterodox_rules::definition::{Data, Entry, Value, same_word};

/// Tables merge key by key, and `true` leaves a table as it is. Anything else replaces what was there.
pub(super) fn merge(base: &mut Value, over: &Value) {
    match (&mut base.data, &over.data) {
        (Data::Table(entries), Data::Table(newer)) => {
            for entry in newer {
                match entries.iter_mut().find(|old| same_word(&old.key, &entry.key)) {
                    Some(old) => {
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

/// Removes a key from a table, and returns its value.
pub(super) fn take(table: &mut Value, key: &str) -> Option<Value> {
    let Data::Table(entries) = &mut table.data else { return None };
    let index = entries.iter().position(|entry| same_word(&entry.key, key))?;
    Some(entries.remove(index).value)
}

/// The first setting on which two trees disagree: its dotted key, and the entry in each.
pub(super) fn conflict<'a>(a: &'a Value, b: &'a Value) -> Option<(String, &'a Entry, &'a Entry)> {
    let (Data::Table(ours), Data::Table(theirs)) = (&a.data, &b.data) else { return None };
    ours.iter().find_map(|ours| {
        let theirs = theirs.iter().find(|theirs| same_word(&theirs.key, &ours.key))?;
        if ours.value.is_table() && theirs.value.is_table() {
            let (key, a, b) = conflict(&ours.value, &theirs.value)?;
            return Some((format!("{}.{key}", ours.key), a, b));
        }
        (super::write::inline(&ours.value) != super::write::inline(&theirs.value))
            .then(|| (ours.key.clone(), ours, theirs))
    })
}
