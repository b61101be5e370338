//! The time to draw a gallery of 300 games: `cargo bench -p heterodox-pictures`.

use std::time::Instant;

use heterodox_catalog::Catalog;
use heterodox_formats::definition::Choices;
use heterodox_pictures::Look;

const GAMES: usize = 300;

fn main() {
    let catalog = Catalog::built_in();
    let load = |id: &str| catalog.load(id, &Choices::default()).unwrap();
    let games: Vec<_> = catalog.list().0.iter().map(|listing| load(&listing.about.id)).collect();
    let draw = || {
        let (start, gallery) = (Instant::now(), games.iter().cycle().take(GAMES));
        let bytes: usize = gallery.map(|game| Look::of(game).unwrap().thumbnail().len()).sum();
        (start.elapsed(), bytes)
    };
    let (time, bytes) = (0..5).map(|_| draw()).min().unwrap();
    println!("{GAMES} thumbnails: {time:.0?} at best of 5, {} KB each", bytes / GAMES / 1024);
}
