//! The files that Heterodox writes for itself. Each gets a true checksum, so that the reader goes on.

use std::fs;
use std::io::Write;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use heterodox_arena::Results;
use heterodox_engine::{Control, Engine, Limits};
use heterodox_learn::Record;
use heterodox_rules::Game;
use heterodox_rules::definition::Digest;
use heterodox_tablebase::{Material, Tablebases};
use heterodox_weights::{Identity, Label, Weights};

use crate::dice::Dice;
use crate::exercise::{accepted, catalog};

const RULES: &str = "extends = 'chess'\ncastling = false\nstart = 'k1r/3/3/K1R'";

static START: LazyLock<Game> = LazyLock::new(|| {
    let choices = heterodox_formats::definition::Choices::default();
    catalog().load_text("small", RULES, &choices).unwrap().game
});

pub fn any(data: &[u8]) {
    let mut dice = Dice(data);
    let read = dice.pick(&[weights, self_play, results, table]);
    read(dice.0);
}

/// The numbers of a weights file, before they are deflated.
fn weights(data: &[u8]) {
    let (game, identity) = ("small".to_owned(), Identity::of(&START));
    let label = Label { game, identity, positions: 0, lessons: Vec::new() };
    let whole =
        Weights { label, learned: heterodox_engine::Learned::guess(&START) }.to_bytes(&START);
    let label = whole.split_inclusive(|&byte| byte == b'\n').nth(1).unwrap();
    let mut encoder = DeflateEncoder::new(label.to_vec(), Compression::none());
    let body = encoder.write_all(data).and_then(|()| encoder.finish()).unwrap();
    let mut digest = Digest::EMPTY;
    digest.add(&body);
    let file = [format!("heterodox weights 1 {:016x}\n", digest.0).into_bytes(), body].concat();
    if let Ok(weights) = Weights::from_bytes(&file, &START) {
        let limits = Limits { nodes: Some(300), ..Limits::default() };
        let mut engine = Engine::new(1, 1).playing_by(weights.learned);
        engine.search(&START, &limits, &Control::default(), &mut |_| {});
    }
}

fn self_play(data: &[u8]) {
    _ = Record::read(&START, &String::from_utf8_lossy(data));
}

fn results(data: &[u8]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, data).unwrap();
    if let Some(results) = accepted(Results::merge(&[file.path().to_owned()])) {
        _ = (results.report(), results.pgn());
    }
}

fn table(data: &[u8]) {
    let (folder, mut game) = (tempfile::tempdir().unwrap(), START.clone());
    let mut tables = Tablebases::open(&game, folder.path()).unwrap();
    let path = tables.path(Material::read(game.spec(), "KRvK").unwrap());
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, [data, &crc32fast::hash(data).to_le_bytes()].concat()).unwrap();
    game.set_fen("1k1/3/3/K1R w").unwrap();
    _ = (tables.moves(&game), tables.line(&game));
}
