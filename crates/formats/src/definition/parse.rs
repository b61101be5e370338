//! TOML to a tree of values that remember their places.

use std::collections::HashMap;
use std::ops::Range;

use heterodox_rules::definition::{Data, Entry, Fault, Origin, Value, excerpt};
use toml::de::{DeTable, DeValue};

use super::{FORMAT, Source};

const MOST_KEYS: usize = 1000;
/// Tables and lists within each other.
const DEEPEST: usize = 32;

/// Parses the source that has number `index` among those of its definition.
pub(super) fn parse(source: &Source, index: usize) -> Result<Value, Fault> {
    let (text, reader) = (source.text(), Reader { source: index });
    if text.len() > source.limit {
        return Err(Fault::new(
            reader.origin(0..0),
            format!("a definition may have at most {} KB", source.limit / 1024),
        ));
    }
    let table = DeTable::parse(text).map_err(|error| {
        let fault =
            Fault::new(reader.origin(error.span().unwrap_or(0..0)), excerpt_of(error.message()));
        fault.help("a line is `key = value`, and text goes in quotes: `moves = \"BN\"`")
    })?;
    if table.get_ref().is_empty() {
        return Err(Fault::new(reader.origin(0..0), "this definition is empty"));
    }
    let root = Value { data: reader.table(table.get_ref(), 1)?, origin: reader.origin(0..0) };
    check_format(&root)?;
    Ok(root)
}

/// It comes before any key is judged, since a later format may have others.
fn check_format(root: &Value) -> Result<(), Fault> {
    if let Some(value) = root.get("format") {
        let format = value.integer(1, i64::MAX)?;
        if format > FORMAT {
            let message = format!(
                "this definition has format {format}, and this program reads up to {FORMAT}"
            );
            return Err(value.fault(message).help("install a newer Heterodox"));
        }
    }
    Ok(())
}

fn excerpt_of(message: &str) -> String {
    message.chars().take(200).collect()
}

struct Reader {
    source: usize,
}

impl Reader {
    fn origin(&self, span: Range<usize>) -> Origin {
        Origin { source: self.source, start: span.start, end: span.end }
    }

    fn table(&self, table: &DeTable, depth: usize) -> Result<Data, Fault> {
        let mut seen = HashMap::new();
        let mut entries = Vec::new();
        for (key, value) in table {
            let (origin, key) = (self.origin(key.span()), key.get_ref().to_string());
            if entries.len() == MOST_KEYS {
                return Err(Fault::new(
                    origin,
                    format!("a table may have at most {MOST_KEYS} keys"),
                ));
            }
            if let Some(first) =
                seen.insert(key.to_ascii_lowercase().replace(['-', '_'], " "), origin)
            {
                return Err(Fault::new(origin, format!("`{}` is given twice", excerpt(&key)))
                    .also(first, "first here"));
            }
            entries.push(Entry { key, origin, value: self.value(value, depth)? });
        }
        Ok(Data::Table(entries))
    }

    fn value(&self, value: &toml::Spanned<DeValue>, depth: usize) -> Result<Value, Fault> {
        let origin = self.origin(value.span());
        if depth > DEEPEST {
            return Err(Fault::new(origin, format!("values may be at most {DEEPEST} deep")));
        }
        let data = match value.get_ref() {
            DeValue::String(text) => Some(Data::Text(text.to_string())),
            DeValue::Integer(number) => {
                i64::from_str_radix(number.as_str(), number.radix()).ok().map(Data::Integer)
            }
            DeValue::Float(number) => number.as_str().parse().ok().map(Data::Float),
            DeValue::Boolean(flag) => Some(Data::Bool(*flag)),
            DeValue::Datetime(date) => Some(Data::Text(date.to_string())),
            DeValue::Array(items) => Some(Data::List(
                items.iter().map(|item| self.value(item, depth + 1)).collect::<Result<_, _>>()?,
            )),
            DeValue::Table(table) => Some(self.table(table, depth + 1)?),
        };
        Ok(Value {
            data: data.ok_or_else(|| Fault::new(origin, "this number is too large"))?,
            origin,
        })
    }
}
