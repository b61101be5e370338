//! Mistakes in a definition, with where they are and how to mend them.

use std::ops::Range;

/// A span of bytes in one of the files that a definition was built from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub source: usize,
    pub start: usize,
    pub end: usize,
}

impl Origin {
    /// The place of part of a quoted text.
    pub fn within(self, part: Range<usize>) -> Origin {
        let (start, end) = (self.start + 1 + part.start, self.start + 1 + part.end);
        if end <= self.end { Origin { start, end, ..self } } else { self }
    }
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    pub origin: Origin,
    pub message: String,
    pub help: Option<String>,
    /// A second place that is party to the mistake.
    pub also: Option<Box<(Origin, String)>>,
}

impl Fault {
    pub fn new(origin: Origin, message: impl Into<String>) -> Fault {
        Fault { origin, message: message.into(), help: None, also: None }
    }

    pub fn help(self, help: impl Into<String>) -> Fault {
        Fault { help: Some(help.into()), ..self }
    }

    pub fn also(self, origin: Origin, label: impl Into<String>) -> Fault {
        Fault { also: Some(Box::new((origin, label.into()))), ..self }
    }

    /// `found` is not one of the `known` words for a `what`.
    pub fn unknown<'a>(
        origin: Origin,
        what: &str,
        found: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Fault {
        let known: Vec<&str> = known.into_iter().collect();
        let fault = Fault::new(origin, format!("unknown {what} `{}`", excerpt(found)));
        match closest(found, known.iter().copied()) {
            Some(word) => fault.help(format!("did you mean `{word}`?")),
            None if known.is_empty() => fault,
            None => fault.help(format!("expected one of: {}", known.join(", "))),
        }
    }
}

/// The known word that `found` is probably a slip for.
pub fn closest<'a>(found: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let found = excerpt(found).to_lowercase();
    let slips = |word: &str| {
        let word = word.to_lowercase();
        let common = found.bytes().zip(word.bytes()).take_while(|(a, b)| a == b).count();
        let shares_start = common >= 5 || (common == 4 && found.len().min(word.len()) == 4);
        let slips = strsim::osa_distance(&found, &word);
        (shares_start || slips <= found.len() / 3).then_some(slips)
    };
    known.into_iter().filter_map(|word| Some((slips(word)?, word))).min().map(|(_, word)| word)
}

/// As much of a user's text as a message should quote.
pub fn excerpt(text: &str) -> String {
    let visible = |c: char| if c == '\t' { Some(' ') } else { Some(c).filter(|c| !c.is_control()) };
    let mut shown: String = text.chars().take(60).filter_map(visible).collect();
    if text.chars().nth(60).is_some() {
        shown.push('…');
    }
    shown
}
