//! The definition files that exist, before any is read.

use std::path::{Path, PathBuf};

use heterodox_formats::definition::{About, Source};
use heterodox_formats::{Diagnostic, ini};

use crate::Listing;

const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

pub enum Shelved {
    File(PathBuf),
    /// A section of a `variants.ini` file, or a game that was added at run time.
    Read(Source),
    BuiltIn {
        id: &'static str,
        text: &'static str,
    },
}

/// Those that were added come first and then the user's, so that they shadow the built-in ones.
pub fn all(added: &[Source], folder: Option<&Path>) -> Vec<Shelved> {
    let entries = folder.and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    let is_definition = |path: &PathBuf| {
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && Source::has_extension(path) && path.is_file()
    };
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_definition).collect();
    paths.sort();
    // A file that cannot be read stays whole, and reports that when it is asked for.
    let games = |path: PathBuf| match ini::has_extension(&path).then(|| Source::read_all(&path)) {
        Some(Ok(sections)) => sections.into_iter().map(Shelved::Read).collect(),
        _ => vec![Shelved::File(path)],
    };
    (added.iter().cloned().map(Shelved::Read))
        .chain(paths.into_iter().flat_map(games))
        .chain(BUILT_IN.iter().map(|&(id, text)| Shelved::BuiltIn { id, text }))
        .collect()
}

/// A name without its letter case, spaces and punctuation. `+` stays, since it joins names.
pub fn plain(name: &str) -> String {
    name.chars().filter(|&c| c.is_alphanumeric() || c == '+').flat_map(char::to_lowercase).collect()
}

impl Shelved {
    pub fn id(&self) -> String {
        match self {
            Shelved::File(path) => {
                path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
            }
            Shelved::Read(source) => source.id.clone(),
            Shelved::BuiltIn { id, .. } => (*id).to_owned(),
        }
    }

    pub fn is(&self, source: &Source) -> bool {
        match self {
            Shelved::File(path) => {
                self.id() == source.id && path.canonicalize().ok() == source.path
            }
            Shelved::Read(own) => own.is_same_game(source),
            Shelved::BuiltIn { .. } => false,
        }
    }

    /// Whether it is a section that Fairy-Stockfish would skip, since its name is taken.
    pub fn is_void(&self) -> bool {
        matches!(self, Shelved::Read(source) if About::of(source).is_err())
    }

    pub fn source(&self) -> Result<Source, Diagnostic> {
        match self {
            Shelved::File(path) => Source::read(path),
            Shelved::Read(source) => Ok(source.clone()),
            Shelved::BuiltIn { id, text } => {
                let mut source = Source::new(id, &format!("built-in/{id}.toml"), text);
                source.built_in = true;
                Ok(source)
            }
        }
    }

    pub fn listing(&self) -> Result<Listing, Diagnostic> {
        let source = self.source()?;
        Ok(Listing { about: About::of(&source)?, source })
    }
}
