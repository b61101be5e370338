//! The text of a line's value, as the kind of thing that its key takes.

use std::collections::{BTreeMap, BTreeSet};

use heterodox_rules::definition::{Fault, Origin, excerpt};

use super::keys::Kind;
use super::region::Region;
use super::types::{Type, Types};

const MOST_LINES: usize = 26;

#[derive(Clone, Debug)]
pub enum Setting {
    Flag(bool),
    /// Ranks and files count from 1.
    Number(usize),
    Text(String),
    Types(Types),
    Region(Region),
    /// `None` takes an inherited entry away.
    Map(BTreeMap<Type, Option<Mapped>>),
}

#[derive(Clone, Copy, Debug)]
pub enum Mapped {
    Number(i64),
    Type(Type),
    Letter(char),
}

pub struct Reader<'a> {
    /// Each type's letter, as a capital.
    pub letters: &'a BTreeMap<Type, char>,
    pub origin: Origin,
    pub notices: &'a mut Vec<Fault>,
}

impl Reader<'_> {
    pub fn read(&mut self, kind: Kind, text: &str) -> Result<Setting, Fault> {
        Ok(match kind {
            Kind::Flag => Setting::Flag(self.flag(text)?),
            Kind::Number => Setting::Number(self.number(text, 0, 10_000)?),
            Kind::Rank => Setting::Number(self.number(text, 1, MOST_LINES)?),
            Kind::File => Setting::Number(match file(text) {
                Some(file) => file + 1,
                None => self.number(text, 1, MOST_LINES)?,
            }),
            Kind::Text => Setting::Text(text.to_owned()),
            Kind::Word(words) => Setting::Text(self.word(words, text)?.to_owned()),
            Kind::Piece if text.chars().count() > 1 => {
                self.notice("this option takes one piece, so only the first letter counts");
                Setting::Types(self.types(&text.chars().take(1).collect::<String>()))
            }
            Kind::Piece | Kind::Pieces => Setting::Types(self.types(text)),
            Kind::Region => Setting::Region(self.region(text)?),
            Kind::Numbers | Kind::Pairs | Kind::Letters => Setting::Map(self.map(kind, text)?),
        })
    }

    fn notice(&mut self, message: impl Into<String>) {
        self.notices.push(Fault::new(self.origin, message));
    }

    fn expected(&self, wanted: &str, found: &str) -> Fault {
        let found =
            if found.is_empty() { "nothing".to_owned() } else { format!("`{}`", excerpt(found)) };
        Fault::new(self.origin, format!("expected {wanted}, found {found}"))
    }

    fn flag(&mut self, text: &str) -> Result<bool, Fault> {
        match text.to_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => {
                if text != "true" {
                    self.notice(format!(
                        "`{text}` is read as `true`; Fairy-Stockfish takes it for `false`"
                    ));
                }
                Ok(true)
            }
            "false" | "no" | "off" | "0" => Ok(false),
            _ => Err(self.expected("`true` or `false`", text)),
        }
    }

    fn number(&self, text: &str, low: usize, high: usize) -> Result<usize, Fault> {
        let number = text.parse().ok().filter(|number| (low..=high).contains(number));
        number.ok_or_else(|| self.expected(&format!("a number from {low} to {high}"), text))
    }

    fn word(&mut self, words: &'static str, text: &str) -> Result<&'static str, Fault> {
        let word = words.split(' ').find(|word| word.eq_ignore_ascii_case(text));
        let word =
            word.ok_or_else(|| Fault::unknown(self.origin, "value", text, words.split(' ')))?;
        if word != text {
            self.notice(format!(
                "`{text}` is read as `{word}`; Fairy-Stockfish knows only small letters"
            ));
        }
        Ok(word)
    }

    /// The items of a list, which may have commas.
    fn items<'t>(&mut self, text: &'t str) -> Vec<&'t str> {
        if text.contains(',') {
            self.notice("the whole list is read; Fairy-Stockfish stops at its first comma");
        }
        text.split(|c: char| c == ',' || c.is_whitespace())
            .filter(|item| !item.is_empty())
            .collect()
    }

    fn piece(&self, letter: char) -> Option<Type> {
        let has_letter = |(_, known): &(&Type, &char)| known.eq_ignore_ascii_case(&letter);
        self.letters.iter().find(has_letter).map(|(&kind, _)| kind)
    }

    fn no_piece(&mut self, letter: char) {
        let letter = letter.escape_debug();
        self.notice(format!("no piece has the letter `{letter}`, so the list ends before it"));
    }

    fn types(&mut self, text: &str) -> Types {
        let mut types = BTreeSet::new();
        for letter in self.items(text).concat().chars().take_while(|&letter| letter != '-') {
            if letter == '*' {
                return Types::All;
            }
            let Some(kind) = self.piece(letter) else {
                self.no_piece(letter);
                break;
            };
            types.insert(kind);
        }
        Types::Only(types)
    }

    fn region(&mut self, text: &str) -> Result<Region, Fault> {
        let mut region = Region::default();
        for item in self.items(text).into_iter().take_while(|&item| item != "-") {
            let square = item.split_at_checked(1).and_then(|(letter, digits)| {
                let rank = || digits.parse::<usize>().ok()?.checked_sub(1);
                let file = if letter == "*" { None } else { Some(file(letter)?) };
                Some((file, if digits == "*" { None } else { Some(rank()?) }))
            });
            let wanted = "a square, a rank or a file, such as `e4`, `*8` or `a*`";
            region.0.push(square.ok_or_else(|| self.expected(wanted, item))?);
        }
        Ok(region)
    }

    fn map(&mut self, kind: Kind, text: &str) -> Result<BTreeMap<Type, Option<Mapped>>, Fault> {
        let mut map = BTreeMap::new();
        let text = text.split(':').map(str::trim).collect::<Vec<_>>().join(":");
        for item in self.items(&text).into_iter().take_while(|&item| item != "-") {
            let form =
                if kind == Kind::Numbers { "pairs such as `q:1`" } else { "pairs such as `p:g`" };
            let malformed = self.expected(form, item);
            let pair =
                item.split_once(':').and_then(|(key, value)| Some((key.parse().ok()?, value)));
            let Some((letter, value)) = pair else { return Err(malformed) };
            let value = match (kind, value.parse::<char>()) {
                (Kind::Numbers, _) => Some(Mapped::Number(value.parse().map_err(|_| malformed)?)),
                (_, Err(_)) => return Err(malformed),
                (_, Ok('-')) => None,
                (Kind::Letters, Ok(other)) => Some(Mapped::Letter(other)),
                (_, Ok(other)) => {
                    let Some(kind) = self.piece(other) else {
                        self.no_piece(other);
                        break;
                    };
                    Some(Mapped::Type(kind))
                }
            };
            let Some(kind) = self.piece(letter) else {
                self.no_piece(letter);
                break;
            };
            map.insert(kind, value);
        }
        Ok(map)
    }
}

fn file(text: &str) -> Option<usize> {
    let letter = text.parse::<char>().ok().filter(char::is_ascii_alphabetic)?;
    Some(letter.to_ascii_lowercase() as usize - 'a' as usize)
}
