//! A resolved definition as TOML.

use heterodox_rules::definition::{Data, Entry, Value};

use super::{About, FORMAT};

pub(super) fn toml(about: &About, rules: &Value) -> String {
    let mut lines = vec![format!("format = {FORMAT}"), format!("name = {}", quoted(&about.name))];
    let facts = [
        ("inventor", &about.inventor),
        ("year", &about.year),
        ("summary", &about.summary),
        ("provisional", &about.provisional),
    ];
    lines.extend(
        facts
            .into_iter()
            .filter_map(|(key, text)| Some(format!("{key} = {}", quoted(text.as_ref()?)))),
    );
    let (tables, plain): (Vec<&Entry>, Vec<&Entry>) =
        rules.entries().unwrap_or_default().iter().partition(|entry| entry.value.is_table());
    lines.extend(plain.into_iter().map(pair));
    for table in tables {
        lines.push(format!("\n[{}]", key(&table.key)));
        lines.extend(table.value.entries().unwrap_or_default().iter().map(pair));
    }
    lines.join("\n") + "\n"
}

pub(super) fn inline(value: &Value) -> String {
    match &value.data {
        Data::Bool(flag) => flag.to_string(),
        Data::Integer(number) => number.to_string(),
        Data::Float(number) => format!("{number:?}"),
        Data::Text(text) => quoted(text),
        Data::List(items) => {
            format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        Data::Table(entries) => {
            format!("{{ {} }}", entries.iter().map(pair).collect::<Vec<_>>().join(", "))
        }
    }
}

fn pair(entry: &Entry) -> String {
    format!("{} = {}", key(&entry.key), inline(&entry.value))
}

fn key(text: &str) -> String {
    let is_bare = !text.is_empty()
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    if is_bare { text.to_owned() } else { quoted(text) }
}

/// JSON's escapes are TOML's too, but for the one character that only TOML forbids.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007F")
}
