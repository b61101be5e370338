//! Taxa, characters and states.

use std::ops::Range;

use heterodox_formats::{Diagnostic, Place};

use crate::{nexus, phylip};

/// A set of states, one bit for each of [`SYMBOLS`].
pub(crate) type States = u64;
pub(crate) const UNKNOWN: States = States::MAX;
pub(crate) const SYMBOLS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ+-*";
/// In characters. Each tree keeps a copy of every name.
const LONGEST_NAME: usize = 200;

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

/// `name` is a slice of `text`.
pub(crate) fn check_name(text: &str, name: &str) -> Result<(), Slip> {
    if name.chars().nth(LONGEST_NAME).is_some() {
        return Err(Slip::at(text, name, format!("a name may have {LONGEST_NAME} characters")));
    }
    Ok(())
}

pub(crate) fn state(symbol: char) -> Option<States> {
    SYMBOLS.find(symbol.to_ascii_uppercase()).map(|index| 1 << index)
}

impl Matrix {
    pub const MOST_TAXA: usize = 1000;
    pub const MOST_CHARACTERS: usize = 100_000;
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

    /// The states that any character is known to have.
    pub(crate) fn all_states(&self) -> States {
        known(self.rows.iter().flatten().copied())
    }

    /// The states that a character is known to have.
    pub(crate) fn states(&self, character: usize) -> States {
        known(self.rows.iter().map(|row| row[character]))
    }
}

fn known(cells: impl Iterator<Item = States>) -> States {
    cells.filter(|&cell| cell != UNKNOWN).fold(0, |all, cell| all | cell)
}

pub(crate) fn symbols(states: States) -> String {
    SYMBOLS.chars().enumerate().filter(|(bit, _)| states >> bit & 1 == 1).map(|it| it.1).collect()
}

#[cfg(test)]
mod tests {
    use super::Matrix;

    const HEAD: &str = "#NEXUS\nbegin data; dimensions ntax=3 nchar=4;\n";
    const ROWS: &str = "matrix a 0011 b 0101 c 1111;\n";

    #[test]
    fn an_excluded_character_stays_so_whatever_weight_follows() {
        let text = format!("{HEAD}{ROWS}exclude 2; weights 3: all, 5: 2 - 3;");
        let characters = Matrix::read("m", &text).unwrap().characters;
        assert_eq!(characters.iter().map(|it| it.weight).collect::<Vec<_>>(), [3, 0, 5, 3]);
    }

    #[test]
    fn what_is_unclear_or_over_a_limit_is_refused_in_few_words() {
        let name = "n".repeat(1000);
        for (text, cause) in [
            (format!("1 1\n{name} 0"), "a name may have 200"),
            (format!("{HEAD}matrix {name} 0011;"), "a name may have 200"),
            ("3 100001\n".to_owned(), "characters (1 to 100000)"),
            (format!("{HEAD}dimensions nchar=100001;"), "from 1 to 100000"),
            (format!("{HEAD}matrix a 0011 b 0101 c 1111 d 0000;"), "NTAX is 3, and `d`"),
            (format!("{HEAD}{ROWS}{ROWS}"), "only one MATRIX"),
            (format!("{HEAD}{ROWS}exclude 3-1;"), "runs backwards"),
            (format!("{HEAD}dimensions nchar=100000; exclude {};", "all ".repeat(11)), "1000000"),
            (format!("{HEAD}format missing=none;"), "expected one symbol"),
        ] {
            let found = Matrix::read("m", &text).unwrap_err().to_string();
            assert!(found.starts_with("m:") && found.contains(cause), "{cause}: {found}");
            assert!(found.len() < 200, "{found}");
        }
    }
}
