//! A tour, as a line through numbered cells.

use heterodox_rules::Cell;
use heterodox_rules::board::Shape;

use crate::picture::{PADDING, PAPER};
use crate::svg::{Point, circle, fill, point, put, stroke, tidy};
use crate::{Look, Picture, View, lettering};

const INK: &str = "#1f3a5f";
const ENDS: &str = "#b3261e";
const CELL: f64 = 100.0;

impl Look {
    /// The empty board with a line through `cells`, and back to the first if it is `closed`.
    pub fn tour(&self, cells: &[Cell], closed: bool) -> Picture {
        let (layout, board) = (self.layout(View::default()), &self.game.spec().board);
        let centre = |&cell: &Cell| {
            let spot = layout.spot(cell, false);
            point(spot.x, spot.y)
        };
        let mut stops: Vec<Point> = cells.iter().map(centre).collect();
        stops.extend(stops.first().copied().filter(|_| closed));
        // A move across joined edges leaves by one and comes back by the other.
        let seam = |gap: f64, cells: usize, is_joined: bool| {
            let round = cells as f64 * CELL;
            if is_joined && gap.abs() > round / 2.0 { round.copysign(gap) } else { 0.0 }
        };
        let mut line = String::new();
        for pair in stops.windows(2) {
            let (from, to, gap) = (pair[0], pair[1], pair[1] - pair[0]);
            let shift = point(
                seam(gap.x, board.files, matches!(board.shape, Shape::Cylinder | Shape::Torus)),
                seam(gap.y, board.ranks, board.shape == Shape::Torus),
            );
            put!(line, "M{from}L{}", to - shift);
            if shift != Point::default() {
                put!(line, "M{}L{to}", from + shift);
            }
        }
        let [width, height] = [layout.width, layout.height].map(|side| tidy(side + 2.0 * PADDING));
        let corner = point(-PADDING, -PADDING);
        let mut svg = String::new();
        put!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{corner} {width} {height}">"#
        );
        fill(
            &mut svg,
            &format!("M{corner}h{width}v{height}h-{width}Z"),
            &format!(r#"fill="{PAPER}""#),
        );
        svg += &layout.board;
        svg += &layout.coordinates;
        stroke(&mut svg, &line, INK, 4.0);
        for (index, cell) in cells.iter().enumerate() {
            let is_end = index == 0 || (index + 1 == cells.len() && !closed);
            let size = layout.spot(*cell, false).size;
            let paint = format!(r#"fill="{}""#, if is_end { ENDS } else { INK });
            fill(&mut svg, &circle(centre(cell), size * 0.23), &paint);
            lettering::write(&mut svg, &(index + 1).to_string(), centre(cell), size * 0.24, "#fff");
        }
        Picture { svg: svg + "</svg>\n", width, height }
    }
}
