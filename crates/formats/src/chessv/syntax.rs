//! A ChessV file as its header, variables, calls and moves, before any of them has a meaning.

use std::ops::Range;

use heterodox_rules::definition::{Fault, Origin, excerpt};

use super::plain;
use crate::definition::{Source, in_one_line};

const MOST_STATEMENTS: usize = 1000;
const DOUBLE_QUOTES: [char; 4] = ['"', '“', '”', '„'];
const SINGLE_QUOTES: [char; 3] = ['\'', '‘', '’'];

/// A name or a value, without its quotes.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub origin: Origin,
}

pub struct Variable {
    pub name: Word,
    pub value: Word,
}

pub struct Call {
    pub name: Word,
    pub arguments: Vec<Word>,
}

pub struct File {
    /// The name of the new game, if the file defines one.
    pub title: Option<Word>,
    pub base: Word,
    /// Those that have not been taken yet.
    pub variables: Vec<Variable>,
    pub calls: Vec<Call>,
    pub moves: Vec<Word>,
    /// ChessV 2 wrote it.
    pub is_second: bool,
    pub warnings: Vec<Fault>,
}

impl Word {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.origin, message)
    }

    /// The place of some of the text's bytes.
    pub fn part(&self, bytes: Range<usize>) -> Origin {
        let at = |offset: usize| (self.origin.start + offset).min(self.origin.end);
        Origin { start: at(bytes.start), end: at(bytes.end), ..self.origin }
    }

    pub fn line(&self) -> String {
        in_one_line(&self.text)
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Fault> {
        let found = choices.iter().find(|(word, _)| plain(word) == plain(&self.text));
        found.map(|&(_, meaning)| meaning).ok_or_else(|| {
            Fault::unknown(self.origin, "value", &self.text, choices.iter().map(|&(word, _)| word))
        })
    }

    pub fn flag(&self) -> Result<bool, Fault> {
        let words = ["true", "yes", "false", "no", "none"];
        self.choice(&words.map(|word| (word, words[..2].contains(&word))))
    }

    pub fn number(&self, low: i64, high: i64) -> Result<i64, Fault> {
        let number = self.text.trim().replace(['−', '–'], "-").parse().ok();
        number.filter(|number| (low..=high).contains(number)).ok_or_else(|| {
            let found = excerpt(&self.text);
            self.fault(format!("expected a whole number from {low} to {high}, found `{found}`"))
        })
    }
}

impl File {
    /// Parses the source that has number `index` among those of its definition.
    pub fn parse(text: &str, index: usize) -> Result<File, Fault> {
        let mut scanner = Scanner { text, at: 0, source: index };
        if text.len() > Source::LIMIT {
            let message = format!("a ChessV file may have at most {} KB", Source::LIMIT / 1024);
            return Err(scanner.word(0..0).fault(message));
        }
        let mut file = scanner.header()?;
        while scanner.skip_blanks() {
            if file.variables.len() + file.calls.len() == MOST_STATEMENTS {
                let message = format!("a file may have at most {MOST_STATEMENTS} statements");
                return Err(scanner.here().fault(message));
            }
            scanner.statement(&mut file)?;
        }
        Ok(file)
    }

    /// Removes the variable that has any of these names, whatever its sign and spelling.
    pub fn take(&mut self, names: &[&str]) -> Option<Word> {
        let is_meant = |variable: &mut Variable| {
            names.iter().any(|name| plain(name) == plain(&variable.name.text))
        };
        let mut found: Vec<Variable> = self.variables.extract_if(.., is_meant).collect();
        let last = found.pop()?;
        if let Some(first) = found.iter().find(|first| first.value.text != last.value.text) {
            let name = excerpt(&last.name.text);
            let fault = last.name.fault(format!("`{name}` is given again, and this value is used"));
            self.warnings.push(fault.also(first.name.origin, "first here"));
        }
        Some(last.value)
    }
}

struct Scanner<'t> {
    text: &'t str,
    at: usize,
    source: usize,
}

