//! The ways in which a board can be laid onto itself, whatever the rules.

use std::collections::HashSet;

use heterodox_rules::board::{Shape, Vector};
use heterodox_rules::{Bits, Board, Cell, Wide};

/// The image of each cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry([Cell; Cell::LIMIT]);

impl Symmetry {
    #[inline]
    pub fn of(&self, cell: Cell) -> Cell {
        self.0[cell.index()]
    }

    pub fn of_all(&self, cells: Wide) -> Wide {
        let mut image = Wide::EMPTY;
        cells.each(|cell| image = image.with(self.of(cell)));
        image
    }

    fn identity() -> Symmetry {
        Symmetry(std::array::from_fn(|index| Cell(index as u8)))
    }

    /// Nothing if `map` takes a cell off the board.
    fn from_map(board: &Board, map: &dyn Fn(Vector) -> Vector) -> Option<Symmetry> {
        let mut images = Symmetry::identity();
        for cell in board.cells() {
            let point = map(board.point(cell));
            images.0[cell.index()] = board.cells().find(|&it| board.point(it) == point)?;
        }
        Some(images)
    }

    /// Every reflection, rotation and shift round a joined edge. The identity is first.
    pub fn all(board: &Board) -> Vec<Symmetry> {
        let far = |axis: fn(Vector) -> i32| {
            board.cells().map(|cell| axis(board.point(cell))).max().unwrap_or(0)
        };
        let (right, top) = (far(|point| point.x), far(|point| point.y));
        let turn = |point: Vector| {
            let (x, y) = (point.x - right / 2, point.y - top / 2);
            Vector { x: (x - y) / 2 + right / 2, y: i32::midpoint(3 * x, y) + top / 2 }
        };
        let shape = board.shape;
        let maps: [(bool, &dyn Fn(Vector) -> Vector); 6] = [
            (true, &|point| Vector { x: right - point.x, ..point }),
            (true, &|point| Vector { y: top - point.y, ..point }),
            (matches!(shape, Shape::Rectangle | Shape::Torus), &|point| Vector {
                x: point.y,
                y: point.x,
            }),
            (shape == Shape::Hexagon, &turn),
            (matches!(shape, Shape::Cylinder | Shape::Torus), &|point| Vector {
                x: (point.x + 1) % (right + 1),
                ..point
            }),
            (matches!(shape, Shape::Ring | Shape::Torus), &|point| Vector {
                y: (point.y + 1) % (top + 1),
                ..point
            }),
        ];
        let apt = maps.into_iter().filter(|&(is_apt, _)| is_apt);
        let generators: Vec<_> =
            apt.filter_map(|(_, map)| Symmetry::from_map(board, map)).collect();

        let (mut all, mut next) = (vec![Symmetry::identity()], 0);
        let mut seen: HashSet<_> = all.iter().cloned().collect();
        while let Some(known) = all.get(next).cloned() {
            let products = generators.iter().map(|it| Symmetry(known.0.map(|cell| it.of(cell))));
            all.extend(products.filter(|product| seen.insert(product.clone())));
            next += 1;
        }
        all
    }
}
