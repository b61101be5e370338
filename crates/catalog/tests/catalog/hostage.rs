//! Prisons, exchanges and promotion by swapping.

use crate::kit::{Ask, men, start};
use heterodox_rules::Game;

/// The hands and prisons, as a FEN has them.
fn reserves(game: &Game) -> String {
    game.board().split_once('[').unwrap().1.trim_end_matches(']').to_owned()
}

#[test]
fn a_captured_piece_keeps_its_colour_in_prison_and_cannot_be_dropped_from_there() {
    let game = start("hostage").after("e4 d5 exd5 Nf6");
    assert_eq!(reserves(&game), "#p");
    assert!(game.moves().iter().all(|mv| !mv.contains('@')));
}

#[test]
fn an_exchange_frees_a_prisoner_for_one_of_no_more_value_which_is_dropped_at_once() {
    let game = men("hostage", "Kh1 kh8", "[#QRBPn] w");
    let offers = ["(N-Q)Q@d4", "(N-R)R@d4", "(N-B)B@d4", "(N-P)P@d4", "(N-P)P@d8"];
    assert_eq!(offers.map(|mv| game.allows(mv)), [false, false, true, true, false]);
    let after = game.after("(N-B)B@d3");
    assert_eq!((after.on("d3"), reserves(&after)), ("B".into(), "n#QRP".into()));
    assert_eq!(after.after("N@f2").checking(), "f2");
}

#[test]
fn a_pawn_promotes_only_by_changing_places_with_a_prisoner() {
    let game = men("hostage", "Kh1 Pa7 kh6", "[Q#RNq] w");
    assert_eq!(game.objection("a8=Q"), "a pawn promotes only to a piece in the enemy's prison");
    let after = game.after("a8=R");
    assert_eq!((after.on("a8"), reserves(&after)), ("R".into(), "Q#NPq".into()));
    assert_eq!(men("hostage", "Kh1 Pa7 kh6", "[Q#P] w").targets("a7"), "");
}

#[test]
fn a_promoted_piece_stays_a_piece_when_captured() {
    let game = men("hostage", "Kh1 Pa7 kh6 rb8", "[#Q] w").after("a8=Q Rxa8");
    assert_eq!(reserves(&game), "#QP");
}

#[test]
fn a_pawn_that_cannot_promote_gives_no_check_and_bars_no_castling() {
    let game = |prison| men("hostage", "Ka1 Pe7 ke8 rh8", &format!("[#{prison}] b k"));
    assert_eq!((game("P").allows("O-O"), game("P").allows("Kd8")), (true, true));
    assert_eq!((game("N").allows("O-O"), game("N").allows("Kd8")), (false, false));
}

#[test]
fn a_king_in_front_of_such_a_pawn_may_take_pawns_but_no_piece() {
    let game = men("hostage", "Kh1 Pd7 Na4 Pb5 ke8 ra5", "b");
    assert_eq!(game.checking(), "");
    assert!(game.allows("Rxb5"));
    assert_eq!(game.objection("Rxa4"), "it would leave the mover in check");
}

#[test]
fn a_pawn_check_is_answered_by_releasing_the_last_piece_in_prison() {
    let game = |prison| men("hostage", "Kh1 Pd7 ke8", &format!("[#{prison}] b"));
    assert_eq!(game("Np").checking(), "d7");
    assert_eq!(["Np", "NBp"].map(|prison| game(prison).allows("(N-P)P@a5")), [true, false]);
}

#[test]
fn a_rook_dropped_in_its_corner_castles_unless_the_king_has_moved() {
    let game = men("hostage", "Ke1 Ra1 kb8", "[R] w Q").after("Ra2 Kb7");
    assert!(game.after("R@h1 Kb8").allows("O-O"));
    assert!(!game.after("R@h2 Kb8 Rh1 Kb7").allows("O-O"));
    assert!(!game.after("Kd1 Kb8 Ke1 Kb7 R@h1 Kb8").allows("O-O"));
}