impl<'t> Scanner<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn line(&self) -> &'t str {
        self.rest().split('\n').next().unwrap_or_default()
    }

    /// The text in `span`, without the spaces around it.
    fn word(&self, span: Range<usize>) -> Word {
        let text = self.text[span.clone()].trim_start_matches(is_blank);
        let start = span.end - text.len();
        let text = text.trim_end_matches(is_blank);
        let origin = Origin { source: self.source, start, end: start + text.len() };
        Word { text: text.to_owned(), origin }
    }

    fn here(&self) -> Word {
        self.word(self.at..self.at + self.line().len())
    }

    fn advance(&mut self, bytes: usize) -> Word {
        self.at += bytes;
        self.word(self.at - bytes..self.at)
    }

    fn skip(&mut self, is_skipped: impl Fn(char) -> bool) {
        self.at = self.text.len() - self.rest().trim_start_matches(is_skipped).len();
    }

    /// Skips spaces, line ends and `//` comments, and says whether anything is left.
    fn skip_blanks(&mut self) -> bool {
        self.skip(is_blank);
        while self.rest().starts_with("//") {
            self.at += self.line().len();
            self.skip(is_blank);
        }
        !self.rest().is_empty()
    }

    /// Takes `sign` if it is next on this line.
    fn eat(&mut self, sign: char) -> bool {
        self.skip(|c| c != '\n' && is_blank(c));
        let is_next = self.rest().starts_with(sign);
        self.at += usize::from(is_next) * sign.len_utf8();
        is_next
    }

    fn header(&mut self) -> Result<File, Fault> {
        if !self.skip_blanks() {
            return Err(self.word(0..0).fault("this ChessV file is empty"));
        }
        let line = self.line();
        if line.starts_with("(;") {
            return Err(self.here().fault("this is Smart Game Format, not a ChessV file"));
        }
        if line.starts_with(['$', '#', '?', '{']) && !line.contains(':') {
            return Err(self.here().fault("the first line must name the game").help(
                "write `Orthodox Chess`, or `New Name:Orthodox Chess` for a game based on it",
            ));
        }
        let title = line.find(':').map(|colon| self.advance(colon));
        self.eat(':');
        Ok(File {
            title: title.filter(|title| !title.text.is_empty()),
            base: self.advance(self.line().len()),
            variables: Vec::new(),
            calls: Vec::new(),
            moves: Vec::new(),
            is_second: false,
            warnings: Vec::new(),
        })
    }

    fn statement(&mut self, file: &mut File) -> Result<(), Fault> {
        if self.rest().starts_with('{') {
            return self.moves(file);
        }
        let (whole, start) = (self.here(), self.at);
        let unreadable = || {
            whole.fault("this is not a variable, a call or a list of moves").help(
                "write `$name = \"text\"`, `#name = 1`, `?name = true`, `function(\"text\")` or `{ e2e4 }`",
            )
        };
        let mut name = self.advance(self.line().find(['=', '(']).ok_or_else(unreadable)?);
        if self.eat('(') {
            let arguments = self.arguments(&name)?;
            if !self.eat('=') {
                self.eat(';');
                file.calls.push(Call { name, arguments });
                return Ok(());
            }
            // ChessV 2 has `Player(White) = ...`.
            name = self.word(start..self.at - 1);
        }
        self.eat('=');
        if plain(&name.text).is_empty() {
            return Err(unreadable());
        }
        if plain(&name.text) == "moves" {
            file.is_second = true;
            self.skip_blanks();
            return self.moves(file);
        }
        file.is_second |= plain(&name.text).starts_with("playerwhite");
        file.variables.push(Variable { name, value: self.value()? });
        Ok(())
    }

    /// The rest of the line.
    fn value(&mut self) -> Result<Word, Fault> {
        self.skip(|c| c != '\n' && is_blank(c));
        let ends = |after: &str| {
            let after = after.trim_start_matches(|c| c == ';' || is_blank(c));
            after.is_empty() || after.starts_with("//")
        };
        let quoted = self.quoted(ends)?;
        let bare = self.advance(self.line().len());
        Ok(quoted.unwrap_or(bare))
    }

    /// The text in quotes that comes next, if any. A quote closes it where `ends` accepts what follows.
    fn quoted(&mut self, ends: impl Fn(&str) -> bool) -> Result<Option<Word>, Fault> {
        let line = self.line();
        let Some(opener) = line.chars().next() else { return Ok(None) };
        let kinds = [&DOUBLE_QUOTES[..], &SINGLE_QUOTES];
        let Some(quotes) = kinds.into_iter().find(|quotes| quotes.contains(&opener)) else {
            return Ok(None);
        };
        let mut closers = line.match_indices(quotes).skip(1);
        let (end, closer) = closers
            .find(|(at, closer)| ends(&line[at + closer.len()..]))
            .ok_or_else(|| self.here().fault("this text does not end with a closing quote"))?;
        let word = self.word(self.at + opener.len_utf8()..self.at + end);
        self.at += end + closer.len();
        Ok(Some(word))
    }

    /// They may run over several lines.
    fn arguments(&mut self, function: &Word) -> Result<Vec<Word>, Fault> {
        let mut arguments = Vec::new();
        let ends = |after: &str| {
            after.trim_start_matches(is_blank).chars().next().is_none_or(|c| ",)".contains(c))
        };
        while arguments.len() < 16 && self.skip_blanks() {
            if self.eat(')') {
                return Ok(arguments);
            }
            let (quoted, line) = (self.quoted(ends)?, self.line());
            let length = line.find([',', ')']).unwrap_or(line.len());
            arguments.push(quoted.unwrap_or_else(|| self.advance(length)));
            self.skip_blanks();
            if !self.eat(',') && !self.rest().starts_with(')') {
                break;
            }
        }
        Err(function.fault("this call lacks its closing `)`"))
    }

    fn moves(&mut self, file: &mut File) -> Result<(), Fault> {
        let opening = self.here();
        if !self.eat('{') {
            return Err(opening.fault("expected `{` before the moves"));
        }
        if let Some(first) = file.moves.first() {
            return Err(opening.fault("a second list of moves").also(first.origin, "the first"));
        }
        while self.skip_blanks() {
            if self.eat('}') {
                return Ok(());
            }
            let length = self.rest().find(|c| c == '}' || is_blank(c));
            file.moves.push(self.advance(length.unwrap_or(self.rest().len())));
        }
        Err(opening.fault("these moves lack their closing `}`"))
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || ['\u{feff}', '\u{200b}'].contains(&c)
}
