//! One game's letters, moves and positions as XBoard writes them.

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow, ensure};
use heterodox_formats::notation::{self, Coordinates, MoveError};
use heterodox_rules::{Cell, Game, Move, MoveKind, PieceType, Side, Spec, fen};

use super::gesture::{Gesture, is_in_place, is_shuffled};
use super::{limits, names, setup};
use crate::Variant;
use crate::foreign_fen::drop_unfit_rights;

pub const PASS: &str = "@@@@";

pub struct Dialect {
    pub variant: Variant,
    /// The lines that teach XBoard the game. None for one of its own.
    pub setup: Vec<String>,
    /// Why XBoard 4.9 would draw some move wrongly.
    pub flaw: Option<String>,
    /// Moves are written for a GUI that knows their side effects, and not as gestures.
    is_plain: bool,
    /// The game's rules, with XBoard's letters for the pieces.
    spec: Spec,
}

impl Dialect {
    /// Fails for a game that the protocol cannot state.
    pub fn of(variant: Variant, gui_knows_rules: bool) -> Result<Dialect> {
        let (rules, name) = (variant.definition.rules(), &variant.name);
        let describe = || -> Result<_> {
            let spec = with_single_letters(variant.spec())?;
            if names::is_native(&variant) {
                return Ok((spec, Vec::new(), None));
            }
            limits::check_board(rules)?;
            let setup = setup::lines(&variant, &spec)?;
            let flaw = limits::check_moves(rules).and(limits::check_spec(&spec));
            Ok((spec, setup, flaw.err()))
        };
        let (spec, setup, flaw) =
            describe().map_err(|reason| anyhow!("XBoard cannot show {name}: {reason}"))?;
        let flaw = flaw.map(|flaw| format!("XBoard 4.9 cannot show every move of {name}: {flaw}"));
        let is_plain = gui_knows_rules || flaw.is_some() || setup.is_empty();
        Ok(Dialect { variant, setup, flaw: flaw.filter(|_| !gui_knows_rules), is_plain, spec })
    }

    pub fn symbol(&self, kind: PieceType) -> &str {
        &self.spec.piece(kind).symbols[Side::White]
    }

    fn ranks_from_zero(&self) -> bool {
        self.spec.board.ranks == 10
    }

    fn name(&self, cell: Cell) -> String {
        let board = &self.spec.board;
        let rank = board.rank(cell) + usize::from(!self.ranks_from_zero());
        format!("{}{rank}", char::from(b'a' + board.file(cell) as u8))
    }

    pub fn cell(&self, name: &str) -> Option<Cell> {
        self.spec.board.cells().find(|&cell| self.name(cell) == name)
    }

    fn coordinates(&self) -> Coordinates {
        Coordinates { ranks_from_zero: self.ranks_from_zero(), king_takes_partner: false }
    }

