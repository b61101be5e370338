//! The Circe and Anticirce families: who is reborn, where, when, and what the mover may choose.

use heterodox_formats::notation::{MoveError, read_move, san};

use crate::kit::{Ask, chess_with, men, refusal, setup};

const CHECK: &str = "it would leave the mover in check";

#[test]
fn each_circe_has_its_own_cell_for_a_knight_taken_on_c5() {
    let cells = [
        ("circe", "nb8"),
        ("mirror-circe", "ng1"),
        ("platzwechsel-circe", "nc3"),
        ("file-circe", "nc8"),
        ("symmetry-circe", "nf4"),
        ("antipodean-circe", "ng1"),
        ("diametral-circe", "ng1"),
        ("equipollents-circe", "nc7"),
        ("couscous-circe", "na1"),
        ("clone-circe", "rh8"),
        ("chameleon-circe", "bf8"),
    ];
    for (game, reborn) in cells {
        let after = men(game, "Kb4 Rc3 ke7 nc5", "w").after("Rxc5");
        assert_eq!(after.on(&reborn[1..]), reborn[..1], "{game}");
    }
}

#[test]
fn an_onward_step_off_the_board_loses_the_piece() {
    let game = men("equipollents-circe", "Kh1 Rc1 kh8 nc5", "w").after("Rxc5");
    assert_eq!(game.board(), "7k/8/8/2R5/8/8/8/7K");
}

#[test]
fn in_diagram_circe_a_piece_remembers_where_it_started() {
    let game = men("diagram-circe", "Kh1 Ra1 kh8 nc6", "b").after("Na5");
    assert_eq!(game.board(), "7k/8/8/n{@c6}7/8/8/8/R6K");
    assert_eq!(
        setup("diagram-circe", &game.fen()).after("Rxa5").board(),
        "7k/8/2n5/R{@a1}7/8/8/8/7K"
    );
}

#[test]
fn in_parrain_the_victim_copies_the_next_move() {
    let game = men("parrain-circe", "Kg1 Rc1 ke8 rh8 nc5", "w k").after("Rxc5");
    assert!(game.fen().ends_with("waiting=c5:n"), "{}", game.fen());
    assert_eq!(game.after("Kd7").on("b4"), "n");
    assert_eq!(game.after("Rh2").board(), "4k3/8/8/2R5/8/8/7r/6K1", "off the board");
    assert_eq!(game.after("O-O").on("c5"), "R", "the two steps cancel, and the cell is taken");
}

#[test]
fn the_mover_chooses_what_a_reborn_pawn_promotes_to() {
    let game = men("platzwechsel-circe", "Kh1 Ra1 kh8 pa5", "w");
    assert_eq!(game.after("Rxa5/N").on("a1"), "n");
    assert_eq!(game.after("a1a5/b").on("a1"), "b");
    assert!(!game.allows("Rxa5/Q") && !game.allows("Rxa5/R"), "either would check the king");
    match read_move(&game, "Rxa5") {
        Err(MoveError::Ambiguous { choices, .. }) => assert_eq!(choices, ["Rxa5/B", "Rxa5/N"]),
        other => panic!("{other:?}"),
    }
}

#[test]
fn in_super_circe_the_victim_goes_anywhere_or_nowhere() {
    let game = men("super-circe", "Kh1 Ra1 kh8 na5", "w");
    let captures = game.moves().iter().filter(|mv| mv.starts_with("a1a5")).count();
    assert_eq!(captures, 1 + 61 - 2, "f2 and g3 would give check");
    assert_eq!(game.after("Rxa5").board(), "7k/8/8/R7/8/8/8/7K");
    assert_eq!(san(&game, read_move(&game, "a1a5/a1").unwrap()), "Rxa5/a1");
    assert_eq!(men("super-circe", "Kh2 Ra1 kh8 pa5", "w").after("Rxa5/c1/Q").on("c1"), "q");
}

#[test]
fn a_move_says_which_of_two_pieces_is_reborn() {
    let game = men("super-circe+kamikaze", "Kh1 Ra1 kh8 na5", "w");
    let moves = ["Rxa5/d4", "Rxa5/-/d4"];
    let mut reborn = moves.map(|mv| game.after(mv).on("d4"));
    reborn.sort();
    assert_eq!(reborn, ["R", "n"]);
    assert_eq!(moves.map(|mv| san(&game, read_move(&game, mv).unwrap())), moves);
    assert!(game.allows("a1a5/-/d4"));
}

