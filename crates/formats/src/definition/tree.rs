//! Editing a definition's tree of values.

use heterodox_rules::definition::{Data, Entry, Origin, Value, same_word};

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
