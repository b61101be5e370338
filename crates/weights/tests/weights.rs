//! Weights files, and the choice among them.

use std::fs;
use std::path::Path;

use heterodox_catalog::Catalog;
use heterodox_engine::{Inputs, Learned, Network};
use heterodox_formats::definition::Choices;
use heterodox_rules::Game;
use heterodox_rules::definition::Digest;
use heterodox_weights::{Fault, Identity, Label, Shelf, Source, Weights};

/// Rules that no built-in weights suit.
const CAMELS: &str = "extends = 'chess'\npieces.N.moves = 'CW'\n";

fn game(text: &str) -> Game {
    Catalog::built_in().load_text("test", text, &Choices::default()).unwrap().game
}

fn weights(name: &str, game: &Game, positions: u64) -> Weights {
    let mut rng = fastrand::Rng::with_seed(positions);
    let mut numbers = |count, most: i16| (0..count).map(|_| rng.i16(-most..=most)).collect();
    let (rows, outputs) = (numbers(32 * Inputs::of(game).count(), 500), numbers(64, 127));
    let learned =
        Learned { network: Some(Network { width: 32, rows, outputs }), ..Learned::guess(game) };
    let label =
        Label { game: name.into(), identity: Identity::of(game), positions, lessons: Vec::new() };
    Weights { label, learned }
}

fn shelve(shelf: &Shelf, name: &str, text: &str, positions: u64) {
    let game = game(text);
    Shelf::save(&shelf.path(name, &game).unwrap(), &weights(name, &game, positions), &game)
        .unwrap();
}

#[test]
fn a_file_gives_back_what_was_written() {
    let game = game(CAMELS);
    let written = weights("camels", &game, 7);
    let read = Weights::from_bytes(&written.to_bytes(&game), &game).unwrap();
    assert_eq!(
        (read.label, read.learned.values, read.learned.network),
        (written.label, written.learned.values, written.learned.network)
    );
    let again = Weights {
        learned: Learned { terms: read.learned.terms, ..Learned::guess(&game) },
        ..weights("", &game, 0)
    };
    let guessed = Weights { learned: Learned::guess(&game), ..weights("", &game, 0) };
    assert_eq!(again.to_bytes(&game), guessed.to_bytes(&game));
}

#[test]
fn any_change_or_cut_is_noticed_and_none_panics_even_under_a_true_checksum() {
    let (game, mut rng) = (game(CAMELS), fastrand::Rng::with_seed(1));
    let bytes =
        Weights { learned: Learned::guess(&game), ..weights("camels", &game, 1) }.to_bytes(&game);
    let body = bytes.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    for _ in 0..300 {
        let (at, mut changed) = (rng.usize(body..bytes.len()), bytes.clone());
        changed[at] ^= 1 << rng.u8(..8);
        for spoilt in [&changed[..], &bytes[..at]] {
            assert!(matches!(Weights::from_bytes(spoilt, &game), Err(Fault::Damaged(_))));
            let mut digest = Digest::EMPTY;
            digest.add(&spoilt[body..]);
            let heading = format!("heterodox weights 1 {:016x}\n", digest.0);
            _ = Weights::from_bytes(&[heading.as_bytes(), &spoilt[body..]].concat(), &game);
        }
    }
}

#[test]
fn a_game_takes_its_own_weights_or_else_its_nearest_relatives() {
    let home = tempfile::tempdir().unwrap();
    let shelf = Shelf::of(Some(home.path()));
    let found = |more: &str| {
        let found = shelf.find(&game(&format!("{CAMELS}{more}")))?;
        Some((found.weights.label.game, found.is_own, found.weights.learned.network.is_some()))
    };
    assert_eq!(found(""), None);
    shelve(&shelf, "parent", CAMELS, 900);
    shelve(&shelf, "child", &format!("{CAMELS}castling = false"), 100);
    assert_eq!(
        found("name = 'Renamed'\npieces.B.name = 'Fool'"),
        Some(("parent".into(), true, true))
    );
    assert_eq!(found("castling = false"), Some(("child".into(), true, true)));
    assert_eq!(found("castling = false\nen_passant = false"), Some(("child".into(), false, true)));
    let odds = "start = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR'";
    assert_eq!(found(odds), Some(("parent".into(), false, false)));
    for other in [
        "pieces.B.moves = 'BW'",
        "explosion = true",
        "compulsory_capture = true",
        "check_limit = 3",
    ] {
        assert_eq!(found(other), None, "{other}");
    }
    shelve(&shelf, "bound", &format!("{CAMELS}compulsory_capture = true"), 100);
    assert!(found("compulsory_capture = true\ncastling = false").is_some());
    assert_eq!(found("sole_mate = true"), None);
}

#[test]
fn a_file_from_a_later_version_is_left_where_it_is() {
    let home = tempfile::tempdir().unwrap();
    let (shelf, game) = (Shelf::of(Some(home.path())), game(CAMELS));
    shelve(&shelf, "camels", CAMELS, 1);
    let path = shelf.path("camels", &game).unwrap();
    fs::write(&path, "heterodox weights 2 whatever follows\n").unwrap();
    assert!(shelf.find(&game).is_none());
    assert!(matches!(Weights::check(&path), Err(Fault::Newer(2))));
}

/// A definition that changes needs its weights learned again, or at least tried.
#[test]
fn each_built_in_file_is_found_for_the_game_that_it_is_named_after() {
    let mut bytes = 0;
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("shipped")).unwrap() {
        let path = entry.unwrap().path();
        let id = path.file_stem().unwrap().to_str().unwrap();
        let game = Catalog::built_in().load(id, &Choices::default()).unwrap().game;
        let found = Shelf::built_in().find(&game).unwrap();
        assert!(found.is_own && found.source == Source::BuiltIn, "{id}");
        assert_eq!(found.weights.label, Weights::read(&path, &game).unwrap().label);
        assert!(
            found.weights.label.lessons.iter().all(|it| it.command.starts_with("heterodox learn "))
        );
        bytes += path.metadata().unwrap().len();
    }
    assert!((1..9_000_000).contains(&bytes), "a published crate holds 10 MB");
}
