//! Laws that hold in every game, checked along seeded random play.

use fastrand::Rng;
use heterodox_catalog::Catalog;
use heterodox_formats::notation::{Coordinates, ply_san, read_move, read_ply, san};
use heterodox_rules::{Bits, Game, Move, MoveList, Playing, Wanted, at_width};

use crate::kit::{choosing, definition, start};
use crate::plain;

type Law = fn(&Game, &mut Rng);

pub const LAWS: [Law; 6] = [
    generators_agree,
    noisy_moves_are_complete,
    undo_restores,
    fen_gives_back,
    text_gives_back_the_move,
    text_gives_back_the_ply,
];

const COMBINATIONS: [&str; 12] = [
    "capablanca+circe+progressive-italian",
    "alice+madrasi",
    "glinski+annan+koeko",
    "xiangqi+transmuted-kings+imitator",
    "checkless+maximummer+circe",
    "alice+crazyhouse",
    "atomic+chess960",
    "atomic+circe",
    "glinski+crazyhouse",
    "circular+madrasi",
    "xiangqi+circe",
    "shogi+progressive-italian",
];

/// Choices that bring in a rule which no game has by default.
const CHOICES: [[&str; 3]; 6] = [
    ["ultima-pieces", "piece", "swapper"],
    ["ultima-pieces", "piece", "mimotaur"],
    ["ultima-pieces", "piece", "immobilizer"],
    ["ultima-pieces", "piece", "pushmepullyu"],
    ["different-armies", "white_army", "colorbound-clobberers"],
    ["different-armies", "black_army", "meticulous-mashers"],
];

/// Every built-in game, some combinations, and the test games that use what no built-in does.
/// `LAWS_GAMES` names others instead, with commas between them.
pub fn every_game() -> Vec<String> {
    let oddities =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/catalog/oddities")).unwrap();
    let (listings, errors) = Catalog::built_in().list();
    assert!(errors.is_empty(), "{errors:?}");
    let mut games: Vec<String> = listings
        .into_iter()
        .map(|listing| listing.about.id)
        .chain(COMBINATIONS.map(String::from))
        .chain(CHOICES.map(|[game, option, value]| choosing(game, option, value)))
        .collect();
    games.extend(oddities.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()));
    if let Ok(chosen) = std::env::var("LAWS_GAMES") {
        return chosen.split(',').map(String::from).collect();
    }
    games
}

/// Checks `law` in about `positions` positions of each game. `LAWS_SCALE` multiplies that for a long run.
fn holds(positions: usize, law: Law) {
    let scale = std::env::var("LAWS_SCALE").map_or(1, |scale| scale.parse().unwrap());
    for name in every_game() {
        let (mut game, mut rng) = (start(&name), Rng::with_seed(2026));
        println!("{}", name.lines().next().unwrap());
        // Dozens of built-in games differ only in their pieces, and so test the same code.
        let is_ordinary = !name.contains('=') && game.special_rules().is_empty();
        for _ in 0..positions * scale / if is_ordinary { 4 } else { 1 } {
            law(&game, &mut rng);
            step(&mut game, &mut rng);
        }
    }
}

/// Plays a random move, or starts again.
pub fn step(game: &mut Game, rng: &mut Rng) {
    // Leaning towards captures and rare kinds of move reaches odd positions sooner.
    let is_lively =
        |mv: &Move| mv.kind() != heterodox_rules::MoveKind::Plain || game.victims(*mv).any();
    let lively: Vec<Move> = game.legal_moves().iter().copied().filter(is_lively).collect();
    let pool = if !lively.is_empty() && rng.u8(..3) == 0 { &lively } else { game.legal_moves() };
    match rng.choice(pool).copied() {
        Some(mv) if game.history().len() < 160 => game.play(mv),
        _ => game.restart(),
    }
}

fn key(game: &Game) -> u64 {
    at_width!(game.playing(), playing => playing.rules.search_key(&playing.position))
}

fn sorted(moves: &[Move]) -> Vec<Move> {
    let mut moves = moves.to_vec();
    moves.sort();
    moves
}

fn generators_agree(game: &Game, _: &mut Rng) {
    if game.owed().is_some() {
        return assert!(!game.legal_moves().is_empty(), "{}", game.fen());
    }
    let game = &game.without_offers();
    let plain = at_width!(&mut game.playing().clone(), Playing { rules, position } => plain::legal_moves(rules, position));
    let (fast, plain) = (sorted(game.legal_moves()), sorted(&plain));
    let odd = fast
        .iter()
        .filter(|mv| !plain.contains(mv))
        .chain(plain.iter().filter(|mv| !fast.contains(mv)));
    let odd: Vec<String> = odd.map(|&mv| Coordinates::default().write(game, mv)).collect();
    assert!(
        fast == plain,
        "{}: {} fast, {} plain, differing in {odd:?}",
        game.fen(),
        fast.len(),
        plain.len()
    );
}

