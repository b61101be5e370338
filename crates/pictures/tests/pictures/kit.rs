//! Short ways to load a game and to look at a picture of it.

use heterodox_catalog::Catalog;
use heterodox_formats::definition::{Choices, Definition};
use heterodox_pictures::Look;
use resvg::{tiny_skia, usvg};

/// A built-in game by name, or a definition given as text.
pub fn definition(game: &str) -> Definition {
    let (catalog, choices) = (Catalog::built_in(), Choices::default());
    if game.contains('=') {
        catalog.load_text("test.toml", game, &choices).unwrap()
    } else {
        catalog.load(game, &choices).unwrap()
    }
}

pub fn look(game: &str) -> Look {
    Look::of(&definition(game)).unwrap()
}

pub fn built_in_games() -> impl Iterator<Item = String> {
    Catalog::built_in().list().0.into_iter().map(|listing| listing.about.id)
}

/// The RGBA pixels of a square of an SVG fragment.
pub fn pixels(fragment: &str, [x, y]: [f64; 2], side: u32) -> Vec<[u8; 4]> {
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {side} {side}">{fragment}</svg>"#
    );
    let tree = usvg::Tree::from_str(&svg, &usvg::Options::default()).unwrap();
    let mut pixmap = tiny_skia::Pixmap::new(side, side).unwrap();
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
    pixmap.data().as_chunks().0.to_vec()
}

pub fn pixel(fragment: &str, x: f64, y: f64) -> [u8; 4] {
    pixels(fragment, [x - 0.5, y - 0.5], 1)[0]
}
