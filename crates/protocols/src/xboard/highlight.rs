//! Guides a player's mouse: where a lifted piece may go, what it would take, and what it may become.

use heterodox_rules::{Bits, Cell, Game};

use super::Dialect;
use super::gesture::{Gesture, Suffix};

#[derive(Default)]
pub struct Pointer {
    /// The moves of the lifted piece.
    gestures: Vec<Gesture>,
    put: Option<Cell>,
    /// By cell.
    colours: Vec<Option<Colour>>,
}

/// Where moves share a cell, the later colour is shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Colour {
    /// It is no target.
    Victim,
    Quiet,
    Capture,
    /// XBoard waits to be told what the piece becomes.
    Change,
    Promotion,
    AnotherLeg,
}

impl Pointer {
    /// Answers `lift`. A move of two legs comes as a `put` and a `lift` on the cell between them.
    pub fn lift(&mut self, game: &Game, cell: Cell) {
        let passes = |gesture: &Gesture| gesture.stop == Some(cell);
        let is_second_leg = self.put.take() == Some(cell) && self.gestures.iter().any(passes);
        if is_second_leg {
            self.gestures.retain(|it| passes(it) || (it.stop.is_none() && it.to == cell));
        } else {
            self.gestures = Gesture::all(game);
            self.gestures.retain(|gesture| gesture.from == cell);
        }
        self.colours = vec![None; game.spec().board.size()];
        for gesture in &self.gestures {
            let (cell, colour) = match (gesture.stop, gesture.suffix) {
                (Some(stop), _) if !is_second_leg => (stop, Colour::AnotherLeg),
                (_, Some((_, Suffix::Promotion))) => (gesture.to, Colour::Promotion),
                (_, Some((_, Suffix::Change))) => (gesture.to, Colour::Change),
                _ if game.victims(gesture.mv).any() => (gesture.to, Colour::Capture),
                _ => (gesture.to, Colour::Quiet),
            };
            self.colours[cell.index()] = self.colours[cell.index()].max(Some(colour));
        }
        highlight(game, &self.colours);
    }

    /// Answers `hover` with the victims that do not stand under the mouse, if there are any.
    pub fn hover(&self, game: &Game, cell: Cell) {
        let mut colours = self.colours.clone();
        let gestures = self.gestures.iter().filter(|gesture| gesture.to == cell);
        for victim in gestures.flat_map(|gesture| game.victims(gesture.mv).cells()) {
            colours[victim.index()].get_or_insert(Colour::Victim);
        }
        if colours != self.colours {
            highlight(game, &colours);
        }
    }

    /// Answers `put` with what the piece may become, if the GUI knows those by letters of their own.
    pub fn put(&mut self, game: &Game, dialect: &Dialect, cell: Cell) {
        self.put = Some(cell);
        let results = self.gestures.iter().filter(|it| it.to == cell).map(|it| match it.suffix {
            Some((kind, Suffix::Promotion | Suffix::Change)) => (false, kind),
            _ => (true, game.piece_on(it.from).kind()),
        });
        let mut results: Vec<_> = results.collect();
        results.sort();
        results.dedup();
        let letters: String = results.iter().map(|&(_, kind)| dialect.symbol(kind)).collect();
        match self.colours.get(cell.index()) {
            Some(Some(Colour::Change)) => say!("choice {}", &letters[..1]),
            Some(Some(Colour::Promotion)) if !letters.contains('+') => say!("choice {letters}"),
            _ => {}
        }
    }
}

fn highlight(game: &Game, colours: &[Option<Colour>]) {
    let board = &game.spec().board;
    let rank = |rank| {
        let row: Vec<_> = board.row(rank).map(|cell| colours[cell.index()]).collect();
        let run = |run: &[Option<Colour>]| {
            let letter = |colour| ["g", "Y", "R", "B", "M", "C"][colour as usize].into();
            run[0].map_or(run.len().to_string(), letter)
        };
        row.chunk_by(|a, b| a.or(*b).is_none()).map(run).collect::<String>()
    };
    say!("highlight {}", (0..board.ranks).rev().map(rank).collect::<Vec<_>>().join("/"));
}
