//! The readers of text. Where one needs a game, the first byte chooses it.

use std::io::Cursor;
use std::sync::LazyLock;
use std::time::Duration;

use fastrand::Rng;
use heterodox_formats::definition::{Choices, Definition, Source};
use heterodox_formats::notation::{self, Coordinates};
use heterodox_formats::pgn::{self, Batches, Replayer, Saved};
use heterodox_formats::{chessv, files};
use heterodox_kinship::{Matrix, nexus, phylip};
use heterodox_popeye::write::Text;
use heterodox_popeye::{Event, Keywords, Reader};
use heterodox_protocols::Variants;
use heterodox_rules::Game;

use crate::dice::Dice;
use crate::exercise::{self, accepted, catalog, load};

/// Between them they use every field of a FEN and every form of a move.
const GAMES: [&str; 24] = [
    "chess",
    "chess960",
    "crazyhouse",
    "shogi",
    "chu-shogi",
    "xiangqi",
    "janggi",
    "glinski",
    "alice",
    "seirawan",
    "three-checks",
    "progressive-italian",
    "duck",
    "avalanche",
    "all-mate",
    "refusal",
    "hostage",
    "super-circe",
    "attributes",
    "makruk",
    "amazons",
    "ultima",
    "imitator",
    "placement",
];

static STARTS: LazyLock<[Game; 24]> = LazyLock::new(|| GAMES.map(|name| load(name).unwrap().game));

fn text(data: &[u8]) -> String {
    files::decode(data).unwrap_or_default()
}

fn game_and_text(data: &[u8]) -> (Game, String) {
    let mut dice = Dice(data);
    (dice.pick(&*STARTS).clone(), text(dice.0))
}

fn open(source: Source) -> Option<Definition> {
    let definition = accepted(Definition::load(vec![source], &catalog(), &Choices::default()))?;
    exercise::definition(&definition, 6, &mut Rng::with_seed(1));
    Some(definition)
}

pub fn definition(data: &[u8]) {
    open(Source::new("mine", "mine.toml", &text(data)));
}

pub fn betza(data: &[u8]) {
    let mut dice = Dice(data);
    let board = dice.pick(&["rectangle", "cylinder", "torus", "ring", "hexagon"]);
    let start = if *board == "hexagon" { "k/3/5/2X2/K4" } else { "k3x1/6/2p3/6/1P2X1/5K" };
    let pieces = "pieces = { K = { moves = 'W', royal = true }, P.moves = '', X.moves =";
    let rules = format!("board = '{board}'\nstart = '{start}'\n{pieces} '''{}''' }}", text(dice.0));
    open(Source::new("mine", "mine.toml", &rules));
}

pub fn ini(data: &[u8]) {
    Source::sections("variants.ini", &text(data)).pop().and_then(open);
}

pub fn sgf(data: &[u8]) {
    if let Some(definition) = open(Source::chessv("mine", "mine.sgf", &text(data))) {
        accepted(chessv::write(&chessv::record(definition), &catalog()));
    }
}

pub fn fen(data: &[u8]) {
    let (mut game, text) = game_and_text(data);
    if game.set_fen(&text).is_ok() {
        let written = game.fen();
        game.set_fen(&written).unwrap_or_else(|error| panic!("{written}: {error}"));
        exercise::play(&mut game, 4, &mut Rng::with_seed(1));
    }
}

pub fn moves(data: &[u8]) {
    let (mut game, text) = game_and_text(data);
    _ = notation::play_moves(&mut game, &text);
    let last = text.lines().last().unwrap_or_default();
    _ = notation::read_ply(&game, last);
    _ = Coordinates::default().read_ply_strictly(&game, last);
}

pub fn pgn(data: &[u8]) {
    let load = |name: &str| if GAMES.contains(&name) { load(name) } else { load("bughouse") };
    for saved in pgn::read_any("games.pgn", &text(data), load).take(4).filter_map(accepted) {
        match saved {
            Saved::Game(record) => record.to_pgn(),
            Saved::Tandem(tandem) => tandem.to_pgn(),
        };
    }
    let mut replayer = Replayer::new(load, None);
    for batch in Batches::new(data).map_while(Result::ok) {
        for fault in replayer.replay("games.pgn", &batch).into_iter().filter_map(|it| it.fault) {
            accepted::<()>(Err(fault));
        }
    }
}

pub fn popeye(data: &[u8]) {
    let (text, mut writer) = (text(data), Text::default());
    let time = Some(Duration::from_millis(5));
    let limits = heterodox_proof::Limits { memory: 1 << 20, time, ..Default::default() };
    let mut tell = |event: Event| {
        if let Event::Mistake(mistake) = event {
            accepted::<()>(Err(mistake.diagnose("problem.inp", &text)));
        }
        writer.write(event, &mut std::io::sink())
    };
    for problem in Reader::new(&text, Keywords::built_in()).take(2) {
        match problem {
            Ok(problem) => problem.solve(&catalog(), &limits, &mut tell).map(drop),
            Err(mistake) => tell(Event::Mistake(&mistake)),
        }
        .unwrap();
    }
}

/// A form feed parts the matrix from its weights.
pub fn matrix(data: &[u8]) {
    let text = text(data);
    let (text, weights) = text.split_once('\x0c').unwrap_or((&text, ""));
    if let Some(mut matrix) = accepted(Matrix::read("infile", text)) {
        accepted(phylip::read_weights(&mut matrix, "weights", weights));
        _ = (nexus::write(&matrix), phylip::write(&matrix), phylip::write_weights(&matrix));
    }
}

pub fn protocol(data: &[u8]) {
    // These ask for the machine's memory, threads or files, as the input has every right to.
    let costly = ["hash", "memory", "thread", "cores", "path", "weights", ".toml", ".sgf", ".ini"];
    let words = String::from_utf8_lossy(data).to_lowercase().replace(['_', ' ', '\t'], "");
    let names_file = ["load", "check"].iter().any(|verb| {
        words.match_indices(verb).any(|(at, _)| !words[at + verb.len()..].starts_with("<<"))
    });
    if !names_file && !costly.iter().any(|word| words.contains(word)) {
        let input = [data, b"\nstop\nquit\n"].concat();
        heterodox_protocols::serve(Cursor::new(input), Variants::of_user(), None);
    }
}
