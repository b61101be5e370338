//! Games of dropping and flipping. The values are those of Fairy-Stockfish.

use crate::kit::{Ask, chess_with, men, refusal, setup, start};

/// Stones that are dropped without end on this board, with further lines.
fn stones(board: &str, lines: &str) -> String {
    format!(
        "start = '{board}'\npieces.P.moves = ''\ndrops.captured = 'lost'\ndrops.endless = 'P'\n{lines}"
    )
}

#[test]
fn a_stone_multiplies_or_jumps_and_flips_its_neighbours() {
    let game = start("ataxx").after("P@b6 a1a3 P@b5 P@a4");
    assert_eq!((game.board(), game.moves().len()), ("P5p/1P5/1p5/p6/p6/7/6P".into(), 24));
}

#[test]
fn only_a_side_that_has_pieces_and_no_move_passes() {
    assert_eq!(start("ataxx").objection("pass"), "only a side with no other move may pass");
    assert_eq!(setup("ataxx", "pPP4/PPP4/PPP4/7/7/7/7 b").moves(), ["a7a7"]);
    assert_eq!(setup("ataxx", "PPP4/PPP4/PPP4/7/7/7/7 b").result(), "1-0 by the count of points");
}

#[test]
fn one_side_alone_may_pass() {
    let game = start(&chess_with("pass.white = true"));
    assert!(game.allows("pass") && !game.after("e4").allows("pass"));
}

#[test]
fn a_disc_must_bracket_once_the_centre_is_full() {
    assert_eq!(start("flipersi").after("P@d4").moves(), ["P@d5", "P@e4", "P@e5"]);
    let game = start("flipello").after("P@e3");
    assert!(game.board().starts_with("8/8/8/3pP3/3PP3/4P3/8/8["));
    assert_eq!(game.moves(), ["P@d3", "P@f3", "P@f5"]);
    // The published count for Othello.
    assert_eq!(start("flipello").perft(6), 8200);
}

#[test]
fn a_stone_falls_slides_or_keeps_apart() {
    let after = |board, sites: &str, first| {
        start(&stones(board, &format!("drops.sites = '{sites}'"))).after(first)
    };
    let fallen = after("7/7/7/7/7/7", "fall", "P@d1").moves();
    assert_eq!(fallen, ["P@a1", "P@b1", "P@c1", "P@d2", "P@e1", "P@f1", "P@g1"]);
    let slid = after("7/7/7/7/7/7/7", "slide", "P@d1");
    assert_eq!((slid.allows("P@d2"), slid.allows("P@d7"), slid.moves().len()), (true, false, 23));
    let apart = after("8/8/8/8/8/8/8/8", "apart-from-enemies", "P@a1");
    assert_eq!((apart.allows("P@b2"), apart.moves().len()), (true, 61));
}

#[test]
fn a_supported_flip_needs_a_move_or_a_friend() {
    let rules = stones("8/8/8/8/8/8/8/8", "flipping = 'supported'").replace("''", "'mQ'");
    let game = men(&rules, "Pa1 pd5", "w");
    assert_eq!([game.after("P@d4").on("d5"), game.after("a1d4").on("d5")], ["p", "P"]);
    assert_eq!(men(&rules, "Pc3 pd5", "w").after("P@d4").on("d5"), "P");
}

#[test]
fn an_endless_hand_takes_no_captives() {
    assert!(refusal(&chess_with("drops.endless = 'P'")).contains("takes no captives"));
}

#[test]
fn a_wall_may_take_the_place_of_a_move() {
    let rules = chess_with("walls = { place = 'edge', instead = true }");
    let mut game = start(&rules);
    assert_eq!(
        game.after("a1a1,a1a3").fen(),
        "rnbqkbnr/pppppppp/8/8/8/*7/PPPPPPPP/RNBQKBNR b KQkq - 1 1"
    );
    assert_eq!((game.after("e4").owed(), game.perft(1)), (None, 28));
    assert!(!men(&rules, "Ke1 ra1 ke8", "w").allows("pass"));
}
