//! Promotion beyond the orthodox kind, and long steps. The values are those of Fairy-Stockfish.

use heterodox_rules::Game;

use crate::kit::{Ask, chess_with, men, refusal, setup, start};

fn moves_from(game: &Game, cell: &str) -> String {
    game.moves().into_iter().filter(|mv| mv.starts_with(cell)).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_promoted_form_can_turn_back() {
    let game = start("kyotoshogi");
    assert_eq!(moves_from(&game, "a1"), "a1a2- a1b2-");
    assert_eq!(game.after("a1a2- a5a4+").board(), "1+nks+l/+p4/5/L4/1SK+NP[]");
    assert_eq!(moves_from(&men("micro", "Ka1 kd5 +Pb2 pa4", "w"), "b2"), "b2a4- b2c4");
}

#[test]
fn a_plus_names_the_one_promoted_form_among_the_choices() {
    let game = men("wolf", "Ka1 Pa9 kh8", "w");
    assert_eq!(moves_from(&game, "a9"), "a9a10+ a9a10b a9a10f a9a10q a9a10r a9a10w");
}

#[test]
fn black_may_have_other_choices() {
    let game = chess_with("pieces.P.promotion = { to = 'Q', black_to = 'N R' }");
    assert_eq!(moves_from(&men(&game, "Ke1 Pa7 ke8", "w"), "a7"), "a7a8q");
    assert_eq!(moves_from(&men(&game, "Ke1 pa2 ke8", "b"), "a2"), "a2a1n a2a1r");
}

#[test]
fn a_limit_counts_the_pieces_on_the_board() {
    let game = chess_with("promotion_limit.Q = 1");
    assert_eq!(moves_from(&men(&game, "Ke1 Qa1 Pa7 ke8", "w"), "a7"), "a7a8b a7a8n a7a8r");
    assert!(men(&game, "Ke1 Pa7 ke8 qh6", "w").allows("a8=Q"));
}

#[test]
fn a_late_promotion_is_a_move_of_its_own() {
    let moves = |fen, cell| moves_from(&setup("sittuyin", fen), cell);
    let two = "k7/8/8/4P3/8/1P6/8/K7[] w";
    assert_eq!(
        [moves(two, "e5"), moves(two, "b3")],
        ["e5d4f e5d6f e5e5f e5e6 e5f4f e5f6f", "b3b4"]
    );
    assert_eq!(moves("k7/8/8/4P2n/8/8/8/K6F[] w", "e5"), "e5e6");
    assert_eq!(moves("4k3/8/8/8/4P3/8/8/K3R3[] w", "e4"), "e4e4f e4e5");
    assert_eq!(moves("k7/8/2n5/8/4P3/8/8/K7[] w", "e4"), "e4d3f e4e4f e4e5 e4f3f e4f5f");
    let twice = chess_with("late_promotion = { pieces = 'P', to = 'Q', zone = 'all' }");
    assert!(refusal(&twice).contains("can have no other promotion"));
}

#[test]
fn a_piece_may_be_kept_from_stranding_itself() {
    let game =
        men(&chess_with("pieces.P.promotion = false\nno_stranding = true"), "Ke1 Pa7 ke8", "w");
    assert_eq!(game.objection("a7a8"), "the piece could never move again from there");
}

#[test]
fn a_long_step_may_be_straight_and_safe_on_some_cells() {
    assert_eq!(men("wolf", "Ka1 Sb3 kh10", "w").targets("b3"), "a4 b4 b5 c4");
    let game = chess_with("pieces.P.long_step = { from = 'ranks 1-2', taken_on = 'rank 3' }");
    assert_eq!(men(&game, "Kh1 Pa1 pb3 ke8", "w").after("a1a3").targets("b3"), "b2");
    assert_eq!(men(&game, "Kh1 Pa2 pb4 ke8", "w").after("a2a4").targets("b4"), "a3 b3");
}
