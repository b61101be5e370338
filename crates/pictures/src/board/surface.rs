//! The empty board, in each style.

use heterodox_rules::{Bits, Cell};

use super::Style;
use super::markings::{self, Markings};
use super::plan::{CELL, MARGIN, Plan};
use crate::svg::{Point, fill, point, put, stroke, tidy};

/// Dark, light and middle, for the first board and the second.
pub const SHADES: [[&str; 3]; 2] =
    [["#b58863", "#f0d9b5", "#d5b28b"], ["#86a0ad", "#dee5e8", "#b3c3cb"]];
const WOODS: [&str; 2] = ["#e3b968", "#c9c08f"];
pub const RULING: &str = "#5b4020";

pub fn paint(svg: &mut String, plan: &Plan, markings: &Markings, layer: usize) {
    let outlines = |wanted: &dyn Fn(Cell) -> bool| -> String {
        plan.cells().filter(|&cell| wanted(cell)).map(|cell| plan.outline(cell)).collect()
    };
    let flat = |colour: &str| format!(r#"fill="{colour}""#);
    if plan.is_square() && plan.style != Style::Checkered {
        let (Point { x, y }, size) = (plan.corner, plan.size());
        let (width, height, wood) = (size.x, size.y, flat(WOODS[layer]));
        put!(svg, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="8" {wood}/>"#);
    }
    match plan.style {
        Style::Checkered => {
            // The light shade lies under the others, so that no seam shows between cells.
            fill(svg, &ground(plan), &flat(SHADES[layer][1]));
            for shade in [0, 2] {
                let cells = outlines(&|cell| plan.shade(cell) == shade);
                fill(svg, &cells, &flat(SHADES[layer][shade]));
            }
            if !plan.labels_inside() {
                stroke(svg, &markings::rim(plan), "#8a6645", 2.5);
            }
            markings.outline(svg, plan);
        }
        Style::Wood => {
            let ruled = format!(r#"{} stroke="{RULING}" stroke-width="1.6""#, flat(WOODS[layer]));
            fill(svg, &outlines(&|_| true), &ruled);
            if plan.is_square() {
                let holes: String = plan.board.holes.cells().map(|c| plan.outline(c)).collect();
                fill(svg, &holes, &flat(RULING));
            }
            stroke(svg, &markings::rim(plan), RULING, 4.0);
            markings.dot(svg, plan);
        }
        Style::Lines => markings.rule(svg, plan),
    }
    markings.tint_goals(svg, plan);
    joins(svg, plan, layer);
}

/// All the cells as one path.
fn ground(plan: &Plan) -> String {
    if plan.labels_inside() {
        let extent = plan.extent();
        rectangle(plan.middle(), extent)
    } else {
        plan.cells().map(|cell| plan.outline(cell)).collect()
    }
}

fn rectangle(centre: Point, size: Point) -> String {
    let (width, height) = (tidy(size.x), tidy(size.y));
    format!("M{}h{width}v{height}h-{width}Z", centre - size * 0.5)
}

/// Beyond a joined edge, a faint strip of the cells from the far side, each with an arrow.
fn joins(svg: &mut String, plan: &Plan, layer: usize) {
    let board = plan.board;
    let [sides, ends] = plan.joined();
    let (last_file, last_rank) = (board.files - 1, board.ranks - 1);
    let mut crossings: Vec<(Cell, Cell, Point)> = Vec::new();
    if sides {
        let pairs = board.column(0).zip(board.column(last_file));
        crossings.extend(pairs.map(|(from, to)| (from, to, point(-1.0, 0.0))));
    }
    if ends {
        let pairs = board.row(0).zip(board.row(last_rank));
        crossings.extend(pairs.map(|(from, to)| (from, to, point(0.0, 1.0))));
    }
    crossings.retain(|&(from, to, _)| !board.holes.has(from) && !board.holes.has(to));
    let (mut strips, mut arrows) = ([String::new(), String::new()], String::new());
    for (near, far, out) in crossings {
        for (from, to, out) in [(near, far, plan.facing(out)), (far, near, plan.facing(out) * -1.0)]
        {
            let (centre, along) =
                (plan.centre(from) + out * f64::midpoint(CELL, MARGIN), point(out.y, out.x));
            let size = out * MARGIN + along * CELL;
            strips[plan.shade(to)] += &rectangle(centre, point(size.x.abs(), size.y.abs()));
            let (tail, tip) = (centre - out * 5.0, centre + out * 5.0);
            put!(arrows, "M{}L{tip}L{}", tail + along * 10.0, tail - along * 10.0);
        }
    }
    if plan.style == Style::Checkered {
        for (strip, colour) in strips.iter().zip(SHADES[layer]) {
            fill(svg, strip, &format!(r#"fill="{colour}" opacity=".45""#));
        }
    }
    stroke(svg, &arrows, "#8a6645", 3.5);
}
