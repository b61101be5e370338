//! The text of one definition, and where it came from.

use std::path::{Path, PathBuf};

use heterodox_rules::definition::{Fault, Origin};

use super::parse::parse;
use super::repair::repair;
use crate::{Diagnostic, Place, files};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The game's id: the file's name without its extension.
    pub id: String,
    /// What messages call the file.
    pub label: String,
    /// `None` unless it is a file on disk.
    pub path: Option<PathBuf>,
    pub built_in: bool,
    text: String,
}

impl Source {
    /// The largest definition, in bytes.
    pub const LIMIT: usize = 256 * 1024;

    pub fn new(id: &str, label: &str, text: &str) -> Source {
        Source {
            id: id.to_owned(),
            label: label.to_owned(),
            path: None,
            built_in: false,
            text: repair(text),
        }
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
