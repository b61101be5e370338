//! Madrasi: like pieces that attack each other are paralysed.

use crate::kit::{Ask, chess_with, men, setup};

#[test]
fn a_piece_attacked_by_its_own_kind_can_neither_move_nor_capture() {
    let game = men("madrasi", "Kh1 Ra1 Nb1 kh8 ra8 bd4", "w");
    assert_eq!((game.targets("a1"), game.targets("b1")), (String::new(), "a3 c3 d2".into()));
    assert_eq!(game.after("Kg2").targets("a8"), "");
}

#[test]
fn a_paralysed_piece_gives_no_check_and_guards_nothing() {
    let game = men("madrasi", "Ke1 Ra8 kh7 re8", "w");
    assert_eq!((game.checking(), game.allows("Ke2")), (String::new(), true));
}

#[test]
fn a_paralysed_piece_still_paralyses_and_can_be_captured() {
    let game = men("madrasi", "Kh1 Ra1 Rd8 Bf3 kh7 ra8", "w");
    assert_eq!([game.targets("a1"), game.targets("d8")], ["", ""]);
    assert!(game.allows("Bxa8"));
}

#[test]
fn a_check_can_be_met_by_paralysing_the_checker() {
    let game = men("madrasi", "Kh1 Pg2 Ph2 Rb5 kh8 ra1", "w");
    assert_eq!(game.moves(), ["b5a5", "b5b1"]);
}

#[test]
fn a_check_can_be_given_by_ending_a_paralysis() {
    let game = men("madrasi", "Kh1 Re1 Nc3 ke8 ra1", "w");
    assert_eq!(game.after("Nb1").checking(), "e1");
    // The same move frees the black rook, which would check a king on its file.
    assert!(!men("madrasi", "Ka8 Re1 Nc3 ke8 ra1", "w").allows("Nb1"));
}

#[test]
fn a_hopper_can_paralyse_in_one_direction_only() {
    let game = "extends = 'madrasi'\npieces.G.moves = 'gQ'";
    let placed = "Kh2 Ga1 Pa4 kh7 ga5 pb5";
    assert_eq!(men(game, placed, "b").targets("a5"), "");
    assert_eq!(men(game, placed, "w").targets("a1"), "a5");
}

#[test]
fn a_pawn_that_has_just_passed_another_is_paralysed_for_one_move_and_the_other_is_not() {
    let game = men("madrasi", "Kh1 Pe2 kf5 pd4 pa7", "w").after("e4");
    assert_eq!((game.checking(), game.targets("d4")), (String::new(), "e3".into()));
    assert_eq!(game.objection("a6"), "it would leave the mover in check");
    let later = men("madrasi", "Kh1 Pe2 kh8 pd4", "w").after("e4 Kh7");
    assert_eq!(later.targets("e4"), "e5");
}

#[test]
fn pawns_that_attack_each_other_are_paralysed() {
    assert_eq!(men("madrasi", "Kh1 Pe4 kh8 pd5", "w").targets("e4"), "");
}

#[test]
fn a_paralysed_rook_may_castle() {
    let game = setup("madrasi", "k6r/8/8/8/8/8/8/4K2R w K");
    assert_eq!((game.targets("h1"), game.allows("O-O")), (String::new(), true));
}

#[test]
fn kings_are_exempt_unless_rex_inclusive() {
    assert!(!men("madrasi", "Ke4 ke6 Pa2 ph7", "w").allows("Ke5"));
    let game = men(&chess_with("paralysis.royals = true"), "Ke4 ke6 Pa2 ph7", "w").after("Ke5");
    assert_eq!(game.checking(), "");
    assert_eq!(game.moves(), ["h7h5", "h7h6"]);
}

#[test]
fn in_a_cycle_each_type_paralyses_the_next_and_not_its_own() {
    let game = men("eiffel", "Kh1 Nc3 Ra1 Qg6 kd8 pd4 ra8 pf7", "w");
    assert_eq!(game.targets("c3"), "");
    assert!(game.allows("Rxa8"));
    assert_eq!(game.after("Kg1").targets("f7"), "");
}

#[test]
fn isardam_forbids_a_standoff_even_to_capture_the_king() {
    let game = men("isardam", "Kh1 Rb1 kh8 ra8", "w");
    assert!(game.objection("Ra1").contains("its own type"));
    // The bishop would uncover the rooks if it took the king.
    let placed = "Kd1 Ra1 kh8 ra8 ba4";
    assert_eq!(men("isardam", placed, "w").checking(), "");
    assert_eq!(men(&chess_with("no_standoff.binds_check = false"), placed, "w").checking(), "a4");
}

#[test]
fn a_paralyser_captures_nothing_and_holds_any_enemy_that_it_attacks() {
    let game = men(&chess_with("paralysers = true"), "Kh1 R{p}a1 kh8 qa8 pb7", "w");
    assert!(!game.allows("Rxa8"));
    assert_eq!(game.after("Kg1").targets("a8"), "");
    assert_eq!(game.after("Kg1 b6 Rf1 Qb7 Rf8").checking(), "");
}

#[test]
fn a_side_whose_mobile_pieces_are_all_paralysed_is_stalemated_even_under_attack() {
    let attack = |placed| men("paralysers", placed, "w").after("Ra8").result();
    assert_eq!(attack("Kh1 Ra1 Nf7 kh8"), "1/2-1/2 by stalemate");
    assert_eq!(attack("Kh1 Ra1 Nf7 kh8 pc5"), "1-0 by checkmate");
}
