//! A game in progress, as XBoard counts it: the sides alternate, so where one moves twice the other passes.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use heterodox_formats::notation::MoveError;
use heterodox_rules::definition::excerpt;
use heterodox_rules::{Game, Move, Side, fen};

use super::Dialect;
use super::dialect::PASS;

#[derive(Clone)]
pub struct Table {
    pub dialect: Arc<Dialect>,
    pub game: Game,
    /// The side to move on XBoard's board.
    pub side: Side,
    /// For each of XBoard's moves, the number of ours.
    steps: Vec<usize>,
}

impl Table {
    pub fn new(dialect: Arc<Dialect>, game: Game) -> Table {
        Table { dialect, side: game.side(), game, steps: Vec::new() }
    }

    /// How many moves XBoard has seen.
    pub fn played(&self) -> usize {
        self.steps.len()
    }

    /// The other side is in the middle of its turn.
    pub fn must_pass(&self) -> bool {
        self.side != self.game.side()
    }

    /// Our moves for one of XBoard's.
    pub fn read(&self, text: &str) -> Result<Vec<Move>, MoveError> {
        match text {
            _ if !self.must_pass() => self.dialect.read(&self.game, text),
            PASS => Ok(Vec::new()),
            _ => Err(MoveError::Illegal {
                text: excerpt(text),
                reason: "the other side moves again, so pass by clicking its clock",
            }),
        }
    }

    pub fn play(&mut self, moves: &[Move]) {
        for &mv in moves {
            self.game.play(mv);
        }
        self.steps.push(moves.len());
        self.side = !self.side;
    }

    pub fn take_back(&mut self, count: usize) -> Result<()> {
        let kept = self.played().checked_sub(count).context("no move to take back")?;
        for _ in 0..self.steps.drain(kept..).sum() {
            self.game.undo();
        }
        self.side = if count % 2 == 1 { !self.side } else { self.side };
        Ok(())
    }

    /// Obeys `holding [WHITE] [BLACK]`, which brings the pieces that a partner has captured.
    pub fn hold(&mut self, text: &str) -> Result<()> {
        let lists: Vec<&str> = text.split(['[', ']']).collect();
        let [_, white, _, black, _] = lists[..] else {
            anyhow::bail!("expected `holding [WHITE] [BLACK]`");
        };
        ensure!(self.game.spec().hands, "this game has no hands");
        let position = self.game.fen();
        let board = position.split(['[', ' ']).next().unwrap_or_default();
        let wanted = format!("{board}[{}{}]", white.to_uppercase(), black.to_lowercase());
        let hands = fen::read(self.game.spec(), &wanted)?.hands;
        let (mut diagram, mut gained) = (self.game.diagram(), hands.clone());
        let is_kept = |held| gained.iter().position(|it| it == held).map(|at| gained.remove(at));
        if diagram.hands.iter().map(is_kept).all(|kept| kept.is_some()) {
            for (side, kind) in gained {
                self.game.receive(side, kind);
            }
        } else {
            diagram.hands = hands;
            self.game.set_up(&diagram).map_err(|faults| faults[0].clone())?;
            self.steps.clear();
        }
        Ok(())
    }
}
