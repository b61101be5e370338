//! Circe: a captured piece is reborn at home.

use crate::kit::{Ask, chess_with, men, refusal, setup, start};

const CHECK: &str = "it would leave the mover in check";

#[test]
fn a_queen_is_reborn_on_her_own_square_whatever_the_colour() {
    assert_eq!(men("circe", "Kh1 Ra1 kh8 qa4", "w").after("Rxa4").on("d8"), "q");
    assert_eq!(men("circe", "Kh1 Ra1 kh8 qa5", "w").after("Rxa5").on("d8"), "q");
    assert_eq!(men("circe", "Kh1 Qa4 kh8 ra8", "b").after("Rxa4").on("d1"), "Q");
}

#[test]
fn a_rook_bishop_or_knight_is_reborn_on_the_colour_of_its_capture() {
    // a4 is light and a5 is dark.
    let homes =
        [("ra4", "a8"), ("ra5", "h8"), ("ba4", "c8"), ("ba5", "f8"), ("na4", "g8"), ("na5", "b8")];
    for (victim, home) in homes {
        let game = men("circe", &format!("Kg1 Ra1 ke7 {victim}"), "w");
        assert_eq!(game.after(&format!("Rx{}", &victim[1..])).on(home), victim[..1], "{victim}");
    }
}

#[test]
fn a_pawn_is_reborn_on_the_file_of_its_capture_and_has_its_double_step() {
    let game = men("circe", "Kh1 Rc1 kh8 pc4", "w").after("Rxc4");
    assert_eq!(game.targets("c7"), "c5 c6");
}

#[test]
fn a_pawn_taken_en_passant_is_reborn() {
    let game = start("circe").after("e4 a6 e5 d5 exd6");
    assert_eq!([game.on("d5"), game.on("d6"), game.on("d7")], ["", "P", "p"]);
}

#[test]
fn a_fairy_piece_is_reborn_on_its_promotion_rank_and_a_fairy_pawn_on_its_second() {
    let fairies =
        "extends = 'circe'\npieces.G.moves = 'gQ'\npieces.E = { moves = 'mfFcfW', pawn = true }";
    assert_eq!(men(fairies, "Kh2 Rc2 kh8 gc4", "w").after("Rxc4").on("c1"), "g");
    assert_eq!(men(fairies, "Kh2 Rc2 kh8 ec4", "w").after("Rxc4").on("c7"), "e");
}

#[test]
fn a_piece_whose_home_is_occupied_is_lost() {
    let game = men("circe", "Kh1 Ra1 kd8 qa4", "w").after("Rxa4");
    assert_eq!(game.board(), "3k4/8/8/8/R7/8/8/7K");
}

#[test]
fn a_piece_taken_at_home_is_lost_and_the_square_that_the_captor_left_is_free() {
    assert_eq!(men("circe", "Kh1 Rd1 kh7 qd8", "w").after("Rxd8").board(), "3R4/7k/8/8/8/8/8/7K");
    assert_eq!(men("circe", "Kh1 Rd8 kh7 qd4", "w").after("Rxd4").board(), "3q4/7k/8/8/3R4/8/8/7K");
}

#[test]
fn a_promoted_man_counts_as_what_it_now_is() {
    let game = men("circe", "Kh1 Pa7 kh7 rb8", "w").after("a8=Q Rxa8");
    assert_eq!((game.on("d1"), game.on("a2")), ("Q".into(), String::new()));
}

#[test]
fn a_capture_is_illegal_if_the_reborn_piece_checks_the_captor() {
    assert_eq!(men("circe", "Kd1 Ra1 kh8 qa5", "w").objection("Rxa5"), CHECK);
}

#[test]
fn a_king_cannot_take_a_checking_piece_whose_rebirth_checks_again() {
    assert_eq!(men("circe", "Kd1 kh8 qd2", "w").result(), "0-1 by checkmate");
    assert_eq!(men("chess", "Kd1 kh8 qd2", "w").moves(), ["d1d2"]);
}

#[test]
fn a_reborn_piece_can_block_a_check() {
    // The knight's capture is nowhere near the line, but the pawn returns to b7.
    let game = men("circe", "Kh1 Na1 kh8 ba8 pb3", "w");
    assert_eq!((game.checking(), game.targets("a1")), ("a8".into(), "b3".into()));
}

#[test]
fn a_reborn_piece_can_fill_a_flight_square() {
    let mate = |game| men(game, "Ka1 Ne5 kh8 pg7 ph7 nf7", "w").after("Nxf7").result();
    assert_eq!([mate("circe"), mate("chess")], ["1-0 by checkmate", "*"]);
}

#[test]
fn a_reborn_rook_may_castle_if_the_king_has_not_moved() {
    let game = setup("circe", "4k2r/8/8/8/8/8/1B6/4K3 b k").after("Rh4 Bf6 Rd4");
    assert!(game.after("Bxd4").allows("O-O"));
    let wandered = game.after("Bg5 Kd7 Bf6 Ke8 Bxd4");
    assert_eq!((wandered.on("h8"), wandered.allows("O-O")), ("r".into(), false));
}

#[test]
fn a_rook_that_merely_moves_home_may_not_castle() {
    assert!(!setup("circe", "4k2r/8/8/8/8/8/8/4K3 b k").after("Rh4 Kd1 Rh8 Ke1").allows("O-O"));
}

#[test]
fn a_neutral_is_reborn_as_if_it_belonged_to_the_side_that_did_not_take_it() {
    assert_eq!(men("circe", "Kh1 Ra1 kh7 ra8 =Na4", "w").after("Rxa4").on("g8"), "=N");
    assert_eq!(men("circe", "Kh1 Ra1 kh7 ra8 =Na4", "b").after("Rxa4").on("b1"), "=N");
}

#[test]
fn in_mirror_circe_a_piece_keeps_its_colour_and_takes_the_enemy_home() {
    let mirror = chess_with("rebirth.mirror = true");
    assert_eq!(men(&mirror, "Kh3 Ra1 kh8 na4", "w").after("Rxa4").on("b1"), "n");
    assert_eq!(men(&mirror, "Kh3 Ra1 kh8 pa4", "w").after("Rxa4").on("a2"), "p");
}

#[test]
fn in_chameleon_circe_the_victim_changes_first_and_a_pawn_does_not() {
    let chameleon = chess_with("rebirth.cycle = 'N B R Q'");
    for (victim, reborn) in [("n", "bc8"), ("b", "ra8"), ("r", "qd8"), ("q", "ng8"), ("p", "pa7")] {
        let game = men(&chameleon, &format!("Kg1 Ra1 ke7 {victim}a4"), "w").after("Rxa4");
        assert_eq!(game.on(&reborn[1..]), reborn[..1]);
    }
    assert!(refusal(&chess_with("rebirth.cycle = 'N K'")).contains("not royal"));
}

#[test]
fn with_rex_inclusive_a_king_is_in_check_only_if_it_could_not_be_reborn() {
    let inclusive = chess_with("rebirth.royals = true");
    let checking = |placed| men(&inclusive, placed, "b").checking();
    assert_eq!(checking("Kh1 Ra4 kc4"), "");
    assert_eq!(checking("Kh1 Ra4 kc4 ne8"), "a4");
    assert_eq!(checking("Kh1 Re4 ke8"), "e4", "it stands on its home");
    assert_eq!(checking("Kh1 Re8 ke4"), "", "the captor leaves its home");
    assert_eq!(men(&inclusive, "Kh1 Ra4 kc4", "w").after("Rxc4").board(), "4k3/8/8/8/2R5/8/8/7K");
}
