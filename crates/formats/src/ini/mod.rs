//! Fairy-Stockfish's `variants.ini`, in which each section is a game.
//!
//! A section's lines are laid over its parent's [`options`], which are then put in our terms. Each
//! of our keys keeps the place of the line that it came from, so that the compiler's faults point there.
//! Spelling is read as it was meant, and rules as Fairy-Stockfish plays them. Both come with a notice
//! wherever the two could differ.

mod army;
mod array;
mod betza;
mod captures;
mod castling;
mod draft;
mod drops;
mod endings;
mod goals;
mod keys;
mod lineage;
mod moves;
mod options;
mod promotion;
mod region;
mod syntax;
mod types;
mod values;

pub use lineage::built_in_names;
pub(crate) use syntax::File;

use std::path::Path;

use heterodox_rules::definition::{Fault, Value};

use crate::definition::{About, Library, Source};
use draft::Draft;

/// The largest file, in bytes.
pub const LIMIT: usize = 1024 * 1024;
pub(crate) const MOST_SECTIONS: usize = 2000;

/// How a notice begins if we play the game otherwise on purpose.
pub const UNLIKE: &str = "unlike in Fairy-Stockfish";

/// Whether a file's name ends in `.ini`.
pub fn has_extension(name: impl AsRef<Path>) -> bool {
    name.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ini"))
}

/// The two parts of `FILE.ini:name`.
pub fn file_and_section(game: &str) -> Option<(&str, &str)> {
    game.rsplit_once(':').filter(|(file, _)| has_extension(file))
}

/// A section's description, unless its name cannot be used.
pub(crate) fn about(file: &File, section: usize, source: usize) -> Result<About, Fault> {
    lineage::check_name(file, section, source)?;
    let (name, parent) = (file.name(section), file.parent(section));
    let summary = parent.map(|parent| format!("A variant of {parent}."));
    let tags = vec!["variants.ini".to_owned()];
    Ok(About { id: name.clone(), name, summary, tags, ..About::default() })
}

/// The rules of the section that `source` is, and the notices about it.
pub(crate) fn translate(
    source: &Source,
    index: usize,
    library: &dyn Library,
) -> Result<(Value, Vec<Fault>), Fault> {
    let mut notices = Vec::new();
    let options = lineage::options(source, index, library, &mut notices)?;
    let mut draft = Draft::new(&options, notices)?;
    for part in [
        castling::write,
        moves::write,
        promotion::write,
        captures::write,
        drops::write,
        endings::write,
        goals::write,
    ] {
        part(&mut draft)?;
    }
    Ok(draft.finish())
}
