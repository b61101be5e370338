//! Reads one game's moves into its tree, without recursion however deep its variations are.

use std::iter::Peekable;
use std::ops::Range;

use heterodox_rules::Game;

use super::lex::{Lexer, Spanned, Token};
use super::{NodeId, Record, text};
use crate::{Diagnostic, notation};

/// A mistake and the bytes that it is in.
pub type Slip = (Diagnostic, Range<usize>);

/// The tokens up to a game's result and its last comments, or else up to the next game's tags.
pub struct Movetext<'l, 't> {
    tokens: &'l mut Peekable<Lexer<'t>>,
    nesting: usize,
    is_over: bool,
}

impl<'l, 't> Movetext<'l, 't> {
    pub fn new(tokens: &'l mut Peekable<Lexer<'t>>) -> Self {
        Movetext { tokens, nesting: 0, is_over: false }
    }
}

impl<'t> Iterator for Movetext<'_, 't> {
    type Item = Spanned<'t>;

    fn next(&mut self) -> Option<Spanned<'t>> {
        let next = self.tokens.next_if(|(token, _)| match token {
            Token::Tag { .. } => false,
            Token::Comment(_) | Token::Result(_) => true,
            _ => !self.is_over,
        })?;
        match next.0 {
            Token::Open => self.nesting += 1,
            Token::Close => self.nesting = self.nesting.saturating_sub(1),
            Token::Result(_) => self.is_over |= self.nesting == 0,
            _ => {}
        }
        Some(next)
    }
}

struct Reader {
    record: Record,
    /// The position at `node`.
    game: Game,
    node: NodeId,
    /// For each open variation, the move that it replaces and the place of its `(`.
    open: Vec<(NodeId, Range<usize>)>,
    /// After a `(` or a move number, the comments that wait for the next move.
    preface: Option<String>,
    /// The innermost variation has no move yet.
    is_fresh: bool,
}

pub fn read(record: Record, tokens: &mut Movetext) -> Result<Record, Slip> {
    let game = record.definition().game.clone();
    let mut reader = Reader {
        record,
        game,
        node: NodeId::ROOT,
        open: Vec::new(),
        preface: None,
        is_fresh: true,
    };
    for (token, span) in tokens {
        reader.take(&token, &span).map_err(|message| (Diagnostic::error(message), span))?;
    }
    reader.settle_preface();
    match reader.open.pop() {
        Some((_, span)) => Err((Diagnostic::error("this variation is never closed"), span)),
        None => Ok(reader.record),
    }
}

impl Reader {
    fn take(&mut self, token: &Token, span: &Range<usize>) -> Result<(), String> {
        match *token {
            Token::Word(word) => self.play(word)?,
            Token::Number => self.preface = Some(self.preface.take().unwrap_or_default()),
            Token::Comment(comment) => {
                let (comment, clock) = text::read_comment(comment);
                let notes = self.record.notes_mut(self.node);
                if self.preface.is_none() {
                    notes.clock = clock.or(notes.clock);
                }
                append(self.preface.as_mut().unwrap_or(&mut notes.comment), &comment);
            }
            // A sign before a line's first move has no move to belong to.
            Token::Nag(_) if self.is_fresh => {}
            Token::Nag(nag) => self.record.notes_mut(self.node).nags.push(nag),
            Token::Open => self.open(span)?,
            Token::Close => self.close()?,
            Token::Result(score) if self.open.is_empty() => {
                self.record.result = score.or(self.record.result);
            }
            Token::Result(_) => {}
            Token::UnclosedComment => return Err("this comment is never closed".to_owned()),
            Token::BadTag | Token::Tag { .. } => {
                return Err("this is neither a move nor a tag".to_owned());
            }
        }
        Ok(())
    }

    fn play(&mut self, word: &str) -> Result<(), String> {
        let mv = notation::read_move(&self.game, &without_figurines(word))
            .map_err(|error| error.to_string())?;
        self.node = self.record.add_legal(self.node, mv).map_err(|error| error.to_string())?;
        self.game.play(mv);
        self.is_fresh = false;
        let preface = self.preface.take().unwrap_or_default();
        append(&mut self.record.notes_mut(self.node).preface, &preface);
        Ok(())
    }

    fn open(&mut self, span: &Range<usize>) -> Result<(), String> {
        let parent = self.record[self.node].parent.filter(|_| !self.is_fresh);
        let parent = parent.ok_or("a variation must follow the move that it replaces")?;
        if self.open.len() == Record::LONGEST_LINE {
            return Err(format!("variations may be at most {} deep", Record::LONGEST_LINE));
        }
        self.settle_preface();
        self.open.push((self.node, span.clone()));
        self.game.undo();
        (self.node, self.preface, self.is_fresh) = (parent, Some(String::new()), true);
        Ok(())
    }

    fn close(&mut self) -> Result<(), String> {
        let (replaced, _) = self.open.pop().ok_or("this `)` closes no variation")?;
        if !self.is_fresh {
            self.settle_preface();
        }
        for _ in self.record[replaced].depth..=self.record[self.node].depth {
            self.game.undo();
        }
        self.game.play(self.record[replaced].mv);
        (self.node, self.is_fresh) = (replaced, false);
        self.settle_preface();
        Ok(())
    }

    /// A comment that no move followed is about the move before it.
    fn settle_preface(&mut self) {
        let preface = self.preface.take().unwrap_or_default();
        append(&mut self.record.notes_mut(self.node).comment, &preface);
    }
}

fn append(text: &mut String, more: &str) {
    if !text.is_empty() && !more.is_empty() {
        text.push(' ');
    }
    text.push_str(more);
}

fn without_figurines(word: &str) -> String {
    let letter = |c: char| match c {
        '♔'..='♟' => ['K', 'Q', 'R', 'B', 'N', 'P'][(c as usize - '♔' as usize) % 6],
        _ => c,
    };
    word.chars().map(letter).collect()
}
