//! Plays one game's moves and variations, without recursion however deep they are.

use std::iter::Peekable;
use std::ops::Range;

use heterodox_rules::definition::excerpt;
use heterodox_rules::{Change, Game, Move, Side};

use super::lex::{Lexer, Spanned, Token};
use super::{NodeId, Record, RecordError, text};
use crate::Diagnostic;
use crate::notation::{self, MoveError, turn_number};

const MOST_TOKENS: usize = 10 * Record::MOST_MOVES;

/// A mistake in a game.
pub struct Slip {
    pub error: Box<Diagnostic>,
    /// The bytes that it is in.
    pub span: Range<usize>,
    /// The number of the move that cannot be played, and whose it is.
    pub at: Option<(u32, Side)>,
}

impl Slip {
    pub fn new(error: Diagnostic, span: &Range<usize>) -> Slip {
        Slip { error: Box::new(error), span: span.clone(), at: None }
    }

    pub fn of_move(game: &Game, mut error: Diagnostic, span: &Range<usize>) -> Slip {
        let (number, side) = (turn_number(game), game.side());
        error.message = format!("move {number} by {side}: {}", error.message);
        Slip { at: Some((number, side)), ..Slip::new(error, span) }
    }
}

/// Replaces `taken` with the tokens up to a game's result and its last comments, or else up to the
/// next game's tags.
pub fn take<'t>(tokens: &mut Peekable<Lexer<'t>>, taken: &mut Vec<Spanned<'t>>) {
    let (mut nesting, mut is_over) = (0_usize, false);
    taken.clear();
    while let Some(next) = tokens.next_if(|(token, _)| match token {
        Token::Tag { .. } => false,
        Token::Comment(_) | Token::Result(_) => true,
        _ => !is_over,
    }) {
        match next.0 {
            Token::Open => nesting += 1,
            Token::Close => nesting = nesting.saturating_sub(1),
            Token::Result(_) => is_over |= nesting == 0,
            _ => {}
        }
        if taken.len() <= MOST_TOKENS {
            taken.push(next);
        }
    }
}

/// Refuses a game that [`take`] had to cut short, and a token that is wrong wherever it stands.
pub fn check(tokens: &[Spanned], (token, span): &Spanned) -> Result<(), Slip> {
    let message = match token {
        _ if tokens.len() > MOST_TOKENS => {
            &format!("a game may have at most {MOST_TOKENS} moves, numbers, signs and comments")
        }
        Token::UnclosedComment => "this comment is never closed",
        Token::BadTag | Token::Tag { .. } => "this is neither a move nor a tag",
        _ => return Ok(()),
    };
    Err(Slip::new(Diagnostic::error(message), span))
}

/// The line that a variation interrupts.
struct Branch {
    /// The moves before the variation, and the ply that it replaces.
    base: usize,
    replaced: Vec<Move>,
    node: NodeId,
    opening: Range<usize>,
}

pub struct Reader {
    /// The position after `line`.
    pub game: Game,
    /// The plies of the main line so far.
    pub plies: usize,
    /// White's score, if the text gives it.
    pub result: Option<f32>,
    /// Gets the moves and notes, unless they are only being checked.
    pub record: Option<Record>,
    node: NodeId,
    line: Vec<Move>,
    /// Where in `line` the last ply starts. `None` while the innermost line has none.
    last: Option<usize>,
    open: Vec<Branch>,
    /// After a `(` or a move number, the comments that wait for the next move.
    preface: Option<String>,
}

impl Reader {
    pub fn new(game: Game, record: Option<Record>) -> Reader {
        let (node, line, open) = (NodeId::ROOT, Vec::with_capacity(128), Vec::new());
        Reader { game, plies: 0, result: None, record, node, line, last: None, open, preface: None }
    }

    pub fn read(&mut self, tokens: &[Spanned]) -> Result<(), Slip> {
        let mut rest = tokens;
        while let Some(first) = rest.first() {
            check(tokens, first)?;
            let used = match self.bracketed(rest)? {
                0 => self.take(first).map(|()| 1)?,
                used => used,
            };
            rest = &rest[used..];
        }
        self.settle_preface();
        let Some(branch) = self.open.pop() else { return Ok(()) };
        Err(Slip::new(Diagnostic::error("this variation is never closed"), &branch.opening))
    }

