//! The words of a FEN, without what a paste brings along.

use super::FenError;
use crate::definition::excerpt;
use crate::{Board, Cell};

const MAX_LENGTH: usize = 10_000;

/// Quotes, a byte-order mark and a space of no width.
const WRAPPING: &str = "\"'`“”‘’\u{feff}\u{200b}";

/// A word of a FEN, and where it starts.
#[derive(Clone, Copy)]
pub(super) struct Field<'t> {
    pub text: &'t str,
    pub at: usize,
}

impl<'t> Field<'t> {
    /// `text` must be a slice of this field's.
    pub fn part(self, text: &'t str) -> Field<'t> {
        Field { text, at: self.at + (text.as_ptr().addr() - self.text.as_ptr().addr()) }
    }

    pub fn split(self, separator: char) -> impl Iterator<Item = Field<'t>> {
        self.text.split(separator).map(move |text| self.part(text))
    }

    /// The field with `-` in place of a word processor's dash.
    pub fn with_plain_dash(self) -> Field<'t> {
        if matches!(self.text, "–" | "—" | "−") { Field { text: "-", ..self } } else { self }
    }

    pub fn error(self, message: impl Into<String>) -> FenError {
        FenError::new(self.at..self.at + self.text.len(), message)
    }

    pub fn number(self, most: u32) -> Result<u32, FenError> {
        let number = self.text.parse().ok().filter(|&number| number <= most);
        number.ok_or_else(|| {
            self.error(format!("expected a number up to {most}, found `{}`", excerpt(self.text)))
        })
    }

    /// Cell names run together, or `-` for none.
    pub fn cells(self, board: &Board) -> Result<Vec<Cell>, FenError> {
        let (mut cells, mut rest) = (Vec::new(), self.text.strip_prefix('-').unwrap_or(self.text));
        while !rest.is_empty() {
            let found = board.read_cell(rest);
            let (cell, after) = found.ok_or_else(|| {
                self.error(format!("`{}` is not a cell of this board", excerpt(rest)))
            })?;
            cells.push(cell);
            rest = after.strip_prefix(',').unwrap_or(after);
        }
        Ok(cells)
    }
}

/// There is at least one, the board.
pub(super) fn fields(text: &str) -> Result<Vec<Field<'_>>, FenError> {
    if text.len() > MAX_LENGTH {
        return Err(FenError::new(0..0, format!("a FEN may have at most {MAX_LENGTH} characters")));
    }
    let (whole, bare) = (Field { text, at: 0 }, without_label(unwrapped(text)));
    let fields: Vec<Field> = bare.split_whitespace().map(|word| whole.part(word)).collect();
    if fields.is_empty() { Err(FenError::new(0..0, "the position is empty")) } else { Ok(fields) }
}

fn unwrapped(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || WRAPPING.contains(c))
}

/// Takes off `fen`, `FEN:` or a PGN tag. Without further ranks, `fen` could be a board.
fn without_label(text: &str) -> &str {
    let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    let is_label = |word: &str| word.trim_end_matches(':').eq_ignore_ascii_case("fen");
    match inside.split_once(char::is_whitespace) {
        Some((word, rest)) if is_label(word) && rest.contains('/') => unwrapped(rest),
        _ => text,
    }
}
