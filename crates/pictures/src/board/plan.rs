//! The geometry of one board on the page.

use std::f64::consts::{PI, TAU};

use heterodox_rules::board::Shape;
use heterodox_rules::{Bits, Board, Cell};

use super::Style;
use crate::svg::{Point, point, put, tidy};

pub const CELL: f64 = 100.0;
/// From the centre of a hexagon to a corner.
const HEXAGON: f64 = CELL * 0.577_350_269;
/// The room for labels, or for showing that an edge is joined.
pub const MARGIN: f64 = 36.0;
/// The width of a ring's innermost cells, across their centres.
const NARROWEST: f64 = 86.0;

pub struct Plan<'a> {
    pub board: &'a Board,
    pub style: Style,
    pub flipped: bool,
    /// The top left of the board and its margin.
    pub corner: Point,
}

/// A side of a cell, clockwise round it.
pub struct Edge {
    pub from: Point,
    pub to: Point,
    /// Of an arc: positive if it bends clockwise. Zero for a straight edge.
    radius: f64,
}

impl Edge {
    /// Path data that continues from `from`.
    pub fn onward(&self) -> String {
        let (radius, sweep) = (tidy(self.radius.abs()), u8::from(self.radius > 0.0));
        match self.to {
            to if radius > 0.0 => format!("A{radius} {radius} 0 0 {sweep} {to}"),
            to if (to.y - self.from.y).abs() < 0.01 => format!("H{}", tidy(to.x)),
            to if (to.x - self.from.x).abs() < 0.01 => format!("V{}", tidy(to.y)),
            to => format!("L{to}"),
        }
    }
}

impl Plan<'_> {
    pub fn is_square(&self) -> bool {
        !matches!(self.board.shape, Shape::Ring | Shape::Hexagon)
    }

    /// A whole checkered rectangle has its labels in its cells, and needs no margin for them.
    pub fn labels_inside(&self) -> bool {
        self.is_square() && self.style == Style::Checkered && self.board.holes.is_empty()
    }

    /// Whether the side edges are joined, and whether the ends are.
    pub fn joined(&self) -> [bool; 2] {
        let shape = self.board.shape;
        [matches!(shape, Shape::Cylinder | Shape::Torus), shape == Shape::Torus]
    }

    /// The size of the cells together, without the margin.
    pub fn extent(&self) -> Point {
        let (files, ranks) = (self.board.files as f64, self.board.ranks as f64);
        match self.board.shape {
            Shape::Ring => point(2.0, 2.0) * self.ring_radius(-0.5),
            Shape::Hexagon => point((1.5 * files + 0.5) * HEXAGON, ranks * CELL),
            _ => point(files, ranks) * CELL,
        }
    }

    pub fn size(&self) -> Point {
        let [x, y] = self
            .joined()
            .map(|joined| MARGIN * f64::from(u8::from(joined) + u8::from(!self.labels_inside())));
        self.extent() + point(x, y) * 2.0
    }

    pub fn middle(&self) -> Point {
        self.corner + self.size() * 0.5
    }

    /// An offset as White sees it, turned to the viewer.
    pub fn facing(&self, offset: Point) -> Point {
        if self.flipped { offset * -1.0 } else { offset }
    }

    /// The place of a point of the lattice, or of one between its points.
    pub fn place(&self, x: f64, y: f64) -> Point {
        let (files, ranks) = (self.board.files as f64, self.board.ranks as f64);
        let offset = match self.board.shape {
            Shape::Ring => {
                let angle = (y + 0.5) * PI / ranks;
                point(-angle.sin(), angle.cos()) * self.ring_radius(x)
            }
            Shape::Hexagon => {
                point((x - (files - 1.0) / 2.0) * 1.5 * HEXAGON, (ranks - 1.0 - y) * CELL / 2.0)
            }
            _ => point(x - (files - 1.0) / 2.0, (ranks - 1.0) / 2.0 - y) * CELL,
        };
        self.middle() + self.facing(offset)
    }

    /// A place that is some lattice steps from a cell's centre.
    pub fn near(&self, cell: Cell, x: f64, y: f64) -> Point {
        let at = self.board.point(cell);
        self.place(f64::from(at.x) + x, f64::from(at.y) + y)
    }

    pub fn centre(&self, cell: Cell) -> Point {
        self.near(cell, 0.0, 0.0)
    }

    pub fn piece_size(&self) -> f64 {
        match self.board.shape {
            Shape::Ring => 88.0,
            Shape::Hexagon => 86.0,
            _ => CELL,
        }
    }

    pub fn shade(&self, cell: Cell) -> usize {
        let colour = self.board.colour(cell);
        match self.board.shape {
            // The central hexagon has the middle shade.
            Shape::Hexagon => [2, 0, 1][(colour + 2 * (self.board.ranks - 1)) % 3],
            _ => colour,
        }
    }

    pub fn edges(&self, cell: Cell) -> Vec<Edge> {
        const SQUARE: [(f64, f64); 4] = [(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)];
        const THIRD: f64 = 1.0 / 3.0;
        const SIX: [(f64, f64); 6] = [
            (-2.0 * THIRD, 0.0),
            (-THIRD, 1.0),
            (THIRD, 1.0),
            (2.0 * THIRD, 0.0),
            (THIRD, -1.0),
            (-THIRD, -1.0),
        ];
        let corners: &[(f64, f64)] =
            if self.board.shape == Shape::Hexagon { &SIX } else { &SQUARE };
        let ring = f64::from(self.board.point(cell).x);
        let edge = |index: usize| {
            let (from, to) = (corners[index], corners[(index + 1) % corners.len()]);
            let radius = match (self.board.shape, index) {
                (Shape::Ring, 0) => self.ring_radius(ring - 0.5),
                (Shape::Ring, 2) => -self.ring_radius(ring + 0.5),
                _ => 0.0,
            };
            Edge { from: self.near(cell, from.0, from.1), to: self.near(cell, to.0, to.1), radius }
        };
        (0..corners.len()).map(edge).collect()
    }

    pub fn outline(&self, cell: Cell) -> String {
        let edges = self.edges(cell);
        let mut path = format!("M{}", edges[0].from);
        // The last edge is always straight.
        edges[..edges.len() - 1].iter().for_each(|edge| put!(path, "{}", edge.onward()));
        path + "Z"
    }

    /// The cells that are not holes.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.board.cells().filter(|&cell| !self.board.holes.has(cell))
    }

    /// Ring 0 is the outermost.
    fn ring_radius(&self, ring: f64) -> f64 {
        let innermost = (2.0 * self.board.ranks as f64 * NARROWEST / TAU).max(CELL);
        innermost + ((self.board.files / 2) as f64 - 1.0 - ring) * CELL
    }
}
