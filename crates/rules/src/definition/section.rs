//! A table whose keys have been checked.

use super::{Data, Fault, Value, same_word};

#[derive(Clone, Copy)]
pub struct Section<'a>(&'a Value);

impl<'a> Section<'a> {
    /// Refuses any key outside `known`. `true` stands for a table of defaults.
    pub fn new(value: &'a Value, known: &[&str]) -> Result<Self, Fault> {
        if !matches!(value.data, Data::Bool(true)) {
            let entries = value.entries().map_err(|fault| match known {
                [] => value.fault("expected `true` or `false`"),
                _ => fault.help(format!(
                    "write `{{ key = value, … }}`, with the keys {}",
                    known.join(", ")
                )),
            })?;
            let stray =
                entries.iter().find(|entry| !known.iter().any(|key| same_word(key, &entry.key)));
            if let Some(entry) = stray {
                return Err(Fault::unknown(entry.origin, "key", &entry.key, known.iter().copied()));
            }
        }
        Ok(Section(value))
    }

    pub fn get(self, key: &str) -> Option<&'a Value> {
        self.0.get(key)
    }

    /// The value under `key`, unless it is missing or `false`.
    pub fn enabled(self, key: &str) -> Option<&'a Value> {
        self.get(key).filter(|value| !value.is_off())
    }

    pub fn required(self, key: &str) -> Result<&'a Value, Fault> {
        self.get(key).ok_or_else(|| self.0.fault(format!("`{key}` is missing here")))
    }

    /// Reads the value under `key`, unless it is missing or `false`.
    pub fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(&'a Value) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        self.enabled(key).map(read).transpose()
    }

    pub fn flag(self, key: &str, default: bool) -> Result<bool, Fault> {
        self.get(key).map_or(Ok(default), Value::bool)
    }

    /// A number of pieces or moves, from `least` to 1000, unless it is missing or `false`.
    pub fn count(self, key: &str, least: u32) -> Result<Option<u32>, Fault> {
        self.optional(key, |value| Ok(value.integer(least.into(), 1000)? as u32))
    }

    /// The meaning of the keyword under `key`. The first choice is the default.
    pub fn keyword<T: Copy>(self, key: &str, choices: &[(&str, T)]) -> Result<T, Fault> {
        self.get(key).map_or(Ok(choices[0].1), |value| value.keyword(choices))
    }
}
