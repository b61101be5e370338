//! Walls that are placed in play. The counts are Fairy-Stockfish's.

use crate::kit::{Ask, chess_with, men, score, setup, start};

#[test]
fn a_move_with_its_wall_is_one_ply() {
    assert_eq!(start("duck").perft(1), 640);
    assert_eq!(start("amazons").perft(1), 2176);
    assert_eq!(start("isolation").perft(2), 47_300);
    assert_eq!(start("joust").perft(1), 8);
}

#[test]
fn the_duck_blocks_both_sides_and_must_move() {
    let game = start("duck").after("a2a3,a3a2");
    assert_eq!(game.fen(), "rnbqkbnr/pppppppp/8/8/8/P7/*PPPPPPP/RNBQKBNR b KQkq - 0 1");
    assert!(game.complaint("e5,a2").contains("another empty cell"));
    let game = game.after("e5,b3");
    assert_eq!((game.on("a2").as_str(), game.targets("b2").as_str()), ("", ""));
    assert_eq!(score(&game), "1. a3,a2 e5,b3");
    assert!(start("duck").set_fen("4k3/8/8/**6/8/8/8/4K3 w").is_err());
}

#[test]
fn a_long_step_can_be_taken_after_the_duck_unless_the_duck_is_in_the_way() {
    let game = setup("duck", "4k3/3p4/8/4P3/8/8/8/4K3 b");
    assert!(game.after("d5,a1").allows("exd6"));
    assert!(!game.after("d5,d6").allows("exd6"));
}

#[test]
fn capturing_the_king_wins_once_the_duck_has_moved() {
    assert_eq!(
        men("duck", "Ke1 Re2 ke8", "w").after("Rxe8,a1").result(),
        "1-0 by capture of the royal piece"
    );
}

#[test]
fn an_arrow_flies_as_its_piece_moves_and_the_side_without_a_move_loses() {
    assert!(start("amazons").after("d1d7,d7d1").on("d7") == "Q");
    assert!(start("amazons").complaint("d1d7,d7e9").contains("an arrow must go"));
    let game = setup("snailtrail", "5*p/5*1/6P/7/7/7/7 w").after("Pg6");
    assert_eq!((score(&game).as_str(), game.result().as_str()), ("1. Pg6,g5", "1-0 by stalemate"));
}

#[test]
fn with_check_the_duck_may_not_uncover_the_movers_king() {
    let game = setup(&chess_with("walls.place = 'duck'"), "k3r3/8/8/8/4*3/8/P7/4K3 w").after("a3");
    assert_eq!(game.moves(), ["a3e2", "a3e3", "a3e5", "a3e6", "a3e7"]);
}

#[test]
fn walls_can_be_kept_to_a_zone_or_to_the_edge() {
    let sites = |rule: &str| start(&chess_with(rule)).after("e3").legal_moves().len();
    assert_eq!(sites("walls.zone = 'ranks 4-5'"), 16);
    assert_eq!(sites("walls.place = 'edge'"), 8);
}
