//! PGN as tokens. A mistake is a token too, so that reading can go on with the next game.

use std::ops::Range;

use super::record::is_in_name;
use super::text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'t> {
    Tag {
        name: &'t str,
        /// As written, with its escapes.
        value: &'t str,
    },
    BadTag,
    Comment(&'t str),
    UnclosedComment,
    Open,
    Close,
    /// With its dots, and on two boards the letter of its seat.
    Number(&'t str),
    Nag(u8),
    /// White's score, or none for `*`.
    Result(Option<f32>),
    /// Whatever else, which had better be a move.
    Word(&'t str),
}

/// The signs that stand for a numeric annotation glyph.
const SIGNS: [(&str, u8); 20] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("+=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("N", 146),
];
/// What print says around moves, and a record does without.
const REMARKS: [&str; 17] = [
    "e.p",
    "ep",
    "+",
    "++",
    "#",
    "ch",
    "check",
    "mate",
    "checkmate",
    "stalemate",
    "white",
    "black",
    "resigns",
    "resigned",
    "draw",
    "drawn",
    "agreed",
];
const CURLY: [char; 3] = ['“', '”', '„'];

/// A token and its bytes.
pub type Spanned<'t> = (Token<'t>, Range<usize>);

#[derive(Clone)]
pub struct Lexer<'t> {
    text: &'t str,
    at: usize,
}

impl<'t> Lexer<'t> {
    pub fn new(text: &'t str) -> Self {
        Lexer { text, at: 0 }
    }
}

impl<'t> Iterator for Lexer<'t> {
    type Item = Spanned<'t>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some((token, span)) = usual(self.text, self.at) {
            self.at = span.end;
            return Some((token, span));
        }
        loop {
            let rest = self.text[self.at..].trim_start_matches(is_gap);
            let start = self.text.len() - rest.len();
            let line = || rest.find(['\n', '\r']).unwrap_or(rest.len());
            let (token, length) = match rest.chars().next()? {
                '%' => (None, line()),
                // In print a semicolon may end a turn: `1. e4; 2. e5, Nf6`.
                ';' if start == self.at && starts_with_number(&rest[1..]) => (None, 1),
                ';' => (Some(Token::Comment(&rest[1..line()])), line()),
                '[' => tag(rest).map_or_else(|| (Some(Token::BadTag), line()), some),
                '{' => some(comment(rest)),
                '(' => (Some(Token::Open), 1),
                ')' => (Some(Token::Close), 1),
                _ => word(rest),
            };
            self.at = start + length;
            if let Some(token) = token {
                return Some((token, start..self.at));
            }
        }
    }
}

/// The plain moves and numbers that most of a file is made of, read without the general search.
#[inline]
fn usual(text: &str, from: usize) -> Option<Spanned<'_>> {
    let bytes = text.as_bytes();
    let run = |from: usize, is_in: fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|byte| is_in(byte)).count()
    };
    let start = run(from, |byte| matches!(byte, b' ' | b'\n'));
    let (end, token): (usize, fn(_) -> _) = match bytes.get(start)? {
        b'1'..=b'9' => {
            let digits = run(start, u8::is_ascii_digit);
            (Some(run(digits, |byte| *byte == b'.')).filter(|&end| end > digits)?, Token::Number)
        }
        b'A'..=b'Z' | b'a'..=b'z' => {
            let end = run(start, |byte| byte.is_ascii_alphanumeric() || b"+#=-".contains(byte));
            let word = &bytes[start..end];
            (
                word.iter().any(|byte| byte.is_ascii_digit() || *byte == b'-').then_some(end)?,
                Token::Word,
            )
        }
        _ => return None,
    };
    matches!(bytes.get(end), Some(b' ' | b'\n')).then(|| (token(&text[start..end]), start..end))
}

fn starts_with_number(text: &str) -> bool {
    let text = text.trim_start_matches(' ');
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < text.len() && rest.starts_with('.')
}

fn some((token, length): (Token, usize)) -> (Option<Token>, usize) {
    (Some(token), length)
}

