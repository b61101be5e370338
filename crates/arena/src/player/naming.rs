//! What to call a game, so that an engine plays it.

use std::path::PathBuf;

use heterodox_formats::ini;
use tempfile::TempDir;

use crate::Entrant;
use crate::fault::Trouble;
use crate::subject::{Opening, Subject};

/// Names games for Heterodox, which takes whatever its command line would.
#[derive(Default)]
pub struct OwnNames {
    /// Holds definitions with their options chosen, which no protocol can choose.
    folder: Option<TempDir>,
}

impl OwnNames {
    /// `None` unless the engine that goes by this name is Heterodox.
    pub fn for_engine(name: &str) -> Option<OwnNames> {
        name.starts_with("Heterodox").then(OwnNames::default)
    }

    pub fn name(&mut self, opening: &Opening) -> Result<String, Trouble> {
        if !opening.has_options() {
            return Ok(opening.subject.name.clone());
        }
        let mut write = || {
            let folder = self.folder.insert(TempDir::new()?);
            let path = folder.path().join(format!("{}.toml", opening.subject.id()));
            std::fs::write(&path, opening.definition.to_toml()).map(|()| path)
        };
        let failure = |error| Trouble::Unfit(format!("cannot write a definition for it: {error}"));
        Ok(write().map_err(failure)?.display().to_string())
    }
}

/// The `variants.ini` file that a game is a section of.
pub fn ini_file(subject: &Subject) -> Option<PathBuf> {
    let file = ini::file_and_section(&subject.name).map_or(&*subject.name, |(file, _)| file);
    ini::has_extension(file).then(|| std::path::absolute(file).ok())?
}

/// The name among those `offered` by which another engine knows the game.
pub fn foreign(
    entrant: &Entrant,
    subject: &Subject,
    offered: &[impl AsRef<str>],
) -> Result<String, Trouble> {
    let about = &subject.definition.about;
    let mut names = about.engine_name.iter().map(String::as_str).chain(about.names());
    let known = names.find_map(|name| {
        offered.iter().map(AsRef::as_ref).find(|offer| offer.eq_ignore_ascii_case(name))
    });
    let id = subject.id();
    let given = entrant.variants.get(id).map(String::as_str);
    let name =
        given.map_or(known, |given| offered.iter().map(AsRef::as_ref).find(|&it| it == given));
    name.map(String::from).ok_or_else(|| {
        Trouble::Unfit(match given {
            Some(given) => format!("it offers no game `{given}`"),
            None => format!("it does not offer {id}; `variant.{id}=NAME` gives its name for it"),
        })
    })
}
