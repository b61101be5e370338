//! Taxa, characters and states.

use std::ops::Range;

use heterodox_formats::{Diagnostic, Place};

use crate::{nexus, phylip};

/// A set of states, one bit for each of [`SYMBOLS`].
pub(crate) type States = u64;
pub(crate) const UNKNOWN: States = States::MAX;
pub(crate) const SYMBOLS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ+-*";

#[derive(Clone, Debug)]
pub struct Character {
    pub label: String,
    pub weight: u32,
}

#[derive(Clone, Debug)]
pub struct Matrix {
    pub taxa: Vec<String>,
    pub characters: Vec<Character>,
    pub(crate) rows: Vec<Vec<States>>,
}

/// A mistake, and the bytes of the file that have it.
pub(crate) struct Slip(pub Range<usize>, pub String);

impl Slip {
    /// `part` is a slice of `text`.
    pub fn at(text: &str, part: &str, message: impl Into<String>) -> Slip {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Slip(start..start + part.len(), message.into())
    }

    pub fn located(self, file: &str, text: &str) -> Diagnostic {
        Diagnostic::error(self.1).at(Place::new(file, text, self.0))
    }
}

pub(crate) fn state(symbol: char) -> Option<States> {
    SYMBOLS.find(symbol.to_ascii_uppercase()).map(|index| 1 << index)
}

impl Matrix {
    pub const MOST_TAXA: usize = 1000;
    pub const MOST_WEIGHT: u32 = 1_000_000;

    /// Reads NEXUS or PHYLIP, whichever `text` is.
    pub fn read(file: &str, text: &str) -> Result<Matrix, Diagnostic> {
        let text = &text.replace(['‘', '’'], "'").replace(['“', '”'], "\"").replace('\u{a0}', " ");
        let is_nexus = text.to_ascii_lowercase().contains("#nexus");
        let matrix = if is_nexus { nexus::read(text) } else { phylip::read(text) };
        matrix.map_err(|slip| slip.located(file, text))
    }

    /// With numbered characters of weight 1.
    pub(crate) fn new(taxa: Vec<String>, rows: Vec<Vec<States>>) -> Matrix {
        let character = |number: usize| Character { label: number.to_string(), weight: 1 };
        Matrix { taxa, characters: (1..=rows[0].len()).map(character).collect(), rows }
    }

    /// A taxon's states, with `?` for unknown and `{01}` for either.
    pub fn row(&self, taxon: usize) -> String {
        let cell = |&states: &States| match states {
            UNKNOWN => "?".to_owned(),
            _ if states.is_power_of_two() => symbols(states),
            _ => format!("{{{}}}", symbols(states)),
        };
        self.rows[taxon].iter().map(cell).collect()
    }

    /// The states that a character is known to have.
    pub(crate) fn states(&self, character: usize) -> States {
        let known = self.rows.iter().map(|row| row[character]).filter(|&cell| cell != UNKNOWN);
        known.fold(0, |all, cell| all | cell)
    }
}

pub(crate) fn symbols(states: States) -> String {
    SYMBOLS.chars().enumerate().filter(|(bit, _)| states >> bit & 1 == 1).map(|it| it.1).collect()
}
