//! A file as sections of `key = value` lines.

use std::ops::Range;

use heterodox_rules::definition::excerpt;

use crate::files::with_plain_line_ends;

type Span = Range<usize>;

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

#[derive(Debug, PartialEq, Eq)]
pub struct File {
    pub text: String,
    pub(super) sections: Vec<Section>,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Section {
    pub name: Span,
    pub parent: Option<Span>,
    pub lines: Vec<Line>,
    /// What Fairy-Stockfish reads otherwise, or passes over.
    pub slips: Vec<(Span, &'static str)>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub key: Span,
    pub value: Span,
    /// What stands round the value, which Fairy-Stockfish takes for part of it.
    pub padding: Option<Padding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Padding {
    Comment,
    Quotes,
    Space,
}

impl File {
    pub fn parse(text: &str) -> File {
        // Files that have been joined have a byte-order mark in the middle.
        let text = with_plain_line_ends(&text.replace('\u{feff}', ""));
        let span = |part: &str| {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            start..start + part.len()
        };
        let (mut sections, mut slips) = (Vec::<Section>::new(), Vec::new());
        for line in text.lines() {
            let content = without_comment(line).trim();
            if content.is_empty() || content.starts_with("```") {
                continue;
            }
            if line.starts_with(char::is_whitespace) {
                slips.push((
                    span(content),
                    "Fairy-Stockfish ignores an indented line; it is read here",
                ));
            }
            if let Some(header) = content.strip_prefix('[') {
                if !header.ends_with(']') {
                    slips.push((span(content), "a section's line should end with `]`"));
                }
                let header = header.split(']').next().unwrap_or(header);
                let (name, parent) =
                    header.split_once(':').map_or((header, None), |(a, b)| (a, Some(b)));
                let parent = parent.map(str::trim).filter(|parent| !parent.is_empty()).map(span);
                sections.push(Section { name: span(name.trim()), parent, ..Section::default() });
            } else if let Some(((key, value), section)) =
                content.split_once('=').zip(sections.last_mut())
            {
                let bare = value.trim().trim_matches(QUOTES).trim();
                let rest = &line[span(content).end - span(line).start..];
                let padding = match rest.trim() {
                    _ if bare != value.trim() => Some(Padding::Quotes),
                    "" => (!rest.is_empty()).then_some(Padding::Space),
                    _ => Some(Padding::Comment),
                };
                section.lines.push(Line { key: span(key.trim()), value: span(bare), padding });
            } else if sections.is_empty() {
                slips.push((
                    span(content),
                    "this line is ignored: it stands before the first `[section]`",
                ));
            } else {
                slips.push((span(content), "this line is ignored: it is not `key = value`"));
            }
            if let Some(section) = sections.last_mut() {
                section.slips.append(&mut slips);
            }
        }
        File { text, sections }
    }

    pub fn count(&self) -> usize {
        self.sections.len()
    }

    pub fn name(&self, section: usize) -> String {
        excerpt(self.at(&self.sections[section].name))
    }

    pub(super) fn parent(&self, section: usize) -> Option<String> {
        self.sections[section].parent.as_ref().map(|parent| excerpt(self.at(parent)))
    }

    /// The first section of this name. Any later one is refused.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.sections.iter().position(|section| self.at(&section.name) == name)
    }

    pub(super) fn at(&self, span: &Span) -> &str {
        &self.text[span.clone()]
    }
}

/// No key or value has a `#` or `;` in it.
fn without_comment(line: &str) -> &str {
    line.split(['#', ';']).next().unwrap_or(line)
}
