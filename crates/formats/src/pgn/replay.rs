//! Checks every move of many games, and keeps only how each one ends.

use std::sync::Arc;

use heterodox_rules::{Game, Outcome, Side};

use super::batches::Batch;
use super::header::{Header, Shelf};
use super::lex::Spanned;
use super::movetext::{Reader, Slip};
use super::read::Scores;
use super::tandem;
use crate::Diagnostic;
use crate::definition::Definition;

/// How one game of a file ends.
#[derive(Debug, Default)]
pub struct Replayed {
    /// Where it starts in the file, from 1.
    pub line: usize,
    /// The id of its rules, if they were found.
    pub variant: Option<String>,
    pub players: [Option<String>; 2],
    /// The plies of the main line that were played.
    pub plies: usize,
    /// The last position that was reached. A `|` parts those of two boards.
    pub fen: Option<String>,
    /// White's score and its reason, by the rules or else by the record.
    pub ending: Option<(f32, String)>,
    /// White's score in the record.
    pub recorded: Option<f32>,
    pub fault: Option<Diagnostic>,
    /// The number of the move that cannot be played, and whose it is.
    pub bad_move: Option<(u32, Side)>,
}

impl Replayed {
    /// The reason for a result that the board does not show.
    pub const AS_RECORDED: &str = "as recorded";
}

/// Replays batch after batch, and compiles each game's rules only once.
pub struct Replayer<R>(Shelf<R>);

impl<R: FnMut(&str) -> Result<Definition, Diagnostic>> Replayer<R> {
    /// `resolve` is as for [`read`](super::read). `imposed` overrules the rules that games name.
    pub fn new(resolve: R, imposed: Option<Arc<Definition>>) -> Self {
        let mut shelf = Shelf::new(resolve);
        shelf.imposed = imposed;
        Replayer(shelf)
    }

    /// Messages name `file`.
    pub fn replay(&mut self, file: &str, batch: &Batch) -> Vec<Replayed> {
        let (mut scores, mut games) = (Scores::new(file, &batch.text, batch.line), Vec::new());
        while let Some(header) = scores.advance() {
            let mut replayed = Replayed {
                line: scores.line(header.opening.start),
                recorded: header.result(),
                ..Replayed::default()
            };
            let played = if scores.is_tandem(&header) {
                self.tandem(&header, &scores.moves, &mut replayed)
            } else {
                self.game(&header, &scores.moves, &mut replayed)
            };
            if let Err(slip) = played {
                (replayed.ending, replayed.bad_move) = (None, slip.at);
                replayed.fault = Some(scores.locate(slip));
            }
            games.push(replayed);
        }
        games
    }

    fn game(&mut self, header: &Header, moves: &[Spanned], it: &mut Replayed) -> Result<(), Slip> {
        it.players = ["White", "Black"].map(|tag| header.stated(tag));
        let (definition, [game]) = self.0.open(header)?;
        it.variant = Some(definition.about.id.clone());
        let mut reader = Reader::new(game, None);
        let played = reader.read(moves);
        (it.plies, it.fen) = (reader.plies, Some(reader.game.fen()));
        it.recorded = reader.result.or(it.recorded);
        it.ending = ending(&reader.game, it.recorded);
        played
    }

    fn tandem(
        &mut self,
        header: &Header,
        moves: &[Spanned],
        it: &mut Replayed,
    ) -> Result<(), Slip> {
        it.players = [["WhiteA", "BlackB"], ["BlackA", "WhiteB"]].map(|team| {
            let names: Vec<String> = team.iter().filter_map(|tag| header.stated(tag)).collect();
            Some(names.join(" & ")).filter(|names| !names.is_empty())
        });
        let mut tandem = tandem::start(header, &mut self.0)?;
        it.variant = Some(tandem.definition().about.id.clone());
        let played = tandem::play(&mut tandem, moves);
        it.plies = tandem.log().len();
        it.fen = Some(tandem.fen());
        it.recorded = played?.or(it.recorded);
        let shown = tandem.ending().map(|ending| (ending.score, ending.reason.clone()));
        it.ending = shown.or_else(|| Some((it.recorded?, Replayed::AS_RECORDED.to_owned())));
        Ok(())
    }
}

/// A draw that nobody claimed, such as a repetition, gives way to the recorded result.
fn ending(game: &Game, recorded: Option<f32>) -> Option<(f32, String)> {
    let stands = |outcome: &Outcome| {
        game.legal_moves().is_empty()
            || recorded.is_none_or(|score| (score - outcome.white_score).abs() < 0.01)
    };
    match game.outcome().filter(stands) {
        Some(outcome) => Some((outcome.white_score, outcome.reason.to_owned())),
        None => Some((recorded?, Replayed::AS_RECORDED.to_owned())),
    }
}
