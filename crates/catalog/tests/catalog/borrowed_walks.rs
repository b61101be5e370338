//! Rules under which a piece moves as another type, or from another cell.

use crate::kit::{Ask, chess_with, men, setup};

fn orphans() -> String {
    chess_with("pieces.O.moves = ''\npieces.P.immobile = 'first rank'\norphans.pieces = 'O'")
}

#[test]
fn an_orphan_moves_as_every_enemy_that_attacks_it() {
    let targets = |others| men(&orphans(), &format!("Kh1 Oa1 kh7 {others}"), "w").targets("a1");
    assert_eq!(targets("Nb3"), "");
    assert_eq!(targets("nb3"), "b3 c2");
    assert_eq!(targets("nb3 bc3"), "b2 b3 c2 c3");
}

#[test]
fn orphans_pass_on_a_walk_but_a_chain_needs_a_real_piece() {
    assert_eq!(men(&orphans(), "Kh1 Oa1 Nc5 kh7 ob3", "w").targets("a1"), "b3 c2");
    assert_eq!(men(&orphans(), "Kh1 Oa1 Nc6 kh7 ob3", "w").targets("a1"), "");
}

#[test]
fn attacking_an_orphan_can_be_self_check() {
    let game = men(&orphans(), "Kh1 Rb2 kh8 oa1", "w");
    assert_eq!((game.allows("Ra2"), game.allows("Rb1"), game.allows("Rb3")), (false, true, true));
}

#[test]
fn an_orphan_as_a_pawn_goes_its_own_way_even_from_the_first_rank() {
    assert_eq!(men(&orphans(), "Kh1 Oc1 kh8 pb2", "w").targets("c1"), "b2 c2");
    assert_eq!(men(&orphans(), "Kh1 Oc2 kh8 pb3", "w").targets("c2"), "b3 c3 c4");
}

#[test]
fn a_transmuted_king_has_only_the_moves_of_its_attackers() {
    assert_eq!(men("transmuted-kings", "Ka1 kh8 nb3", "w").targets("a1"), "b3 c2");
    assert_eq!(men("transmuted-kings", "Ka2 kh8 pb3", "w").targets("a2"), "a3 a4 b3");
    let one_sided = chess_with("transmutation.black = true");
    assert_eq!(men(&one_sided, "Ka1 kh8 nb3", "w").targets("a1"), "a2 b1 b2");
}

#[test]
fn a_transmuted_king_does_not_castle_even_where_a_check_would_allow_it() {
    let castles = |rule: &str, bishop: &str| {
        let game = chess_with(&format!("castling.out_of_check = true\n{rule}"));
        setup(&game, &format!("4k3/8/8/8/{bishop}/8/8/4K2R w K - 0 1")).allows("O-O")
    };
    assert!(castles("transmutation.black = true", "1b6"));
    assert!(castles("transmutation = true", "b7"));
    assert!(!castles("transmutation = true", "1b6"));
}

#[test]
fn a_check_is_illegal_if_the_transmuted_king_would_check_back() {
    let game = men("transmuted-kings", "Kh1 Ra2 kh8", "w");
    assert_eq!((game.allows("Ra8"), game.allows("Rh2")), (false, true));
}

#[test]
fn a_piece_moves_as_the_friend_behind_it_and_only_a_pawn_promotes() {
    let game = men("annan", "Kh1 Pa6 Na5 Rd7 Pd6 kh6", "w");
    assert_eq!([game.targets("a6"), game.targets("d7")], ["b4 b8 c5 c7", "d8"]);
    assert_eq!([game.after("a6b8q").on("b8"), game.after("Rd8").on("d8")], ["Q", "R"]);
    assert_eq!(men("annan", "Kh1 Ra6 kh6 na5 pc6", "w").targets("a6"), "a5 a7 a8 b6 c6");
}

#[test]
fn a_piece_paralyses_as_the_type_whose_move_it_has() {
    assert_eq!(men("annan+madrasi", "Kh2 Ra1 kh7 ba7 ra8", "w").targets("a1"), "");
    assert!(men("annan+madrasi", "Kh2 Ra1 kh7 ra7 ba8", "w").allows("Rb1"));
}

#[test]
fn opposite_pieces_exchange_moves_and_then_do_not_castle() {
    let game = setup("point-reflection", "n7/6k1/8/8/8/8/8/4K2R w K");
    assert_eq!((game.targets("h1"), game.allows("O-O")), ("f2 g3".into(), false));
    assert!(game.after("Kd1").allows("a8a2"));
}

#[test]
fn captures_and_checks_start_from_home() {
    let game = men("mars-circe", "Kh3 Qa5 kh8 pd7 pb5", "w");
    assert_eq!((game.allows("Qxd7"), game.allows("Qxb5")), (true, false));
    assert!(!men("mars-circe", "Kh3 Qa5 Nd1 kh8 pd7", "w").allows("Qxd7"));
    assert_eq!(men("mars-circe", "Kd3 kh8 qa4", "w").checking(), "a4");
    assert_eq!(men("mars-mirror-circe", "Kh5 kh8 qa4", "w").checking(), "a4");
}

#[test]
fn a_phantom_may_also_move_from_home_but_a_king_may_not() {
    let game = men("phantom", "Kh4 Na8 kh8", "w");
    assert_eq!(game.targets("a8"), "a3 b6 c3 c7 d2");
    assert_eq!(game.targets("h4"), "g3 g4 g5 h3 h5");
}

#[test]
fn a_long_step_from_home_can_be_answered_en_passant() {
    let game = men("phantom", "Kh1 Pb6 kh8 pc4", "w").after("b6b4");
    assert_eq!(game.takes("c4b3"), "b4");
}

#[test]
fn a_captor_first_moves_as_its_victim() {
    let game = men("make-and-take", "Kh1 Pd4 kb7 bf8 nc5", "w");
    assert_eq!((game.allows("d4f8q"), game.allows("d4c5")), (true, false));
    assert_eq!(men("make-and-take", "Kh1 kb7 rg5", "w").checking(), "g5");
}
