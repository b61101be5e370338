//! Geometry: densely numbered cells with names, and the steps between them.

mod by_cell;
mod lattice;
mod zone;

pub use by_cell::ByCell;
pub use lattice::Vector;
pub use zone::Zone;

use crate::{Bits, Side, Wide};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u8);

impl Cell {
    pub const LIMIT: usize = 256;

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Rectangle,
    /// The side edges are joined.
    Cylinder,
    /// Both pairs of edges are joined.
    Torus,
    /// The rectangle is cut down the middle and its halves are joined at both ends.
    Ring,
    /// A regular hexagon of hexagons, with upright files.
    Hexagon,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    file: usize,
    rank: usize,
    point: Vector,
}

#[derive(Clone, Debug)]
pub struct Board {
    pub shape: Shape,
    pub files: usize,
    pub ranks: usize,
    /// The cells that the start position marks as missing.
    pub holes: Wide,
    letters: Vec<char>,
    places: Vec<Place>,
    /// Cells by lattice point, a row after another.
    grid: Vec<Option<Cell>>,
    extent: Vector,
}

impl Board {
    /// The caller has checked the size against [`Cell::LIMIT`].
    pub(crate) fn new(shape: Shape, letters: Vec<char>, ranks: usize) -> Board {
        let files = letters.len();
        let mut places: Vec<Place> = (0..ranks)
            .flat_map(|rank| (0..files).map(move |file| (file, rank)))
            .filter_map(|(file, rank)| {
                Some(Place { file, rank, point: shape.point(file, rank, files, ranks)? })
            })
            .collect();
        // In this order the cell numbers along any straight line only rise or only fall.
        places.sort_by_key(|place| (place.point.y, place.point.x));
        let far = |axis: fn(&Place) -> i32| places.iter().map(axis).max().unwrap_or(0) + 1;
        let extent = Vector { x: far(|place| place.point.x), y: far(|place| place.point.y) };
        let mut grid = vec![None; (extent.x * extent.y) as usize];
        for (index, place) in places.iter().enumerate() {
            grid[(place.point.y * extent.x + place.point.x) as usize] = Some(Cell(index as u8));
        }
        Board { shape, files, ranks, holes: Wide::EMPTY, letters, places, grid, extent }
    }

    /// Eight files of eight squares.
    pub fn orthodox() -> Board {
        Board::new(Shape::Rectangle, ('a'..='h').collect(), 8)
    }

    /// The number of cells, holes included.
    pub fn size(&self) -> usize {
        self.places.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        (0..self.size()).map(|index| Cell(index as u8))
    }

    /// The file of a cell's name, from 0.
    #[inline]
    pub fn file(&self, cell: Cell) -> usize {
        self.places[cell.index()].file
    }

    /// The rank of a cell's name, from 0.
    #[inline]
    pub fn rank(&self, cell: Cell) -> usize {
        self.places[cell.index()].rank
    }

    /// A cell's place on the lattice that steps are taken on. On hexagons `y` counts half cells.
    #[inline]
    pub fn point(&self, cell: Cell) -> Vector {
        self.places[cell.index()].point
    }

    pub fn at(&self, file: usize, rank: usize) -> Option<Cell> {
        self.on(self.shape.point(file, rank, self.files, self.ranks)?)
    }

    /// The cells of a rank, from the first file.
    pub fn row(&self, rank: usize) -> impl Iterator<Item = Cell> {
        (0..self.files).filter_map(move |file| self.at(file, rank))
    }

    /// The cells of a file, from White's end.
    pub fn column(&self, file: usize) -> impl DoubleEndedIterator<Item = Cell> {
        (0..self.ranks).filter_map(move |rank| self.at(file, rank))
    }

    pub fn letter(&self, file: usize) -> char {
        self.letters[file]
    }

    pub fn file_of_letter(&self, letter: char) -> Option<usize> {
        self.letters.iter().position(|known| known.eq_ignore_ascii_case(&letter))
    }

