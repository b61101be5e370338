//! One game of self-play: as a line of text, and as the lessons that it holds.

use std::fmt::Write;

use heterodox_rules::definition::excerpt;
use heterodox_rules::{Bits, Game, Move};

use crate::expectation;

/// How much of a position's lesson comes from the searches after its own.
const HINDSIGHT: f32 = 0.85;
/// And how much from the result, if no random move came between.
const RESULT_SHARE: f32 = 0.1;
/// A score that stands for a forced win.
pub const WON: i16 = 30_000;

#[derive(Default)]
pub struct Record {
    pub moves: Vec<Move>,
    /// The positions to learn from, by the moves before them, and White's prospects there, from 0 to 1.
    pub lessons: Vec<(u16, f32)>,
}

/// A game that is being played or read.
#[derive(Default)]
pub struct Recorder {
    moves: Vec<Move>,
    /// For each move that was searched: White's score, and whether an evaluation could have known it.
    verdicts: Vec<Option<(i16, bool)>>,
    text: String,
}

impl Recorder {
    /// Plays a move that was chosen with this score for White, or at random.
    pub fn play(&mut self, game: &mut Game, mv: Move, score: Option<i16>) {
        let twins = alike(game, outline(mv));
        let (from, to, kind) = outline(mv);
        _ = write!(self.text, " {from}-{to}");
        _ = kind.map(|kind| write!(self.text, "/{kind}"));
        // Moves that differ only in a route or a choice are told apart by their order.
        self.text.extend(twins.iter().take_while(|&&twin| twin != mv).map(|_| '\''));
        _ = score.map(|score| write!(self.text, "={score}"));
        self.note(game, mv, score);
    }

    fn note(&mut self, game: &mut Game, mv: Move, score: Option<i16>) {
        let captures = |mv: Move| !game.victims(mv).is_empty();
        // Where pieces move only by capturing, no position is quieter than this.
        let all_capture =
            || !game.upsets().move_list && game.legal_moves().iter().copied().all(captures);
        let is_quiet = || {
            (!captures(mv) || all_capture())
                && mv.promotion().is_none()
                && game.owed().is_none()
                && game.checkers().is_empty()
        };
        self.verdicts.push(score.map(|score| (score, score.abs() < WON && is_quiet())));
        self.moves.push(mv);
        game.play(mv);
    }

    /// The record and its line, given White's share of the point.
    pub fn finish(self, result: f32) -> (Record, String) {
        let (mut lessons, mut later, mut outcome) = (Vec::new(), Some(result), Some(result));
        for (ply, verdict) in self.verdicts.into_iter().enumerate().rev() {
            let Some((score, is_quiet)) = verdict else {
                // What follows a random move says nothing of what went before.
                (later, outcome) = (None, None);
                continue;
            };
            let own = expectation(score.into());
            let blend = later.map_or(own, |later| own + HINDSIGHT * (later - own));
            later = Some(blend);
            if is_quiet {
                let lesson =
                    outcome.map_or(blend, |result| blend + RESULT_SHARE * (result - blend));
                lessons.push((ply as u16, lesson));
            }
        }
        lessons.reverse();
        let (mut moves, line) = (self.moves, format!("{result}{}\n", self.text));
        moves.truncate(lessons.last().map_or(0, |&(ply, _)| ply.into()));
        moves.shrink_to_fit();
        lessons.shrink_to_fit();
        (Record { moves, lessons }, line)
    }
}

impl Record {
    pub fn read(start: &Game, line: &str) -> Result<Record, String> {
        let (mut game, mut recorder, mut words) =
            (start.clone(), Recorder::default(), line.split_whitespace());
        let result = words.next().and_then(|word| word.parse().ok());
        let result =
            result.filter(|it| (0.0..=1.0).contains(it)).ok_or("expected a result from 0 to 1")?;
        for word in words.take(u16::MAX.into()) {
            let scored = word
                .rsplit_once('=')
                .and_then(|(text, score)| Some((text, score.parse::<i16>().ok()?)));
            let (text, score) =
                scored.map_or((word, None), |(text, score)| (text, Some(score.clamp(-WON, WON))));
            let mv = read_move(&game, text);
            let mv = mv.ok_or_else(|| format!("`{}` is not a legal move", excerpt(text)))?;
            recorder.note(&mut game, mv, score);
        }
        Ok(recorder.finish(result).0)
    }
}

/// A move's two cells and the type that it drops or promotes to, by number.
/// These are many times quicker to write and read than any notation.
type Outline = (u8, u8, Option<u8>);

fn outline(mv: Move) -> Outline {
    let from = if mv.has_origin() { mv.from() } else { mv.to() };
    (from.0, mv.to().0, mv.becomes().map(|kind| kind.0))
}

fn alike(game: &Game, wanted: Outline) -> Vec<Move> {
    let mut moves: Vec<Move> =
        game.legal_moves().iter().copied().filter(|&mv| outline(mv) == wanted).collect();
    moves.sort_unstable();
    moves
}

fn read_move(game: &Game, text: &str) -> Option<Move> {
    let bare = text.trim_end_matches('\'');
    let (cells, kind) =
        bare.split_once('/').map_or((bare, None), |(cells, kind)| (cells, Some(kind)));
    let (from, to) = cells.split_once('-')?;
    let outline = (from.parse().ok()?, to.parse().ok()?, kind.map(str::parse).transpose().ok()?);
    alike(game, outline).get(text.len() - bare.len()).copied()
}
