//! Hashes that tell whether two games have the same rules. Stored files hold them, so they never change.

use super::{Data, Value};

/// FNV-1a, which unlike the standard hasher is the same everywhere and for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(pub u64);

impl Digest {
    pub const EMPTY: Digest = Digest(0xcbf2_9ce4_8422_2325);

    pub fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    pub fn of_text(text: &str) -> Digest {
        let mut digest = Digest::EMPTY;
        digest.add(text.as_bytes());
        digest
    }

    /// The order of a table's keys does not count, and nor do the keys that are `ignored`.
    pub fn of(value: &Value, ignored: &[&str]) -> Digest {
        let parts: Vec<String> = match &value.data {
            Data::Bool(flag) => vec![flag.to_string()],
            Data::Integer(number) => vec![number.to_string()],
            Data::Float(number) => vec![number.to_string()],
            Data::Text(text) => vec![text.clone()],
            Data::List(items) => {
                items.iter().map(|item| Digest::of(item, ignored).0.to_string()).collect()
            }
            Data::Table(entries) => {
                let counted = entries.iter().filter(|entry| !ignored.contains(&&*entry.key));
                let mut parts: Vec<String> = counted
                    .map(|entry| format!("{}={}", entry.key, Digest::of(&entry.value, ignored).0))
                    .collect();
                parts.sort();
                parts
            }
        };
        Digest::of_text(&parts.join(","))
    }
}
