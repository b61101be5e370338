//! The little that writing SVG needs.

use std::fmt;
use std::ops::{Add, Mul, Sub};

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($svg:expr, $($text:tt)*) => {{
        use std::fmt::Write as _;
        let _ = write!($svg, $($text)*);
    }};
}
pub(crate) use put;

/// Rounds to a tenth of a unit, which no eye can see and which prints short.
pub fn tidy(number: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * 10.0).round() / 10.0 + 0.0
}

pub fn escape(text: &str) -> String {
    let is_allowed = |c: &char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
    let text: String = text.chars().filter(is_allowed).collect();
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Appends a filled path, unless it is empty. `paint` holds its other attributes.
pub fn fill(svg: &mut String, path: &str, paint: &str) {
    if !path.is_empty() {
        put!(svg, r#"<path {paint} d="{path}"/>"#);
    }
}

/// Appends a path that is only a line.
pub fn stroke(svg: &mut String, path: &str, colour: &str, width: f64) {
    let ends = r#"stroke-linecap="round" stroke-linejoin="round""#;
    fill(svg, path, &format!(r#"fill="none" stroke="{colour}" stroke-width="{width}" {ends}"#));
}

pub fn circle(centre: Point, radius: f64) -> String {
    let [left, right] = [-radius, radius].map(|x| centre + point(x, 0.0));
    let arc = format!("A{0} {0} 0 0 1 ", tidy(radius));
    format!("M{left}{arc}{right}{arc}{left}")
}

/// `y` runs down the page.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, times: f64) -> Point {
        point(self.x * times, self.y * times)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", tidy(self.x), tidy(self.y))
    }
}
