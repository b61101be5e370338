//! A small quantised network, which corrects the terms.
//!
//! Each side has a view of the position: the sum of one row for each thing that is so. Both sums are
//! clipped and squared, and weighed together with that of the side to move first.

use heterodox_rules::board::ByCell;
use heterodox_rules::{Bits, Cell, Game, Piece, PieceType, Position, Rules, Side, Spec, at_width};

/// Pieces of one type in hand, and a side's tally, are told apart up to this many.
pub const COUNTED: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// The length of a row: a multiple of [`Network::LANES`], up to [`Network::WIDEST`].
    pub width: usize,
    /// A row for each of the [`Inputs`], in units of [`Network::ONE`].
    pub rows: Vec<i16>,
    /// For the view of the side to move, then the other. None is beyond 127.
    pub outputs: Vec<i16>,
}

impl Network {
    pub const LANES: usize = 32;
    /// A wider one's sum could overflow.
    pub const WIDEST: usize = 128;
    /// Where a view is clipped.
    pub const ONE: i16 = 255;
    /// The points that one unit of an output's weight gives at most.
    pub const POINTS_PER_UNIT: i32 = 3;
}

/// Which row stands for what.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// The sides have the same array, so they share their rows and their terms.
    pub is_symmetric: bool,
    /// For each side, the cells as it sees them, then the same with left and right exchanged.
    pub sights: [[ByCell<u8>; 2]; 2],
    /// The cells on which a royal piece has its side exchange left and right, if the pieces allow that.
    flips: [ByCell<bool>; 2],
    types: usize,
    cells: usize,
}

/// How one side looks at a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    pub side: Side,
    is_flipped: bool,
}

impl Inputs {
    pub fn of(game: &Game) -> Inputs {
        at_width!(game.playing(), playing => Inputs::new(&playing.rules))
    }

    pub(super) fn new<B: Bits>(rules: &Rules<B>) -> Inputs {
        let (spec, board) = (&rules.spec, &rules.spec.board);
        let mirror = |cell: Cell| {
            board.at(board.files - 1 - board.file(cell), board.rank(cell)).unwrap_or(cell)
        };
        let reflect = |cell: Cell| board.relative(cell, Side::Black);
        let is_reflected = has_one_array(spec, reflect);
        let is_turned = !is_reflected && has_one_array(spec, |cell| mirror(reflect(cell)));
        let sight = |side: Side, cell: Cell| match side {
            Side::White => cell,
            Side::Black if is_turned => mirror(reflect(cell)),
            Side::Black => reflect(cell),
        };
        let moves_alike = |side: Side, kind: PieceType, cell: Cell| {
            let span = &rules.movement(side, kind).span;
            B::of(span[cell].quiet.cells().map(mirror)) == span[mirror(cell)].quiet
        };
        let may_flip = spec.types().all(|kind| {
            Side::BOTH.iter().all(|&side| board.cells().all(|cell| moves_alike(side, kind, cell)))
        });
        let table = |entry: &dyn Fn(Cell) -> Cell| ByCell::new(board.cells(), |cell| entry(cell).0);
        Inputs {
            is_symmetric: is_reflected || is_turned,
            sights: Side::BOTH.map(|side| {
                [table(&|cell| sight(side, cell)), table(&|cell| mirror(sight(side, cell)))]
            }),
            flips: Side::BOTH.map(|side| {
                ByCell::new(board.cells(), |cell| {
                    may_flip && 2 * board.file(sight(side, cell)) >= board.files
                })
            }),
            types: spec.pieces.len(),
            cells: board.size(),
        }
    }

    /// The number of rows.
    pub fn count(&self) -> usize {
        self.per_view() * if self.is_symmetric { 1 } else { 2 }
    }

    /// Each owner's types and tally have a block of rows, and last comes the row that is always counted.
    fn per_view(&self) -> usize {
        2 * (self.types + 1) * self.per_block() + 1
    }

