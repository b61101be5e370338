//! The text of one definition, and where it came from.

use std::path::{Path, PathBuf};

use heterodox_rules::definition::{Fault, Origin};

use super::parse::parse;
use super::repair::repair;
use crate::{Diagnostic, Place, chessv, files};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The game's id: the file's name without its extension.
    pub id: String,
    /// What messages call the file.
    pub label: String,
    /// `None` unless it is a file on disk.
    pub path: Option<PathBuf>,
    pub built_in: bool,
    /// It is a ChessV file, and not TOML.
    pub is_chessv: bool,
    text: String,
}

impl Source {
    /// The largest definition, in bytes.
    pub const LIMIT: usize = 256 * 1024;

    /// TOML, unless `label` ends in `.sgf`.
    pub fn new(id: &str, label: &str, text: &str) -> Source {
        if chessv::has_extension(label) {
            return Source::chessv(id, label, text);
        }
        Source { is_chessv: false, text: repair(text), ..Source::chessv(id, label, "") }
    }

    pub fn chessv(id: &str, label: &str, text: &str) -> Source {
        Source {
            id: id.to_owned(),
            label: label.to_owned(),
            path: None,
            built_in: false,
            is_chessv: true,
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
        }
    }

    /// Whether a file's name is that of a definition or a ChessV file.
    pub fn has_extension(path: &Path) -> bool {
        chessv::has_extension(path)
            || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    }

    pub fn read(path: &Path) -> Result<Source, Diagnostic> {
        let id = path.file_stem().unwrap_or_default().to_string_lossy();
        let source =
            Source::new(&id, &path.display().to_string(), &files::read_text(path, Self::LIMIT)?);
        Ok(Source { path: Some(path.canonicalize().unwrap_or_else(|_| path.to_owned())), ..source })
    }

    /// The text, with a word processor's quotes and spaces put right.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn is_same_file(&self, other: &Source) -> bool {
        if self.path.is_some() { self.path == other.path } else { self == other }
    }
}

/// The origin of a mistake that is in no file, such as a bad option on the command line.
pub(super) const NOWHERE: Origin = Origin { source: usize::MAX, start: 0, end: 0 };

pub(super) fn diagnose(sources: &[Source], fault: Fault) -> Diagnostic {
    let place = |origin: Origin, label| {
        let source = sources.get(origin.source)?;
        Some(Place { label, ..Place::new(&source.label, &source.text, origin.start..origin.end) })
    };
    let mut places: Vec<Place> = place(fault.origin, None).into_iter().collect();
    places.extend(fault.also.and_then(|also| place(also.0, Some(also.1))));
    // An inherited rule can be wrong only for its heir, whose author needs to see their own file named.
    let names_user_file =
        |place: &Place| sources.iter().any(|source| !source.built_in && source.label == place.file);
    if !places.is_empty() && !places.iter().any(names_user_file) {
        let heir =
            sources.first().filter(|heir| !heir.built_in).and_then(|heir| parse(heir, 0).ok());
        let at = heir.as_ref().and_then(|root| root.get("extends"));
        places.extend(at.and_then(|at| place(at.origin, Some("inherited here".to_owned()))));
    }
    Diagnostic { help: fault.help, places, ..Diagnostic::error(fault.message) }
}
