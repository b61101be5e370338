//! What single pieces can be: royal, kamikaze, half-neutral, uncapturable or neutral.

use crate::kit::{Ask, men, start};

const CHECK: &str = "it would leave the mover in check";

#[test]
fn any_piece_can_be_royal_and_a_royal_pawn_promotes_to_a_royal_piece() {
    let game = men("attributes", "N{r}a1 kh8 rb8", "w");
    assert_eq!(game.moves(), ["a1c2"]);
    assert_eq!(men("attributes", "P{r}a7 kh7", "w").after("a8=Q").on("a8"), "Q{r}");
}

#[test]
fn a_royal_pawn_may_not_pass_an_enemy_pawn() {
    let game = men("attributes", "P{r}a2 kh7 pb4", "w");
    assert_eq!(game.objection("a4"), "a royal pawn could be taken en passant");
}

#[test]
fn a_kamikaze_vanishes_with_its_victim_and_still_checks() {
    let game = men("attributes", "Kh1 R{k}a1 P{k}b7 kh7 na5 nc8", "w");
    assert_eq!([game.after("Rxa5").on("a5"), game.after("bxc8").on("c8")], ["", ""]);
    assert_eq!(men("attributes", "Kh1 R{k}a7 kh7", "b").checking(), "a7");
    assert_eq!(men("kamikaze", "Ka1 Ra2 kh7 ra8 na5", "w").objection("Rxa5"), CHECK);
}

#[test]
fn under_circe_a_kamikaze_is_reborn_too() {
    let game = men("kamikaze+circe", "Kh1 Rc3 kh7 nc5", "w").after("Rxc5");
    assert_eq!(game.board(), "1n6/7k/8/8/8/8/8/R6K");
}

#[test]
fn a_half_neutral_piece_alternates() {
    let game = men("attributes", "Kh1 N{h}a1 kh8", "w").after("Nb3");
    assert_eq!([game.on("b3"), game.after("Na5").on("a5")], ["=N{h}", "n{h}"]);
}

#[test]
fn a_neutral_king_is_in_check_only_from_the_side_not_to_move() {
    let game = men("chess", "=Ke4 =Pd2", "w").after("d3");
    assert_eq!(game.checking(), "d3");
    assert_eq!(men("chess", "=Ke4 =Ra1", "w").objection("Ra4"), CHECK);
}

#[test]
fn a_position_may_have_only_what_the_game_gives_a_meaning() {
    let error = |fen| start("chess").set_fen(fen).unwrap_err().to_string();
    assert_eq!(error("k7/8/8/8/8/8/8/N{c}6K w"), "this game has no chameleon pieces");
    assert_eq!(error("k7/8/8/8/8/8/8/N{r}7 w"), "this game has no royal Knight");
    assert!(error("k7/8/8/8/8/8/8/N{z}6K w").starts_with("`z` is no attribute"));
    assert!(error("k7/8/8/8/8/8/8/N{c6K w").contains("closing"));
    assert!(error("k7/8/8/8/8/8/8/7K w waiting=a1:n").contains("no piece waits"));
}
