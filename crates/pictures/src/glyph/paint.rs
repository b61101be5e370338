//! A glyph in its owner's colours.

use heterodox_rules::{Piece, Side};

use super::Glyph;
use super::drawings::{Palette, coloured};
use crate::lettering;
use crate::svg::{Point, point, put};

const MEN: [Palette; 2] =
    [["#fff", "#d9d6d0", "#111", "#333"], ["#38342f", "#211f1c", "#0b0b0b", "#e8e2d6"]];
const TILES: [Palette; 2] =
    [["#fdf0cd", "#f1dca8", "#5b4020", "#1c1712"], ["#f6dfa9", "#e8ca88", "#5b4020", "#1c1712"]];
const DARK_TILE: Palette = ["#5a4129", "#49341f", "#23180d", "#fbf1da"];
const BRICKS: Palette = ["#a39a8e", "#8c8378", "#3d3832", "#3d3832"];
const FEATHERS: Palette = ["#ffd83d", "#f0b400", "#5c4300", "#5c4300"];
const RED: &str = "#c1201a";
const PINK: &str = "#ff9d8a";
const BADGE: &str = r##"<rect x="55" y="3" width="42" height="28" rx="8" fill="#ffe9a8" stroke="#111" stroke-width="2"/>"##;

pub fn wall(is_duck: bool) -> String {
    if is_duck { coloured("duck", FEATHERS) } else { coloured("wall", BRICKS) }
}

impl Glyph {
    pub fn paint(&self, man: Piece, is_promoted_form: bool, flipped: bool) -> String {
        // Such a man is worth less once captured, so players need to tell it from the others.
        let is_marked = man.has(Piece::PROMOTED) && !is_promoted_form;
        let mut svg = match self {
            Glyph::Figure(name, turn) => {
                by_owner(man.side(), |palette| turned(coloured(name, palette), *turn))
            }
            Glyph::Badged(name, turn, label) => {
                let figure = by_owner(man.side(), |palette| turned(coloured(name, palette), *turn));
                labelled(figure + BADGE, label, point(76.0, 17.0), [36.0, 24.0], "#111")
            }
            Glyph::Token(name, label) => by_owner(man.side(), |palette| {
                labelled(
                    coloured(name, palette),
                    label,
                    point(50.0, 56.0),
                    [34.0, 32.0],
                    palette[3],
                )
            }),
            Glyph::Tile(label) => tile(label, man.side(), is_promoted_form, flipped),
            Glyph::Disc(label) => disc(label, man.side()),
            Glyph::Octagon(label) => octagon(label, man.side()),
        };
        if is_marked {
            put!(svg, r##"<circle cx="85" cy="83" r="7" fill="{RED}" stroke="#fff" "##);
            svg.push_str(r#"stroke-width="2"/>"#);
        }
        svg
    }
}

/// A neutral man is white on the left and black on the right.
fn by_owner(owner: Option<Side>, draw: impl Fn(Palette) -> String) -> String {
    // An inner `svg` clips without an id, which could clash with others on a page.
    let right_half = r#"<svg x="50" width="50" height="100" viewBox="50 0 50 100">"#;
    match owner {
        Some(side) => draw(MEN[side]),
        None => format!("{}{right_half}{}</svg>", draw(MEN[0]), draw(MEN[1])),
    }
}

/// An ideograph turns with its tile. Letters stay upright, and Black's are on dark wood instead.
fn tile(label: &str, owner: Option<Side>, is_promoted: bool, flipped: bool) -> String {
    let is_dark = label.is_ascii() && owner == Some(Side::Black);
    let palette = if is_dark { DARK_TILE } else { TILES[owner.unwrap_or(Side::White)] };
    let ink = if is_promoted { [RED, PINK][usize::from(is_dark)] } else { palette[3] };
    let wood = coloured("tile", palette).replace(r#"width="3.2""#, r#"width="2""#);
    let turn = owner.map_or(90, |side| if (side == Side::Black) == flipped { 0 } else { 180 });
    let tile = if label.is_ascii() {
        let middle = if turn == 0 { 56.0 } else { 44.0 };
        labelled(turned(wood, turn), label, point(50.0, middle), [55.0, 52.0], ink)
    } else {
        turned(labelled(wood, label, point(50.0, 54.0), [55.0, 57.0], ink), turn)
    };
    // The drawing leaves the margin of a figure, and a tile needs less.
    format!(r#"<g transform="matrix(1.1 0 0 1.1 -5 -4)">{tile}</g>"#)
}

fn disc(label: &str, owner: Option<Side>) -> String {
    let ink = owner.map_or("#1f6b45", |side| [RED, "#1c1a18"][side]);
    let wood = coloured("disc", ["#fdf3d9", "#f0dfb6", "#5b4020", ink]);
    let disc = labelled(wood, label, point(50.0, 50.0), [52.0, 52.0], ink);
    format!(r#"<g transform="matrix(1.08 0 0 1.08 -4 -4)">{disc}</g>"#)
}

fn octagon(label: &str, owner: Option<Side>) -> String {
    let ink = owner.map_or("#1c1a18", |side| ["#0f6a58", RED][side]);
    let wood = coloured("octagon", ["#fffaf0", "#ece2cc", "#5b4020", ink]);
    labelled(wood, label, point(49.0, 49.0), [58.0, 58.0], ink)
}

/// Writes a label as large as `room` allows. Two ideographs stand one above the other.
fn labelled(mut svg: String, label: &str, centre: Point, room: [f64; 2], ink: &str) -> String {
    let [width, height] = room;
    match label.chars().collect::<Vec<_>>()[..] {
        [upper, lower] if !upper.is_ascii() && !lower.is_ascii() => {
            let size = height * 0.6;
            for (character, shift) in [(upper, -0.5), (lower, 0.5)] {
                let centre = centre + point(0.0, shift * size);
                lettering::write(&mut svg, &character.to_string(), centre, size, ink);
            }
        }
        _ => {
            let size = height.min(width / lettering::width(label));
            lettering::write(&mut svg, label, centre, size, ink);
        }
    }
    svg
}

fn turned(svg: String, degrees: u16) -> String {
    if degrees == 0 { svg } else { format!(r#"<g transform="rotate({degrees} 50 50)">{svg}</g>"#) }
}
