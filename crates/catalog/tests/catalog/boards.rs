//! Boards other than the plain rectangle.

use crate::kit::{Ask, chess_with, men, setup, start};

#[test]
fn in_alice_a_man_crosses_after_moving_and_needs_the_square_empty_on_both_boards() {
    let game = start("alice").after("e4 e6");
    assert_eq!([game.on("e4"), game.after("e5").on("e5")], ["P^", "P"]);
    assert_eq!(men("alice", "Kh1 Ra1 Nb1 kh8 n^a3 pa5", "w").targets("a1"), "a2 a4 a5");
}

#[test]
fn in_alice_only_a_man_from_the_other_board_can_block_a_check() {
    let game = men("alice", "Ke1 Ra4 R^h5 kb8 re8", "w");
    assert_eq!([game.targets("a4"), game.targets("h5")], ["", "e5"]);
    assert_eq!(men("alice", "Ke1 kb8 r^e8", "w").checking(), "");
}

#[test]
fn in_alice_a_king_may_not_go_to_a_square_attacked_on_either_board() {
    assert_eq!(men("alice", "Ke1 kb8 rd8 r^f8", "w").targets("e1"), "e2");
    assert_eq!(start("alice").after("e4 d5 Be2 dxe4").on("e4"), "p");
    assert_eq!(start("alice").after("e4 d5 Be2 dxe4 Bb5").result(), "1-0 by checkmate");
}

#[test]
fn in_alice_both_castlers_cross_and_a_pawn_crosses_as_its_promotion() {
    let game = men("alice", "Ke1 Rh1 Ra1 Pb7 kh7 ph6 n^d1", "w KQ");
    assert!(!game.allows("O-O-O"));
    assert_eq!([game.after("O-O").on("g1"), game.after("O-O").on("f1")], ["K^", "R^"]);
    assert_eq!(game.after("b8=Q").on("b8"), "Q^");
}

#[test]
fn in_alice_en_passant_needs_both_pawns_on_one_board_and_the_skipped_square_free() {
    let after = |others| men("alice", &format!("Kh1 Pe2 kh8 {others}"), "w").after("e4");
    assert_eq!(after("p^d4").after("dxe3").board(), "7k/8/8/8/8/4p3/8/7K");
    assert!(!after("pd4").allows("dxe3"));
    assert_eq!(after("p^d4 N^e3").takes("dxe3"), "e3");
}

#[test]
fn on_the_ring_the_outer_files_meet_at_the_ends_and_the_middle_files_do_not_touch() {
    let game = men("circular", "Kf1 Ra8 Qb7 kd5", "b").after("Kd4");
    assert!(game.allows("a8h3") && game.allows("b7g1") && game.allows("f1c1"));
    assert_eq!(men("circular", "Kd4 Pa2 kh8", "w").targets("d4"), "c3 c4 c5 d3 d5");
}

#[test]
fn on_the_ring_a_rook_reaches_each_square_once_and_never_its_own() {
    let game = men("circular", "Kd2 Ra4 kd7", "w");
    assert_eq!(game.moves().iter().filter(|mv| mv.starts_with("a4")).count(), 15 + 3);
}

#[test]
fn on_the_ring_one_rook_checks_along_both_arcs() {
    assert_eq!(men("circular", "Ka2 Nb4 kd8 ra7", "w").targets("b4"), "");
    assert_eq!(men("circular", "Ka2 Nb4 Ph3 kd8 ra7", "w").targets("b4"), "a6");
}

#[test]
fn on_the_ring_pawns_promote_on_the_enemy_back_rank_and_never_take_en_passant() {
    let game = men("circular", "Kd2 Pg7 Pa5 kd6 pb7", "b").after("b5");
    assert!(game.allows("g8=Q") && !game.allows("axb6"));
}

#[test]
fn hexagonal_pieces_have_twelve_lines_and_leaps() {
    let reach = |piece| men("glinski", &format!("Kb1 kb7 {piece}f6"), "w").targets("f6");
    assert_eq!(reach("N"), "c4 c5 d3 d7 e3 e8 g3 g8 h3 h7 i4 i5");
    assert_eq!(reach("B"), "b4 d2 d5 d8 e4 e7 g4 g7 h2 h5 h8 k4");
    assert_eq!(reach("R").split(' ').count(), 30);
    assert_eq!(reach("P"), "f7");
}

#[test]
fn a_hexagonal_pawn_keeps_its_double_step_on_any_starting_cell_and_promotes_at_a_files_end() {
    let game = men("glinski", "Kg1 Pe4 Pa5 kg10 nf5 pb6", "w");
    assert_eq!(game.targets("e4"), "e5 e6 f5");
    assert_eq!(game.after("exf5 Kg9").targets("f5"), "f6 f7");
    assert!(game.allows("a6=Q"));
    assert_eq!(men("glinski", "Kg1 Pb5 kg10 pc7", "b").after("c5").takes("bxc6"), "c5");
}

#[test]
fn a_cylinder_joins_the_side_edges_and_a_torus_both_pairs() {
    assert_eq!(
        men(&chess_with("board = 'cylinder'"), "Ka1 Pd2 kd8", "w").targets("a1"),
        "a2 b1 b2 h1 h2"
    );
    let torus = "board = 'torus'\nstart = '4/2k1/4/K3'\ncheck = false\npieces.K = { moves = 'W', royal = true }";
    assert_eq!(start(torus).targets("a1"), "a2 a4 b1 d1");
}

#[test]
fn a_hole_stops_a_slider_is_leapt_and_is_no_hurdle() {
    let game = setup(&chess_with("pieces.G.moves = 'gR'"), "7k/8/8/8/8/*1*5/1*6/R1G1N2K w");
    assert_eq!([game.targets("a1"), game.targets("c1")], ["a2 b1", "f1"]);
    assert_eq!(setup("chess", "7k/8/8/8/8/8/**6/N*5K w").targets("a1"), "b3 c2");
}

#[test]
fn in_xiangqi_the_palace_the_river_and_the_facing_generals_bind() {
    let game = men("xiangqi", "Kd3 Bc5 Pa5 Pi6 ke10", "w");
    assert_eq!(
        ["d3", "c5", "a5", "i6"].map(|cell| game.targets(cell)),
        ["d2", "a3 e3", "a6", "h6 i7"]
    );
    assert_eq!(men("xiangqi", "Ke1 Ne5 ke10", "w").targets("e5"), "");
}
