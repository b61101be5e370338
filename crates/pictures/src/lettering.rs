//! Text as strokes, which look the same everywhere because they need no font.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::svg::{Point, put, tidy};

/// A character in a box 100 high.
struct Letter {
    width: f64,
    /// Crowded characters are written with a finer pen.
    pen: f64,
    strokes: &'static str,
}

static LETTERS: LazyLock<BTreeMap<char, Letter>> = LazyLock::new(|| {
    let read = |line: &'static str| {
        let mut fields = line.splitn(4, ' ');
        let character = fields.next()?.parse().ok()?;
        let (width, pen) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        Some((character, Letter { width, pen, strokes: fields.next()? }))
    };
    let lines = include_str!("../drawings/letters.txt").lines();
    let letters = lines.filter(|line| !line.starts_with('#')).map(read);
    letters.collect::<Option<_>>().expect("each line has a character, a width, a pen and strokes")
});

/// Every character that can be written.
pub fn alphabet() -> impl Iterator<Item = char> {
    LETTERS.keys().copied()
}

fn letters(text: &str) -> impl Iterator<Item = &'static Letter> {
    text.chars().filter_map(|character| LETTERS.get(&character))
}

/// The width of a line whose height is 1.
pub fn width(text: &str) -> f64 {
    letters(text).map(|letter| letter.width).sum::<f64>() / 100.0
}

/// Appends one line of text, `size` high, around `centre`.
pub fn write(svg: &mut String, text: &str, centre: Point, size: f64, colour: &str) {
    let corner = Point { x: centre.x - width(text) * size / 2.0, y: centre.y - size / 2.0 };
    let scale = tidy(size).round() / 100.0;
    put!(
        svg,
        r#"<g transform="translate({corner}) scale({scale})" fill="none" stroke="{colour}" "#
    );
    svg.push_str(r#"stroke-linecap="round" stroke-linejoin="round">"#);
    let mut x = 0.0;
    for Letter { width, pen, strokes } in letters(text) {
        let shift = if x > 0.0 { format!(r#" transform="translate({x})""#) } else { String::new() };
        put!(svg, r#"<path{shift} stroke-width="{pen}" d="{strokes}"/>"#);
        x += width;
    }
    svg.push_str("</g>");
}
