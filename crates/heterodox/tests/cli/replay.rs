//! `heterodox replay`

use crate::kit::{Home, assert_has, json};

const GAMES: &str = "\
[White \"Fool\"]

1. f3 e5 2. g4 Qh4# 0-1

[Variant \"progressive-italian\"]

1. e4 2. f6, f5
3. Qh5+, a3, a4 1-0

[Variant \"Crazyhouse\"]

1. e4 d5 2. exd5 1-0
";

#[test]
fn each_game_gets_an_object_and_a_bad_one_loses_no_other() {
    let run = Home::new().write("a.pgn", GAMES).run(&["replay", "a.pgn", "--json"]);
    let games: Vec<_> = run.stdout.lines().map(json).collect();
    let endings: Vec<_> =
        games.iter().map(|it| format!("{} {}", it["result"], it["reason"])).collect();
    assert_eq!(endings, [r#""0-1" "checkmate""#, r#""*" "error""#, r#""1-0" "as recorded""#]);
    assert_eq!(games[0]["fen"], "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3");
    assert_eq!([&games[1]["error"]["move_number"], &games[1]["error"]["line"]], [3, 8]);
    let errors = run.failure();
    assert_has(
        &errors,
        "game 2, move 3 by White: `Qh5+` is illegal: a check must be the last move",
    );
    assert_has(&errors, "a.pgn:8:4");
    assert_has(&errors, "1 of 3 games");
}

#[test]
fn a_mistake_far_along_a_line_has_its_true_column() {
    let text = format!("{{{}}} Ke2 *", "é".repeat(1000));
    assert_has(
        &Home::new().write("a.pgn", text).run(&["replay", "a.pgn"]).failure(),
        "a.pgn:1:1004",
    );
}

#[test]
fn a_typed_score_is_replayed_under_the_game_that_is_named() {
    let args = ["replay", "-", "--game", "shogi", "--option", "handicap=rook"];
    let text = Home::new().run_with_input(&args, "1. - P3c-3d 2. P7g-7f").success();
    assert_has(&text, "1. shogi, 2 plies: * unfinished\n   lnsgkgsnl/7b1/pppppp1pp/6p2/9/2P6/");
}

#[test]
fn a_wrong_result_draws_a_warning_and_an_empty_or_missing_file_an_error() {
    let home = Home::new();
    let run = home.run_with_input(&["replay", "-"], "f3 e5 g4 Qh4 1-0");
    assert_has(&run.stderr, "is recorded as 1-0 but ends 0-1 by checkmate");
    run.success();
    assert_has(&home.run(&["replay", "-"]).failure(), "there is no game in standard input");
    assert_has(&home.run(&["replay", "none.pgn"]).failure(), "cannot read none.pgn");
}

#[test]
fn games_come_out_in_order_however_many_threads_read_them() {
    let game = |number| format!("[White \"{number}\"]\n\n1. e4 {{{}}} *\n\n", "x".repeat(300));
    let text: String = (1..=3000).map(game).collect();
    let output = Home::new().run_with_input(&["replay", "-", "--json"], text).success();
    let is_in_place = |(line, number): (&str, u32)| json(line)["white"] == *number.to_string();
    assert_eq!(output.lines().zip(1..).filter(|&pair| is_in_place(pair)).count(), 3000);
}