    fn per_block(&self) -> usize {
        self.cells + COUNTED
    }

    /// The rows that are always counted.
    pub fn constants(&self) -> impl Iterator<Item = usize> {
        (self.per_view() - 1..self.count()).step_by(self.per_view())
    }

    /// The block of a row that stands for a piece on a cell, and that cell.
    pub fn block_and_cell(&self, row: usize) -> Option<(usize, Cell)> {
        let (view, row) = (row / self.per_view(), row % self.per_view());
        let (block, column) = (row / self.per_block(), row % self.per_block());
        let blocks = 2 * (self.types + 1);
        (block < 2 * self.types && column < self.cells)
            .then_some((view * blocks + block, Cell(column as u8)))
    }

    #[inline(always)]
    pub(super) fn view<B: Bits>(&self, rules: &Rules<B>, pos: &Position<B>, side: Side) -> View {
        let royals = rules.royals(pos, side);
        View { side, is_flipped: royals.any() && self.flips[side][royals.first()] }
    }

    #[inline(always)]
    fn row(&self, view: View, owner: Side, block: usize, column: usize) -> usize {
        let first = if self.is_symmetric { 0 } else { view.side as usize * self.per_view() };
        first + (2 * block + usize::from(owner != view.side)) * self.per_block() + column
    }

    #[inline(always)]
    pub(super) fn constant(&self, view: View) -> usize {
        self.row(view, view.side, self.types + 1, 0)
    }

    /// A neutral piece has no row.
    #[inline(always)]
    pub(super) fn piece(&self, view: View, piece: Piece, cell: Cell) -> Option<usize> {
        let seen = self.sights[view.side][usize::from(view.is_flipped)][cell];
        Some(self.row(view, piece.side()?, piece.kind().index(), seen.into()))
    }

    /// The row for having more than `count` on one of the [`Inputs::counters`].
    #[inline(always)]
    pub(super) fn more_than(&self, view: View, owner: Side, counter: usize, count: u8) -> usize {
        self.row(view, owner, counter, self.cells + usize::from(count))
    }

    /// How many a side holds of each type, if the game has hands, and last its tally.
    #[inline(always)]
    pub(super) fn counters<B: Bits>(
        &self,
        spec: &Spec,
        pos: &Position<B>,
        owner: Side,
    ) -> impl Iterator<Item = (usize, u8)> {
        let types = self.types;
        let first = if spec.hands { 0 } else { types };
        (first..types + usize::from(spec.tally.is_some())).map(move |counter| {
            let count = if counter == types {
                pos.tally(owner).into()
            } else {
                pos.in_hand(owner, PieceType(counter as u8))
            };
            (counter, count.min(COUNTED as u16) as u8)
        })
    }

    /// Every row of one view of a position.
    pub(super) fn each<B: Bits>(
        &self,
        view: View,
        spec: &Spec,
        pos: &Position<B>,
        mut visit: impl FnMut(usize),
    ) {
        visit(self.constant(view));
        pos.men()
            .cells()
            .filter_map(|cell| self.piece(view, pos.piece_on(cell), cell))
            .for_each(&mut visit);
        for owner in Side::BOTH {
            for (counter, count) in self.counters(spec, pos, owner) {
                (0..count).for_each(|below| visit(self.more_than(view, owner, counter, below)));
            }
        }
    }
}

/// Whether Black's array is White's, moved by `across`. Shuffled arrays are taken to be.
fn has_one_array(spec: &Spec, across: impl Fn(Cell) -> Cell) -> bool {
    let held = |side: Side| spec.start.hands.iter().filter(|held| held.0 == side).count();
    let matches = |kind: PieceType| {
        let [white, black] = Side::BOTH.map(|side| spec.start_cells(kind, side));
        white.count() == black.count()
            && (spec.shuffled || white.cells().all(|cell| black.has(across(cell))))
    };
    held(Side::White) == held(Side::Black) && spec.types().all(matches)
}
