//! Which weights an engine plays with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use heterodox_catalog::data_folder;
use heterodox_engine::{Engine, Teacher};
use heterodox_rules::Game;
use heterodox_weights::{Shelf, Weights};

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
    pub fn read(text: &str) -> Result<WeightsChoice> {
        Ok(match text.to_lowercase().as_str() {
            "auto" | "" | "<empty>" => WeightsChoice::Best,
            "none" => WeightsChoice::None,
            _ => {
                Weights::check(Path::new(text)).with_context(|| format!("cannot use {text}"))?;
                WeightsChoice::File(text.into())
            }
        })
    }

    /// Refuses a file that is for another game.
    pub fn check(&self, game: &Game) -> Result<()> {
        if let WeightsChoice::File(path) = self {
            Weights::read(path, game).with_context(|| format!("cannot use {}", path.display()))?;
        }
        Ok(())
    }

    /// An engine that also has the user's tablebases.
    pub fn engine(&self, hash_megabytes: usize, threads: usize) -> Engine {
        let home = data_folder();
        let teacher: Teacher = match self.clone() {
            WeightsChoice::Best => Shelf::of(home.as_deref()).teacher(),
            WeightsChoice::None => Arc::new(|_| None),
            WeightsChoice::File(path) => Shelf::teacher_from(path),
        };
        Engine::new(hash_megabytes, threads).with_tablebases(home.as_deref()).taught_by(teacher)
    }
}
