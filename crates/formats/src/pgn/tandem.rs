//! A match on two boards as BPGN: `1A. e4 {179.9} 1B. d4 {179.5} 1a. e5 {178.2}`.

use std::time::Duration;

use super::header::{Header, Shelf};
use super::lex::{Spanned, Token};
use super::movetext::{self, Slip};
use super::write::Page;
use super::{rules, text};
use crate::Diagnostic;
use crate::definition::Definition;
use crate::notation::read_move;
use crate::tandem::{Ending, Player, Seat, Tandem, TandemError};

/// By [`Seat::index`].
const NAMES: [&str; 4] = ["WhiteA", "BlackA", "WhiteB", "BlackB"];
const TIME_CONTROL: &str = "TimeControl";
const ENDING: &str = "HeterodoxEnding";
const GAME: &str = "HeterodoxGame";
const MOVES: &str = "PlyCount";

/// The tag for a seat's `Level` or `Time`.
fn seat_tag(seat: Seat, fact: &str) -> String {
    format!("Heterodox{}{fact}", NAMES[seat.index()])
}

/// The seat in a move number such as `12a.`.
pub(super) fn seat(number: &str) -> Option<Seat> {
    number.trim_end_matches('.').chars().last().and_then(Seat::of_letter)
}

/// The match that a header describes, before any move.
pub(super) fn start(
    header: &Header,
    shelf: &mut Shelf<impl FnMut(&str) -> Result<Definition, Diagnostic>>,
) -> Result<Tandem, Slip> {
    let (definition, starts) = shelf.open(header)?;
    if !definition.game.spec().has_partners() {
        let message = format!("{} is not played on two boards", definition.about.name);
        return Err(header.blame("Variant", Diagnostic::error(message).help("name `bughouse`")));
    }
    let time = header.stated(TIME_CONTROL).and_then(|control| {
        let (initial, increment) = control.split_once('+').unwrap_or((&control, "0"));
        Some([text::read_clock(initial)?, text::read_clock(increment)?])
    });
    Ok(Tandem::new(definition, starts, time.unwrap_or(Tandem::USUAL_TIME)))
}

/// Plays the moves, and returns the result that follows them.
pub(super) fn play(tandem: &mut Tandem, tokens: &[Spanned]) -> Result<Option<f32>, Slip> {
    let (mut mover, mut result) = (None, None);
    for token in tokens {
        movetext::check(tokens, token)?;
        let slip = |message: &str| Slip::new(Diagnostic::error(message), &token.1);
        match token.0 {
            Token::Number(number) => mover = seat(number),
            Token::Word(word) => {
                let unnamed =
                    || slip("this move needs a number that names its seat, such as `1a.`");
                let seat = mover.ok_or_else(unnamed)?;
                play_word(tandem, seat, word).map_err(|message| {
                    let error = Diagnostic::error(format!(
                        "on board {}, {message}",
                        ["A", "B"][seat.board]
                    ));
                    Slip::of_move(tandem.board(seat.board), error, &token.1)
                })?;
            }
            Token::Comment(comment) => {
                if let Some(left) = text::read_clock(comment).or(text::read_comment(comment).1) {
                    tandem.set_time_of_last_move(left);
                }
            }
            Token::Open | Token::Close => {
                return Err(slip("a match on two boards has no variations"));
            }
            Token::Result(score) => result = score,
            _ => {}
        }
    }
    Ok(result)
}

fn play_word(tandem: &mut Tandem, seat: Seat, word: &str) -> Result<(), String> {
    if tandem.ending().is_some() {
        return Err(TandemError::Over.to_string());
    } else if tandem.to_move(seat.board) != seat {
        return Err(TandemError::OutOfTurn(seat).to_string());
    }
    let mv = read_move(tandem.board(seat.board), word).map_err(|error| error.to_string())?;
    tandem.play(seat, mv).map_err(|error| error.to_string())
}

/// Plays the moves, and takes the players, the clocks and the result from the header.
pub(super) fn read(tandem: &mut Tandem, header: &Header, tokens: &[Spanned]) -> Result<(), Slip> {
    let result = play(tandem, tokens)?.or_else(|| header.result());
    let reason = header.stated(ENDING).unwrap_or_default();
    tandem.ending = tandem.ending.take().or(result.map(|score| Ending { score, reason }));
    for seat in Seat::ALL {
        let fact = |fact| header.stated(&seat_tag(seat, fact));
        tandem.players[seat.index()] = Player {
            name: header.stated(NAMES[seat.index()]).unwrap_or_default(),
            level: fact("Level").and_then(|level| level.parse().ok()).filter(|&level| level > 0),
        };
        let left = &mut tandem.left[seat.index()];
        *left = fact("Time").and_then(|time| text::read_clock(&time)).unwrap_or(*left);
    }
    let own = tandem.own_tags();
    tandem.tags = header.kept();
    tandem.tags.retain(|(name, _)| !own.iter().any(|(known, _)| known.eq_ignore_ascii_case(name)));
    Ok(())
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64()).trim_end_matches('0').trim_end_matches('.').to_owned()
}

impl Tandem {
    /// A save, which carries its rules. It ends with a blank line, so saves can be joined.
    pub fn to_pgn(&self) -> String {
        let own = self.own_tags().into_iter().filter_map(|(name, value)| Some((name, value?)));
        let tags = self.tags.iter().cloned().chain(own).chain(rules::tags(self.definition()));
        let mut page = Page::new(tags);
        for entry in self.log() {
            page.word(&format!("{entry} {{{}}}", seconds(entry.left)));
        }
        page.finish(&self.result_text())
    }

    pub fn result_text(&self) -> String {
        self.ending().map_or_else(|| "*".to_owned(), Ending::result)
    }

    /// The tags that follow from the match, whether or not it has a value for them.
    fn own_tags(&self) -> Vec<(String, Option<String>)> {
        let (about, [initial, increment]) =
            (&self.definition().about, self.time_control.map(seconds));
        let mut usual = self.definition().game.clone();
        usual.restart();
        let fens = self.starts().each_ref().map(heterodox_rules::Game::fen);
        let is_set_up = usual.spec().shuffled || fens.iter().any(|fen| *fen != usual.fen());
        let name = |player: &Player| {
            Some(if player.name.is_empty() { "?" } else { &player.name }.to_owned())
        };
        let players = NAMES.into_iter().zip(self.players.iter().map(name));
        let facts = [
            ("Result", Some(self.result_text())),
            ("Variant", Some(about.id.clone())),
            ("SetUp", is_set_up.then(|| "1".to_owned())),
            ("FEN", is_set_up.then(|| fens.join(" | "))),
            (TIME_CONTROL, Some(format!("{initial}+{increment}"))),
            (GAME, Some(about.name.clone())),
            (MOVES, Some(self.log().len().to_string())),
            (ENDING, self.ending().map(|ending| ending.reason.clone())),
        ];
        let of_seat = |seat: Seat| {
            let level = self.players[seat.index()].level.map(|level| level.to_string());
            [
                (seat_tag(seat, "Level"), level),
                (seat_tag(seat, "Time"), Some(seconds(self.left(seat)))),
            ]
        };
        let named = players.chain(facts).map(|(name, value)| (name.to_owned(), value));
        named.chain(Seat::ALL.into_iter().flat_map(of_seat)).collect()
    }
}
