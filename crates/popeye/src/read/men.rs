//! `Pieces` and `Forsyth`.

use heterodox_rules::Cell;
use heterodox_rules::definition::excerpt;

use super::words::{Found, Word, squares};
use super::{Reader, not_supported};
use crate::Row;
use crate::language::Colour;
use crate::problem::{Man, Mistake, Walk};

impl Reader<'_> {
    /// Groups of a colour, any attributes, and piece words.
    pub(super) fn men(&mut self) -> Result<Vec<(Cell, Man)>, Mistake> {
        let mut men = Vec::new();
        let wanted = [Colour::White, Colour::Black, Colour::Neutral]
            .map(|colour| colour.name(self.language));
        let missing = self.words.missing(&format!("{}, {} or {}", wanted[0], wanted[1], wanted[2]));
        let mut colour = self.colour()?.ok_or(missing)?;
        let mut attributes: Vec<&'static Row> = Vec::new();
        let mut follows_colour = true;
        while let Some(word) = self.words.peek() {
            if let Some((walk, cells)) = self.piece_word()? {
                word.limit(men.len() + cells.len(), "pieces")?;
                let mut man = Man { colour, walk, attributes: attributes.clone() };
                attributes.retain(|row| row.english() != "Royal");
                if walk.is_king() {
                    man.attributes.clone_from(&attributes);
                }
                men.extend(cells.into_iter().map(|cell| (cell, man.clone())));
                follows_colour = false;
            } else if let Some(next) = self.colour()? {
                (colour, follows_colour) = (next, true);
                attributes.clear();
            } else if let Some(row) = self.attribute(follows_colour)? {
                let all = self.keywords.attributes.iter();
                attributes =
                    all.filter(|other| *other == row || attributes.contains(other)).collect();
            } else {
                break;
            }
        }
        Ok(men)
    }

    fn colour(&mut self) -> Result<Option<Colour>, Mistake> {
        self.keyword("colour", self.vocabulary(Colour::ALL, "colours"))
    }

    /// Popeye wants these straight after the colour. Later, a command that begins alike comes first.
    fn attribute(&mut self, follows_colour: bool) -> Result<Option<&'static Row>, Mistake> {
        if !follows_colour
            && self
                .words
                .peek()
                .is_some_and(|word| self.outer_words().any(|name| word.begins(name)))
        {
            return Ok(None);
        }
        self.keyword(
            "attribute",
            self.rows(self.keywords.attributes.iter()).chain(self.unsupported("attributes")),
        )
    }

    /// A code and its squares, in one word or two.
    fn piece_word(&mut self) -> Result<Option<(Walk, Vec<Cell>)>, Mistake> {
        let mut ahead = self.words.clone();
        let Some(word) = ahead.next() else { return Ok(None) };
        let last_code = word.text.find('/').map_or(0, |slash| slash + 1);
        let end = last_code + 2 - (word.text.len() - last_code) % 2;
        let joined =
            word.text.split_at_checked(end).and_then(|(code, list)| Some((code, squares(list)?)));
        let apart = || {
            let is_code = end == word.text.len();
            Some((word.text, ahead.next_if(|list| squares(list.text).filter(|_| is_code))?))
        };
        let Some((code, cells)) = joined.or_else(apart) else { return Ok(None) };
        let walk = self.walk(code, word)?.ok_or_else(|| self.no_such_piece(code, word))?;
        self.words = ahead;
        Ok(Some((walk, cells)))
    }

    fn no_such_piece(&self, code: &str, word: Word) -> Mistake {
        let language = self.language;
        word.mistake(format!("no piece has the code `{}` in {language:?}", excerpt(code)))
    }

    /// What `code` stands for, if it is one. It is part of `word`.
    pub(super) fn walk(&self, code: &str, word: Word) -> Result<Option<Walk>, Mistake> {
        let listed = |code: &str| {
            let all = self.rows(self.keywords.pieces.iter()).chain(self.unsupported("pieces"));
            let code = Word { text: code, ..word };
            match code.among(all.filter(|(name, _)| code.is(name))) {
                Found::One(row) => Ok(Some(row)),
                Found::Unsupported(name) => Err(not_supported(word, "piece", name)),
                _ => Ok(None),
            }
        };
        let half = |code: &str| match listed(code)? {
            Some(row) if crate::hunters::plain_moves(row).is_none() => {
                Err(word.mistake(format!("a hunter with the moves of `{code}` is not supported")))
            }
            row => Ok(row),
        };
        Ok(match code.split_once('/') {
            Some((forward, back)) => {
                half(forward)?.zip(half(back)?).map(|(forward, back)| Walk::Hunter(forward, back))
            }
            None => listed(code)?.map(Walk::Listed),
        })
    }

    /// Takes the next word if it is a piece's code.
    pub(super) fn next_walk(&mut self) -> Result<Option<Walk>, Mistake> {
        let walk = self.words.peek().map_or(Ok(None), |word| self.walk(word.text, word))?;
        Ok(self.words.next_if(|_| walk))
    }

    pub(super) fn expect_walk(&mut self) -> Result<Walk, Mistake> {
        self.next_walk()?.ok_or_else(|| self.words.missing("a piece's code"))
    }

    pub(super) fn forsyth(&mut self) -> Result<Vec<(Cell, Man)>, Mistake> {
        let word = self.words.expect("a position", Some)?;
        let (mut men, mut index, mut rest) = (Vec::new(), 0, word.text);
        while let Some(first) = rest.chars().next() {
            let part =
                |length: usize| Word { text: &rest[..length], at: word.span().end - rest.len() };
            let digits = rest.bytes().take(2).take_while(u8::is_ascii_digit).count();
            let length = if first == '/' {
                1
            } else if digits > 0 {
                index += rest[..digits].parse().unwrap_or(0);
                digits
            } else {
                let body = rest.strip_prefix(['+', '-', '=']).unwrap_or(rest);
                let (letters, size) =
                    body.strip_prefix('.').map_or((body, 1), |letters| (letters, 2));
                let unexpected = || part(first.len_utf8()).is_not("a piece or a number");
                let code = letters.get(..size).ok_or_else(unexpected)?;
                let length = rest.len() - letters.len() + size;
                let walk = self
                    .walk(code, part(length))?
                    .ok_or_else(|| self.no_such_piece(code, part(length)))?;
                let colour = match first {
                    '=' => Colour::Neutral,
                    '+' => Colour::White,
                    '-' => Colour::Black,
                    _ if code.starts_with(char::is_lowercase) => Colour::Black,
                    _ => Colour::White,
                };
                men.push((Cell(index ^ 0o70), Man { colour, walk, attributes: Vec::new() }));
                index += 1;
                length
            };
            if index > 64 {
                return Err(part(length).mistake("this runs past the board's 64 squares"));
            }
            rest = &rest[length..];
        }
        Ok(men)
    }

    /// Rows as keywords in the input's language.
    pub(super) fn rows<I: Iterator<Item = &'static Row>>(
        &self,
        rows: I,
    ) -> impl Iterator<Item = (&'static str, Option<&'static Row>)> + use<I> {
        let language = self.language;
        rows.map(move |row| (language.of(row.names), Some(row).filter(|row| row.is_supported())))
    }
}
