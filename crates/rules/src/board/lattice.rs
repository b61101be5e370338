//! The integer lattice under each shape of board, and the steps that a leap makes on it.

use std::ops::{Add, Mul, Neg};

use super::Shape;

/// A point or a step: `x` to the right and `y` forwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vector {
    pub x: i32,
    pub y: i32,
}

impl Add for Vector {
    type Output = Vector;

    fn add(self, other: Vector) -> Vector {
        Vector { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Mul<i32> for Vector {
    type Output = Vector;

    fn mul(self, times: i32) -> Vector {
        Vector { x: self.x * times, y: self.y * times }
    }
}

impl Neg for Vector {
    type Output = Vector;

    fn neg(self) -> Vector {
        self * -1
    }
}

const HEXAGON_SIDES: [(i32, i32); 6] = [(0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1)];

impl Shape {
    /// What players call a cell.
    pub fn cell_noun(self) -> &'static str {
        if self == Shape::Hexagon { "cell" } else { "square" }
    }

    pub(super) fn point(
        self,
        file: usize,
        rank: usize,
        files: usize,
        ranks: usize,
    ) -> Option<Vector> {
        if file >= files || rank >= ranks {
            return None;
        }
        let (x, y) = match self {
            Shape::Ring if file >= files / 2 => (files - 1 - file, 2 * ranks - 1 - rank),
            Shape::Hexagon => {
                let off_centre = file.abs_diff(files / 2);
                (rank + off_centre < ranks).then_some((file, 2 * rank + off_centre))?
            }
            _ => (file, rank),
        };
        Some(Vector { x: x as i32, y: y as i32 })
    }

    /// Every way to go `long` cells across one side and `short` across the next side round.
    pub fn steps(self, (long, short): (i32, i32)) -> Vec<Vector> {
        let sides: &[(i32, i32)] = if self == Shape::Hexagon {
            &HEXAGON_SIDES
        } else {
            &[(0, 1), (1, 0), (0, -1), (-1, 0)]
        };
        let side = |index: usize| {
            let (x, y) = sides[index % sides.len()];
            Vector { x, y }
        };
        let mut steps: Vec<Vector> = (0..sides.len())
            .flat_map(|i| {
                [side(i) * long + side(i + 1) * short, side(i) * short + side(i + 1) * long]
            })
            .collect();
        steps.sort();
        steps.dedup();
        steps
    }

    /// The steps to the cells that share a side or, on squares, a corner.
    pub fn neighbour_steps(self) -> Vec<Vector> {
        let mut steps = self.steps((1, 0));
        if self != Shape::Hexagon {
            steps.extend(self.steps((1, 1)));
        }
        steps
    }

    /// A lattice vector in true proportion, with neighbouring cells one unit apart.
    pub fn true_scale(self, vector: Vector) -> (f64, f64) {
        let (x, y) = (f64::from(vector.x), f64::from(vector.y));
        if self == Shape::Hexagon { (x * 0.75f64.sqrt(), y / 2.0) } else { (x, y) }
    }

    /// The turn from one step to another, in whole degrees, positive to the right.
    pub fn turn(self, from: Vector, to: Vector) -> i32 {
        let ((ax, ay), (bx, by)) = (self.true_scale(from), self.true_scale(to));
        (ay * bx - ax * by).atan2(ax * bx + ay * by).to_degrees().round() as i32
    }

    /// The centres of the cells that lie exactly on the line of a leap.
    pub fn direct_way(self, leap: Vector) -> Vec<Vector> {
        let unit = |parts: i32| Vector { x: leap.x / parts, y: leap.y / parts };
        let is_step = |step: Vector| self != Shape::Hexagon || (step.x + step.y) % 2 == 0;
        let divides = |&parts: &i32| unit(parts) * parts == leap && is_step(unit(parts));
        let parts = (1..=leap.x.abs().max(leap.y.abs())).rfind(divides).unwrap_or(1);
        (1..parts).map(|part| unit(parts) * part).collect()
    }

    /// The points on the way of a leap that can be blocked: straight first, then diagonally.
    pub fn way(self, leap: Vector) -> Vec<Vector> {
        if self == Shape::Hexagon {
            return self.direct_way(leap);
        }
        let length = leap.x.abs().max(leap.y.abs());
        let along = |total: i32, done: i32| total.signum() * (total.abs() - (length - done)).max(0);
        (1..length).map(|done| Vector { x: along(leap.x, done), y: along(leap.y, done) }).collect()
    }
}
