//! Unbroken lines of enemies that lie between a cell and a friend.

use crate::board::ByCell;
use crate::{Bits, Board, Cell, Position, Side};

/// The lines that lead away from each cell through its neighbours.
pub(super) struct Brackets(ByCell<Vec<Vec<Cell>>>);

impl Brackets {
    pub fn new(board: &Board) -> Brackets {
        let steps = board.shape.neighbour_steps();
        Brackets(ByCell::new(board.cells(), |from| {
            let line = |&step| {
                let cells = std::iter::successors(Some(from), |&at| board.step(at, step, false));
                cells.skip(1).take_while(|&cell| cell != from).collect::<Vec<_>>()
            };
            steps.iter().map(line).filter(|line| line.len() > 1).collect()
        }))
    }

    /// The cells that lie between two others on some line.
    pub fn inner<B: Bits>(&self, board: &Board) -> B {
        let lines = board.cells().flat_map(|cell| &self.0[cell]);
        B::of(lines.map(|line| line[0]))
    }

    /// The enemies that a piece of `side` brackets from `cell`.
    pub fn enclosed<B: Bits>(&self, pos: &Position<B>, side: Side, cell: Cell) -> B {
        let (friends, enemies) = (pos.of_side(side), pos.of_side(!side) & !pos.neutrals());
        let run = |line: &Vec<Cell>| {
            let end = line.iter().position(|&cell| !enemies.has(cell))?;
            friends.has(line[end]).then(|| B::of(line[..end].iter().copied()))
        };
        self.0[cell].iter().filter_map(run).fold(B::EMPTY, B::bitor)
    }
}
