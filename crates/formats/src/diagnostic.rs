//! Compiler-style messages: the file and line, the text at fault, the cause and a remedy.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// The most characters that are shown of a cause or a remedy.
const LONGEST_TEXT: usize = 2000;
/// The most characters that are shown of a line, on each side of a mistake's start.
const CONTEXT: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// Part of one line of a file.
#[derive(Clone, Debug)]
pub struct Place {
    pub file: String,
    /// From 1.
    pub line: usize,
    /// The whole line.
    pub text: String,
    /// The bytes of the line that are meant.
    pub span: Range<usize>,
    pub label: Option<String>,
}

impl Place {
    /// The place of `span` in `text`, cut off at the end of its first line.
    pub fn new(file: &str, text: &str, span: Range<usize>) -> Place {
        let boundary = |at: usize| {
            (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
        };
        let start = boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |end| end + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let within = |at: usize| (at - line_start).min(line.len());
        Place {
            file: file.to_owned(),
            line: text[..start].matches('\n').count() + 1,
            text: line.to_owned(),
            span: within(start)..within(boundary(span.end).max(start)),
            label: None,
        }
    }

    /// From 1, in characters.
    pub fn column(&self) -> usize {
        self.text[..self.span.start].chars().count() + 1
    }

    /// The line and the span to show. What is far before the span is blank, so that the column stays.
    fn shown(&self) -> (String, Range<usize>) {
        let start = self.column() - 1;
        let end = start + self.text[self.span.clone()].chars().count();
        let blank = start.saturating_sub(CONTEXT);
        let near = self.text.chars().take(start + CONTEXT).skip(blank).map(printable);
        let line: String = std::iter::repeat_n(' ', blank).chain(near).collect();
        let offset = |index| line.char_indices().nth(index).map_or(line.len(), |(at, _)| at);
        let span = offset(start)..offset(end);
        (line, span)
    }
}

/// A control character could pass for a command to the terminal.
fn printable(c: char) -> char {
    if c.is_control() && !matches!(c, '\t' | '\n') { char::REPLACEMENT_CHARACTER } else { c }
}

fn shown(text: &str) -> String {
    let ellipsis = text.chars().nth(LONGEST_TEXT).map(|_| '…');
    text.chars().take(LONGEST_TEXT).map(printable).chain(ellipsis).collect()
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
    /// Where the mistake is, then any other places that are party to it.
    pub places: Vec<Place>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            message: message.into(),
            help: None,
            places: Vec::new(),
        }
    }

    pub fn at(mut self, place: Place) -> Diagnostic {
        self.places.push(place);
        self
    }

    pub fn help(self, help: impl Into<String>) -> Diagnostic {
        Diagnostic { help: Some(help.into()), ..self }
    }

    /// The fields that every command's JSON has for a mistake.
    pub fn to_json(&self) -> serde_json::Value {
        let place = self.places.first();
        serde_json::json!({
            "severity": if self.severity == Severity::Error { "error" } else { "warning" },
            "message": self.message,
            "help": self.help,
            "file": place.map(|place| &place.file),
            "line": place.map(|place| place.line),
            "column": place.map(Place::column),
        })
    }

    /// The whole message, starting with `error:` or `warning:`.
    pub fn render(&self, colour: bool) -> String {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(shown(&self.message)));
        for (index, place) in self.places.iter().enumerate() {
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let (line, span) = place.shown();
            let annotation = kind.span(span).label(place.label.as_deref());
            group = group.element(
                Snippet::source(line)
                    .path(&place.file)
                    .line_start(place.line)
                    .annotation(annotation),
            );
        }
        let group = group.elements(self.help.iter().map(|help| Level::HELP.message(shown(help))));
        (if colour { Renderer::styled() } else { Renderer::plain() }).render(&[group])
    }
}

/// One line: `file:line: cause (remedy)`.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.places.first() {
            write!(f, "{}:{}: ", place.file, place.line)?;
        }
        f.write_str(&shown(&self.message))?;
        self.help.iter().try_for_each(|help| write!(f, " ({})", shown(help)))
    }
}

impl std::error::Error for Diagnostic {}

#[cfg(test)]
mod tests {
    use super::{Diagnostic, Place};

    #[test]
    fn a_message_is_short_and_harmless_whatever_it_quotes() {
        // Accents take no room on a line, and U+009B starts a command as an escape does.
        let line = "\u{301}".repeat(50_000) + "x\u{9b}2J" + &"\u{301}".repeat(50_000);
        let place = Place::new("a.toml", &line, 100_000..line.len());
        let error = Diagnostic::error("\u{1b}[2J".repeat(50_000)).at(place);
        assert!(error.render(false).contains("a.toml:1:50001"));
        for text in [error.render(false), error.to_string()] {
            assert!(text.len() < 10_000 && !text.contains(['\u{1b}', '\u{9b}']), "{text}");
        }
    }
}
