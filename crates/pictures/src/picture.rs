//! Whole pictures: a diagram of a position, and a thumbnail.

use std::hash::{DefaultHasher, Hash, Hasher};

use heterodox_rules::{Bits, Cause, Change, Diagram, Game, Piece, PieceType, Side};

use crate::board::Style;
use crate::svg::{Point, circle, escape, fill, point, put, tidy};
use crate::{Layout, Look, Spot, View, lettering};

pub const PAPER: &str = "#fbf8f2";
pub const PADDING: f64 = 20.0;
/// The room beside the board for the mark of the side to move.
const GUTTER: f64 = 34.0;
/// The height of a row of pieces in hand.
const HAND: f64 = 96.0;

/// What a diagram shows besides the men.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scene {
    pub view: View,
    /// Tint the cells of the last move, if there was one.
    pub last_move: bool,
}

/// A complete SVG document, and the size of its `viewBox`.
#[derive(Clone, Debug)]
pub struct Picture {
    pub svg: String,
    pub width: f64,
    pub height: f64,
}

impl Picture {
    /// The document with a size of its own, whose longer side is `pixels`.
    pub fn sized(&self, pixels: u32) -> String {
        let scale = f64::from(pixels) / self.width.max(self.height);
        let [width, height] = [self.width, self.height].map(|side| (side * scale).round().max(1.0));
        // Rounding must not leave a sliver of the picture bare.
        let size = format!(r#"<svg width="{width}" height="{height}" preserveAspectRatio="none" "#);
        self.svg.replacen("<svg ", &size, 1)
    }
}

/// A drawing that defines each glyph once, however many men use it.
struct Canvas<'a> {
    look: &'a Look,
    flipped: bool,
    defined: Vec<(Piece, String)>,
    definitions: String,
    body: String,
}