/// Commas part the moves of a turn in some books.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// A value ends at the first quote before a `]`, since programs forget to escape the others.
fn tag(text: &str) -> Option<(Token<'_>, usize)> {
    let blank = |c: char| is_gap(c) && !matches!(c, '\n' | '\r');
    let rest = text[1..].trim_start_matches(blank);
    let (name, rest) = rest.split_at(rest.find(|c| !is_in_name(c)).filter(|&end| end > 0)?);
    let rest = rest.trim_start_matches(blank);
    let is_curly = rest.starts_with(CURLY);
    let rest = rest.strip_prefix(|c| c == '"' || CURLY.contains(&c))?;
    let (mut is_escaped, mut end) = (false, None);
    for (at, c) in rest.char_indices().take_while(|&(_, c)| !matches!(c, '\n' | '\r')) {
        if c == '"' || CURLY.contains(&c) {
            let after = rest[at + c.len_utf8()..].trim_start_matches(blank).strip_prefix(']');
            // An escaped or curly quote ends the value only if nothing better does.
            end = after.map(|after| (at, after)).or(end);
            if after.is_some() && !is_escaped && (c == '"' || is_curly) {
                break;
            }
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    let (end, after) = end?;
    Some((Token::Tag { name, value: &rest[..end] }, text.len() - after.len()))
}

/// A comment that runs into the next game's tags was never closed.
fn comment(text: &str) -> (Token<'_>, usize) {
    for (at, mark) in text.match_indices(['}', '\n']) {
        if mark == "}" {
            return (Token::Comment(&text[1..at]), at + 1);
        } else if text[at + 1..].starts_with('[') && tag(&text[at + 1..]).is_some() {
            return (Token::UnclosedComment, at);
        }
    }
    (Token::UnclosedComment, text.len())
}

/// The token that `text` starts with, or none for what means nothing.
fn word(text: &str) -> (Option<Token<'_>>, usize) {
    let is_dot = |c| matches!(c, '.' | '…');
    let undigited = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = undigited.len() < text.len();
    let seated = undigited.strip_prefix(['A', 'a', 'B', 'b']).filter(|_| is_numbered);
    let undigited = seated.unwrap_or(undigited);
    let undotted = undigited.trim_start_matches(is_dot);
    // `0.5-0.5` is a result, and `1.0-0` castles.
    let is_fraction = text.starts_with("0.") && undotted.starts_with(|c: char| c.is_ascii_digit());
    if undotted.len() < undigited.len() && !is_fraction {
        let length = text.len() - undotted.len();
        return (Some(Token::Number(&text[..length])), length);
    }
    let is_sign = text.starts_with(['!', '?']);
    // A comma between letters may belong to the move: `Nb4*c2,c4`.
    let joins = |at: usize| !is_sign && text[at + 1..].starts_with(char::is_alphabetic);
    let ends = |&(at, c): &(usize, char)| match c {
        ',' => !joins(at),
        _ => is_gap(c) || "(){[;$".contains(c) || "!?".contains(c) != is_sign,
    };
    let mut length = text.char_indices().skip(1).find(ends).map_or(text.len(), |(at, _)| at);
    // What a piece becomes: `e8(Q)`, `Bxb7(P)`.
    if matches!(text.as_bytes()[length..], [b'(', b'A'..=b'Z', b')', ..]) {
        length += 3;
    }
    let word = &text[..length];
    let sign = SIGNS.iter().find(|(sign, _)| *sign == word).map(|&(_, nag)| nag);
    let nag = sign.or_else(|| word.strip_prefix('$')?.parse().ok());
    let is_said = |remark: &&str| remark.eq_ignore_ascii_case(word.trim_end_matches('.'));
    let token = match (word, nag, text::read_result(word)) {
        _ if REMARKS.iter().any(is_said) => return (None, length),
        ("*", ..) => Token::Result(None),
        (_, Some(nag), _) => Token::Nag(nag),
        (.., Some(score)) => Token::Result(Some(score)),
        _ if word.bytes().all(|byte| byte.is_ascii_digit()) => Token::Number(word),
        _ => Token::Word(word),
    };
    (Some(token), length)
}
