//! Small signs on a man, for what sets it apart from others of its type.

use heterodox_rules::Piece;

use crate::lettering;
use crate::svg::{point, put};

/// Each attribute has a place and a colour of its own, so that any number can be shown together.
const PLACES: [(u32, f64, f64, &str); 7] = [
    (Piece::CHAMELEON, 86.0, 14.0, "#1f7a3d"),
    (Piece::VOLAGE, 86.0, 38.0, "#7b3fb0"),
    (Piece::TURNED, 86.0, 38.0, "#666"),
    (Piece::KAMIKAZE, 14.0, 86.0, "#c1201a"),
    (Piece::PARALYSING, 14.0, 62.0, "#1769aa"),
    (Piece::HALF_NEUTRAL, 86.0, 62.0, "#0f7b7b"),
    (Piece::UNCAPTURABLE, 14.0, 38.0, "#a85b00"),
];

/// The mark of a royal form.
pub const CROWN: &str = concat!(
    r##"<path d="M5 27L3 8l8 8 6-12 6 12 8-8-2 19z" fill="#f2c230" stroke="#5b4020" "##,
    r#"stroke-width="2" stroke-linejoin="round"/>"#,
);

/// The badges for those of [`Piece::ATTRIBUTES`] that `has` accepts.
pub fn badges(has: impl Fn(u32) -> bool) -> String {
    let mut svg = String::new();
    for (flag, letter, _) in Piece::ATTRIBUTES.into_iter().filter(|&(flag, ..)| has(flag)) {
        let Some(&(_, x, y, colour)) = PLACES.iter().find(|place| place.0 == flag) else {
            continue;
        };
        put!(svg, r##"<circle cx="{x}" cy="{y}" r="12" fill="{colour}" stroke="#fff"/>"##);
        lettering::write(&mut svg, &letter.to_uppercase().to_string(), point(x, y), 19.0, "#fff");
    }
    svg
}
