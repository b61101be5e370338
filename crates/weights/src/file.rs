//! The weights file: a line with its version and checksum, a line of JSON, then the packed numbers.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use heterodox_engine::{Inputs, Learned};
use heterodox_rules::Game;
use heterodox_rules::definition::Digest;
use serde::{Deserialize, Serialize};

use crate::{Identity, numbers};

pub const FORMAT: u32 = 1;
const TITLE: &str = "heterodox weights";
/// The largest game's network, at the greatest width, takes about half of this.
pub(crate) const MOST_BYTES: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    #[error("it has format {0}, and this version of Heterodox reads only {FORMAT}")]
    Newer(u32),
    #[error("it is for {0}, whose board, pieces or aim differ")]
    OtherGame(String),
}

/// What the weights are for, and where they come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub game: String,
    #[serde(flatten)]
    pub identity: Identity,
    /// All the positions of self-play behind them.
    pub positions: u64,
    pub lessons: Vec<Lesson>,
}

/// One run that improved the weights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    pub command: String,
    pub seed: u64,
    /// The game whose weights it began with, if any.
    pub from: Option<String>,
    /// The gain over those, as measured by games, if the run got so far.
    pub gain: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Weights {
    pub label: Label,
    pub learned: Learned,
}

/// A file's parts, as yet unchecked.
pub(crate) struct Parts<'a> {
    checksum: &'a str,
    checked: &'a [u8],
    pub label: &'a str,
    numbers: &'a [u8],
}

fn first_line(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    Some((str::from_utf8(&bytes[..end]).ok()?, &bytes[end + 1..]))
}

fn checksum(bytes: &[u8]) -> String {
    let mut digest = Digest::EMPTY;
    digest.add(bytes);
    format!("{:016x}", digest.0)
}

impl<'a> Parts<'a> {
    pub fn of(bytes: &'a [u8]) -> Result<Parts<'a>, Fault> {
        let heading = first_line(bytes).and_then(|(line, checked)| {
            let (format, checksum) = line.strip_prefix(TITLE)?.trim().split_once(' ')?;
            Some((format.parse::<u32>().ok()?, checksum, checked))
        });
        let (format, checksum, checked) =
            heading.ok_or(Fault::Damaged("it does not begin as a weights file does"))?;
        if format > FORMAT {
            return Err(Fault::Newer(format));
        }
        let (label, numbers) = first_line(checked).ok_or(Fault::Damaged("it has no label"))?;
        Ok(Parts { checksum, checked, label, numbers })
    }

    pub fn checked_label(&self) -> Result<Label, Fault> {
        if checksum(self.checked) != self.checksum {
            return Err(Fault::Damaged("its checksum is wrong"));
        }
        self.label()
    }

    pub fn label(&self) -> Result<Label, Fault> {
        serde_json::from_str(self.label).map_err(|_| Fault::Damaged("its label makes no sense"))
    }
}

pub(crate) fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Weights {
    pub fn to_bytes(&self, game: &Game) -> Vec<u8> {
        let mut checked = serde_json::to_vec(&self.label).expect("a label is plain data");
        checked.push(b'\n');
        checked.extend(numbers::pack(&self.learned, game.spec()));
        let mut bytes = format!("{TITLE} {FORMAT} {}\n", checksum(&checked)).into_bytes();
        bytes.extend(checked);
        bytes
    }

    /// The weights as they serve `game`, which may be a relative of their own.
    pub fn from_bytes(bytes: &[u8], game: &Game) -> Result<Weights, Fault> {
        let (parts, identity) = (Parts::of(bytes)?, Identity::of(game));
        let label = parts.checked_label()?;
        if label.identity.distance(&identity).is_none() {
            return Err(Fault::OtherGame(label.game));
        }
        let mut learned = numbers::unpack(parts.numbers, game.spec())
            .ok_or(Fault::Damaged("its numbers do not fit the game"))?;
        learned.network.take_if(|network| {
            label.identity.armies != identity.armies
                || network.rows.len() != Inputs::of(game).count() * network.width
        });
        Ok(Weights { label, learned })
    }

    /// Whether a file is whole, whatever game it is for.
    pub fn check(path: &Path) -> Result<(), Fault> {
        Parts::of(&read_bytes(path)?)?.checked_label().map(drop)
    }

    pub fn read(path: &Path, game: &Game) -> Result<Weights, Fault> {
        Weights::from_bytes(&read_bytes(path)?, game)
    }
}
