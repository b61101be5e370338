//! ChessV's `.sgf` files, which hold a game's rules, its moves or both.
//!
//! A [`Source`] whose label ends in `.sgf` loads like any definition, with
//! its moves played. The file edits the resolved rules of a built-in game, and each edit keeps its
//! place in the file, so that even the compiler's faults point there.

mod array;
mod base;
mod calls;
mod castling;
mod compare;
mod games;
mod lines;
mod lists;
mod moves;
mod pawns;
mod read;
mod roster;
mod syntax;
mod types;
mod write;

pub(crate) use read::{Extras, about, translate};
pub use write::write;

use std::path::Path;

use crate::Diagnostic;
use crate::definition::{Choices, Definition, Library, Source};
use crate::pgn::Record;

/// Whether a file's name ends in `.sgf`.
pub fn has_extension(name: impl AsRef<Path>) -> bool {
    name.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sgf"))
}

/// Whether text that came without a name is a ChessV file, sound or not.
pub fn is_likely(text: &str) -> bool {
    let mut lines = text.lines().map(|line| line.trim_matches(['\u{feff}', ' ', '\t']));
    let first = lines.find(|line| !line.is_empty()).unwrap_or_default();
    let is_statement = |line: &str| {
        let is_named = line.starts_with(['$', '?']) && line[1..].starts_with(char::is_alphabetic);
        let starts = ["Moves =", "add-piece-", "remove-piece-", "change-piece-"];
        (is_named && line.contains('=')) || starts.iter().any(|start| line.starts_with(start))
    };
    !first.starts_with(['[', '#'])
        && (games::Internal::named(first.rsplit(':').next().unwrap_or(first)).is_some()
            || lines.take(100).any(is_statement))
}

/// Loads text that is known to be a ChessV file, whatever its `label` ends in.
pub fn load(label: &str, text: &str, library: &dyn Library) -> Result<Definition, Diagnostic> {
    let id = Path::new(label).file_stem().unwrap_or_default().to_string_lossy();
    Definition::load(vec![Source::chessv(&id, label, text)], library, &Choices::default())
}

/// A record of the definition's moves, with the players and result of its ChessV file, if any.
pub fn record(mut definition: Definition) -> Record {
    let Some(extras) = definition.chessv_extras().first().cloned() else {
        return Record::new(definition);
    };
    if let Some(id) = extras.unchanged.as_ref().filter(|_| !definition.about.id.contains('+')) {
        definition.about.id.clone_from(id);
    }
    let mut record = Record::new(definition);
    record.result = record.result.or(extras.result);
    for (tag, player) in ["White", "Black"].into_iter().zip(&extras.players) {
        if let Some(name) = player {
            record.set_tag(tag, name);
        }
    }
    record
}

/// A name without its letter case, spaces and punctuation.
fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
