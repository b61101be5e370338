//! `edit`, the older way to set up a position, a piece to a line.

use anyhow::{Context, Result};
use heterodox_rules::{Bits, Diagram, Game, Piece, Side, Wide};

use super::Dialect;

pub struct Editor {
    diagram: Diagram,
    /// Whose pieces are being placed.
    colour: Side,
}

impl Editor {
    /// The side to move stays as it is.
    pub fn new(game: &Game) -> Editor {
        let Diagram { men, hands, side, tallies, .. } = game.diagram();
        let empty = Diagram::empty(&game.spec().board);
        let diagram = Diagram { men, hands, side, tallies, turn: side as u32, ..empty };
        Editor { diagram, colour: Side::White }
    }

    /// Obeys `#`, `c`, `Pa4` or `xa4`.
    pub fn obey(&mut self, dialect: &Dialect, word: &str) -> Result<()> {
        let spec = dialect.variant.spec();
        if word == "#" {
            (self.diagram.men, self.diagram.hands) = (Diagram::empty(&spec.board).men, Vec::new());
        } else if word == "c" {
            self.colour = !self.colour;
        } else {
            let pieces = spec.types().map(|it| (dialect.symbol(it), Piece::new(self.colour, it)));
            let placed = (pieces.chain([("x", Piece::NONE), ("*", Piece::WALL)]))
                .find_map(|(name, piece)| Some((dialect.cell(word.strip_prefix(name)?)?, piece)));
            let (cell, piece) = placed.context("expected a piece and a square, `c`, `#` or `.`")?;
            self.diagram.men[cell.index()] = piece;
        }
        Ok(())
    }

    /// A piece that stands where it starts has not moved.
    pub fn finish(mut self, dialect: &Dialect) -> Result<Game> {
        let mut game = dialect.variant.definition.game.clone();
        let start = game.start();
        let is_home = |&cell: &_| start.piece_on(cell) == self.diagram.piece_on(cell);
        self.diagram.unmoved = Wide::of(start.unmoved.cells().filter(is_home));
        game.set_up(&self.diagram).map_err(|faults| faults[0].clone())?;
        Ok(game)
    }
}