#[test]
fn the_fast_generator_equals_the_plain_one() {
    holds(400, generators_agree);
}

fn noisy_moves_are_complete(game: &Game, _: &mut Rng) {
    let mut noisy = MoveList::default();
    at_width!(&mut game.playing().clone(), Playing { rules, position } => rules.generate(position, Wanted::Noisy, &mut noisy));
    assert!(noisy.iter().all(|mv| game.legal_moves().contains(mv)), "{}", game.fen());
    assert!(
        game.legal_moves().iter().all(|mv| game.victims(*mv).is_empty() || noisy.contains(mv)),
        "{}",
        game.fen()
    );
}

#[test]
fn the_noisy_moves_are_legal_and_include_every_capture() {
    holds(400, noisy_moves_are_complete);
}

fn undo_restores(game: &Game, rng: &mut Rng) {
    let Some(&mv) = rng.choice(game.legal_moves()) else { return };
    let mut tried = game.clone();
    tried.play(mv);
    let is_loss = |&&(change, cause): &&(heterodox_rules::Change, _)| {
        use heterodox_rules::{Cause, Change};
        matches!(change, Change::Lift { .. }) && matches!(cause, Cause::Capture | Cause::Blast)
    };
    assert_eq!(
        tried.changes().iter().filter(is_loss).count() as u32,
        if mv == mv.offered() { game.victims(mv).count() } else { 0 },
        "{}",
        game.fen()
    );
    tried.undo();
    assert_eq!((tried.diagram(), key(&tried)), (game.diagram(), key(game)));
    assert_eq!(tried.legal_moves(), game.legal_moves());
}

#[test]
fn undo_restores_the_position_and_victims_are_what_a_move_removes() {
    holds(400, undo_restores);
}

fn fen_gives_back(game: &Game, _: &mut Rng) {
    let (fen, mut fresh) = (game.fen(), game.clone());
    fresh.set_fen(&fen).unwrap_or_else(|error| panic!("{fen}: {error}"));
    assert_eq!((fresh.diagram(), key(&fresh)), (game.diagram(), key(game)), "{fen}");
    assert_eq!(sorted(fresh.legal_moves()), sorted(game.legal_moves()), "{fen}");
}

#[test]
fn a_fen_gives_back_the_position_with_its_hash_and_its_moves() {
    holds(400, fen_gives_back);
}

fn text_gives_back_the_move(game: &Game, rng: &mut Rng) {
    let rare = game
        .legal_moves()
        .iter()
        .filter(|mv| mv.kind() != heterodox_rules::MoveKind::Plain || mv.becomes().is_some());
    for &mv in
        rng.choose_multiple(rare, 2).into_iter().chain(rng.choose_multiple(game.legal_moves(), 2))
    {
        for text in [san(game, mv), Coordinates::default().write(game, mv)] {
            assert_eq!(read_move(game, &text), Ok(mv), "{text} in {}", game.fen());
        }
    }
}

#[test]
fn san_and_coordinates_give_back_the_move() {
    holds(300, text_gives_back_the_move);
}

fn text_gives_back_the_ply(game: &Game, rng: &mut Rng) {
    if !game.upsets().follow_ups {
        return;
    }
    let (mut after, mut ply) = (game.clone(), Vec::new());
    while let Some(&mv) =
        rng.choice(after.legal_moves()).filter(|_| ply.is_empty() || after.owed().is_some())
    {
        after.play(mv);
        ply.push(mv);
        let text = ply_san(game, &ply);
        // Two offers may be made in either order.
        let read = read_ply(game, &text).map(|moves| sorted(&moves));
        assert_eq!(read, Ok(sorted(&ply)), "{text} in {}", game.fen());
        let (run, style) = (game.first_run(&ply), Coordinates::default());
        let text = style.write_ply(game, run);
        assert_eq!(
            style.read_ply_strictly(game, &text).as_deref(),
            Ok(run),
            "{text} in {}",
            game.fen()
        );
    }
}

#[test]
fn a_ply_or_any_part_of_it_is_one_word() {
    holds(200, text_gives_back_the_ply);
}

#[test]
fn a_resolved_definition_stands_alone() {
    for name in every_game() {
        let original = definition(&name);
        let (text, mut game) = (original.to_toml(), original.game);
        assert!(!text.contains("extends"));
        let mut copy = start(&text);
        assert_eq!(
            (copy.fen(), copy.special_rules(), copy.perft(2)),
            (game.fen(), game.special_rules(), game.perft(2))
        );
    }
}

#[test]
fn no_built_in_game_draws_a_warning() {
    for listing in Catalog::built_in().list().0 {
        let warnings = definition(&listing.about.id).warnings();
        assert!(warnings.is_empty(), "{}", warnings[0].render(false));
    }
}
