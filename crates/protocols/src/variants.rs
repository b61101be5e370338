//! The games that a GUI can choose, by the names that other engines give them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use heterodox_catalog::Catalog;
use heterodox_formats::Diagnostic;
use heterodox_formats::definition::{About, Choices, Definition, Library, Source};
use heterodox_rules::definition::{Value, same_word};
use heterodox_rules::{Side, Spec};

use super::Command;

pub struct Variants {
    catalog: Catalog,
    /// The game named on the command line.
    adopted: Option<Variant>,
    /// The games of `load`.
    loaded: Vec<Source>,
    /// The games of the `VariantPath` option.
    on_path: Vec<Source>,
}

#[derive(Clone)]
pub struct Variant {
    /// One word, safe in either protocol's lists.
    pub name: String,
    pub definition: Definition,
    pub built_in: bool,
}

/// A game that has not been loaded.
pub struct Offer {
    pub names: Vec<String>,
    pub source: Source,
}

impl Variants {
    pub fn of_user() -> Variants {
        let (loaded, on_path) = (Vec::new(), Vec::new());
        Variants { catalog: Catalog::of_user(), adopted: None, loaded, on_path }
    }

    /// Loads a game and adds it to the list.
    pub fn adopt(&mut self, name: &str) -> Result<Variant, Diagnostic> {
        Ok(self.adopted.insert(self.load(name)?).clone())
    }

    /// Adds the files, and the folders of files, in a list like `PATH`.
    pub fn add_paths(&mut self, paths: impl AsRef<OsStr>) -> Vec<Diagnostic> {
        self.add_sources(sources_on(paths.as_ref()))
    }

    /// Obeys `load`.
    pub(crate) fn add(&mut self, command: &Command) -> Vec<Diagnostic> {
        self.add_sources(sources_of(command))
    }

    fn add_sources(&mut self, (sources, errors): Found) -> Vec<Diagnostic> {
        self.loaded.retain(|old| sources.iter().all(|new| new.id != old.id));
        self.loaded.extend(sources);
        self.restock();
        errors
    }

    /// Sets `VariantPath`, whose games replace those of its last value.
    pub fn set_paths(&mut self, paths: &str) -> Vec<Diagnostic> {
        let errors;
        (self.on_path, errors) = sources_on(paths.trim_start_matches("<empty>").as_ref());
        self.restock();
        errors
    }

    fn restock(&mut self) {
        let is_on_path = |source: &&Source| self.on_path.iter().any(|it| it.id == source.id);
        let loaded = self.loaded.iter().filter(|source| !is_on_path(source));
        self.catalog = Catalog::of_user();
        self.catalog.add(loaded.chain(&self.on_path).cloned().collect());
    }

    /// Obeys `check`.
    pub(crate) fn check(&self, command: &Command) -> Vec<Diagnostic> {
        let (sources, errors) = sources_of(command);
        [errors, self.catalog.check(&sources)].concat()
    }

    /// Every game, and an error for each file that cannot be listed.
    pub fn offers(&self) -> (Vec<Offer>, Vec<Diagnostic>) {
        let (listings, errors) = self.catalog.list();
        let offers = listings.into_iter().map(|listing| Offer {
            names: names_of(&listing.about).collect(),
            source: listing.source,
        });
        (offers.collect(), errors)
    }

    /// Their names, in order.
    pub fn names(&self) -> (Vec<String>, Vec<Diagnostic>) {
        let (offers, errors) = self.offers();
        let adopted = self.adopted.iter().map(|variant| variant.name.clone());
        let mut names: Vec<_> = offers.into_iter().flat_map(|it| it.names).chain(adopted).collect();
        names.sort();
        names.dedup();
        (names, errors)
    }

    /// A game's rules as they are written, without the time that it takes to compile them.
    pub fn outline(&self, offer: &Offer) -> Option<Value> {
        Definition::outline(offer.source.clone(), &self.catalog)
    }

    /// Loads a game by any of its names, by its path, or as a combination.
    pub fn load(&self, name: &str) -> Result<Variant, Diagnostic> {
        let is_named = |variant: &&Variant| {
            variant.name == name
                || variant.definition.about.names().any(|known| same_word(known, name))
        };
        if let Some(variant) = self.adopted.as_ref().filter(is_named) {
            return Ok(variant.clone());
        }
        let choices = Choices::default();
        let (definition, built_in) = match self.catalog.find(name) {
            Ok(source) => {
                let built_in = source.built_in;
                (Definition::load(vec![source], &self.catalog, &choices)?, built_in)
            }
            Err(_) => (self.catalog.load(name, &choices)?, false),
        };
        let about = &definition.about;
        let name = names_of(about).find(|known| known == name).unwrap_or_else(|| name_of(about));
        Ok(Variant { name, definition, built_in })
    }
}

