//! Laws that hold in every game, checked along seeded random play.

use heterodox_catalog::Catalog;
use heterodox_formats::notation::{Coordinates, ply_san, read_move, read_ply, san};
use heterodox_rules::{Bits, Game, Move, MoveList, Playing, Wanted, at_width};

use crate::kit::{choosing, definition, start};
use crate::plain;

const COMBINATIONS: [&str; 12] = [
    "capablanca+circe+progressive-italian",
    "alice+madrasi",
    "glinski+annan+koeko",
    "xiangqi+transmuted-kings",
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
fn holds(positions: usize, law: impl Fn(&Game, &mut fastrand::Rng)) {
    let scale = std::env::var("LAWS_SCALE").map_or(1, |scale| scale.parse().unwrap());
    for name in every_game() {
        let (mut game, mut rng) = (start(&name), fastrand::Rng::with_seed(2026));
        println!("{}", name.lines().next().unwrap());
        // Dozens of built-in games differ only in their pieces, and so test the same code.
        let is_ordinary = !name.contains('=') && game.special_rules().is_empty();
        for _ in 0..positions * scale / if is_ordinary { 4 } else { 1 } {
            law(&game, &mut rng);
            // Leaning towards captures and rare kinds of move reaches odd positions sooner.
            let is_lively = |mv: &Move| {
                mv.kind() != heterodox_rules::MoveKind::Plain || game.victims(*mv).any()
            };
            let lively: Vec<Move> = game.legal_moves().iter().copied().filter(is_lively).collect();
            let pool =
                if !lively.is_empty() && rng.u8(..3) == 0 { &lively } else { game.legal_moves() };
            match rng.choice(pool).copied() {
                Some(mv) if game.history().len() < 160 => game.play(mv),
                _ => game.restart(),
            }
        }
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

#[test]
fn the_fast_generator_equals_the_plain_one() {
    holds(400, |game, _| {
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
    });
}

#[test]
fn the_noisy_moves_are_legal_and_include_every_capture() {
    holds(400, |game, _| {
        let mut noisy = MoveList::default();
        at_width!(&mut game.playing().clone(), Playing { rules, position } => rules.generate(position, Wanted::Noisy, &mut noisy));
        assert!(noisy.iter().all(|mv| game.legal_moves().contains(mv)), "{}", game.fen());
        assert!(
            game.legal_moves().iter().all(|mv| game.victims(*mv).is_empty() || noisy.contains(mv)),
            "{}",
            game.fen()
        );
    });
}

#[test]
fn undo_restores_the_position_and_victims_are_what_a_move_removes() {
    holds(400, |game, rng| {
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
    });
}

#[test]
fn a_fen_gives_back_the_position_with_its_hash_and_its_moves() {
    holds(400, |game, _| {
        let (fen, mut fresh) = (game.fen(), game.clone());
        fresh.set_fen(&fen).unwrap_or_else(|error| panic!("{fen}: {error}"));
        assert_eq!((fresh.diagram(), key(&fresh)), (game.diagram(), key(game)), "{fen}");
        assert_eq!(sorted(fresh.legal_moves()), sorted(game.legal_moves()), "{fen}");
    });
}

#[test]
fn san_and_coordinates_give_back_the_move() {
    holds(300, |game, rng| {
        let rare = game
            .legal_moves()
            .iter()
            .filter(|mv| mv.kind() != heterodox_rules::MoveKind::Plain || mv.becomes().is_some());
        for &mv in rng
            .choose_multiple(rare, 2)
            .into_iter()
            .chain(rng.choose_multiple(game.legal_moves(), 2))
        {
            for text in [san(game, mv), Coordinates::default().write(game, mv)] {
                assert_eq!(read_move(game, &text), Ok(mv), "{text} in {}", game.fen());
            }
        }
    });
}

#[test]
fn a_ply_or_any_part_of_it_is_one_word() {
    holds(200, |game, rng| {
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
            assert_eq!(read_ply(game, &text).as_ref(), Ok(&ply), "{text} in {}", game.fen());
            let (run, style) = (game.first_run(&ply), Coordinates::default());
            let text = style.write_ply(game, run);
            assert_eq!(
                style.read_ply_strictly(game, &text).as_deref(),
                Ok(run),
                "{text} in {}",
                game.fen()
            );
        }
    });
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
