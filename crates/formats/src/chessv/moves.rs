//! The moves in braces.

use heterodox_rules::definition::{Fault, excerpt};
use heterodox_rules::{Game, Move, Side};

use super::syntax::Word;
use crate::notation::{self, MoveError};
use crate::pgn::Record;

/// What ChessV 2.2 writes in place of a promotion's letter.
const LOST_LETTER: &str = "System.String[]";
/// How many later moves may settle which one was meant.
const LOOKAHEAD: usize = 40;

pub struct Moves {
    pub words: Vec<Word>,
    /// For each side, the file's letters, each with the symbol that White has for that piece.
    pub letters: [Vec<(String, String)>; 2],
    /// ChessV 2 does not save the choice between moves that have the same two squares.
    pub is_second: bool,
}

impl Moves {
    /// Plays them all, and returns a warning for each that had to be guessed.
    pub fn play(&self, game: &mut Game) -> Result<Vec<Fault>, Fault> {
        let words: Vec<(&str, &Word)> = (self.words.iter())
            .filter_map(|word| Some((notation::move_words(&word.text).next()?, word)))
            .collect();
        if let Some((_, word)) = words.get(Record::LONGEST_LINE) {
            return Err(
                word.fault(format!("a game may have at most {} moves", Record::LONGEST_LINE))
            );
        }
        let mut warnings = Vec::new();
        for (index, &(text, word)) in words.iter().enumerate() {
            let fault = |error: MoveError| word.fault(format!("move {}: {error}", index + 1));
            let choices = self.meanings(game, text).map_err(fault)?;
            let mut mv = choices[0];
            if choices.len() > 1 {
                let spelt = |&mv: &Move| notation::Coordinates::default().write(game, mv);
                let (text, spellings) = (excerpt(text), choices.iter().map(spelt).collect());
                let fault = fault(MoveError::Ambiguous { text, choices: spellings });
                if !self.is_second {
                    return Err(fault);
                }
                let fit = |mv: &&Move| self.fit(game, **mv, &words[index + 1..]);
                mv = *choices.iter().rev().max_by_key(fit).unwrap_or(&mv);
                warnings.push(fault.help(format!(
                    "ChessV 2 does not save the choice; {} is played, as the moves after it allow",
                    spelt(&mv)
                )));
            }
            game.play(mv);
        }
        Ok(warnings)
    }

    /// How many of the later moves can be played after `mv`.
    fn fit(&self, game: &Game, mv: Move, later: &[(&str, &Word)]) -> usize {
        let mut game = game.clone();
        game.play(mv);
        let play = |&(text, _): &(&str, &Word)| {
            self.meanings(&game, text).ok().map(|choices| game.play(choices[0]))
        };
        later.iter().take(LOOKAHEAD).map_while(play).count()
    }

    /// The legal moves that `text` can mean. There is at least one.
    fn meanings(&self, game: &Game, text: &str) -> Result<Vec<Move>, MoveError> {
        let (spec, lower) = (game.spec(), text.to_lowercase());
        let squares = spec.board.read_cell(&lower).and_then(|(from, rest)| {
            let (to, rest) = spec.board.read_cell(rest.trim_start_matches(['-', 'x']))?;
            Some((from, to, rest.trim_matches(['=', '_', '(', ')', '+', '#'])))
        });
        let read = || notation::read_move(game, text).map(|mv| vec![mv]);
        let Some((from, to, suffix)) = squares else { return read() };
        let between = |from, to| -> Vec<Move> {
            let moves = game.legal_moves().iter().copied();
            moves.filter(|mv| mv.from() == from && mv.to() == to).collect()
        };
        let mut moves = between(from, to);
        // Either of two pieces that change places may be named first.
        if moves.is_empty()
            && [from, to].iter().all(|&cell| game.piece_on(cell).belongs_to(game.side()))
        {
            moves = between(to, from);
        }
        moves.sort_by_key(|&mv| (mv.becomes(), mv));
        if suffix.eq_ignore_ascii_case(LOST_LETTER) {
            moves.retain(|mv| mv.becomes().is_some());
        } else if !suffix.is_empty() {
            // An apostrophe marks a piece of the other side's army.
            let letter = suffix.trim_end_matches(['\'', '’']);
            let side = if letter == suffix { game.side() } else { !game.side() };
            let known =
                self.letters[side].iter().find(|(known, _)| known.eq_ignore_ascii_case(letter));
            let kind = known.and_then(|(_, symbol)| spec.type_with_symbol(symbol, Side::White));
            moves.retain(|mv| kind.is_some() && mv.becomes() == kind);
        } else {
            if moves.iter().any(|mv| mv.becomes().is_none()) {
                moves.retain(|mv| mv.becomes().is_none());
            }
            // Two squares that are all of one move's name mean that move.
            let exact = notation::Coordinates::default().read_strictly(game, text);
            if let Some(mv) = exact.ok().filter(|_| !self.is_second || moves.is_empty()) {
                return Ok(vec![mv]);
            }
        }
        if moves.is_empty() { read() } else { Ok(moves) }
    }
}
