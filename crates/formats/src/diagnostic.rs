//! Compiler-style messages: the file and line, the text at fault, the cause and a remedy.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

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

    /// The whole message, starting with `error:` or `warning:`.
    pub fn render(&self, colour: bool) -> String {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.message));
        for (index, place) in self.places.iter().enumerate() {
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let annotation = kind.span(place.span.clone()).label(place.label.as_deref());
            group = group.element(
                Snippet::source(&place.text)
                    .path(&place.file)
                    .line_start(place.line)
                    .annotation(annotation),
            );
        }
        let group = group.elements(self.help.iter().map(|help| Level::HELP.message(help)));
        (if colour { Renderer::styled() } else { Renderer::plain() }).render(&[group])
    }
}

/// One line: `file:line: cause (remedy)`.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.places.first() {
            write!(f, "{}:{}: ", place.file, place.line)?;
        }
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

impl std::error::Error for Diagnostic {}
