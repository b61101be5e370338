//! The folder of saved games.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use axum::http::StatusCode;
use heterodox_catalog::Catalog;
use heterodox_formats::definition::Choices;
use heterodox_formats::files::{read_text, write_atomically};
use heterodox_formats::pgn::{self, Saved};
use serde::Serialize;

use crate::failure::{Failure, Result, ensure};
use crate::room::Content;
use crate::table::{Summary, Table};

/// The largest save, in bytes.
pub const LARGEST_SAVE: usize = 4 << 20;

pub struct Store {
    folder: PathBuf,
    /// For files that name their game and do not carry its rules.
    catalog: Catalog,
}

#[derive(Serialize)]
pub struct Listed {
    id: String,
    /// In milliseconds since 1970.
    modified: u64,
    #[serde(flatten)]
    summary: Summary,
}

impl Store {
    pub fn new(folder: PathBuf, catalog: Catalog) -> Store {
        Store { folder, catalog }
    }

    /// The latest first.
    pub fn list(&self) -> Vec<Listed> {
        let listed = |entry: std::fs::DirEntry| {
            let id = entry.file_name().to_str()?.strip_suffix(".pgn")?.to_owned();
            let modified = entry.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH);
            // A file that cannot be read is listed too, and tells why when it is opened.
            let summary =
                self.has(&id).then(|| Summary::of(&self.text(&id).unwrap_or_default()))?;
            Some(Listed { id, modified: modified.ok()?.as_millis() as u64, summary })
        };
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let mut list: Vec<Listed> = entries.filter_map(listed).collect();
        list.sort_by_key(|listed| std::cmp::Reverse(listed.modified));
        list
    }

    pub fn has(&self, id: &str) -> bool {
        self.path(id).is_ok_and(|path| path.is_file())
    }

    pub fn text(&self, id: &str) -> Result<String> {
        if !self.has(id) {
            return Err(Failure::new(StatusCode::NOT_FOUND, "there is no such saved game"));
        }
        Ok(read_text(&self.path(id)?, LARGEST_SAVE)?)
    }

    /// The games of a text, one by one. Messages name `file`.
    pub fn games<'t>(
        &'t self,
        file: &'t str,
        text: &'t str,
    ) -> impl Iterator<Item = Result<Saved>> {
        let games = pgn::read_any(file, text, |name| self.catalog.load(name, &Choices::default()));
        games.map(|game| Ok(game?))
    }

    pub fn only_game(&self, id: &str, text: &str) -> Result<Saved> {
        let file = format!("{id}.pgn");
        let mut games = self.games(&file, text);
        let game = games.next().ok_or_else(|| Failure::refusal("this file holds no game"))??;
        // Saving it again would lose the others.
        ensure(games.next().is_none(), "this file holds several games: use Open PGN on it")?;
        Ok(game)
    }

    pub fn load(&self, id: &str) -> Result<Table> {
        Table::parse(self, id, &self.text(id)?)
    }

    /// Returns the text that was written.
    pub fn save(&self, id: &str, table: &impl Content) -> Result<String> {
        let (path, text) = (self.path(id)?, table.write()?);
        let large = format!("a saved game holds at most {} MB", LARGEST_SAVE >> 20);
        ensure(text.len() <= LARGEST_SAVE, &large)?;
        write(&path, &text)?;
        Ok(text)
    }

    /// Saves under a new id, and returns it.
    pub fn add(&self, table: &impl Content) -> Result<String> {
        let (now, game) = (jiff::ZonedDateTime::now(), slug(table.name()));
        let id = format!("{}-{game}-{:08x}", now.strftime("%Y-%m-%d"), fastrand::u32(..));
        self.save(&id, table)?;
        Ok(id)
    }

    pub fn delete(&self, id: &str) -> Result<()> {
        match std::fs::remove_file(self.path(id)?) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(Failure::fault(format!("cannot delete {id}.pgn: {error}")))
            }
            _ => Ok(()),
        }
    }

    fn path(&self, id: &str) -> Result<PathBuf> {
        let is_safe = |c: char| c.is_alphanumeric() || "-_. ()".contains(c);
        let is_name = !id.is_empty() && !id.starts_with('.') && id.chars().all(is_safe);
        ensure(is_name, "that is not the name of a saved game")?;
        Ok(self.folder.join(format!("{id}.pgn")))
    }
}

/// Replaces a file whole or not at all, and makes its folder if need be.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    made.and_then(|()| write_atomically(path, text.as_bytes()))
        .map_err(|error| Failure::fault(format!("cannot save {}: {error}", path.display())))
}

/// A name as part of a file's name: `Duck's Chess` is `ducks-chess`.
pub fn slug(name: &str) -> String {
    let letters: String = name.to_lowercase().replace(['\'', '’'], "").chars().take(40).collect();
    let words = letters.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug = words.collect::<Vec<_>>().join("-");
    // Windows keeps these names for devices, whatever the extension.
    match (slug.as_str(), slug.strip_suffix(char::is_numeric)) {
        ("", _) => "game".to_owned(),
        ("con" | "prn" | "aux" | "nul", _) | (_, Some("com" | "lpt")) => slug + "-game",
        _ => slug,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_slug_can_name_a_file_on_any_system() {
        let slugs = ["Duck's a:b\\c", "?", "Con", "COM1", "Conquest"].map(super::slug);
        assert_eq!(slugs, ["ducks-a-b-c", "game", "con-game", "com1-game", "conquest"]);
    }
}
