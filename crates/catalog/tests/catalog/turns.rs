//! Turns of several moves.

use crate::kit::{Ask, men, refusal, start};
use heterodox_formats::notation::{read_move, san};
use heterodox_rules::Side;

const ITALIAN: &str = "progressive-italian";
const SCOTTISH: &str = "progressive-scottish";
const ENGLISH: &str = "progressive-english";
const MUTATION: &str = "mutation-progressive";
const MARSEILLAIS: &str = "marseillais";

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
    let balanced = start("marseillais-balanced");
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
    let game = men("progressive-circe", "Kh1 Ra1 kh6 na4", "w - - 0 2").after("Rxa4(Ng8) Ra8");
    assert_eq!(game.takes("Rxg8"), "g8");
}

#[test]
fn a_rule_about_early_checks_needs_a_game_with_check() {
    assert!(refusal("chu-shogi+progressive-italian").contains("needs a game with check"));
}

#[test]
fn en_passant_survives_a_scottish_series_that_a_check_cuts_short() {
    let game = men(SCOTTISH, "Kh1 Pd2 Pa2 kc5 pe4 pb4", "w - - 0 2").after("a4 d4+");
    assert_eq!(game.takes("exd3"), "d4");
    assert_eq!(game.objection("bxa3"), "it would leave the mover in check");
}

#[test]
fn a_fen_keeps_the_long_steps_of_an_unfinished_series() {
    let mut game = men(ITALIAN, "Kh1 Pa2 Pe2 kh8 pb4 pf4", "w - - 0 2").after("a4 e4");
    game.set_fen(&game.fen()).unwrap();
    assert_eq!(["bxa3", "fxe3"].map(|mv| game.after("Kg1").takes(mv)), ["a4", "e4"]);
}

#[test]
fn a_side_without_a_first_or_a_second_move_is_stalemated() {
    assert_eq!(men(ITALIAN, "Ka1 kc2 pb3", "w - - 0 2").result(), "1/2-1/2 by stalemate");
    for name in [SCOTTISH, ENGLISH, MARSEILLAIS] {
        let game = men(name, "Ka1 Ph4 kc2 pb3 ph6", "w - - 0 2").after("h5");
        assert_eq!(game.result(), "1/2-1/2 by stalemate", "{name}");
    }
}

#[test]
fn in_english_a_piece_moves_again_only_when_no_other_can() {
    let game = men(ENGLISH, "Ka1 Nd1 Ph4 kh8 ph5", "w - - 0 3").after("Nc3");
    assert!(game.objection("Ne4").contains("yet to move in this round"));
    // The blocked pawn is excused, and the knight's second move opens a round of its own.
    let second = game.after("Kb1 Ne4");
    assert_eq!([second.targets("e4"), second.targets("b1")], ["", "a1 a2 b2 c1 c2"]);
    assert!(second.fen().ends_with("played=3 moved=e4"));
}

#[test]
fn in_english_castling_and_promotion_use_up_their_pieces_and_nothing_is_taken_in_passing() {
    let game = men(ENGLISH, "Ke1 Rh1 Pa7 Pc2 kg6 pd4", "w K - 0 2").after("O-O a8=R");
    assert_eq!(game.moves(), ["c2c3", "c2c4"]);
    assert!(!game.after("c4").allows("dxc3"));
    assert!(refusal("extends = 'chess'\nrounds = true").contains("needs turns of several moves"));
}

#[test]
fn a_captor_mutates_unless_it_is_the_king_and_san_says_so() {
    let game = men(MUTATION, "Ka1 Bf3 Nc3 kh7 pb7 nb1", "w - - 0 2");
    let written = |mv| san(&game, read_move(&game, mv).unwrap());
    assert_eq!(
        ["Bxb7", "Bxb7(P)", "Kxb1", "Nxb1"].map(written),
        ["Bxb7=P", "Bxb7=P", "Kxb1", "Nxb1"]
    );
    assert_eq!(game.after("Bxb7=P b8=R").on("b8"), "R");
    assert!(!game.allows("Bxb7=N"));
}

#[test]
fn a_pawn_that_captures_on_the_last_rank_mutates_and_does_not_promote() {
    let game = men(MUTATION, "Ka1 Pb7 kh6 bc8 nb8", "w - - 0 2");
    assert_eq!(game.moves(), ["a1a2", "a1b1", "a1b2", "b7c8"]);
    assert_eq!(game.after("bxc8=B").on("c8"), "B");
    assert!(game.objection("bxc8=Q").contains("does not promote"));
}

#[test]
fn a_pawn_made_by_mutation_has_the_double_step_and_a_rook_cannot_castle() {
    assert!(men(MUTATION, "Ka1 Rh2 kg8 pe2", "w - - 0 2").after("Rxe2=P").allows("e4"));
    assert!(!men(MUTATION, "Ke1 Ng3 kc8 rh1 Bg1", "w - - 0 2").after("Nxh1=R Bh2").allows("O-O"));
}

#[test]
fn in_mutation_a_queen_never_checks_but_still_guards() {
    let last_move = |placed| men(MUTATION, placed, "w - - 0 1");
    for (placed, mv) in [
        ("Ka1 Qb1 ke8", "Qe1"),
        ("Ka1 Qe1 Ne4 ke8", "Nc3"),
        ("Ka1 Pb7 ke8", "b8=Q"),
        ("Ka2 Rd1 ke8 qd8", "Rxd8"),
    ] {
        let objection = last_move(placed).objection(mv);
        assert_eq!(objection, "it would give check with a piece that may not", "{mv}");
    }
    assert_eq!(last_move("Ka1 Qb1 ke8").after("Qd1").targets("e8"), "e7 f7 f8");
}

#[test]
fn a_capture_that_mutates_into_a_checker_makes_an_italian_mate() {
    // Taking the knight makes the bishop a knight, which would check the king on e4.
    let game = |king| men(MUTATION, &format!("Kh1 Rg1 Pg2 Ph2 Bb6 nf2 {king}"), "w - - 0 2");
    assert_eq!([game("ke4").result(), game("ke5").result()], ["0-1 by checkmate", "*"]);
}
