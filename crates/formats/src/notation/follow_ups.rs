//! One move of a ply that has several: a follow-up, an offer, or the answer to one.

use heterodox_rules::definition::excerpt;
use heterodox_rules::{Game, Move, MoveKind, Owed};

use super::{Coordinates, MoveError};

/// Ends the text of a ply that is not over, and so that of an offer.
pub(super) const UNFINISHED: char = '/';

pub(super) type Reader<'a> = &'a dyn Fn(&Game, &str) -> Result<Move, MoveError>;

/// How the moves of a position are written.
pub(super) enum Stage {
    Usual,
    /// As those of [`Game::without_offers`].
    Offer,
    /// They are no moves of a piece.
    Task(Owed),
}

impl Stage {
    pub(super) fn of(game: &Game) -> Stage {
        match game.owed() {
            _ if !game.upsets().follow_ups => Stage::Usual,
            _ if game.is_offering() => Stage::Offer,
            Some(owed) if !owed.what.is_move => Stage::Task(owed),
            _ => Stage::Usual,
        }
    }
}

pub(super) fn unsigned(san: &str) -> &str {
    san.trim_end_matches(['+', '#', '!', '?'])
}

/// `Nf3/` offers a move, `(Nf3)` refuses it, and `Nf3` plays it.
pub(super) fn write_offer(game: &Game, mv: Move, write: impl Fn(&Game, Move) -> String) -> String {
    let text = write(&game.without_offers(), mv.offered());
    match mv.kind() {
        MoveKind::Offer if game.side() == game.turn_owner() => format!("{text}{UNFINISHED}"),
        MoveKind::Offer => format!("({text})"),
        _ => text,
    }
}

pub(super) fn read_offer(game: &Game, text: &str, read: Reader) -> Result<Move, MoveError> {
    let refused = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
    let offered = game.owed().map_or(Move::NONE, |owed| owed.moves[0]);
    let is_answer = game.legal_moves().contains(&offered);
    let meanings = match text.to_lowercase().as_str() {
        "accept" | "yes" if is_answer => vec![offered.offered()],
        "refuse" | "no" if is_answer => vec![offered],
        _ => {
            let plain = game.without_offers();
            let named = refused.map_or_else(
                || read(&plain, text.trim_end_matches(UNFINISHED)),
                |inner| read(&plain, inner),
            );
            let mv = named.or_else(|error| read(&plain, text).map_err(|_| error))?;
            let is_refusal = refused.is_some() && is_answer;
            if is_refusal { vec![mv.offer()] } else { vec![mv, mv.offer()] }
        }
    };
    let legal = meanings.into_iter().find(|mv| game.legal_moves().contains(mv));
    legal.ok_or_else(|| against_rule(game, text))
}

/// The error for text that is none of the choices.
pub(super) fn against_rule(game: &Game, text: &str) -> MoveError {
    let reason = game.owed().map_or("a side's only move is simply played", |owed| owed.what.rule);
    MoveError::Illegal { text: excerpt(text), reason }
}

/// A task's choice in SAN, without what joins it to its ply.
pub(super) fn task_body(game: &Game, mv: Move) -> String {
    let board = &game.spec().board;
    let has_rival = game.legal_moves().iter().any(|&other| other != mv && other.to() == mv.to());
    match mv.becomes() {
        _ if mv == Move::PASS => "--".to_owned(),
        Some(kind) => game.spec().piece(kind).symbols[game.side()].clone(),
        None if has_rival && mv.from() != mv.to() => board.name(mv.from()) + &board.name(mv.to()),
        None => board.name(mv.to()),
    }
}

/// A task's choice in SAN, standing alone: `*c2`, `a6`, `=Q`.
pub(super) fn task_san(game: &Game, owed: Owed, mv: Move) -> String {
    let body = task_body(game, mv);
    match owed.what.joint {
        _ if mv == Move::PASS => body,
        '/' => body,
        ',' => format!("*{body}"),
        joint => format!("{joint}{body}"),
    }
}

impl Coordinates {
    pub(super) fn write_task(self, game: &Game, mv: Move) -> String {
        let symbol = mv.becomes().map_or("", |kind| &game.spec().piece(kind).symbols[game.side()]);
        if mv == Move::PASS {
            return "0000".to_owned();
        }
        self.cell(game, mv.from()) + &self.cell(game, mv.to()) + &symbol.to_lowercase()
    }

    /// Reads a task's choice in coordinates or in SAN.
    pub(super) fn read_task(self, game: &Game, text: &str) -> Result<Move, MoveError> {
        let bare =
            |text: &str| text.replace(['*', ',', '/', '^', '=', '@', '-', '+'], "").to_lowercase();
        let wanted = bare(unsigned(text));
        let fits = |&&mv: &&Move| {
            let cell = self.cell(game, mv.to());
            let short = match mv.becomes() {
                _ if mv == Move::PASS => {
                    return ["--", "pass", "0000", "@@@@"].contains(&unsigned(text));
                }
                Some(_) => [task_body(game, mv), cell + &task_body(game, mv)],
                None => [format!("x{cell}"), cell],
            };
            short.into_iter().chain([self.write_task(game, mv)]).any(|known| bare(&known) == wanted)
        };
        match game.legal_moves().iter().filter(fits).copied().collect::<Vec<_>>()[..] {
            [mv] => Ok(mv),
            [] => Err(against_rule(game, text)),
            ref several => Err(MoveError::Ambiguous {
                text: excerpt(text),
                choices: several.iter().map(|&mv| task_body(game, mv)).collect(),
            }),
        }
    }
}