impl Look {
    /// The position of `game`, with coordinates, hands, check and the side to move.
    pub fn picture(&self, game: &Game, scene: Scene) -> Picture {
        let (layout, diagram) = (self.layout(scene.view), game.diagram());
        let hand = if game.spec().hands { HAND + PADDING / 2.0 } else { 0.0 };
        let corner = point(-PADDING, -PADDING - hand);
        let size = point(layout.width + GUTTER, layout.height) - corner * 2.0;
        let mut canvas = Canvas::new(self, scene.view);
        let (width, height) = (tidy(size.x), tidy(size.y));
        let paper = format!("M{corner}h{width}v{height}h-{width}Z");
        fill(&mut canvas.body, &paper, &format!(r#"fill="{PAPER}""#));
        canvas.body += &layout.board;
        if scene.last_move {
            let tint = r##"fill="#9bc700" opacity=".41""##;
            fill(&mut canvas.body, &last_move(game, &layout, self.style), tint);
        }
        canvas.body += &layout.coordinates;
        canvas.check(game, &layout);
        canvas.men(&diagram, &layout);
        for side in Side::BOTH {
            let is_below = (side == Side::White) != scene.view.flipped;
            let from_edge = |depth: f64| if is_below { layout.height - depth } else { depth };
            if game.spec().hands {
                canvas.hand(&diagram, side, from_edge(HAND / 2.0 - hand), layout.width);
            }
            if side == diagram.side {
                let (x, y) = (layout.width + f64::midpoint(GUTTER, PADDING), from_edge(16.0));
                let paint = format!(r##"fill="{}" stroke="#111""##, ["#fff", "#38342f"][side]);
                put!(canvas.body, r#"<circle cx="{x}" cy="{y}" r="13" {paint} stroke-width="3"/>"#);
            }
        }
        canvas.finish(corner, size)
    }

    /// The board and the start position alone, as a small SVG document.
    pub fn thumbnail(&self) -> String {
        let layout = self.layout(View::default());
        let mut canvas = Canvas::new(self, View::default());
        canvas.body += &layout.board;
        canvas.men(self.game.start(), &layout);
        canvas.finish(point(0.0, 0.0), point(layout.width, layout.height)).svg
    }
}

impl<'a> Canvas<'a> {
    fn new(look: &'a Look, view: View) -> Self {
        let (definitions, body) = (String::new(), String::new());
        Canvas { look, flipped: view.flipped, defined: Vec::new(), definitions, body }
    }

    fn man(&mut self, piece: Piece, centre: Point, size: f64) {
        let piece = piece.with(Piece::LAYER, false).with_origin(None);
        let index =
            self.defined.iter().position(|&(known, _)| known == piece).unwrap_or_else(|| {
                // An id made from the drawing lets any number of pictures share a page.
                let (glyph, mut hasher) =
                    (self.look.glyph(piece, self.flipped), DefaultHasher::new());
                glyph.hash(&mut hasher);
                let id = format!("g{:x}", hasher.finish() >> 24);
                if self.defined.iter().all(|(_, known)| *known != id) {
                    put!(self.definitions, r#"<g id="{id}">{glyph}</g>"#);
                }
                self.defined.push((piece, id));
                self.defined.len() - 1
            });
        let (id, scale) = (&self.defined[index].1, size.round() / 100.0);
        let corner = centre - point(size, size) * 0.5;
        put!(
            self.body,
            r##"<use href="#{id}" transform="matrix({scale} 0 0 {scale} {corner})"/>"##
        );
    }

    fn men(&mut self, diagram: &Diagram, layout: &Layout) {
        for cell in diagram.cells_where(|piece| piece != Piece::NONE).cells() {
            let piece = diagram.piece_on(cell);
            let spots = [false, true].map(|second| layout.spot(cell, second));
            // A wall stands on both boards.
            let is_on = |spot: &&&Spot| {
                !spot.hole
                    && (!piece.is_man() || spot.layer == usize::from(piece.has(Piece::LAYER)))
            };
            for spot in spots[..layout.layers].iter().filter(is_on) {
                self.man(piece, point(spot.x, spot.y), spot.size);
            }
        }
        for &(cell, piece) in &diagram.waiting {
            let Spot { x, y, size, .. } = *layout.spot(cell, piece.has(Piece::LAYER));
            let (shift, scale) =
                if diagram.piece_on(cell).is_man() { (0.27, 0.46) } else { (0.0, 0.7) };
            self.man(piece, point(x + shift * size, y + shift * size), size * scale);
        }
    }

    /// A glow under the royal piece of a side in check, if it has only one.
    fn check(&mut self, game: &Game, layout: &Layout) {
        let is_royal =
            |piece: Piece| piece.belongs_to(game.side()) && game.spec().piece(piece.kind()).royal;
        let royals = game.diagram().cells_where(is_royal);
        if game.checkers().is_empty() || royals.count() != 1 {
            return;
        }
        self.definitions += concat!(
            r#"<radialGradient id="check"><stop offset=".3" stop-color="red"/>"#,
            r##"<stop offset="1" stop-color="#d00" stop-opacity="0"/></radialGradient>"##,
        );
        for cell in royals.cells() {
            let Spot { x, y, size, .. } = layout.spot(cell, game.piece_on(cell).has(Piece::LAYER));
            let radius = tidy(size * 0.62);
            put!(self.body, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="url(#check)"/>"#);
        }
    }

    fn hand(&mut self, diagram: &Diagram, side: Side, y: f64, width: f64) {
        let top = tidy(y - HAND / 2.0);
        let tray = r##"rx="8" fill="#ebe3d4""##;
        put!(self.body, r#"<rect y="{top}" width="{width}" height="{HAND}" {tray}/>"#);
        let piles = |pieces: &[(Side, PieceType)], owner: Side| -> Vec<(Piece, usize)> {
            let own = pieces.chunk_by(PartialEq::eq).filter(|pile| pile[0].0 == owner);
            own.map(|pile| (Piece::new(owner, pile[0].1), pile.len())).collect()
        };
        let (held, jailed) = (piles(&diagram.hands, side), piles(&diagram.prisons, !side));
        let step = (width / (held.len() + jailed.len()) as f64).min(HAND + 4.0);
        // The prison is the darker end of its keeper's tray.
        let gate = tidy(width - step * jailed.len() as f64);
        if !jailed.is_empty() {
            let extent = format!(r#"width="{}" height="{HAND}""#, tidy(width - gate));
            put!(self.body, r##"<rect x="{gate}" y="{top}" {extent} rx="8" fill="#b9ae9b"/>"##);
        }
        let from = |left: f64| (0..).map(move |index| left + step * (f64::from(index) + 0.5));
        for ((piece, count), x) in
            held.into_iter().zip(from(0.0)).chain(jailed.into_iter().zip(from(gate)))
        {
            let centre = point(x, y);
            self.man(piece, centre, step * 0.86);
            if count > 1 {
                let (badge, count) = (centre + point(0.31, 0.28) * step, count.to_string());
                let (x, y, radius) = (tidy(badge.x), tidy(badge.y), tidy(step * 0.17));
                put!(self.body, r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#c1501a"/>"##);
                lettering::write(&mut self.body, &count, badge, step * 0.22, "#fff");
            }
        }
    }

    fn finish(self, corner: Point, size: Point) -> Picture {
        let (title, Canvas { definitions, body, .. }) = (escape(&self.look.name), self);
        let mut svg = String::from(r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" "#);
        put!(svg, r#"viewBox="{corner} {size}"><title>{title}</title>"#);
        put!(svg, "<defs>{definitions}</defs>{body}</svg>\n");
        Picture { svg, width: tidy(size.x), height: tidy(size.y) }
    }
}

/// The outlines of the cells that the last move left and reached.
fn last_move(game: &Game, layout: &Layout, style: Style) -> String {
    let own = |cause| matches!(cause, Cause::Move | Cause::Promotion | Cause::Transfer);
    let mut path = String::new();
    for &(change, _) in game.changes().iter().filter(|&&(_, cause)| own(cause)) {
        let (piece, cells) = match change {
            Change::Lift { piece, from: at } | Change::Put { piece, on: at } => (piece, [at, at]),
            Change::Relocate { piece, from, to } => (piece, [from, to]),
            _ => continue,
        };
        // One path covers a cell once, however often it lists it.
        for spot in cells.map(|cell| layout.spot(cell, piece.has(Piece::LAYER))) {
            if style == Style::Lines {
                put!(path, "{}", circle(point(spot.x, spot.y), spot.size * 0.57));
            } else {
                path += &spot.path;
            }
        }
    }
    path
}
