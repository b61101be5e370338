//! Guides a player's mouse: where a lifted piece may go, and what it may become.

use heterodox_rules::{Bits, Cell, Game, Move, MoveKind};

use super::Dialect;

#[derive(Default)]
pub struct Pointer {
    lifted: Option<Cell>,
    put: Option<Cell>,
}

impl Pointer {
    /// Answers `lift`. A move of two legs comes as a `put` and a `lift` on the cell between them.
    pub fn lift(&mut self, game: &Game, dialect: &Dialect, cell: Cell) {
        let put = self.put.take();
        let onward: Vec<Move> = self
            .moves(game)
            .filter(|&mv| put == Some(cell) && dialect.stop(game, mv) == put)
            .collect();
        let is_second_leg = !onward.is_empty();
        if !is_second_leg {
            self.lifted = Some(cell);
        }
        let mut colours = vec![None; game.spec().board.size()];
        for mv in self.moves(game) {
            let target = dialect.target(mv);
            let (cell, colour) = match dialect.stop(game, mv) {
                Some(stop) if !is_second_leg => (stop, Colour::AnotherLeg),
                _ if is_second_leg && !onward.contains(&mv) && target != cell => continue,
                _ if mv.promotion().is_some() => (target, Colour::Promotion),
                _ if game.victims(mv).any() => (target, Colour::Capture),
                _ => (target, Colour::Quiet),
            };
            colours[cell.index()] = colours[cell.index()].max(Some(colour));
        }
        let board = &game.spec().board;
        let rank = |rank| {
            let row: Vec<_> = board.row(rank).map(|cell| colours[cell.index()]).collect();
            let run = |run: &[Option<Colour>]| {
                run[0].map_or(run.len().to_string(), |colour| {
                    ["Y", "R", "M", "C"][colour as usize].into()
                })
            };
            row.chunk_by(|a, b| a.or(*b).is_none()).map(run).collect::<String>()
        };
        say!("highlight {}", (0..board.ranks).rev().map(rank).collect::<Vec<_>>().join("/"));
    }

    /// Answers `put` with the promotions on offer, if the GUI knows them by letters of their own.
    pub fn put(&mut self, game: &Game, dialect: &Dialect, cell: Cell) {
        self.put = Some(cell);
        let mut moves: Vec<Move> = self.moves(game).filter(|mv| mv.to() == cell).collect();
        moves.sort_by_key(|mv| (mv.promotion().is_none(), mv.promotion()));
        let result = |mv: &Move| mv.promotion().unwrap_or(game.piece_on(mv.from()).kind());
        let letters: String = moves.iter().map(|mv| dialect.symbol(result(mv))).collect();
        if moves.iter().any(|mv| mv.promotion().is_some()) && !letters.contains('+') {
            say!("choice {letters}");
        }
    }

    fn moves(&self, game: &Game) -> impl Iterator<Item = Move> {
        game.legal_moves().iter().copied().filter(|mv| {
            Some(mv.from()) == self.lifted && !matches!(mv.kind(), MoveKind::Drop | MoveKind::Pass)
        })
    }
}

/// Where moves share a cell, the later colour is shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Colour {
    Quiet,
    Capture,
    Promotion,
    AnotherLeg,
}
