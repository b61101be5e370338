//! Distances on the board, whatever its shape.

use heterodox_rules::board::ByCell;
use heterodox_rules::{Bits, Cell, Rules, Side};

pub struct Terrain<B> {
    /// The cells that are not holes.
    pub cells: B,
    pub neighbours: ByCell<B>,
    pub files: ByCell<B>,
    /// The files on either side.
    pub beside: ByCell<B>,
    /// About 0.3 in the middle of a square board and -0.3 in its corners.
    pub centrality: ByCell<f32>,
    /// For each side, from 0 at its own edge to 1 at the enemy's.
    pub advance: [ByCell<f32>; 2],
    distances: Vec<ByCell<u8>>,
}

/// The steps from `sources` to each cell, or 255 where there is no way.
pub fn steps_from<B: Bits>(sources: B, next: impl Fn(Cell) -> B) -> ByCell<u8> {
    let mut steps = ByCell::new((0..=u8::MAX).map(Cell), |_| u8::MAX);
    let (mut reached, mut fresh) = (sources, sources);
    for count in 0..u8::MAX {
        let mut further = B::EMPTY;
        fresh.each(|cell| {
            steps[cell] = count;
            further |= next(cell);
        });
        fresh = further & !reached;
        reached |= fresh;
        if fresh.is_empty() {
            break;
        }
    }
    steps
}

impl<B: Bits> Terrain<B> {
    pub fn new(rules: &Rules<B>) -> Self {
        let board = &rules.spec.board;
        let neighbours = board.neighbour_table::<B>();
        let distances: Vec<_> = board
            .cells()
            .map(|cell| steps_from(B::single(cell), |cell| neighbours[cell]))
            .collect();
        let cells = rules.cells & !board.holes.narrow::<B>();
        let remoteness = |from: Cell| {
            cells.cells().map(|to| f32::from(distances[from.index()][to])).sum::<f32>() + 1.0
        };
        let mean = cells.cells().map(remoteness).sum::<f32>() / cells.count() as f32;
        let file = |file: usize| B::of(board.column(file));
        let advance = |side| {
            ByCell::new(board.cells(), |cell| {
                let length = board.column(board.file(cell)).count();
                board.rank(board.relative(cell, side)) as f32 / (length.max(2) - 1) as f32
            })
        };
        Terrain {
            cells,
            files: ByCell::new(board.cells(), |cell| file(board.file(cell))),
            beside: ByCell::new(board.cells(), |cell| {
                file(board.file(cell).wrapping_sub(1)) | file(board.file(cell) + 1)
            }),
            centrality: ByCell::new(board.cells(), |cell| 1.0 - remoteness(cell) / mean),
            advance: Side::BOTH.map(advance),
            neighbours,
            distances,
        }
    }

    /// In king steps.
    #[inline(always)]
    pub fn distance(&self, from: Cell, to: Cell) -> i32 {
        self.distances[from.index()][to].into()
    }
}
