//! Distances on the board, whatever its shape.

use heterodox_rules::board::ByCell;
use heterodox_rules::{Bits, Cell, PieceType, Rules, Side};

pub struct Terrain<B> {
    /// The cells that are not holes.
    pub cells: B,
    pub neighbours: ByCell<B>,
    /// The cells that are two steps away.
    pub outskirts: ByCell<B>,
    pub files: ByCell<B>,
    /// The files on either side.
    pub beside: ByCell<B>,
    /// About 0.3 in the middle of a square board and -0.3 in its corners.
    pub centrality: ByCell<f32>,
    /// For each side, from 0 at its own edge to 1 at the enemy's.
    pub advance: [ByCell<f32>; 2],
    /// Each side's own half of the board.
    pub half: [B; 2],
    /// For each side, the cells just ahead of a cell, and those a step further.
    pub ahead: [ByCell<[B; 2]>; 2],
    distances: Vec<ByCell<u8>>,
    /// By side and origin, and last as if from far away.
    bearings: [Vec<ByCell<u8>>; 2],
}

/// The column of a cell that is so many files aside and ranks ahead.
fn bearing(aside: usize, ahead: isize) -> u8 {
    (aside.min(4) * 9) as u8 + (ahead.clamp(-4, 4) + 4) as u8
}

/// The king steps that a bearing stands for, up to 4.
pub fn steps_of_bearing(bearing: usize) -> usize {
    (bearing / 9).max((bearing % 9).abs_diff(4))
}

/// The moves that a piece needs from each cell to get to `goal` on an empty board.
pub fn moves_to<B: Bits>(rules: &Rules<B>, side: Side, kind: PieceType, goal: B) -> ByCell<u8> {
    let mut origins = ByCell::<B>::default();
    for from in rules.cells.cells() {
        rules.movement(side, kind).span[from].quiet.each(|to| origins[to] |= B::single(from));
    }
    steps_from(goal, |cell| origins[cell])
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
        let ranks = Side::BOTH
            .map(|side| ByCell::new(board.cells(), |cell| board.rank(board.relative(cell, side))));
        let ahead = |side: Side| {
            let rank = &ranks[side];
            let near = |cell| B::of(neighbours[cell].cells().filter(|&to| rank[to] > rank[cell]));
            let further = |cell| {
                near(cell).cells().fold(B::EMPTY, |all, to| all | near(to) & file(board.file(to)))
            };
            ByCell::new(board.cells(), |cell| [near(cell), further(cell)])
        };
        let bearings = |side: Side| {
            let from = |origin: Cell| {
                ByCell::new(board.cells(), |cell| {
                    let ahead = ranks[side][cell] as isize - ranks[side][origin] as isize;
                    bearing(board.file(cell).abs_diff(board.file(origin)), ahead)
                })
            };
            board.cells().map(from).chain([ByCell::new(board.cells(), |_| bearing(4, 0))]).collect()
        };
        let advance: [ByCell<f32>; 2] = Side::BOTH.map(advance);
        Terrain {
            half: Side::BOTH
                .map(|side| B::of(cells.cells().filter(|&cell| advance[side][cell] < 0.5))),
            outskirts: ByCell::new(board.cells(), |from| {
                B::of(cells.cells().filter(|&to| distances[from.index()][to] == 2))
            }),
            ahead: Side::BOTH.map(ahead),
            bearings: Side::BOTH.map(bearings),
            cells,
            files: ByCell::new(board.cells(), |cell| file(board.file(cell))),
            beside: ByCell::new(board.cells(), |cell| {
                file(board.file(cell).wrapping_sub(1)) | file(board.file(cell) + 1)
            }),
            centrality: ByCell::new(board.cells(), |cell| 1.0 - remoteness(cell) / mean),
            advance,
            neighbours,
            distances,
        }
    }

    /// Where each cell lies from `origin`, in the eyes of `side`.
    #[inline(always)]
    pub fn bearings(&self, side: Side, origin: Option<Cell>) -> &ByCell<u8> {
        &self.bearings[side][origin.map_or(self.distances.len(), Cell::index)]
    }

    /// The neighbours of any of `cells`.
    #[inline(always)]
    pub fn next_to(&self, cells: B) -> B {
        cells.cells().fold(B::EMPTY, |all, cell| all | self.neighbours[cell])
    }

    /// In king steps.
    #[inline(always)]
    pub fn distance(&self, from: Cell, to: Cell) -> i32 {
        self.distances[from.index()][to].into()
    }
}