#[test]
fn a_capture_with_a_rebirth_is_told_from_a_swap() {
    let game = men("messigny+super-circe", "Kh2 Ra1 kh8 ra5", "w");
    assert_eq!(
        ["Rxa5/a1", "Ra5/a1"].map(|mv| san(&game, read_move(&game, mv).unwrap())),
        ["Rxa5/a1", "Ra5/a1"]
    );
}

#[test]
fn an_assassin_destroys_the_occupant_and_a_threat_to_the_king_is_check() {
    let game = "assassin-circe";
    assert_eq!(men(game, "Kh1 Ra1 Bb8 kh7 na5", "w").after("Rxa5").on("b8"), "n");
    assert_eq!(men(game, "Kh1 Ra1 kb8 na5", "b").checking(), "a1");
    assert!(!men(game, "Kb8 Ra1 kh7 na5", "w").allows("Rxa5"));
}

#[test]
fn a_king_that_is_taken_indirectly_is_in_check_only_if_it_could_not_be_reborn() {
    let game =
        chess_with("rebirth.royals = true\nindirect_capture.withdraw = 'Q'\npieces.Q.moves = 'mQ'");
    assert_eq!(men(&game, "Kh1 Qc4 kc5", "b").checking(), "");
    assert_eq!(men(&game, "Kh1 Qc4 kc5 ne8", "b").checking(), "c4");
}

#[test]
fn in_anticirce_the_captor_goes_home_and_needs_it_empty() {
    assert_eq!(
        men("anticirce", "Kh2 Rc3 kh8 nc5", "w").after("Rxc5").board(),
        "7k/8/8/8/8/8/7K/R7"
    );
    let blocked = men("anticirce", "Ka1 Rc3 kh8 nc5", "w");
    assert_eq!(blocked.objection("Rxc5"), "the captor would have no empty cell to be reborn on");
    assert_eq!(men("anticirce", "Kh2 Ra1 kh8 na5", "w").after("Rxa5").on("a1"), "R");
    assert_eq!(men("mirror-anticirce", "Kh2 Rc3 kg8 nc5", "w").after("Rxc5").on("h8"), "R");
}

#[test]
fn in_anticirce_an_attack_is_check_only_while_the_home_is_empty() {
    assert_eq!(men("anticirce", "Kh2 Qd4 kh8", "b").checking(), "d4");
    let game = men("anticirce", "Kh2 Qd4 kh8 nd1", "b");
    assert_eq!((game.checking(), game.objection("Nb2")), (String::new(), CHECK));
}

#[test]
fn only_calvet_allows_a_capture_on_the_home_itself() {
    assert!(men("anticirce", "Kh2 Qd4 kh7 nd1", "w").allows("Qxd1"));
    assert!(!men("anticirce-cheylan", "Kh2 Qd4 kh7 nd1", "w").allows("Qxd1"));
}

#[test]
fn in_anticirce_a_pawn_promotes_first_and_checks_if_any_promotion_has_a_home() {
    assert_eq!(men("anticirce", "Kh2 Pb7 kh7 na8", "w").after("bxa8=B").on("f1"), "B");
    assert_eq!(men("anticirce", "Kd1 Nh1 Nf1 Pb7 ka8", "b").checking(), "b7");
    assert_eq!(men("anticirce", "Kd1 Nh1 Nf1 Nb1 Pb7 ka8", "b").checking(), "");
}

#[test]
fn a_king_that_is_sent_home_may_castle_with_a_rook_that_has_not_moved() {
    let game = men("anticirce", "Ke1 Rh1 ka8 nc3", "w K").after("Kd2 Ka7");
    assert!(game.after("Kxc3 Ka8").allows("O-O"));
    assert!(!game.after("Ke1 Ka8").allows("O-O"));
}

#[test]
fn in_super_anticirce_the_mover_chooses_the_cell() {
    let game = men("super-anticirce", "Kh2 Pb2 kh8 na3", "w");
    assert_eq!(game.after("bxa3/d5").on("d5"), "P");
    assert_eq!(game.after("bxa3/c8/R").on("c8"), "R");
}

#[test]
fn settings_that_cannot_work_are_refused() {
    let late_king = chess_with("rebirth = { royals = true, when = 'next-move' }");
    assert!(refusal(&late_king).contains("cannot wait"));
    assert!(refusal("glinski+antipodean-circe").contains("no antipodes"));
    assert!(refusal("anticirce+take-and-make").contains("do not combine"));
}
