//! Reads the games of a PGN text one by one.

use std::collections::{HashMap, HashSet};
use std::iter::Peekable;
use std::ops::Range;

use heterodox_rules::definition::same_word;

use super::lex::{Lexer, Spanned, Token};
use super::movetext::{self, Movetext, Slip};
use super::record::is_derived;
use super::{LIMIT, Record, rules, text};
use crate::definition::Definition;
use crate::{Diagnostic, Place};

/// What PGN means where it names no variant.
const DEFAULT_VARIANT: &str = "standard";
/// How much of a long line a message quotes on each side of a mistake, in bytes.
const CONTEXT: usize = 120;

/// The variant and the saved rules of a game, and what they compile to.
type Compiled = ((String, Option<String>), Definition);

/// The games in `text`, each a record or the reason why it cannot be read. Messages name `file`.
///
/// `resolve` loads the game that a `Variant` tag names. The name comes from the file, so it should
/// never be opened as a path. A save that carries its rules does not call it.
pub fn read<'t, R>(file: &'t str, text: &'t str, resolve: R) -> Games<'t, R>
where
    R: FnMut(&str) -> Result<Definition, Diagnostic>,
{
    let is_too_large = text.len() > LIMIT;
    let tokens = Lexer::new(if is_too_large { "" } else { text }).peekable();
    Games { file, text, tokens, resolve, is_too_large, last: None, counted: (0, 0) }
}

/// The tags that `text` starts with, which are much quicker to read than its rules and moves.
pub fn first_tags(text: &str) -> impl Iterator<Item = (&str, String)> {
    Lexer::new(text).map_while(|(token, _)| match token {
        Token::Tag { name, value } => Some((name, value)),
        _ => None,
    })
}

/// The iterator that [`read`] returns.
pub struct Games<'t, R> {
    file: &'t str,
    text: &'t str,
    tokens: Peekable<Lexer<'t>>,
    resolve: R,
    is_too_large: bool,
    /// The games of a file mostly share their rules.
    last: Option<Compiled>,
    /// An offset and the number of lines before it, so that lines are counted only once.
    counted: (usize, usize),
}

impl<R: FnMut(&str) -> Result<Definition, Diagnostic>> Iterator for Games<'_, R> {
    type Item = Result<Record, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        if std::mem::take(&mut self.is_too_large) {
            let message = format!("{} is over the limit of {} MB", self.file, LIMIT >> 20);
            return Some(Err(Diagnostic::error(message)));
        }
        // Comments before a game's tags are about the file.
        let mut ahead = self.tokens.clone();
        while ahead.next_if(|(token, _)| matches!(token, Token::Comment(_))).is_some() {}
        let (first, opening) = ahead.peek()?.clone();
        if matches!(first, Token::Tag { .. }) {
            self.tokens = ahead;
        }
        let tags = header(&mut self.tokens);
        let mut moves = Movetext::new(&mut self.tokens);
        let read = start(&tags, &mut self.last, &mut self.resolve, &opening)
            .and_then(|record| movetext::read(record, &mut moves));
        moves.for_each(drop);
        Some(read.map_err(|slip| self.locate(slip)))
    }
}

impl<R> Games<'_, R> {
    fn locate(&mut self, (mut error, span): Slip) -> Diagnostic {
        let (text, (from, lines)) = (self.text, self.counted);
        self.counted = (span.start, lines + text[from..span.start].matches('\n').count());
        let boundary = |at: usize| (0..=at).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let start = boundary(span.start.saturating_sub(CONTEXT));
        let window = &text[start..boundary(span.start + 2 * CONTEXT)];
        let place = Place::new(self.file, window, span.start - start..span.end - start);
        error.places.insert(0, Place { line: self.counted.1 + 1, ..place });
        error
    }
}

/// A game's tags, with any stray text among them, which must not cut the game in two.
fn header<'t>(tokens: &mut Peekable<Lexer<'t>>) -> Vec<Spanned<'t>> {
    let (mut tags, mut names) = (Vec::new(), HashSet::new());
    loop {
        let (mut ahead, mut stray) = (tokens.clone(), None);
        while let Some(next) = ahead.next_if(|(token, _)| {
            !tags.is_empty() && matches!(token, Token::Word(_) | Token::Comment(_))
        }) {
            stray = stray.or(Some(next).filter(|(token, _)| matches!(token, Token::Word(_))));
        }
        let belongs = |(token, _): &Spanned| match token {
            Token::Tag { name, .. } => {
                let is_new = names.insert(name.to_lowercase());
                // A tag that comes again may start the next game, after one without a result.
                let is_event = name.eq_ignore_ascii_case("Event");
                if stray.is_some() { is_new && !is_event } else { is_new || !is_event }
            }
            other => *other == Token::BadTag && stray.is_none(),
        };
        let Some(tag) = ahead.next_if(belongs) else { return tags };
        tags.extend(stray.into_iter().chain([tag]));
        *tokens = ahead;
    }
}

/// The record that a game's tags describe, before any move.
fn start(
    tags: &[Spanned],
    last: &mut Option<Compiled>,
    resolve: &mut impl FnMut(&str) -> Result<Definition, Diagnostic>,
    opening: &Range<usize>,
) -> Result<Record, Slip> {
    let (mut values, mut spans) = (HashMap::new(), HashMap::new());
    let (mut kept, mut names) = (Vec::new(), HashSet::new());
    for (token, span) in tags {
        let Token::Tag { name, value } = token else {
            let error =
                Diagnostic::error("this is not a tag").help(r#"a tag is written [Name "value"]"#);
            return Err((error, span.clone()));
        };
        let key = name.to_lowercase();
        if !is_derived(name) {
            if names.insert(key) {
                kept.push(((*name).to_owned(), value.clone()));
            }
        } else if values.insert(key.clone(), value.as_str()).is_some_and(|old| old != value) {
            let error = Diagnostic::error(format!("this game has two different `{name}` tags"));
            return Err((error, span.clone()));
        } else {
            spans.insert(key, span.clone());
        }
    }
    let at = |name: &str| spans.get(&name.to_lowercase()).unwrap_or(opening).clone();
    let stated = |name: &str| {
        values.get(name).map(|value| value.trim()).filter(|value| !matches!(*value, "" | "?"))
    };
    let is_save = values.keys().any(|name| rules::is_own_tag(name));
    let blamed = at(if is_save { rules::FORMAT_TAG } else { "variant" });
    let toml = is_save.then(|| rules::toml(&values)).transpose();
    let variant = stated("variant").filter(|name| !same_word(name, "from position"));
    let variant = variant.unwrap_or(DEFAULT_VARIANT).replace(char::is_control, " ");
    let key = (variant, toml.map_err(|error| (error, blamed.clone()))?);
    let mut definition = match last {
        Some((known, definition)) if *known == key => definition.clone(),
        _ => {
            let loaded = match &key {
                (id, Some(toml)) => rules::load(id, toml),
                (name, None) => resolve(name),
            };
            last.insert((key, loaded.map_err(|error| (error, blamed))?)).1.clone()
        }
    };
    if let Some(fen) = stated("fen") {
        let refused = |error| (Diagnostic::error(format!("bad FEN: {error}")), at("fen"));
        definition.game.set_fen(fen).map_err(refused)?;
    }
    let mut record = Record::new(definition);
    record.needs_fen |= stated("fen").is_some();
    record.result = stated("result").and_then(text::read_result);
    record.tags = kept;
    Ok(record)
}