/// Games, and why there are not more.
type Found = (Vec<Source>, Vec<Diagnostic>);

fn sources_of(command: &Command) -> Found {
    let refusal = |message| (Vec::new(), vec![Diagnostic::error(message)]);
    match &command.document {
        Some(Ok(text)) => (Source::sections(&command.rest, text), Vec::new()),
        Some(Err(error)) => refusal(error.to_string()),
        None if command.rest.is_empty() => {
            refusal(format!("expected `{0} FILE` or `{0} <<TAG`", command.name))
        }
        None => sources_on(command.rest.as_ref()),
    }
}

fn sources_on(list: &OsStr) -> Found {
    let (mut sources, mut errors) = (Vec::new(), Vec::new());
    let paths: Vec<PathBuf> = if Path::new(list).exists() {
        vec![list.into()]
    } else {
        std::env::split_paths(list).filter(|path| !path.as_os_str().is_empty()).collect()
    };
    for path in paths {
        if path.is_dir() {
            let (listings, faults) = Catalog::with_folder(&path).list();
            sources.extend(listings.into_iter().map(|it| it.source).filter(|it| !it.built_in));
            errors.extend(faults);
        } else {
            match Source::read_all(&path) {
                Ok(found) => sources.extend(found),
                Err(error) => errors.push(error),
            }
        }
    }
    (sources, errors)
}

fn one_word(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric() && !"+_".contains(c), "-")
}

fn name_of(about: &About) -> String {
    one_word(about.engine_name.as_ref().unwrap_or(&about.id))
}

/// Its name, and those of its aliases that are written as engines write names.
fn names_of(about: &About) -> impl Iterator<Item = String> {
    let aliases = about.aliases.iter().filter(|&alias| one_word(alias) == *alias);
    std::iter::once(name_of(about)).chain(aliases.cloned())
}

impl Variant {
    pub fn spec(&self) -> &Spec {
        self.definition.game.spec()
    }

    /// The same game for a shuffled array: castling ends where it did, wherever it begins.
    /// A game with several castlings to a wing, or none, stays as it is.
    pub fn castling_from_any_file(self) -> Result<Variant, Diagnostic> {
        match fixed_targets(self.spec()) {
            Some(castling) => self.amended(&castling),
            None => Ok(self),
        }
    }

    /// The same game as a tsume problem: `attacker` needs no king, and loses when it has no check.
    pub fn with_checks_only(&self, attacker: Side) -> Result<Variant, Diagnostic> {
        self.amended(&format!(
            "royals = 'optional'\nendings.stalemate = 'loss'\n\
             compulsory_check = {{ {} = true, always = true }}",
            ["white", "black"][attacker]
        ))
    }

    fn amended(&self, rules: &str) -> Result<Variant, Diagnostic> {
        let heir = Source::new("amended", &self.name, &format!("extends = \"it\"\n{rules}"));
        let parent = Parent(Source::new("it", "it", &self.definition.to_toml()));
        let mut definition = Definition::load(vec![heir], &parent, &Choices::default())?;
        definition.about = self.definition.about.clone();
        Ok(Variant { name: self.name.clone(), definition, built_in: self.built_in })
    }

    /// A FEN's first field with our letters. Xiangqi programs write two pieces in either of two ways.
    pub fn with_own_letters(&self, placement: &str) -> String {
        let others = [('H', "N"), ('h', "n"), ('E', "B"), ('e', "b")];
        let is_xiangqi = self.built_in && self.definition.about.id == "xiangqi";
        let others = others.iter().filter(|_| is_xiangqi);
        others.fold(placement.to_owned(), |text, &(theirs, ours)| text.replace(theirs, ours))
    }
}

/// The `castling` table that keeps a game's targets and frees its origins.
fn fixed_targets(spec: &Spec) -> Option<String> {
    let castling = spec.castling.as_ref().filter(|castling| !castling.from_any_file())?;
    let letter = |cell| spec.board.letter(spec.board.file(cell));
    let targets = |side: Side| {
        let target = |partner: Option<_>| match castling.ways(
            spec,
            side,
            castling.kings[side]?,
            partner?,
        )[..]
        {
            [(king, _)] => Some(letter(king)),
            _ => None,
        };
        let [low, high] = castling.partners[side].map(target);
        Some(format!("{} {}", low?, high?))
    };
    let [low, high] = castling.partners[Side::White].map(|cell| cell.map(letter));
    Some(format!(
        "[castling]\nstyle = 'fixed-targets'\nking_files = '{}'\nblack_king_files = '{}'\npartner_files = '{} {}'",
        targets(Side::White)?,
        targets(Side::Black)?,
        low?,
        high?
    ))
}

/// A library of one definition.
struct Parent(Source);

impl Library for Parent {
    fn parent(&self, _: &str, _: &Source) -> Result<Source, Diagnostic> {
        Ok(self.0.clone())
    }
}
