//! Where a piece can go from each cell of an empty board.

use heterodox_rules::board::Vector;
use heterodox_rules::{Bits, Board, Cell, PieceType, Side, Spec, Wide};

pub struct Graph {
    /// Every cell but the holes.
    pub cells: Wide,
    pub(crate) next: Vec<Wide>,
    /// The cells, in classes that the symmetries of board and piece carry into each other.
    pub(crate) orbits: Vec<Wide>,
}

impl Graph {
    /// The moves of White's first piece type that need no other piece.
    pub fn of(spec: &Spec) -> Graph {
        let board = &spec.board;
        let cells = Wide::of(board.cells()) & !board.holes;
        let targets = |from: Cell| {
            let mut targets = Wide::EMPTY;
            for (_, route) in spec.routes(PieceType(0), Side::White, from) {
                let needs_men = route.victim.is_some() || route.hurdles.any();
                if !needs_men && (route.clear & board.holes).is_empty() {
                    targets |= route.reach.quiet;
                }
            }
            targets & cells.without(from).when(cells.has(from))
        };
        let next = board.cells().map(targets).collect();
        let mut graph = Graph { cells, next, orbits: Vec::new() };
        let (images, mut left) = (graph.images(board), cells);
        while let Some(cell) = left.cells().next() {
            let orbit = reachable(&images, cell, cells);
            graph.orbits.push(orbit);
            left &= !orbit;
        }
        graph
    }

    pub fn leads(&self, from: Cell, to: Cell) -> bool {
        self.next[from.index()].has(to)
    }

    /// Each cell's images under those reflections and shifts that prove to keep every move.
    fn images(&self, board: &Board) -> Vec<Wide> {
        let points: Vec<Vector> = board.cells().map(|cell| board.point(cell)).collect();
        let width = points.iter().map(|point| point.x + 1).max().unwrap_or(1);
        let height = points.iter().map(|point| point.y + 1).max().unwrap_or(1);
        let mut images = vec![Wide::EMPTY; points.len()];
        for motion in 0..5 {
            let image = |&Vector { x, y }: &Vector| {
                let (x, y) = [
                    (width - 1 - x, y),
                    (x, height - 1 - y),
                    (y, x),
                    ((x + 1) % width, y),
                    (x, (y + 1) % height),
                ][motion];
                board.cells().find(|&cell| board.point(cell) == Vector { x, y })
            };
            let Some(map) = points.iter().map(image).collect::<Option<Vec<Cell>>>() else {
                continue;
            };
            let moved = |set: Wide| Wide::of(set.cells().map(|cell| map[cell.index()]));
            let keeps = |(&next, to): (&Wide, &Cell)| moved(next) == self.next[to.index()];
            if moved(self.cells) == self.cells && self.next.iter().zip(&map).all(keeps) {
                images.iter_mut().zip(&map).for_each(|(set, &cell)| *set = set.with(cell));
            }
        }
        images
    }
}

/// `from` and the cells of `within` to which `links` lead from it.
pub(crate) fn reachable(links: &[Wide], from: Cell, within: Wide) -> Wide {
    let (mut seen, mut fresh) = (Wide::EMPTY, Wide::single(from));
    while fresh.any() {
        seen |= fresh;
        let onward = fresh.cells().fold(Wide::EMPTY, |all, cell| all | links[cell.index()]);
        fresh = onward & within & !seen;
    }
    seen
}
