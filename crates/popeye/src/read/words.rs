//! The input as words, and the matching of a word against a list of keywords.

use std::ops::Range;

use heterodox_rules::Cell;
use heterodox_rules::definition::excerpt;

use crate::problem::Mistake;

/// The most squares or pieces in one list, of which each twin may keep a copy.
const LONGEST_LIST: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'t> {
    pub text: &'t str,
    pub at: usize,
}

/// What a word is among some keywords. One that has no meaning is known but not supported.
pub(super) enum Found<T> {
    Nothing,
    One(T),
    Unsupported(&'static str),
    Several(Vec<&'static str>),
}

impl Word<'_> {
    pub fn span(self) -> Range<usize> {
        self.at..self.at + self.text.len()
    }

    pub fn mistake(self, message: impl Into<String>) -> Mistake {
        Mistake::new(self.span(), message)
    }

    pub fn is_not(self, wanted: &str) -> Mistake {
        self.mistake(format!("expected {wanted}, found `{}`", excerpt(self.text)))
    }

    /// Refuses the list that this word has brought to `length`, if that is too long.
    pub fn limit(self, length: usize, items: &str) -> Result<(), Mistake> {
        if length > LONGEST_LIST {
            return Err(self.mistake(format!("this makes more than {LONGEST_LIST} {items}")));
        }
        Ok(())
    }

    pub fn is(self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    pub fn begins(self, keyword: &str) -> bool {
        keyword.get(..self.text.len()).is_some_and(|start| self.is(start))
    }

    /// A whole keyword beats the longer ones that it begins.
    pub fn among<T>(self, keywords: impl Iterator<Item = (&'static str, Option<T>)>) -> Found<T> {
        let mut found: Vec<_> = keywords.filter(|(name, _)| self.begins(name)).collect();
        if let Some(whole) = found.iter().position(|(name, _)| self.is(name)) {
            found = vec![found.swap_remove(whole)];
        }
        if found.len() > 1 {
            return Found::Several(found.iter().map(|&(name, _)| name).collect());
        }
        match found.pop() {
            None => Found::Nothing,
            Some((name, None)) => Found::Unsupported(name),
            Some((_, Some(meaning))) => Found::One(meaning),
        }
    }
}

/// A square list, such as `a2b2c3`.
pub(super) fn squares(text: &str) -> Option<Vec<Cell>> {
    let square = |pair: &[u8]| match *pair.to_ascii_lowercase() {
        [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some(Cell(8 * (rank - b'1') + file - b'a')),
        _ => None,
    };
    text.as_bytes().chunks(2).map(square).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
}

#[derive(Clone)]
pub(super) struct Words<'t> {
    text: &'t str,
    at: usize,
}

fn separates(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}' | '\u{200b}')
}

impl<'t> Iterator for Words<'t> {
    type Item = Word<'t>;

    fn next(&mut self) -> Option<Word<'t>> {
        let rest = self.text[self.at..].trim_start_matches(separates);
        let text = rest.split(separates).next().filter(|text| !text.is_empty())?;
        let at = self.text.len() - rest.len();
        self.at = at + text.len();
        Some(Word { text, at })
    }
}

impl<'t> Words<'t> {
    pub fn new(text: &'t str) -> Self {
        Words { text, at: 0 }
    }

    pub fn peek(&self) -> Option<Word<'t>> {
        self.clone().next()
    }

    /// Where the last word ended.
    pub fn place(&self) -> Range<usize> {
        self.at..self.at
    }

    pub fn starts_line(&self, word: Word) -> bool {
        self.text[..word.at].chars().rev().take_while(|&c| c != '\n').all(separates)
    }

    pub fn rest_of_line(&mut self) -> &'t str {
        let line = self.text[self.at..].split('\n').next().unwrap_or_default();
        self.at += line.len();
        line.trim()
    }

    /// Takes the next word if `read` makes something of it.
    pub fn next_if<T>(&mut self, read: impl FnOnce(Word<'t>) -> Option<T>) -> Option<T> {
        let value = read(self.peek()?)?;
        self.next();
        Some(value)
    }

    /// The next word, which must be what `read` takes and `wanted` describes.
    pub fn expect<T>(
        &mut self,
        wanted: &str,
        read: impl FnOnce(Word<'t>) -> Option<T>,
    ) -> Result<T, Mistake> {
        self.next_if(read).ok_or_else(|| self.missing(wanted))
    }

    pub fn missing(&self, wanted: &str) -> Mistake {
        let at_end =
            || Mistake::new(self.place(), format!("expected {wanted}, but the input ends"));
        self.peek().map_or_else(at_end, |word| word.is_not(wanted))
    }

    pub fn square(&mut self) -> Result<Cell, Mistake> {
        self.expect("a square", |word| squares(word.text).filter(|all| all.len() == 1)?.pop())
    }

    pub fn squares(&mut self) -> Result<Vec<Cell>, Mistake> {
        let (word, cells) =
            self.expect("squares, such as `a1b2`", |word| Some((word, squares(word.text)?)))?;
        word.limit(cells.len(), "squares").map(|()| cells)
    }

    pub fn number(&mut self, least: u32) -> Result<u32, Mistake> {
        let wanted = format!("a whole number from {least}");
        self.expect(&wanted, |word| word.text.parse().ok().filter(|&number| number >= least))
    }
}
