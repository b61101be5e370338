//! Reads the games of a PGN text one by one.

use std::iter::Peekable;

use super::header::{Header, Shelf};
use super::lex::{Lexer, Spanned, Token};
use super::movetext::{self, Reader, Slip};
use super::{LIMIT, Record, tandem, text};
use crate::definition::Definition;
use crate::tandem::Tandem;
use crate::{Diagnostic, Place};

/// The bytes on each side of a mistake in which the ends of its line are sought.
const CONTEXT: usize = 20_000;

/// What a PGN file holds.
pub enum Saved {
    Game(Box<Record>),
    Tandem(Box<Tandem>),
}

/// The games in `text`, each a record or the reason why it cannot be read. Messages name `file`.
///
/// `resolve` loads the game that a `Variant` tag names. The name comes from the file, so it should
/// never be opened as a path. A save that carries its rules does not call it.
pub fn read<'t>(
    file: &'t str,
    text: &'t str,
    resolve: impl FnMut(&str) -> Result<Definition, Diagnostic> + 't,
) -> impl Iterator<Item = Result<Record, Diagnostic>> + 't {
    read_any(file, text, resolve).map(move |saved| match saved? {
        Saved::Game(record) => Ok(*record),
        Saved::Tandem(_) => Err(Diagnostic::error(format!("{file} holds a match on two boards"))),
    })
}

/// Like [`read`], for a text that may also hold matches on two boards.
pub fn read_any<'t>(
    file: &'t str,
    text: &'t str,
    resolve: impl FnMut(&str) -> Result<Definition, Diagnostic> + 't,
) -> impl Iterator<Item = Result<Saved, Diagnostic>> + 't {
    let refusal = (text.len() > LIMIT)
        .then(|| Err(Diagnostic::error(format!("{file} is over the limit of {} MB", LIMIT >> 20))));
    let mut scores = Scores::new(file, if refusal.is_some() { "" } else { text }, 1);
    let mut shelf = Shelf::new(resolve);
    refusal.into_iter().chain(std::iter::from_fn(move || {
        let header = scores.advance()?;
        let saved = if scores.is_tandem(&header) {
            tandem::start(&header, &mut shelf).and_then(|mut tandem| {
                tandem::read(&mut tandem, &header, &scores.moves)?;
                Ok(Saved::Tandem(Box::new(tandem)))
            })
        } else {
            record(&header, &scores.moves, &mut shelf).map(|record| Saved::Game(Box::new(record)))
        };
        Some(saved.map_err(|slip| scores.locate(slip)))
    }))
}

/// The tags that `text` starts with, which are much quicker to read than its rules and moves.
pub fn first_tags(text: &str) -> impl Iterator<Item = (&str, String)> {
    Lexer::new(text).map_while(|(token, _)| match token {
        Token::Tag { name, value } => Some((name, text::read_value(value))),
        _ => None,
    })
}

fn record(
    header: &Header,
    moves: &[Spanned],
    shelf: &mut Shelf<impl FnMut(&str) -> Result<Definition, Diagnostic>>,
) -> Result<Record, Slip> {
    let (definition, [game]) = shelf.open(header)?;
    let mut definition = Definition::clone(&definition);
    definition.game = game;
    let mut record = Record::new(definition);
    record.needs_fen |= header.stated("FEN").is_some();
    record.tags = header.kept();
    let mut reader = Reader::new(record.definition().game.clone(), Some(record));
    reader.read(moves)?;
    let mut record = reader.record.expect("the reader was given one");
    record.result = reader.result.or_else(|| header.result());
    Ok(record)
}

/// Cuts a text into games, and says where in it something is.
pub(super) struct Scores<'t> {
    file: &'t str,
    text: &'t str,
    tokens: Peekable<Lexer<'t>>,
    /// What follows the header that was last returned.
    pub moves: Vec<Spanned<'t>>,
    /// An offset and its line, so that lines are counted only once.
    counted: (usize, usize),
}

impl<'t> Scores<'t> {
    pub fn new(file: &'t str, text: &'t str, first_line: usize) -> Self {
        let tokens = Lexer::new(text).peekable();
        Scores { file, text, tokens, moves: Vec::new(), counted: (0, first_line) }
    }

    pub fn advance(&mut self) -> Option<Header<'t>> {
        let header = Header::take(&mut self.tokens)?;
        movetext::take(&mut self.tokens, &mut self.moves);
        Some(header)
    }

    /// Whether the game is a match on two boards, by its tags or by its first number.
    pub fn is_tandem(&self, header: &Header) -> bool {
        let first = self.moves.iter().find_map(|(token, _)| match token {
            Token::Number(number) => Some(tandem::seat(number)),
            _ => None,
        });
        header.is_tandem() || first.flatten().is_some()
    }

    /// The line of an offset, which is at or after the last one asked for.
    pub fn line(&mut self, at: usize) -> usize {
        let (from, line) = self.counted;
        self.counted =
            (at.max(from), line + text::line_ends(&self.text.as_bytes()[from..at.max(from)]));
        self.counted.1
    }

    pub fn locate(&mut self, Slip { mut error, span, .. }: Slip) -> Diagnostic {
        let (text, line) = (self.text, self.line(span.start));
        let boundary = |at: usize| (0..=at).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let start = boundary(span.start.saturating_sub(CONTEXT));
        let window = &text[start..boundary(text.len().min(span.start + CONTEXT))];
        let place = Place::new(self.file, window, span.start - start..span.end - start);
        error.places.insert(0, Place { line, ..place });
        *error
    }
}
