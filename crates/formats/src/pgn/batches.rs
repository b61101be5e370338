//! Cuts a stream of any length into texts of whole games.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::lex::{Lexer, Token};
use super::read::Scores;
use super::text;
use crate::files;

const BLOCK: usize = 128 << 10;
/// The longest game with its comments, in bytes.
const LONGEST_GAME: usize = 4 << 20;

/// Whole games.
pub struct Batch {
    pub text: String,
    /// The line of the stream that `text` starts on, from 1.
    pub line: usize,
}

pub struct Batches<R> {
    /// Turns UTF-16 into UTF-8, and passes anything else on.
    stream: DecodeReaderBytes<R, Vec<u8>>,
    /// Read but not decoded, since they may be part of a character or a line end.
    bytes: Vec<u8>,
    pending: Batch,
    is_over: bool,
}

impl<R: Read> Batches<R> {
    pub fn new(stream: R) -> Self {
        Batches {
            stream: DecodeReaderBytesBuilder::new()
                .utf8_passthru(true)
                .strip_bom(true)
                .build(stream),
            bytes: Vec::new(),
            pending: Batch { text: String::new(), line: 1 },
            is_over: false,
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        // A long game is looked through only a few times.
        let wanted = BLOCK.max(self.pending.text.len() / 2);
        self.is_over =
            (&mut self.stream).take(wanted as u64).read_to_end(&mut self.bytes)? < wanted;
        let is_whole = |byte: &u8| byte.is_ascii() && *byte != b'\r';
        let end = self.bytes.iter().rposition(is_whole).filter(|_| !self.is_over);
        let end = end.map_or(self.bytes.len(), |last| last + 1);
        let text = files::decode(&self.bytes[..end]);
        self.pending.text += &text.ok_or_else(|| io::Error::other("it is not a text file"))?;
        self.bytes.drain(..end);
        Ok(())
    }

    fn advance(&mut self) -> io::Result<Batch> {
        loop {
            self.fill()?;
            let Batch { text, line } = &mut self.pending;
            let end = if self.is_over { text.len() } else { last_start(text) };
            if end > 0 || self.is_over {
                let rest = text.split_off(end);
                let rest = Batch { text: rest, line: *line + text::line_ends(text.as_bytes()) };
                return Ok(std::mem::replace(&mut self.pending, rest));
            } else if text.len() > LONGEST_GAME {
                let limit = LONGEST_GAME >> 20;
                return Err(io::Error::other(format!(
                    "the game at line {line} is over {limit} MB"
                )));
            }
        }
    }
}

impl<R: Read> Iterator for Batches<R> {
    type Item = io::Result<Batch>;

    fn next(&mut self) -> Option<io::Result<Batch>> {
        let batch = (!self.is_over).then(|| self.advance())?;
        self.is_over |= batch.is_err();
        Some(batch)
    }
}

/// Where the last game of `text` starts, which may be unfinished.
fn last_start(text: &str) -> usize {
    // A tag at the start of a line ends any game, so the usual file needs no reading.
    let follows_result = |&at: &usize| {
        let last = text[..at].split_whitespace().next_back();
        last.is_some_and(|word| ["1-0", "0-1", "1/2-1/2", "*"].contains(&word))
            && text[at..].contains('\n')
            && matches!(Lexer::new(&text[at..]).next(), Some((Token::Tag { .. }, _)))
    };
    text.rmatch_indices("\n[").map(|(at, _)| at + 1).find(follows_result).unwrap_or_else(|| {
        let mut scores = Scores::new("", text, 1);
        let starts = std::iter::from_fn(|| scores.advance()).map(|header| header.opening.start);
        starts.skip(1).last().unwrap_or(0)
    })
}
