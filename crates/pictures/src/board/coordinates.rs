//! Where the names of files and ranks go.

use heterodox_rules::Cell;
use heterodox_rules::board::Shape;

use super::plan::{CELL, MARGIN, Plan};
use super::surface::{RULING, SHADES};
use super::{Label, Style};
use crate::svg::{Point, point, tidy};

/// Legible on a light page and on a dark one.
const ON_PAGE: &str = "#8d8273";

pub fn labels(plan: &Plan, layer: usize) -> Vec<Label> {
    let board = plan.board;
    let is_framed = plan.is_square() && plan.style != Style::Checkered;
    let outside = |text, at| label(text, at, 25.0, if is_framed { RULING } else { ON_PAGE });
    let inside = |text, at, cell| {
        let other = SHADES[layer][usize::from(plan.shade(cell) == 0)];
        let size = if plan.is_square() { 20.0 } else { 26.0 };
        label(text, at, size, if plan.style == Style::Checkered { other } else { RULING })
    };
    let file = |cell| board.letter(board.file(cell)).to_string();
    let rank = |cell| (board.rank(cell) + 1).to_string();
    let mut labels = Vec::new();
    match board.shape {
        Shape::Hexagon => {
            let feet = (0..board.files).filter_map(|file| board.column(file).next());
            labels.extend(feet.map(|cell| outside(file(cell), plan.near(cell, 0.0, -1.38))));
            let heads = (0..board.ranks).filter_map(|rank| board.row(rank).next());
            labels.extend(heads.map(|cell| outside(rank(cell), plan.near(cell, -0.71, 0.71))));
        }
        Shape::Ring => {
            let rim = board.cells().filter(|&cell| board.point(cell).x == 0);
            labels.extend(rim.map(|cell| outside(rank(cell), plan.near(cell, -0.69, 0.0))));
            // The letters sit by the line between the armies, where few men stand.
            for cell in board.row(board.ranks / 2) {
                let back = if board.file(cell) < board.files / 2 { -0.5 } else { 0.5 };
                let at = plan.near(cell, -0.34, back) + plan.facing(point(0.0, -19.0));
                labels.push(inside(file(cell), at, cell));
            }
        }
        _ => {
            let nearest = |count: usize| if plan.flipped { count - 1 } else { 0 };
            let bottom: Vec<Cell> = board.row(nearest(board.ranks)).collect();
            let left: Vec<Cell> = board.column(nearest(board.files)).collect();
            let at = |cell, x, y| plan.centre(cell) + point(x, y);
            if plan.labels_inside() {
                labels.extend(bottom.iter().map(|&c| inside(file(c), at(c, 41.0, 38.0), c)));
                let indent = |cell| if board.rank(cell) < 9 { -42.0 } else { -38.0 };
                labels.extend(left.iter().map(|&c| inside(rank(c), at(c, indent(c), -39.0), c)));
            } else {
                let [x, y] = plan
                    .joined()
                    .map(|joined| f64::midpoint(CELL, MARGIN) + if joined { MARGIN } else { 0.0 });
                labels
                    .extend(bottom.iter().map(|&cell| outside(file(cell), at(cell, 0.0, y - 2.0))));
                labels.extend(left.iter().map(|&cell| outside(rank(cell), at(cell, -x, 0.0))));
            }
        }
    }
    labels
}

fn label(text: String, at: Point, size: f64, colour: &'static str) -> Label {
    Label { text, x: tidy(at.x), y: tidy(at.y), size, colour }
}
