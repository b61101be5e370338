//! Games with long turns.

use std::collections::BTreeSet;
use std::time::Duration;

use heterodox_engine::{Clock, Control, Engine, Level, Limits, Score, list_mates};
use heterodox_formats::notation::play_moves;
use heterodox_rules::{Game, Move};

use super::{nodes, play, search, setup, start};

const ITALIAN: &str = "progressive-italian";

fn after(game: &Game, series: &[Move]) -> Game {
    let mut game = game.clone();
    for &mv in series {
        game.play(mv);
    }
    game
}

fn opened(game: &str, moves: &str) -> Game {
    let mut game = start(game);
    play_moves(&mut game, moves).unwrap();
    game
}

fn board(game: &Game) -> String {
    game.fen().split(' ').next().unwrap().to_owned()
}

/// The boards on which the side to move can win in this turn, by trying everything.
fn wins_by_brute_force(game: &mut Game, boards: &mut BTreeSet<String>) {
    let side = game.side();
    for mv in game.legal_moves().to_vec() {
        game.play(mv);
        if game.legal_moves().is_empty() && game.outcome().unwrap().winner() == Some(side) {
            boards.insert(board(game));
        } else if game.side() == side {
            wins_by_brute_force(game, boards);
        }
        game.undo();
    }
}

/// The game after the engine's mate, which must come within `most` nodes.
fn mated(game: &Game, most: u64) -> Game {
    let line = search(game, &nodes(most)).lines.remove(0);
    assert_eq!(line.score, Score::Mate(line.moves.len() as i32), "{}", game.fen());
    let end = after(game, &line.moves);
    assert_eq!(end.outcome().unwrap().winner(), Some(game.side()));
    end
}

#[test]
fn the_list_of_mates_equals_that_of_brute_force() {
    for name in [
        ITALIAN,
        "progressive-scottish",
        "progressive-english",
        "progressive-circe",
        "mutation-progressive",
        "atomic+progressive-scottish",
    ] {
        let mut game = setup(name, "6k1/3P1ppp/8/n7/8/2B5/8/K2R4 w - - 0 2");
        let (mut expected, mut listed) = (BTreeSet::new(), Vec::new());
        wins_by_brute_force(&mut game, &mut expected);
        let count = list_mates(&game, &Limits::default(), &Control::default(), &mut |series| {
            listed.push(board(&after(&game, series)));
        });
        listed.sort();
        assert!(count.is_complete && !expected.is_empty(), "{name}");
        assert!(listed.iter().eq(&expected), "{name}: {listed:?} {expected:?}");
    }
}

#[test]
fn it_finds_long_mates_by_promotion_on_any_board() {
    mated(&setup(ITALIAN, "7k/8/8/8/8/8/P7/K5R1 w - - 0 4"), 30_000);
    mated(&setup(ITALIAN, "8/8/8/3k4/8/8/PP6/K7 w - - 0 8"), 300_000);
    let wide = "9k/8pp/10/10/10/10/P9/K9 w - - 0 3";
    mated(&setup("capablanca+progressive-italian", wide), 30_000);
}

#[test]
fn it_finds_a_mate_that_is_one_only_because_the_answer_would_check() {
    // The rook on a7 can take a knight on f7, unless White's king has walked onto the f-file.
    let game = setup(ITALIAN, "6rk/r5pp/8/8/8/8/8/4K2N w - - 0 3");
    let mut orthodox = start("chess");
    orthodox.set_fen(&format!("{} b", board(&mated(&game, 50_000)))).unwrap();
    assert_eq!(orthodox.legal_moves().len(), 1);
}

#[test]
fn it_avoids_the_series_that_allow_a_mate() {
    // After many pairs of moves White mates on f7.
    let game = opened(ITALIAN, "e4");
    let line = search(&game, &nodes(100_000)).lines.remove(0);
    let mut wins = BTreeSet::new();
    wins_by_brute_force(&mut after(&game, &line.moves[..2]), &mut wins);
    assert!(wins.is_empty(), "{wins:?}");

    // Most greedy series lose to one of five moves.
    let game = opened(ITALIAN, "e4 d5 Nf6 Nc3 Nf3 Bc4");
    let line = search(&game, &nodes(400_000)).lines.remove(0);
    let reply = after(&game, &line.moves[..4]);
    assert_eq!(list_mates(&reply, &nodes(200_000), &Control::default(), &mut |_| {}).mates, 0);
}

#[test]
fn on_a_clock_the_rest_of_a_series_is_played_without_thinking_again() {
    let (mut game, mut engine) = (opened(ITALIAN, "e4 e5 Ke7"), Engine::new(1, 1));
    let clock = Clock { remaining: Duration::from_secs(600), ..Clock::default() };
    let limits = Limits { clock: Some(clock), ..nodes(20_000) };
    let planned = engine.search(&game, &limits, &Control::default(), &mut |_| {}).lines.remove(0);
    for pair in planned.moves[..3].windows(2) {
        game.play(pair[0]);
        let report = engine.search(&game, &limits, &Control::default(), &mut |_| {});
        assert_eq!((report.best_move(), report.nodes), (Some(pair[1]), 0));
    }
}

#[test]
fn a_search_by_turns_that_is_stopped_at_once_still_has_a_whole_series() {
    let (game, control) = (opened(ITALIAN, "e4 e5 Ke7 d4 Nf3 a3"), Control::default());
    let limits = Limits { root_moves: game.legal_moves()[3..5].to_vec(), ..Limits::default() };
    control.stop();
    let line = Engine::new(1, 1).search(&game, &limits, &control, &mut |_| {}).lines.remove(0);
    assert!(limits.root_moves.contains(&line.moves[0]));
    assert_ne!(after(&game, &line.moves[..4]).side(), game.side());
}

#[test]
fn a_higher_level_beats_a_lower_one_in_long_turns() {
    let level = |number, seed| Limits { level: Some(Level { number, seed }), ..Limits::default() };
    let points: f32 =
        (0..6).map(|seed| play(start(ITALIAN), &[level(1, seed), level(5, seed)])).sum();
    assert!(points <= 1.0, "level 1 scored {points} of 6");
}