    /// The head of a legal line that is one move to the GUI.
    pub fn first_move<'l>(&self, game: &Game, line: &'l [Move]) -> &'l [Move] {
        if self.is_plain { game.first_run(line) } else { &line[..1] }
    }

    /// Such a move as one word, its legs joined by commas.
    pub fn write(&self, game: &Game, moves: &[Move]) -> String {
        let mv = moves[0];
        match (mv.kind(), Gesture::of(game, mv)) {
            (MoveKind::Pass, _) if moves == [Move::PASS] => PASS.to_owned(),
            (MoveKind::Castle, Some(Gesture { suffix: None, .. }))
                if is_shuffled(game) && moves.len() == 1 =>
            {
                (if mv.via() > mv.from() { "O-O" } else { "O-O-O" }).to_owned()
            }
            _ if self.is_plain => self.coordinates().write_ply(game, moves),
            (_, Some(gesture)) => match self.spell(gesture) {
                // Outside the shogi family, XBoard takes a bare `+` for the sign of check.
                text if !["shogi", "chu"].contains(&setup::parent(&self.spec)) => {
                    text.replace('+', "=+")
                }
                text => text,
            },
            (_, None) => match mv.becomes().filter(|_| mv.kind() == MoveKind::Drop) {
                Some(kind) => format!("{}@{}", self.symbol(kind), self.name(mv.to())),
                None => self.coordinates().write(game, mv),
            },
        }
    }

    fn spell(&self, Gesture { mv, from, stop, to, suffix }: Gesture) -> String {
        let leg = |from, to| self.name(from) + &self.name(to);
        let symbol = suffix.map_or("", |(kind, _)| self.symbol(kind));
        let suffix = if symbol.starts_with('+') { "+".to_owned() } else { symbol.to_lowercase() };
        match stop {
            Some(partner) if mv.kind() == MoveKind::Castle => {
                format!("{},{}", leg(from, to), leg(partner, mv.partner_target()))
            }
            Some(via) => format!("{},{}{suffix}", leg(from, via), leg(via, to)),
            None => leg(from, to) + &suffix,
        }
    }

    /// Moves that follow each other from the game's position.
    pub fn write_line(&self, game: &Game, mut line: &[Move]) -> String {
        let (mut game, mut words) = (game.clone(), Vec::new());
        while !line.is_empty() {
            let moves = self.first_move(&game, line);
            words.push(self.write(&game, moves));
            for &mv in moves {
                game.play(mv);
            }
            line = &line[moves.len()..];
        }
        words.join(" ")
    }

    pub fn read(&self, game: &Game, text: &str) -> Result<Vec<Move>, MoveError> {
        let text = &text.trim_end_matches('=').replace("=+", "+");
        if self.is_plain && game.upsets().follow_ups {
            return self.coordinates().read_ply(game, text);
        }
        let joined = self.without_idle_leg(game, text);
        let is_text = |known: String| known.eq_ignore_ascii_case(&joined);
        let written =
            game.legal_moves().iter().copied().find(|&mv| is_text(self.write(game, &[mv])));
        let made = || Gesture::all(game).into_iter().find(|&it| is_text(self.spell(it)));
        if let Some(mv) = written.or_else(|| Some(made()?.mv)) {
            return Ok(vec![mv]);
        }
        // What is left is another spelling, SAN from someone who types, or a mistake to explain.
        let squares = joined.split(|c: char| !c.is_ascii_digit()).filter(|rank| !rank.is_empty());
        Ok(vec![if squares.count() > 1 && !text.starts_with("0-0") {
            self.coordinates().read_strictly(game, &joined)?
        } else {
            notation::read_move(game, &joined)?
        }])
    }

    /// XBoard lets a piece of two legs stop on an empty cell, which makes a move of one leg.
    fn without_idle_leg(&self, game: &Game, text: &str) -> String {
        let joined = text.split_once(',').and_then(|(first, second)| {
            let (from, end) = first.split_at(first.rfind(char::is_alphabetic)?);
            let (via, rest) = second.split_at(1 + second.get(1..)?.find(char::is_alphabetic)?);
            self.cell(via).filter(|&cell| !game.piece_on(cell).is_man())?;
            // XBoard writes such a move of Black's as a castling, and loses its last letter.
            let to = if via == end { rest } else { end };
            let stays = |&&mv: &&Move| is_in_place(mv) && self.name(mv.from()) == to;
            Some(match game.legal_moves().iter().find(stays) {
                _ if from != to => format!("{from}{to}"),
                Some(&mv) => self.coordinates().write(game, mv),
                None => PASS.to_owned(),
            })
        });
        joined.unwrap_or_else(|| text.to_owned())
    }

    /// The game from a position of XBoard's.
    pub fn game_at(&self, text: &str) -> Result<Game> {
        let mut fields: Vec<String> = text.split_whitespace().map(String::from).collect();
        ensure!(!fields.is_empty(), "the position is empty");
        fields[0] = self.variant.with_own_letters(&fields[0]);
        if !self.spec.hands {
            // Where pawns promote to lost pieces, XBoard keeps those in a hand.
            let board_end = fields[0].find('[').unwrap_or(fields[0].len());
            fields[0].truncate(board_end);
        }
        if let Some(field) = fields.get_mut(3).filter(|_| self.ranks_from_zero()) {
            *field = self.cell(field).map_or(field.clone(), |cell| self.spec.board.name(cell));
        }
        drop_unfit_rights(&self.spec, &mut fields);
        let mut game = self.variant.definition.game.clone();
        // This is how a second engine gets the first one's `setup`, with the later fields garbled.
        let start = setup::without_attributes(game.start());
        let array = fen::read(&self.spec, &fields[..fields.len().min(2)].join(" "))?;
        if !self.setup.is_empty()
            && (&array.men, &array.hands, array.side) == (&start.men, &start.hands, start.side)
        {
            return Ok(game);
        }
        let diagram = fen::read(&self.spec, &fields.join(" "))?;
        game.set_up(&diagram).map_err(|faults| anyhow!("{}", faults[0]))?;
        Ok(game)
    }
}

/// Gives every type one letter for both sides, or `+` and the letter of the type that promotes to it.
fn with_single_letters(spec: &Spec) -> Result<Spec> {
    let parent = |kind: PieceType| {
        spec.piece(kind).promoted_from.filter(|_| spec.piece(kind).is_promoted_form())
    };
    let mut owners: HashMap<char, PieceType> = HashMap::new();
    let mut plain: Vec<PieceType> = spec.types().filter(|&kind| parent(kind).is_none()).collect();
    plain.sort_by_key(|&kind| spec.piece(kind).symbols[Side::White].len());
    let mut lettered = spec.clone();
    for kind in plain {
        let mut wishes = spec.piece(kind).symbols[Side::White].chars().chain('A'..='Z');
        // After a move XBoard reads an `x` as a capture, and not as a promotion.
        let mut promotions = spec.pieces.iter().filter_map(|piece| piece.promotion.as_ref());
        let barred = if promotions.any(|promotion| promotion.to.has(kind)) { "+X" } else { "+" };
        let letter = wishes.find(|&it| !barred.contains(it) && !owners.contains_key(&it));
        let letter = letter.context("it has more kinds of piece than there are letters")?;
        owners.insert(letter, kind);
        lettered.pieces[kind.index()].symbols = [letter; 2].map(String::from);
    }
    for (kind, from) in spec.types().filter_map(|kind| Some((kind, parent(kind)?))) {
        let has_sibling = spec.types().any(|other| other != kind && parent(other) == Some(from));
        ensure!(parent(from).is_none() && !has_sibling, "a piece has several promoted forms");
        let symbols = lettered.piece(from).symbols.clone();
        lettered.pieces[kind.index()].symbols = symbols.map(|letter| format!("+{letter}"));
    }
    Ok(lettered)
}
