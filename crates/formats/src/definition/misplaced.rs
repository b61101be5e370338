//! Keys that are right but in the wrong table: the commonest slip in TOML, and the cause of odd errors.

use heterodox_rules::Game;
use heterodox_rules::definition::{Entry, Fault, Value, same_word};
use heterodox_rules::spec::Endings;

use super::{Source, about, parse};

/// Top-level keys that some table has a use for too.
const SHARED: [&str; 3] = ["name", "pieces", "royals"];
/// Tables whose keys the author chooses.
const FREE: [&str; 2] = ["options", "moves_in"];

/// The first misplaced key in the files of a definition that has failed to load.
pub(super) fn key(sources: &[Source]) -> Option<Fault> {
    let mut top = [&about::KEYS[..], &Game::keys()].concat();
    top.retain(|key| !SHARED.contains(key));
    sources.iter().enumerate().filter(|(_, source)| !source.built_in).find_map(|(index, source)| {
        let root = parse::parse(source, index).ok()?;
        if let Some(entry) = entries(&root).find(|entry| is_among(entry, &Endings::KEYS)) {
            let fault = Fault::new(entry.origin, format!("`{}` belongs in `[endings]`", entry.key));
            return Some(fault.help(format!("write `endings.{} = …`", entry.key)));
        }
        let entry = entries(&root).find_map(|entry| stray(&entry.value, &top))?;
        let fault =
            Fault::new(entry.origin, format!("`{}` does not belong in this table", entry.key));
        Some(fault.help("move it up, above the first `[table]` line"))
    })
}

fn stray<'a>(table: &'a Value, top: &[&str]) -> Option<&'a Entry> {
    entries(table)
        .find_map(|entry| if is_among(entry, top) { Some(entry) } else { stray(&entry.value, top) })
}

fn entries(table: &Value) -> impl Iterator<Item = &Entry> {
    table.entries().unwrap_or_default().iter().filter(|entry| !is_among(entry, &FREE))
}

fn is_among(entry: &Entry, keys: &[&str]) -> bool {
    keys.iter().any(|key| same_word(key, &entry.key))
}
