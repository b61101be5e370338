//! Other ideas of check and mate. The moves and results are pyffish's.

use crate::kit::{Ask, chess_with, men, setup, start};

#[test]
fn a_king_that_may_not_flee_may_still_take_the_checker() {
    assert_eq!(men("makpong", "Ke1 Ra2 ra1 ke8", "w").moves(), ["a2a1"]);
    assert_eq!(men("makpong", "Ke1 rd1 ke8", "w").moves(), ["e1d1"]);
    assert_eq!(men("makpong", "Ke1 ra1 ke8", "w").result(), "0-1 by checkmate");
}

#[test]
fn a_mate_in_shatar_needs_a_strong_check_and_more_than_a_knight() {
    let result = |men_, moves| men("shatar", men_, "w").after(moves).result();
    assert_eq!(result("Kb6 Rg1 ka8 ph7", "g1g8"), "1-0 by checkmate");
    assert_eq!(result("Ka6 Bf1 ka8 bb8 pa7", "f1g2"), "1/2-1/2 by a mate without the needed check");
    assert_eq!(result("Ka6 Ne5 Pf4 Bh2 Bf1 kb8 pa7", "e5d7 b8a8 f1g2"), "1-0 by checkmate");
    assert_eq!(result("Ka1 Nd5 ka8 rb8 pa7 pb7", "d5c7"), "0-1 by a forbidden mate");
}

#[test]
fn two_kings_may_not_both_be_left_attacked() {
    let moves = men("spartan", "Kh1 Ra1 Re1 Nd5 ka8 ke8", "b").moves();
    assert_eq!(moves, ["a8b7", "a8b8", "e8d7", "e8d8", "e8f7", "e8f8"]);
    assert_eq!(men("spartan", "Kh1 Nc7 ka8 kc8", "b").checking(), "");
}

#[test]
fn the_last_of_a_type_is_subject_to_check() {
    let moves = start("coregal").after("e4 d5 a3 Bg4").moves();
    assert_eq!(moves, ["d1g4", "f1e2", "f2f3", "g1e2", "g1f3"]);
    let checking = |men_| men(&chess_with("pseudo_royal.pieces = 'N'"), men_, "w").checking();
    assert_eq!([checking("Ka1 Nd1 rd8 kh8"), checking("Ka1 Nd1 Ne1 rd8 kh8")], ["d8", ""]);
}

#[test]
fn a_pseudo_royal_king_castles_but_not_through_check() {
    let game =
        chess_with("pieces.K.royal = false\npseudo_royal.pieces = 'K'\ncastling = { king = 'K' }");
    let game = setup(&game, "4kr2/8/8/8/8/8/8/R3K2R w KQ");
    assert_eq!([game.allows("O-O-O"), game.allows("O-O")], [true, false]);
}

#[test]
fn a_last_pawn_need_not_promote_to_escape_stalemate() {
    let result = |rook| men("sittuyin", &format!("Kc6 R{rook} Ph4 ka8 ph5"), "b").result();
    assert_eq!([result("b7"), result("b1")], ["1/2-1/2 by stalemate", "*"]);
}