    fn take(&mut self, (token, span): &Spanned) -> Result<(), Slip> {
        let slip = |message: &str| Slip::new(Diagnostic::error(message), span);
        match (*token, &mut self.record) {
            (Token::Word(word), _) => self.play_word(word, span)?,
            (Token::Number(number), _) => {
                self.check_turn_is_over(number, span)?;
                self.preface.get_or_insert_default();
            }
            (Token::Comment(comment), Some(record)) => {
                let (comment, clock) = text::read_comment(comment);
                let notes = record.notes_mut(self.node);
                if self.preface.is_none() {
                    notes.clock = clock.or(notes.clock);
                }
                append(self.preface.as_mut().unwrap_or(&mut notes.comment), &comment);
            }
            // A sign before a line's first move has no move to belong to.
            (Token::Nag(nag), Some(record)) if self.last.is_some() => {
                record.notes_mut(self.node).nags.push(nag);
            }
            (Token::Open, _) => self.open(span).map_err(|message| slip(&message))?,
            (Token::Close, _) => {
                self.close().ok_or_else(|| slip("this `)` closes no variation"))?;
            }
            (Token::Result(score), _) if self.open.is_empty() => {
                self.result = score.or(self.result);
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads brackets that open no variation, and returns how many tokens that took.
    fn bracketed(&mut self, tokens: &[Spanned]) -> Result<usize, Slip> {
        let [(Token::Open, opening), (Token::Word(inner), _), (Token::Close, _), rest @ ..] =
            tokens
        else {
            return Ok(0);
        };
        if self.last.is_some() && names_arrival(&self.game, inner) {
            return Ok(3);
        }
        // An exchange of prisoners, or a move that was refused.
        let [(Token::Word(word), end), ..] = rest else { return Ok(0) };
        let is_exchange = self.game.spec().has_prisons()
            && inner.contains(['-', '–'])
            && !inner.contains(|c: char| c == 'O' || c.is_ascii_digit());
        let joined = format!("({inner}){word}");
        if is_exchange || (self.game.upsets().follow_ups && self.ply(&joined).is_ok()) {
            return self.play_word(&joined, &(opening.start..end.end)).map(|()| 4);
        }
        Ok(0)
    }

    fn ply(&self, word: &str) -> Result<Vec<Move>, MoveError> {
        notation::read_ply(&self.game, word)
    }

    /// A word is one ply or, in print, several with commas between them.
    fn play_word(&mut self, word: &str, span: &Range<usize>) -> Result<(), Slip> {
        let has_follow_ups = self.game.upsets().follow_ups;
        if let Some(mv) = notation::read_quickly(&self.game, word).filter(|_| !has_follow_ups) {
            return self.play(&[mv], span);
        }
        // A handicap is recorded as a pass by the side that does not start.
        let is_waived = self.line.is_empty()
            && self.game.side() == Side::Black
            && ["-", "–", "—", "--", "pass"].iter().any(|pass| pass.eq_ignore_ascii_case(word));
        match self.ply(word) {
            Ok(moves) => self.play(&moves, span),
            Err(_) if is_waived => Ok(()),
            Err(_) if word.contains(',') && !has_follow_ups => {
                word.split(',').filter(|part| !part.is_empty()).try_for_each(|part| {
                    let start = span.start + (part.as_ptr().addr() - word.as_ptr().addr());
                    self.play_word(part, &(start..(start + part.len()).min(span.end)))
                })
            }
            Err(error) => Err(self.refusal(&error, span)),
        }
    }

    fn refusal(&self, error: &MoveError, span: &Range<usize>) -> Slip {
        let mut diagnostic = Diagnostic::error(error.to_string());
        let may_be_surplus = self.game.upsets().turns
            && self.game.diagram().step == 0
            && self.last.is_some()
            && self.preface.is_none();
        if let Some(outcome) = self.game.outcome().filter(|_| self.game.legal_moves().is_empty()) {
            let (MoveError::Illegal { text, .. }
            | MoveError::Ambiguous { text, .. }
            | MoveError::Unknown { text, .. }) = error;
            let reason = outcome.reason;
            diagnostic.message = format!("`{text}` is illegal: the game is over, by {reason}");
        } else if may_be_surplus {
            let last = !self.game.side();
            diagnostic = diagnostic.help(format!("{last}'s turn ended with the move before"));
        }
        Slip::of_move(&self.game, diagnostic, span)
    }

    /// A series that is a move short would hand the next one's moves to the wrong side.
    fn check_turn_is_over(&self, number: &str, span: &Range<usize>) -> Result<(), Slip> {
        let game = &self.game;
        let Some(digits) = number.strip_suffix('.').filter(|_| game.upsets().turns) else {
            return Ok(());
        };
        let played = u32::from(game.diagram().step);
        if played == 0
            || game.legal_moves().is_empty()
            || digits.parse() != Ok(turn_number(game) + 1)
        {
            return Ok(());
        }
        let (number, all) = (excerpt(number), played + game.moves_left());
        let message =
            format!("`{number}` comes too soon: the turn has had {played} of its {all} moves");
        Err(Slip::of_move(game, Diagnostic::error(message), span))
    }

    fn play(&mut self, moves: &[Move], span: &Range<usize>) -> Result<(), Slip> {
        self.last = Some(self.line.len());
        let full = |error: RecordError| Slip::new(Diagnostic::error(error.to_string()), span);
        for &mv in moves {
            if self.line.len() == Record::LONGEST_LINE {
                return Err(full(RecordError::LineTooLong));
            }
            let preface = self.preface.take();
            if let Some(record) = &mut self.record {
                self.node = record.add_legal(self.node, mv).map_err(full)?;
                append(&mut record.notes_mut(self.node).preface, &preface.unwrap_or_default());
            }
            self.game.play(mv);
            self.line.push(mv);
        }
        self.plies += usize::from(self.open.is_empty() && self.game.owed().is_none());
        Ok(())
    }

    fn open(&mut self, span: &Range<usize>) -> Result<(), String> {
        let base = self.last.take().ok_or("a variation must follow the move that it replaces")?;
        if self.open.len() == Record::LONGEST_LINE {
            return Err(format!("variations may be at most {} deep", Record::LONGEST_LINE));
        }
        self.settle_preface();
        let replaced = self.line[base..].to_vec();
        self.open.push(Branch { base, replaced, node: self.node, opening: span.clone() });
        self.go_back_to(base);
        self.preface = Some(String::new());
        Ok(())
    }

    fn close(&mut self) -> Option<()> {
        let Branch { base, replaced, node, .. } = self.open.pop()?;
        if self.last.is_some() {
            self.settle_preface();
        }
        self.go_back_to(base);
        for mv in replaced {
            self.game.play(mv);
            self.line.push(mv);
        }
        (self.node, self.last) = (node, Some(base));
        self.settle_preface();
        Some(())
    }

    fn go_back_to(&mut self, length: usize) {
        for _ in self.line.drain(length..) {
            self.game.undo();
            let parent = self.record.as_ref().and_then(|record| record[self.node].parent);
            self.node = parent.unwrap_or(NodeId::ROOT);
        }
    }

    /// A comment that no move followed is about the move before it.
    fn settle_preface(&mut self) {
        if let (Some(preface), Some(record)) = (self.preface.take(), &mut self.record) {
            append(&mut record.notes_mut(self.node).comment, &preface);
        }
    }
}

/// Whether `text` only says what the last move put on the board, as in `Rxe8(Ng8)` or `Bxb7 (P)`.
fn names_arrival(game: &Game, text: &str) -> bool {
    let (spec, text) = (game.spec(), text.trim_start_matches('+'));
    let text = text
        .strip_prefix(['w', 'b'])
        .filter(|it| it.starts_with(char::is_uppercase))
        .unwrap_or(text);
    game.changes().iter().any(|&(change, cause)| {
        let Change::Put { piece, on } = change else { return false };
        let own = spec.piece(piece.kind());
        let is_own = |symbol: &str| {
            own.symbols.iter().any(|known| known == symbol)
                || (symbol.is_empty() && own.pawn)
                || (symbol == "S" && own.symbols[0] == "N")
        };
        cause != heterodox_rules::Cause::Move
            && is_own(text.strip_suffix(&spec.board.name(on)).unwrap_or(text))
    })
}

fn append(text: &mut String, more: &str) {
    if !text.is_empty() && !more.is_empty() {
        text.push(' ');
    }
    text.push_str(more);
}
