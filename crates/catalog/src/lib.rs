//! The built-in games, the user's games, and lookup by name.
//!
//! This crate is internal to Heterodox and promises no stable interface.

mod home;
mod shelf;

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use heterodox_formats::definition::{About, Choices, Definition, Library, Source};
use heterodox_formats::{Diagnostic, ini};
use heterodox_rules::definition::{closest, excerpt};

pub use home::data_folder;
use shelf::{Shelved, plain};

const MOST_PARTS: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// The user's games folder, which need not exist.
    folder: Option<PathBuf>,
    /// Names are only ever looked up, never opened as paths.
    confined: bool,
    /// Games from elsewhere, which shadow the others.
    added: Vec<Source>,
}

/// A game in the catalogue.
#[derive(Clone, Debug)]
pub struct Listing {
    pub about: About,
    pub source: Source,
}

impl Catalog {
    /// The built-in games alone.
    pub fn built_in() -> Catalog {
        Catalog::default()
    }

    /// The built-in games, and those in the `games` folder of the user's [`data_folder`].
    pub fn of_user() -> Catalog {
        Catalog { folder: data_folder().map(|home| home.join("games")), ..Catalog::default() }
    }

    pub fn with_folder(folder: &Path) -> Catalog {
        Catalog { folder: Some(folder.to_owned()), ..Catalog::default() }
    }

    /// The same catalogue, for names that come from elsewhere: it reads no file outside its folder.
    pub fn confined(self) -> Catalog {
        Catalog { confined: true, ..self }
    }

    /// Adds games for as long as this catalogue lasts. None is compiled until it is loaded.
    pub fn add(&mut self, sources: Vec<Source>) {
        self.added.retain(|old| !sources.iter().any(|new| new.is_same_game(old)));
        self.added.extend(sources);
    }

    /// Compiles each game, and gives every error and warning once.
    pub fn check(&self, sources: &[Source]) -> Vec<Diagnostic> {
        let findings = sources.iter().flat_map(|source| {
            let loaded = Definition::load(vec![source.clone()], self, &Choices::default());
            loaded.map_or_else(|error| vec![error], |definition| definition.warnings())
        });
        let mut seen = HashSet::new();
        findings.filter(|finding| seen.insert(finding.to_string())).collect()
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Every game in order of id, and an error for each file that cannot be listed.
    pub fn list(&self) -> (Vec<Listing>, Vec<Diagnostic>) {
        let (mut listings, mut errors) = (Vec::<Listing>::new(), Vec::new());
        let mut places = HashMap::new();
        for entry in shelf::all(&self.added, self.folder()) {
            let listing = match entry.listing() {
                Ok(listing) => listing,
                Err(error) => {
                    errors.push(error);
                    continue;
                }
            };
            match places.entry(plain(&listing.about.id)) {
                Entry::Vacant(place) => {
                    place.insert(listings.len());
                    listings.push(listing);
                }
                Entry::Occupied(_) if listing.source.built_in => {}
                Entry::Occupied(place) => errors.push(
                    Diagnostic::error(format!(
                        "{} is hidden by {}",
                        title(&listing.source),
                        title(&listings[*place.get()].source)
                    ))
                    .help("rename one: ids must differ in more than letter case and punctuation"),
                ),
            }
        }
        listings.sort_by_key(|listing| listing.about.id.to_lowercase());
        (listings, errors)
    }

    /// Loads a game by id, alias, full name or path, or several of those joined by `+`.
    pub fn load(&self, name: &str, choices: &Choices) -> Result<Definition, Diagnostic> {
        let parts = match self.find(name) {
            Ok(source) => vec![source],
            Err(error)
                if !name.contains('+')
                    || self.as_file(name, None).is_some_and(|path| path.is_file()) =>
            {
                return Err(error);
            }
            Err(_) if name.split('+').count() > MOST_PARTS => {
                return Err(Diagnostic::error(format!(
                    "at most {MOST_PARTS} games can be combined"
                )));
            }
            Err(_) => {
                name.split('+').map(|part| self.find(part.trim())).collect::<Result<_, _>>()?
            }
        };
        Definition::load(parts, self, choices)
    }

    /// Loads a definition that is not in a file. Messages call it `label`.
    pub fn load_text(
        &self,
        label: &str,
        text: &str,
        choices: &Choices,
    ) -> Result<Definition, Diagnostic> {
        Definition::load(
            vec![Source::new(
                label.trim_end_matches(".toml").trim_end_matches(".sgf"),
                label,
                text,
            )],
            self,
            choices,
        )
    }

    /// The definition file of one game.
    pub fn find(&self, name: &str) -> Result<Source, Diagnostic> {
        self.find_among(&shelf::all(&self.added, self.folder()), name, None)
    }

    /// The path that `name` is, if it looks like one.
    fn as_file(&self, name: &str, beside: Option<&Path>) -> Option<PathBuf> {
        let has_extension = Source::has_extension(Path::new(name));
        let path = beside.and_then(Path::parent).unwrap_or(Path::new("")).join(name);
        (!self.confined && (has_extension || name.contains(std::path::is_separator)))
            .then_some(path)
    }

    fn find_among(
        &self,
        entries: &[Shelved],
        name: &str,
        beside: Option<&Path>,
    ) -> Result<Source, Diagnostic> {
        if let Some((file, section)) = ini::file_and_section(name)
            && let Some(path) = self.as_file(file, beside)
        {
            return Source::read_section(&path, section);
        }
        if let Some(path) = self.as_file(name, beside) {
            return Source::read(&path);
        }
        // An id is found without reading any other file, however many there are.
        let wanted = plain(name.trim_end_matches(".toml").trim_end_matches(".sgf"));
        let with_id =
            |id: &str| entries.iter().find(|entry| plain(&entry.id()) == id && !entry.is_void());
        if let Some(entry) = with_id(&wanted) {
            return entry.source();
        }
        let listings: Vec<Listing> =
            entries.iter().filter_map(|entry| entry.listing().ok()).collect();
        if let Some(listing) = listings
            .iter()
            .find(|listing| listing.about.names().any(|known| plain(known) == wanted))
        {
            // A shadowed game's other names lead to the game that shadows it.
            return with_id(&plain(&listing.about.id))
                .map_or(Ok(listing.source.clone()), Shelved::source);
        }
        let bare = (!self.confined && beside.is_none()).then(|| PathBuf::from(name));
        let mut nearby = bare.into_iter().chain(self.as_file(&format!("{name}.toml"), beside));
        if let Some(path) = nearby.find(|path| path.is_file()) {
            return Source::read(&path);
        }
        let error = Diagnostic::error(format!("unknown game `{}`", excerpt(name)));
        Err(match closest(name, listings.iter().flat_map(|listing| listing.about.names())) {
            Some(known) => error.help(format!("did you mean `{known}`?")),
            None => error.help("`heterodox games` lists the games"),
        })
    }
}

/// A file, or one game of a file that may have several.
fn title(source: &Source) -> String {
    let Source { label, id, .. } = source;
    if ini::has_extension(label) { format!("{label}:{id}") } else { label.clone() }
}

impl Library for Catalog {
    /// A user's game may shadow its own parent, but never becomes the parent of a built-in.
    fn parent(&self, name: &str, heir: &Source) -> Result<Source, Diagnostic> {
        let mut entries = if heir.built_in {
            shelf::all(&[], None)
        } else {
            shelf::all(&self.added, self.folder())
        };
        entries.retain(|entry| !entry.is(heir));
        self.find_among(&entries, name, heir.path.as_deref())
    }
}
