//! The text of one definition, and where it came from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use heterodox_rules::definition::{Fault, Origin, closest, excerpt};

use super::parse::parse;
use super::repair::repair;
use crate::{Diagnostic, Place, chessv, files, ini};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The game's id: the file's name without its extension, or the name of a section.
    pub id: String,
    /// What messages call the file.
    pub label: String,
    /// `None` unless it is a file on disk.
    pub path: Option<PathBuf>,
    pub built_in: bool,
    /// The most bytes that TOML text may have.
    pub(super) limit: usize,
    text: Text,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Text {
    Toml(String),
    Chessv(String),
    /// A `variants.ini` file, and the number of one of its sections.
    Section(Arc<ini::File>, usize),
}

impl Source {
    /// The largest definition, in bytes.
    pub const LIMIT: usize = 256 * 1024;
    /// Inheritance can make resolved rules longer than any one file.
    const RESOLVED_LIMIT: usize = 4 * Self::LIMIT;

    /// TOML, unless `label` ends in `.sgf`.
    pub fn new(id: &str, label: &str, text: &str) -> Source {
        if chessv::has_extension(label) {
            return Source::chessv(id, label, text);
        }
        Source::of(id, label, Text::Toml(repair(text)))
    }

    /// What [`Definition::to_toml`](super::Definition::to_toml) wrote.
    pub(crate) fn resolved(id: &str, label: &str, toml: &str) -> Source {
        Source { limit: Self::RESOLVED_LIMIT, ..Source::new(id, label, toml) }
    }

    pub fn chessv(id: &str, label: &str, text: &str) -> Source {
        Source::of(id, label, Text::Chessv(files::with_plain_line_ends(text)))
    }

    /// Each section of a `variants.ini` file.
    pub fn sections(label: &str, text: &str) -> Vec<Source> {
        let file = Arc::new(ini::File::parse(text));
        let source =
            |index| Source::of(&file.name(index), label, Text::Section(file.clone(), index));
        (0..file.count()).map(source).collect()
    }

    fn of(id: &str, label: &str, text: Text) -> Source {
        Source {
            id: id.to_owned(),
            label: label.to_owned(),
            path: None,
            built_in: false,
            limit: Self::LIMIT,
            text,
        }
    }

    /// Whether a file's name is that of a definition, a ChessV file or a `variants.ini` file.
    pub fn has_extension(path: &Path) -> bool {
        chessv::has_extension(path)
            || ini::has_extension(path)
            || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    }

    /// The one game in a file.
    pub fn read(path: &Path) -> Result<Source, Diagnostic> {
        if ini::has_extension(path) {
            let mut sections = Source::read_all(path)?;
            if sections.len() > 1 {
                let (file, count) = (path.display(), sections.len());
                let error = Diagnostic::error(format!("{file} has {count} games"));
                return Err(error.help(format!("name one, as in `{file}:{}`", sections[0].id)));
            }
            return Ok(sections.remove(0));
        }
        let id = path.file_stem().unwrap_or_default().to_string_lossy();
        let text = files::read_text(path, Self::LIMIT)?;
        Ok(Source::new(&id, &path.display().to_string(), &text).at(path))
    }

    /// Every game in a file. One with no extension of ours is taken for a `variants.ini` file.
    pub fn read_all(path: &Path) -> Result<Vec<Source>, Diagnostic> {
        if Source::has_extension(path) && !ini::has_extension(path) {
            return Ok(vec![Source::read(path)?]);
        }
        let label = path.display().to_string();
        let sections = Source::sections(&label, &files::read_text(path, ini::LIMIT)?);
        if sections.is_empty() {
            let error = Diagnostic::error(format!("{label} has no section"));
            return Err(error.help("a game begins with a line such as `[mygame:chess]`"));
        } else if sections.len() > ini::MOST_SECTIONS {
            let message = format!("{label} is over the limit of {} sections", ini::MOST_SECTIONS);
            return Err(Diagnostic::error(message));
        }
        Ok(sections.into_iter().map(|section| section.at(path)).collect())
    }

    /// One section of a `variants.ini` file.
    pub fn read_section(path: &Path, name: &str) -> Result<Source, Diagnostic> {
        let sections = Source::read_all(path)?;
        let exact = sections.iter().find(|section| section.id == name);
        let found =
            exact.or_else(|| sections.iter().find(|other| other.id.eq_ignore_ascii_case(name)));
        found.cloned().ok_or_else(|| {
            let message = format!("{} has no section `{}`", path.display(), excerpt(name));
            let known = closest(name, sections.iter().map(|section| section.id.as_str()));
            let help = known.map(|known| format!("did you mean `{known}`?"));
            Diagnostic { help, ..Diagnostic::error(message) }
        })
    }

    fn at(self, path: &Path) -> Source {
        Source { path: Some(path.canonicalize().unwrap_or_else(|_| path.to_owned())), ..self }
    }

    pub fn is_toml(&self) -> bool {
        matches!(self.text, Text::Toml(_))
    }

    pub fn is_chessv(&self) -> bool {
        matches!(self.text, Text::Chessv(_))
    }

    /// The file and the number of the section, if this is one.
    pub(crate) fn section(&self) -> Option<(&Arc<ini::File>, usize)> {
        let Text::Section(file, index) = &self.text else { return None };
        Some((file, *index))
    }

    /// The text of the whole file, with a word processor's quotes and spaces put right.
    pub fn text(&self) -> &str {
        match &self.text {
            Text::Toml(text) | Text::Chessv(text) => text,
            Text::Section(file, _) => &file.text,
        }
    }

    pub fn is_same_game(&self, other: &Source) -> bool {
        let section = |source: &Source| source.section().map(|(_, index)| index);
        match self.path {
            Some(_) => self.path == other.path && section(self) == section(other),
            None => self == other,
        }
    }
}

/// The origin of a mistake that is in no file, such as a bad option on the command line.
pub(super) const NOWHERE: Origin = Origin { source: usize::MAX, start: 0, end: 0 };

/// The error of a definition that does not load. Of the games in one file, it says which.
pub(super) fn refuse(sources: &[Source], mut fault: Fault) -> Diagnostic {
    if let Some(source) = sources.get(fault.origin.source).filter(|it| it.section().is_some()) {
        fault.message = format!("`{}` cannot be played: {}", source.id, fault.message);
    }
    diagnose(sources, fault)
}

pub(super) fn diagnose(sources: &[Source], fault: Fault) -> Diagnostic {
    let place = |origin: Origin, label| {
        let source = sources.get(origin.source)?;
        Some(Place { label, ..Place::new(&source.label, source.text(), origin.start..origin.end) })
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
