//! Which weights an engine plays with.

use std::path::{Path, PathBuf};

use heterodox_engine::Engine;
use heterodox_formats::Diagnostic;
use heterodox_rules::Game;

use crate::{Fault, Shelf, Weights};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum WeightsChoice {
    /// The best that are built in or in the data folder.
    #[default]
    Best,
    /// The rules alone.
    None,
    File(PathBuf),
}

impl WeightsChoice {
    /// `auto`, `none`, or a file that is whole.
    pub fn read(text: &str) -> Result<WeightsChoice, Diagnostic> {
        Ok(match text.to_lowercase().as_str() {
            "auto" | "" | "<empty>" => WeightsChoice::Best,
            "none" => WeightsChoice::None,
            _ => {
                Weights::check(Path::new(text)).map_err(unusable(Path::new(text)))?;
                WeightsChoice::File(text.into())
            }
        })
    }

    /// Refuses a file that is for another game.
    pub fn check(&self, game: &Game) -> Result<(), Diagnostic> {
        match self {
            WeightsChoice::File(path) => {
                Weights::read(path, game).map(drop).map_err(unusable(path))
            }
            _ => Ok(()),
        }
    }

    /// An engine that also has the tablebases of the data folder `home`.
    pub fn engine(&self, home: Option<&Path>, hash_megabytes: usize, threads: usize) -> Engine {
        let engine = Engine::new(hash_megabytes, threads).with_tablebases(home);
        match self.clone() {
            WeightsChoice::Best => engine.taught_by(Shelf::of(home).teacher()),
            WeightsChoice::None => engine,
            WeightsChoice::File(path) => engine.taught_by(Shelf::teacher_from(path)),
        }
    }
}

fn unusable(path: &Path) -> impl Fn(Fault) -> Diagnostic {
    move |fault| Diagnostic::error(format!("cannot use {}: {fault}", path.display()))
}
