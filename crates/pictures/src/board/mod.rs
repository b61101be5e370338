//! A board laid out on the page.

mod coordinates;
mod markings;
mod plan;
mod surface;

use heterodox_rules::board::Shape;
use heterodox_rules::definition::{Fault, Value};
use heterodox_rules::{Bits, Cell, Game};
use serde::Serialize;

use crate::lettering;
use crate::svg::{point, tidy};
use markings::Markings;
use plan::Plan;

/// The room between two boards.
const GAP: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Checkered,
    /// Cells of one colour, ruled.
    Wood,
    /// The pieces stand where lines cross.
    Lines,
}

impl Style {
    pub fn read(rules: &Value, shape: Shape) -> Result<Style, Fault> {
        let Some(value) = rules.get("board_style").filter(|value| !value.is_off()) else {
            return Ok(Style::Checkered);
        };
        let styles =
            [("checkered", Style::Checkered), ("wood", Style::Wood), ("lines", Style::Lines)];
        match value.keyword(&styles)? {
            Style::Lines if matches!(shape, Shape::Ring | Shape::Hexagon) => Err(value
                .fault("the board style `lines` needs square cells")
                .help("set `board_style` to `wood` or `checkered`")),
            style => Ok(style),
        }
    }
}

/// How the board is looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// Black is at the bottom.
    pub flipped: bool,
    /// The second of two boards is below the first, not beside it.
    pub stacked: bool,
}

/// Everything needed to draw a board and to tell which cell a pointer is on.
#[derive(Clone, Debug, Serialize)]
pub struct Layout {
    pub width: f64,
    pub height: f64,
    /// 1, or 2 in a game with a second board.
    pub layers: usize,
    /// In the order of the game's cells: all of the first board, then all of the second.
    pub cells: Vec<Spot>,
    pub labels: Vec<Label>,
    /// The empty board with its markings, as an SVG fragment.
    pub board: String,
    /// The labels, as an SVG fragment that goes over the board.
    pub coordinates: String,
}

/// One cell of one board.
#[derive(Clone, Debug, Serialize)]
pub struct Spot {
    pub cell: usize,
    pub layer: usize,
    pub name: String,
    /// Its outline, as SVG path data.
    pub path: String,
    /// Its centre.
    pub x: f64,
    pub y: f64,
    /// The side of the square, around the centre, that a glyph fills.
    pub size: f64,
    /// 0 is dark, 1 is light, and 2, on hexagons, is between them.
    pub shade: usize,
    /// The board lacks this cell, and nothing is drawn for it.
    pub hole: bool,
}

/// The name of a file or a rank.
#[derive(Clone, Debug, Serialize)]
pub struct Label {
    pub text: String,
    /// Its centre.
    pub x: f64,
    pub y: f64,
    pub size: f64,
    pub colour: &'static str,
}

impl Layout {
    pub(crate) fn new(game: &Game, style: Style, view: View) -> Layout {
        let (board, markings) = (&game.spec().board, Markings::of(game));
        let mut layout = Layout {
            width: 0.0,
            height: 0.0,
            layers: 1 + usize::from(game.upsets().layers),
            cells: Vec::new(),
            labels: Vec::new(),
            board: String::new(),
            coordinates: String::new(),
        };
        let mut corner = point(0.0, 0.0);
        for layer in 0..layout.layers {
            let plan = Plan { board, style, flipped: view.flipped, corner };
            layout.cells.extend(board.cells().map(|cell| Spot {
                cell: cell.index(),
                layer,
                name: board.name(cell),
                path: plan.outline(cell),
                x: tidy(plan.centre(cell).x),
                y: tidy(plan.centre(cell).y),
                size: plan.piece_size(),
                shade: plan.shade(cell),
                hole: board.holes.has(cell),
            }));
            surface::paint(&mut layout.board, &plan, &markings, layer);
            layout.labels.extend(coordinates::labels(&plan, layer));
            let far = corner + plan.size();
            (layout.width, layout.height) = (tidy(far.x), tidy(far.y));
            corner = if view.stacked { point(0.0, far.y + GAP) } else { point(far.x + GAP, 0.0) };
        }
        for Label { text, x, y, size, colour } in &layout.labels {
            lettering::write(&mut layout.coordinates, text, point(*x, *y), *size, colour);
        }
        layout
    }

    /// A cell of the first board, or of the second.
    pub fn spot(&self, cell: Cell, on_second: bool) -> &Spot {
        let layer = usize::from(on_second).min(self.layers - 1);
        &self.cells[layer * self.cells.len() / self.layers + cell.index()]
    }
}
