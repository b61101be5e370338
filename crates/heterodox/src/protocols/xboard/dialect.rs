//! One game's letters, moves and positions as XBoard writes them.

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow, ensure};
use heterodox_formats::notation::{self, Coordinates, MoveError};
use heterodox_rules::spec::Castling;
use heterodox_rules::{Cell, Game, Move, MoveKind, PieceType, Side, Spec, fen};

use super::{limits, names, setup};
use crate::protocols::Variant;

pub struct Dialect {
    pub variant: Variant,
    /// The lines that teach XBoard the game. None for one of its own.
    pub setup: Vec<String>,
    /// The game's rules, with XBoard's letters for the pieces.
    spec: Spec,
}

impl Dialect {
    /// Fails for a game that XBoard cannot show.
    pub fn of(variant: Variant) -> Result<Dialect> {
        let describe = || -> Result<_> {
            let spec = with_single_letters(variant.spec())?;
            if names::is_native(&variant) {
                return Ok((spec, Vec::new()));
            }
            limits::check(&variant)?;
            let setup = setup::lines(&variant, &spec)?;
            Ok((spec, setup))
        };
        let (spec, setup) = describe()
            .map_err(|reason| anyhow!("XBoard cannot show {}: {reason}", variant.name))?;
        Ok(Dialect { variant, setup, spec })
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

    fn is_shuffled(&self) -> bool {
        self.spec.castling.as_ref().is_some_and(Castling::from_any_file)
    }

    /// Where the mouse lets go of the piece.
    pub fn target(&self, mv: Move) -> Cell {
        if mv.kind() == MoveKind::Castle && self.is_shuffled() { mv.via() } else { mv.to() }
    }

    /// Where the mouse stops on the way, for a move that XBoard cannot infer from its two ends.
    pub fn stop(&self, game: &Game, mv: Move) -> Option<Cell> {
        let board = &self.spec.board;
        let has_legs = match mv.kind() {
            MoveKind::Through => true,
            MoveKind::Castle => !self.is_shuffled() && mv.from().0.abs_diff(mv.to().0) == 1,
            MoveKind::EnPassant => {
                let is_pawn = |cell| setup::is_pawn(&self.spec, game.piece_on(cell).kind());
                let is_behind = usize::from(mv.to().0.abs_diff(mv.via().0)) == board.files;
                let is_far = 2 * board.rank(board.relative(mv.from(), game.side())) >= board.ranks;
                !(is_pawn(mv.from()) && is_pawn(mv.via()) && is_behind && is_far)
            }
            _ => false,
        };
        has_legs.then(|| mv.via())
    }

    /// A move as one word, its legs joined by commas.
    pub fn write(&self, game: &Game, mv: Move) -> String {
        let leg = |from, to| self.name(from) + &self.name(to);
        let symbol = mv.becomes().map_or("", |kind| self.symbol(kind));
        let suffix = if symbol.starts_with('+') { "+".to_owned() } else { symbol.to_lowercase() };
        match (mv.kind(), self.stop(game, mv)) {
            (MoveKind::Pass, _) => "@@@@".to_owned(),
            (MoveKind::Drop, _) => format!("{symbol}@{}", self.name(mv.to())),
            (MoveKind::Castle, _) if self.is_shuffled() => {
                (if mv.via() > mv.from() { "O-O" } else { "O-O-O" }).to_owned()
            }
            (MoveKind::Castle, Some(partner)) => {
                format!("{},{}", leg(mv.from(), mv.to()), leg(partner, mv.partner_target()))
            }
            (_, Some(via)) => format!("{},{}{suffix}", leg(mv.from(), via), leg(via, mv.to())),
            (_, None) => leg(mv.from(), mv.to()) + &suffix,
        }
    }

    /// Moves that follow each other from the game's position.
    pub fn write_line(&self, game: &Game, moves: &[Move]) -> String {
        let (mut game, mut words) = (game.clone(), Vec::new());
        for &mv in moves {
            words.push(self.write(&game, mv));
            game.play(mv);
        }
        words.join(" ")
    }

    pub fn read(&self, game: &Game, text: &str) -> Result<Move, MoveError> {
        let text = &self.without_idle_leg(game, text.trim_end_matches('='));
        let is_written = |mv: &&Move| self.write(game, **mv).eq_ignore_ascii_case(text);
        if let Some(&mv) = game.legal_moves().iter().find(is_written) {
            return Ok(mv);
        }
        // What is left is another spelling, SAN from someone who types, or a mistake to explain.
        let style =
            Coordinates { ranks_from_zero: self.ranks_from_zero(), king_takes_partner: false };
        let squares = text.split(|c: char| !c.is_ascii_digit()).filter(|rank| !rank.is_empty());
        if squares.count() > 1 && !text.starts_with("0-0") {
            style.read_strictly(game, text)
        } else {
            notation::read_move(game, text)
        }
    }

    /// XBoard lets a piece of two legs stop on an empty cell, which makes a plain move or a pass.
    fn without_idle_leg(&self, game: &Game, text: &str) -> String {
        let is_empty = |cell| !game.piece_on(cell).is_man();
        let joined = text.split_once(',').and_then(|(first, second)| {
            let (from, via) = first.split_at(first.rfind(char::is_alphabetic)?);
            let to = second.strip_prefix(via).filter(|_| self.cell(via).is_some_and(is_empty))?;
            Some(if from == to { "@@@@".to_owned() } else { format!("{from}{to}") })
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
        // XBoard guesses at castling rights in a game that is not its own.
        if !self.setup.is_empty()
            && fields.get(2).is_some_and(|field| field.starts_with(char::is_alphabetic))
        {
            let head = fields[..2].join(" ");
            fields[2].retain(|right| fen::read(&self.spec, &format!("{head} {right}")).is_ok());
            fields[2].insert(0, '-');
        }
        let mut game = self.variant.definition.game.clone();
        let diagram = fen::read(&self.spec, &fields.join(" "))?;
        // This is how a second engine gets the first one's `setup`, with the rights lost on the way.
        let start = game.start();
        if !self.setup.is_empty()
            && (&diagram.men, &diagram.hands, diagram.side)
                == (&start.men, &start.hands, start.side)
        {
            return Ok(game);
        }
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
        let letter = wishes.find(|letter| *letter != '+' && !owners.contains_key(letter));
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
