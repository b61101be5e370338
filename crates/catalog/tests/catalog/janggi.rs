//! Janggi and its rule sets. Results are those that Fairy-Stockfish gives.

use crate::kit::{Ask, load, men, refusal, setup, start};

const JANGGI: &str = "janggi";

#[test]
fn the_counts_from_the_array_match() {
    assert_eq!([JANGGI, "janggi-casual"].map(|name| start(name).perft(3)), [33_000, 33_316]);
}

#[test]
fn pieces_follow_the_palace_diagonals_and_no_others() {
    let game = men(JANGGI, "Kd2 Af1 Rd8 kf9", "w");
    assert_eq!([game.targets("d2"), game.targets("f1")], ["d1 d3 e2", "e1 e2 f2"]);
    assert!(game.allows("d8f10") && !game.allows("d8c9") && !game.allows("d8e7"));
    assert_eq!(
        ["Kd1", "Kd3"].map(|king| men(JANGGI, &format!("{king} pe2 ke10"), "w").checking()),
        ["e2", ""]
    );
    let soldiers = men(JANGGI, "Kf2 pd3 pe1 ke10", "b");
    assert_eq!([soldiers.targets("d3"), soldiers.targets("e1")], ["c3 d2 e2 e3", "d1 f1"]);
}

#[test]
fn a_cannon_needs_a_screen_and_shuns_other_cannons() {
    let game = |guard| men(JANGGI, &format!("{guard} Cd1 Ae2 Cd4 Pc1 ca1 kd10"), "w");
    assert_eq!(game("Kf2 Ae1").targets("d1"), "b1 f1 f3 g1 h1 i1");
    // Pinned, it may still go where it would be the enemy's screen.
    assert_eq!(game("Ke1").targets("d1"), "b1");
    assert_eq!(men(JANGGI, "Ke1 Ce3 ce7 kf10", "w").checking(), "");
    assert_eq!(men(JANGGI, "Ke1 Ne3 ce7 kf10", "w").checking(), "e7");
}

#[test]
fn the_elephant_is_blocked_on_either_point_of_its_way() {
    let game = |others| men(JANGGI, &format!("Ke1 Ba1 kf10 {others}"), "w");
    assert_eq!(["", "Pa2", "pc2"].map(|others| game(others).targets("a1")), ["c4 d3", "d3", "c4"]);
}

#[test]
fn a_side_may_pass_unless_in_check_and_two_passes_end_the_game() {
    assert!(!men(JANGGI, "Ke1 ra1 kf10", "w").allows("e1e1"));
    let passed = |name| start(name).after("e2e2 e9e9").result();
    assert_eq!(passed(JANGGI), "0-1 by the count of points");
    assert_eq!(passed("janggi-traditional"), "1/2-1/2 by two passes in a row");
    assert_eq!(start(JANGGI).after("pass a7b7 pass").result(), "*");
}

#[test]
fn facing_generals_must_be_parted_or_accepted_even_in_check() {
    let faced = |name| men(name, "Ke1 Ne6 Ra9 rb3 ke10", "w").after("e6d8");
    assert_eq!(faced(JANGGI).moves(), ["e10d10", "e10e10", "e10f10"]);
    assert_eq!(faced(JANGGI).after("pass").result(), "1-0 by the count of points");
    let drawn = faced("janggi-traditional").after("pass");
    assert_eq!(drawn.result(), "1/2-1/2 by the facing of the royal pieces");
    assert_eq!(faced("janggi-casual").moves(), ["e10d10", "e10f10"]);
    assert!(men(JANGGI, "Ke1 Ra1 ke10", "w").objection("a1a2").contains("must be parted"));
    assert!(
        refusal("extends = 'chess'\nfacing_royals = true").contains("needs a game with passes")
    );
}

#[test]
fn points_decide_a_repetition_and_the_move_limit() {
    let twice = "a1a2 a10a9 a2a1 a9a10 ".repeat(2);
    assert_eq!(start(JANGGI).after(&twice).result(), "0-1 by the count of points");
    assert_eq!(start("janggi-casual").after(&twice).result(), "1/2-1/2 by repetition");
    let late = men(JANGGI, "Ke1 Pa4 kf10", "w - - 99 80").after("a4a5");
    assert_eq!(late.result(), "1-0 by the count of points");
}

#[test]
fn in_modern_janggi_the_third_repeat_of_a_move_loses_unless_a_guard_makes_it() {
    let shuttled = |there: &str, back: &str| {
        let moves = format!("{there} a10a9 {back} a9b9 {there} b9c9 {back} c9c8 {there}");
        start("janggi-modern").after(&moves).result()
    };
    assert_eq!(shuttled("a1a2", "a2a1"), "0-1 by repeating a move");
    assert_eq!(shuttled("d1d2", "d2d1"), "*");
}

#[test]
fn shuttling_may_begin_anywhere_and_survives_a_pass_but_not_a_check() {
    let result = |moves| start("janggi-modern").after(moves).result();
    let lost = "0-1 by repeating a move";
    assert_eq!(result("a1a3 a10a9 a3a2 a9a8 a2a3 i10i9 a3a2 i9h9 a2a3"), lost);
    assert_eq!(result("a1a2 a10a9 a2a1 a9a8 a1a2 i10i9 a2a1 i9h9 pass h9g9 a1a2"), lost);
    let fen = "1nba2b2/3k5/5c3/r1p1p4/4p2nr/P2P3N1/4PC2R/1C2KR3/9/3A2Bc1 w";
    let game = setup("janggi-modern", fen).after(&"f4d4 e7d7 d4f4 d7e7 ".repeat(3));
    assert_eq!(game.result(), "0-1 by the count of points");
}

#[test]
fn each_side_chooses_where_its_elephants_start() {
    let game = load(JANGGI, "white_setup=left-elephant black_setup=left-elephant").unwrap().game;
    assert_eq!(game.board(), "rnba1anbr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RBNA1ABNR");
}
