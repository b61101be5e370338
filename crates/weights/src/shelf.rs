//! The built-in weights and the user's, and the choice among them.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use heterodox_engine::{Learned, Teacher};
use heterodox_formats::files::write_atomically;
use heterodox_rules::Game;

use crate::file::{Parts, read_bytes};
use crate::{Fault, Identity, Label, Weights};

const SHIPPED: &[&[u8]] = include!(concat!(env!("OUT_DIR"), "/shipped.rs"));
const EXTENSION: &str = "weights";

#[derive(Clone, Debug)]
pub struct Shelf {
    /// The user's weights folder, which need not exist.
    folder: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    BuiltIn,
    File(PathBuf),
}

pub struct Found {
    pub weights: Weights,
    pub source: Source,
    /// They were learned on these very rules, and not on a relative's.
    pub is_own: bool,
}

impl Found {
    /// What an engine plays by, given what was found.
    pub fn or_guess(found: Option<Found>, game: &Game) -> Learned {
        found.map_or_else(|| Learned::guess(game), |found| found.weights.learned)
    }
}

struct Candidate {
    label: Label,
    bytes: Cow<'static, [u8]>,
    source: Source,
}

impl Shelf {
    /// The built-in weights alone.
    pub fn built_in() -> Shelf {
        Shelf::of(None)
    }

    /// Those, and the ones in this data folder. A file that cannot be used is reported on standard error.
    pub fn of(home: Option<&Path>) -> Shelf {
        Shelf { folder: home.map(|home| home.join("weights")) }
    }

    /// For an engine that is to use the best weights there are.
    pub fn teacher(self) -> Teacher {
        Arc::new(move |game| self.find(game).map(|found| found.weights.learned))
    }

    /// For one that is to use this file, or nothing in a game that the file does not suit.
    pub(crate) fn teacher_from(path: PathBuf) -> Teacher {
        Arc::new(move |game| {
            let weights = Weights::read(&path, game).inspect_err(|fault| warn(&path, fault, ""));
            weights.ok().map(|weights| weights.learned)
        })
    }

    /// The weights of the nearest rules, and of those the ones with the most games behind them.
    pub fn find(&self, game: &Game) -> Option<Found> {
        let identity = Identity::of(game);
        let mut ranked: Vec<(usize, Candidate)> = (self.users().into_iter())
            .chain(shipped(&identity))
            .filter_map(|it| Some((it.label.identity.distance(&identity)?, it)))
            .collect();
        ranked.sort_by_key(|(distance, it)| (*distance, Reverse(it.label.positions)));
        ranked.into_iter().find_map(|(distance, Candidate { bytes, source, .. })| {
            match (Weights::from_bytes(&bytes, game), source) {
                (Ok(weights), source) => Some(Found { weights, source, is_own: distance == 0 }),
                (Err(fault), Source::File(path)) => reject(&path, &fault),
                (Err(_), Source::BuiltIn) => None,
            }
        })
    }

    /// Where a game's weights are kept. `id` only makes the name easy to know.
    pub fn path(&self, id: &str, game: &Game) -> Option<PathBuf> {
        let plain = |letter: char| if letter.is_alphanumeric() { letter } else { '-' };
        let id: String = id.chars().take(60).map(plain).collect();
        let name = format!("{id}-{}.{EXTENSION}", Identity::of(game).short());
        Some(self.folder.as_ref()?.join(name))
    }

    pub fn save(path: &Path, weights: &Weights, game: &Game) -> io::Result<()> {
        path.parent().map(fs::create_dir_all).transpose()?;
        write_atomically(path, &weights.to_bytes(game))
    }

    /// Renames a damaged file, so that it is reported once and nothing is lost.
    pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
        let name = |number: u32| {
            let mut name = path.as_os_str().to_owned();
            name.push(if number == 1 {
                ".damaged".to_owned()
            } else {
                format!(".damaged{number}")
            });
            PathBuf::from(name)
        };
        let aside = (1..u32::MAX).map(name).find(|aside| !aside.exists()).unwrap_or(name(1));
        fs::rename(path, &aside).map(|()| aside)
    }

    fn users(&self) -> Vec<Candidate> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION)));
        paths.sort();
        let read = |path: &Path| {
            let bytes = read_bytes(path)?;
            let label = Parts::of(&bytes)?.checked_label()?;
            Ok(Candidate { label, bytes: bytes.into(), source: Source::File(path.to_owned()) })
        };
        let usable = |path: &PathBuf| read(path).map_or_else(|fault| reject(path, &fault), Some);
        paths.iter().filter_map(usable).collect()
    }
}

fn reject<T>(path: &Path, fault: &Fault) -> Option<T> {
    let aside = matches!(fault, Fault::Damaged(_)).then(|| Shelf::set_aside(path).ok());
    let fate = aside.flatten().map(|aside| format!("; it is now {}", aside.display()));
    warn(path, fault, &fate.unwrap_or_default());
    None
}

fn warn(path: &Path, fault: &Fault, fate: &str) {
    _ = writeln!(io::stderr(), "warning: {} is not used, as {fault}{fate}", path.display());
}

fn shipped(identity: &Identity) -> impl Iterator<Item = Candidate> {
    SHIPPED.iter().filter_map(|&bytes| {
        // Most can be passed over without parsing.
        let parts = Parts::of(bytes).ok().filter(|parts| parts.label.contains(&identity.family))?;
        Some(Candidate { label: parts.label().ok()?, bytes: bytes.into(), source: Source::BuiltIn })
    })
}
