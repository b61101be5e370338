//! Openings from a file: PGN, or a FEN or EPD on each line.

use std::path::Path;

use fastrand::Rng;
use heterodox_formats::definition::Definition;
use heterodox_formats::{Diagnostic, Place, files, pgn};
use heterodox_rules::definition::Digest;
use heterodox_rules::{Game, Move};

/// The fields that FEN and EPD have in common.
const POSITION_FIELDS: usize = 4;
/// Above any book's length, and so a stride that reaches every line.
const PRIME: u64 = 2_654_435_761;

pub struct Book {
    pub digest: Digest,
    /// After each of them the game goes on.
    lines: Vec<Line>,
}

struct Line {
    fen: String,
    moves: Vec<Move>,
}

impl Book {
    pub fn read(path: &Path, definition: &Definition) -> Result<Book, Diagnostic> {
        let (file, text) = (path.display().to_string(), files::read_text(path, pgn::LIMIT)?);
        let is_pgn =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
        let lines = if is_pgn { games } else { positions }(&file, &text, definition)?;
        if lines.is_empty() {
            return Err(Diagnostic::error(format!("{file} has no opening")));
        }
        Ok(Book { digest: Digest::of_text(&text), lines })
    }

    /// Sets up a round's line. Rounds take long strides through the book, since books are often sorted.
    pub fn play(&self, round: u32, seed: u64, game: &mut Game) {
        let place = u64::from(Rng::with_seed(seed).u32(..)) + u64::from(round) * PRIME;
        let line = &self.lines[(place % self.lines.len() as u64) as usize];
        line.play(game).expect("every line was played when it was read");
    }
}

fn games(file: &str, text: &str, definition: &Definition) -> Result<Vec<Line>, Diagnostic> {
    let mut game = definition.game.clone();
    let records = pgn::read(file, text, |_| Ok(definition.clone()));
    let line = |(index, record): (usize, Result<pgn::Record, Diagnostic>)| {
        let record = record?;
        let moves = record.main_line().into_iter().map(|node| record[node].mv).collect();
        let line = Line { fen: record.definition().game.fen(), moves };
        line.play(&mut game)
            .map_err(|cause| Diagnostic::error(format!("{file}, game {}: {cause}", index + 1)))?;
        Ok(line)
    };
    records.enumerate().map(line).collect()
}

fn positions(file: &str, text: &str, definition: &Definition) -> Result<Vec<Line>, Diagnostic> {
    let mut game = definition.game.clone();
    let line = |(index, text): (usize, &str)| {
        let line = Line { fen: without_operations(text), moves: Vec::new() };
        let place = || Place { line: index + 1, ..Place::new(file, text, 0..text.len()) };
        line.play(&mut game).map_err(|cause| Diagnostic::error(cause).at(place()))?;
        Ok(line)
    };
    let is_position = |(_, text): &(usize, &str)| !text.is_empty() && !text.starts_with('#');
    text.lines().map(str::trim).enumerate().filter(is_position).map(line).collect()
}

/// EPD's operations begin with a word, which no later field of a FEN is.
fn without_operations(text: &str) -> String {
    let is_field = |&(index, field): &(usize, &str)| {
        index < POSITION_FIELDS || field.contains('=') || !field.starts_with(char::is_alphabetic)
    };
    let words = text.split(';').next().unwrap_or_default().split_whitespace();
    words.enumerate().take_while(is_field).map(|(_, field)| field).collect::<Vec<_>>().join(" ")
}

impl Line {
    fn play(&self, game: &mut Game) -> Result<(), String> {
        game.set_fen(&self.fen).map_err(|error| format!("bad FEN: {error}"))?;
        for &mv in &self.moves {
            if !game.legal_moves().contains(&mv) {
                return Err("it was played under other rules".to_owned());
            }
            game.play(mv);
        }
        match game.outcome() {
            Some(outcome) => Err(format!("the game is over, by {}", outcome.reason)),
            None => Ok(()),
        }
    }
}
