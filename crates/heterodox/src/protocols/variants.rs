//! The games that a GUI can choose, by the names that other engines give them.

use std::path::Path;

use heterodox_catalog::Catalog;
use heterodox_formats::Diagnostic;
use heterodox_formats::definition::{About, Choices, Definition, Library, Source};
use heterodox_rules::definition::same_word;
use heterodox_rules::{Side, Spec};

/// Names under which the GUI shuffles the array of another game.
const SHUFFLED: [(&str, &str); 1] = [("caparandom", "capablanca")];

pub struct Variants {
    catalog: Catalog,
    /// The game named on the command line.
    adopted: Option<Variant>,
    /// The games of the `VariantPath` option.
    added: Vec<Variant>,
}

#[derive(Clone)]
pub struct Variant {
    /// One word, safe in either protocol's lists.
    pub name: String,
    pub definition: Definition,
    pub built_in: bool,
}

impl Variants {
    pub fn of_user() -> Variants {
        Variants { catalog: Catalog::of_user(), adopted: None, added: Vec::new() }
    }

    /// Loads a game and adds it to the list.
    pub fn adopt(&mut self, name: &str) -> Result<Variant, Diagnostic> {
        Ok(self.adopted.insert(self.load(name)?).clone())
    }

    /// Adds the files, and the folders of files, in a list like `PATH`. They replace any added before.
    pub fn set_paths(&mut self, paths: &str) -> Vec<Diagnostic> {
        self.added.clear();
        let mut errors = Vec::new();
        for path in std::env::split_paths(paths).filter(|path| !path.as_os_str().is_empty()) {
            for source in sources_at(&path) {
                let load =
                    |source| Definition::load(vec![source], &self.catalog, &Choices::default());
                match source.and_then(load) {
                    Ok(definition) => self.added.push(Variant::of(definition)),
                    Err(error) => errors.push(error),
                }
            }
        }
        errors
    }

    fn extras(&self) -> impl Iterator<Item = &Variant> {
        self.added.iter().chain(&self.adopted)
    }

    /// Every game's name, in order, and an error for each file that cannot be listed.
    pub fn names(&self) -> (Vec<String>, Vec<Diagnostic>) {
        let (listings, errors) = self.catalog.list();
        let mut names: Vec<String> = (listings.iter().map(|listing| name_of(&listing.about)))
            .chain(self.extras().map(|variant| variant.name.clone()))
            .chain(SHUFFLED.map(|(name, _)| name.to_owned()))
            .collect();
        names.sort();
        names.dedup();
        (names, errors)
    }

    /// Loads a game by any of its names, by its path, or as a combination.
    pub fn load(&self, name: &str) -> Result<Variant, Diagnostic> {
        let is_named = |variant: &&Variant| {
            variant.name == name
                || variant.definition.about.names().any(|known| same_word(known, name))
        };
        if let Some(variant) = self.extras().find(is_named) {
            return Ok(variant.clone());
        }
        let found = self.catalog.find(name);
        match SHUFFLED.iter().find(|(shuffled, _)| same_word(shuffled, name)) {
            Some((name, parent)) if found.is_err() => {
                let parent = self.load(parent)?.castling_from_any_file()?;
                Ok(Variant { name: (*name).to_owned(), ..parent })
            }
            _ => {
                let variant = Variant::of(self.catalog.load(name, &Choices::default())?);
                Ok(Variant { built_in: found.is_ok_and(|source| source.built_in), ..variant })
            }
        }
    }
}

fn sources_at(path: &Path) -> Vec<Result<Source, Diagnostic>> {
    if !path.is_dir() {
        return vec![Source::read(path)];
    }
    let (listings, errors) = Catalog::with_folder(path).list();
    let own = listings.into_iter().map(|listing| listing.source).filter(|source| !source.built_in);
    own.map(Ok).chain(errors.into_iter().map(Err)).collect()
}

fn name_of(about: &About) -> String {
    let name = about.engine_name.as_ref().unwrap_or(&about.id).to_lowercase();
    name.replace(|c: char| !c.is_alphanumeric() && !"+_".contains(c), "-")
}

impl Variant {
    fn of(definition: Definition) -> Variant {
        Variant { name: name_of(&definition.about), definition, built_in: false }
    }

    pub fn spec(&self) -> &Spec {
        self.definition.game.spec()
    }

    /// The same game for a shuffled array: castling ends where it did, wherever it begins.
    /// A game with several castlings to a wing, or none, stays as it is.
    pub fn castling_from_any_file(self) -> Result<Variant, Diagnostic> {
        let Some(castling) = fixed_targets(self.spec()) else { return Ok(self) };
        let heir = Source::new("shuffled", "shuffled", &format!("extends = \"it\"\n{castling}"));
        let parent = Parent(Source::new("it", &self.name, &self.definition.to_toml()));
        let mut definition = Definition::load(vec![heir], &parent, &Choices::default())?;
        definition.about = self.definition.about.clone();
        Ok(Variant { definition, ..self })
    }

    /// A FEN's first field with our letters. Xiangqi programs write two pieces in either of two ways.
    pub fn with_own_letters(&self, placement: &str) -> String {
        let others = [('H', "N"), ('h', "n"), ('E', "B"), ('e', "b")];
        let others = others.iter().filter(|_| self.built_in && self.name == "xiangqi");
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
