//! `heterodox play` on two boards.

use crate::kit::{Home, assert_has, json};

#[test]
fn four_people_pass_a_piece_across_and_go_on_from_the_save() {
    let home = Home::new();
    let start = ["play", "bughouse", "--seats", "all", "--save", "m.pgn"];
    let first = home.run_with_input(&start, "e4\na e4\na d5\nA exd5\nb e4\n").success();
    assert_has(&first, "Name the board: `a e4` or `b e4`");
    assert_has(&first, "The match is unfinished\n1A. e4 1a. d5 2A. exd5 1B. e4 *");
    assert_has(&home.run(&start).failure(), "m.pgn exists already");
    let resume = ["play", "bughouse", "--resume", "m.pgn"];
    let second = home.run_with_input(&resume, "b P@e5\nb resign\n").success();
    assert_has(&second, "White A and Black B win by resignation on board B: 1-0");
    let replayed = json(&home.run(&["replay", "m.pgn", "--json"]).success());
    assert_has(replayed["fen"].as_str().unwrap(), " | rnbqkbnr/pppppppp/8/4p3/4P3/");
}

#[test]
fn four_engines_finish_a_match_that_replays() {
    let home = Home::new();
    let args = "play bughouse --seats none --depth 1 --hash 1 --clock 0.03 --save m.pgn";
    let played = home.run(&args.split(' ').collect::<Vec<_>>()).success();
    assert_has(&played, " on board ");
    let replayed = json(&home.run(&["replay", "m.pgn", "--json"]).success());
    assert_eq!(replayed["plies"], played.matches(" plays ").count());
}

#[test]
fn seats_are_refused_on_one_board() {
    assert_has(&Home::new().run(&["play", "chess", "--seats", "A"]).failure(), "for two boards");
}
