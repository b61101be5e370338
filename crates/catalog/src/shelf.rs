//! The definition files that exist, before any is read.

use std::path::{Path, PathBuf};

use heterodox_formats::Diagnostic;
use heterodox_formats::definition::{About, Source};

use crate::Listing;

const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

pub enum Shelved {
    File(PathBuf),
    BuiltIn { id: &'static str, text: &'static str },
}

/// The user's games come first, so that they shadow the built-in ones.
pub fn all(folder: Option<&Path>) -> Vec<Shelved> {
    let entries = folder.and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    let is_definition = |path: &PathBuf| {
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && Source::has_extension(path) && path.is_file()
    };
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_definition).collect();
    paths.sort();
    paths
        .into_iter()
        .map(Shelved::File)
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
            Shelved::BuiltIn { id, .. } => (*id).to_owned(),
        }
    }

    pub fn is(&self, source: &Source) -> bool {
        matches!(self, Shelved::File(path) if self.id() == source.id && path.canonicalize().ok() == source.path)
    }

    pub fn source(&self) -> Result<Source, Diagnostic> {
        match self {
            Shelved::File(path) => Source::read(path),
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