    pub fn name(&self, cell: Cell) -> String {
        format!("{}{}", self.letter(self.file(cell)), self.rank(cell) + 1)
    }

    /// Reads a cell's name from the start of `text`, and returns what follows it.
    pub fn read_cell<'t>(&self, text: &'t str) -> Option<(Cell, &'t str)> {
        let file = self.file_of_letter(text.chars().next()?)?;
        let end = 1 + text[1..].bytes().take_while(u8::is_ascii_digit).count();
        let rank = text[1..end].parse::<usize>().ok()?.checked_sub(1)?;
        Some((self.at(file, rank)?, &text[end..]))
    }

    pub fn cell_named(&self, name: &str) -> Option<Cell> {
        self.read_cell(name).filter(|(_, rest)| rest.is_empty()).map(|(cell, _)| cell)
    }

    /// The cell that is to `side` what `cell` is to White.
    pub fn relative(&self, cell: Cell, side: Side) -> Cell {
        match side {
            Side::White => cell,
            Side::Black => self.column(self.file(cell)).nth_back(self.rank(cell)).unwrap_or(cell),
        }
    }

    /// 0 or 1 on squares, where a1 is 0; 0, 1 or 2 on hexagons.
    pub fn colour(&self, cell: Cell) -> usize {
        match self.shape {
            Shape::Hexagon => self.point(cell).y as usize % 3,
            _ => (self.file(cell) + self.rank(cell)) % 2,
        }
    }

    /// Turns a step from its owner's point of view into a step on the lattice.
    pub fn orient(&self, step: Vector, side: Side, from: Cell) -> Vector {
        let far_half = self.shape == Shape::Ring && self.file(from) >= self.files / 2;
        if (side == Side::Black) == far_half { step } else { -step }
    }

    /// Where a lattice step leads. `wraps` joins the side edges of a board that does not.
    pub fn step(&self, from: Cell, step: Vector, wraps: bool) -> Option<Cell> {
        let mut point = self.point(from) + step;
        if wraps || matches!(self.shape, Shape::Cylinder | Shape::Torus) {
            point.x = point.x.rem_euclid(self.extent.x);
        }
        if matches!(self.shape, Shape::Ring | Shape::Torus) {
            point.y = point.y.rem_euclid(self.extent.y);
        }
        self.on(point)
    }

    /// The step that goes on from `from`: `step` itself, or its mirror image in the edge ahead.
    /// A step that meets a corner has none.
    pub fn bounce(&self, from: Cell, step: Vector) -> Option<Vector> {
        let to = self.point(from) + step;
        match ((0..self.extent.x).contains(&to.x), (0..self.extent.y).contains(&to.y)) {
            (true, true) => Some(step),
            (false, true) if step.y != 0 => Some(Vector { x: -step.x, ..step }),
            (true, false) if step.x != 0 => Some(Vector { y: -step.y, ..step }),
            _ => None,
        }
    }

    /// Whether a step across one of the cell's sides would leave the board.
    pub fn is_edge(&self, cell: Cell) -> bool {
        self.shape.steps((1, 0)).into_iter().any(|step| self.step(cell, step, false).is_none())
    }

    /// The cells that share a side or, on squares, a corner with `cell`.
    pub fn neighbours<B: Bits>(&self, cell: Cell) -> B {
        let steps = self.shape.neighbour_steps();
        B::of(steps.into_iter().filter_map(|step| self.step(cell, step, false))).without(cell)
    }

    /// [`Board::neighbours`] of every cell.
    pub fn neighbour_table<B: Bits>(&self) -> ByCell<B> {
        ByCell::new(self.cells(), |cell| self.neighbours(cell))
    }

    fn on(&self, point: Vector) -> Option<Cell> {
        let inside = (0..self.extent.x).contains(&point.x) && (0..self.extent.y).contains(&point.y);
        if inside { self.grid[(point.y * self.extent.x + point.x) as usize] } else { None }
    }
}
