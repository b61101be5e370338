//! Turns of several moves.

use crate::kit::{Ask, men, refusal, start};
use heterodox_rules::Side;

const ITALIAN: &str = "progressive-italian";
const SCOTTISH: &str = "extends = 'chess'\nturns = { moves = 1, growth = 1 }";
const MARSEILLAIS: &str = "extends = 'chess'\nturns = { moves = 2, chain_en_passant = true }";

#[test]
fn each_series_is_one_move_longer() {
    let mut game = start(ITALIAN);
    let mut seen = Vec::new();
    for mv in "e4 e5 Nf6 d4 Nc3 Bg5".split(' ') {
        game = game.after(mv);
        seen.push(format!("{} {}", game.side(), game.moves_left()));
    }
    assert_eq!(seen, ["Black 2", "Black 1", "White 3", "White 2", "White 1", "Black 4"]);
}

#[test]
fn a_pawn_promoted_in_mid_series_moves_on_and_castling_is_one_move() {
    let game = men(ITALIAN, "Ke1 Rh1 Pa7 kg6", "w K - 0 3").after("a8=Q Qa1 O-O");
    assert_eq!((game.side(), game.moves_left()), (Side::White, 2));
}

#[test]
fn no_move_of_a_series_may_leave_the_king_attacked() {
    let game = men(ITALIAN, "Ke1 Pa2 kh8 rd8", "w - - 0 2");
    assert_eq!(game.objection("Kd1"), "it would leave the mover in check");
}

#[test]
fn in_italian_only_the_last_move_may_check_even_if_it_mates() {
    let game = men(ITALIAN, "Kg6 Ra1 kg8", "w - - 0 2");
    assert_eq!(game.objection("Ra8"), "a check must be the last move of a series");
    assert_eq!(game.after("Ra2 Ra3 Ra8").result(), "1-0 by checkmate");
}

#[test]
fn it_is_italian_mate_when_every_answer_to_a_check_gives_check() {
    // Only Rxe1 answers the check, and it uncovers the bishop on the black king.
    let game = |name| men(name, "Kh1 Pg2 Ph2 Re5 Bb2 kh8 re1", "w - - 0 2");
    assert_eq!(game(ITALIAN).result(), "0-1 by checkmate");
    assert_eq!(game(SCOTTISH).after("Rxe1+").side(), Side::Black);
}

#[test]
fn a_side_without_a_move_in_mid_series_is_stalemated() {
    assert_eq!(
        men(ITALIAN, "Ka1 Ph4 kc2 pb3 ph6", "w - - 0 2").after("h5").result(),
        "1/2-1/2 by stalemate"
    );
    let only_checks = men(ITALIAN, "Ka1 Ph4 kg7 qb3", "w - - 0 2").after("h5");
    assert_eq!(only_checks.result(), "1/2-1/2 by stalemate");
}

#[test]
fn in_scottish_a_check_ends_the_series_and_the_next_has_its_usual_length() {
    let game = men(SCOTTISH, "Kg1 Ra1 kg8", "w - - 0 2").after("Ra8+");
    assert_eq!((game.side(), game.moves_left()), (Side::Black, 4));
}

#[test]
fn any_pawn_that_double_stepped_and_stayed_may_be_taken_by_the_first_move_only() {
    let game = men(ITALIAN, "Kh1 Pa2 Pc2 Pe2 kh8 pb4 pf4", "w - - 0 2");
    let all = game.after("a4 c4 e4");
    assert_eq!(["bxa3", "bxc3", "fxe3"].map(|mv| all.takes(mv)), ["a4", "c4", "e4"]);
    assert!(!all.after("bxa3").allows("fxe3") && !all.after("Kh7").allows("fxe3"));
    assert!(!game.after("e4 e5 Kg1").allows("fxe3"));
}

#[test]
fn a_man_on_the_skipped_square_is_all_that_the_capture_takes() {
    assert_eq!(
        men(ITALIAN, "Kh1 Pe2 Nd1 kh8 pf4", "w - - 0 2").after("e4 Ne3 Kg1").takes("fxe3"),
        "e3"
    );
}

#[test]
fn ten_turns_without_a_capture_or_pawn_move_draw_between_series() {
    let game = men(ITALIAN, "Ka1 Rb1 kh8", "w - - 9 2").after("Rb2 Rb3");
    assert_eq!(
        [game.result(), game.after("Rb4").result()],
        ["*", "1/2-1/2 by the move-count rule"]
    );
}

#[test]
fn repetitions_count_only_between_turns() {
    let game = start(MARSEILLAIS).after("Nf3 Ng1 Nf6 Ng8 Nf3 Ng1 Nf6");
    assert_eq!([game.result(), game.after("Ng8").result()], ["*", "1/2-1/2 by repetition"]);
    assert_eq!(start(ITALIAN).after("e4 e5 d6 Nf3 Ng1 a3 Nf6 Ng8 Nf6").result(), "*");
}

#[test]
fn in_marseillais_a_check_on_the_first_move_ends_the_turn() {
    assert_eq!(men(MARSEILLAIS, "Kg1 Ra1 kg8", "w").after("Ra8+").side(), Side::Black);
    let balanced = start("extends = 'chess'\nturns.moves = [1, 2]");
    assert_eq!(["e4", "e4 e5 Nc6"].map(|moves| balanced.after(moves).moves_left()), [2, 2]);
}

#[test]
fn in_marseillais_two_pawns_may_be_taken_en_passant_but_not_one_on_the_second_move() {
    let game = men(MARSEILLAIS, "Kh1 Pa2 Pe2 kh8 pb4 pf4", "w").after("a4 e4");
    assert_eq!(game.after("bxa3").takes("fxe3"), "e4");
    assert!(!game.after("Kh7").allows("fxe3"));
}

#[test]
fn in_progressive_circe_the_rebirth_is_part_of_the_move() {
    let game =
        men("circe+progressive-italian", "Kh1 Ra1 kh6 na4", "w - - 0 2").after("Rxa4(Ng8) Ra8");
    assert_eq!(game.takes("Rxg8"), "g8");
}

#[test]
fn a_rule_about_early_checks_needs_a_game_with_check() {
    assert!(refusal("chu-shogi+progressive-italian").contains("needs a game with check"));
}
