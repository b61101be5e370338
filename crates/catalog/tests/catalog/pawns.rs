//! The kinds of pawn, en passant, and the styles of promotion.

use crate::kit::{Ask, chess_with, men, start};
use heterodox_rules::Game;

const BEROLINA: &str = "extends = 'chess'\npieces.P.moves = 'mfFcfW'";

/// What the moves from `from` to `to` promote to, with `-` for staying as it is.
fn choices(game: &Game, step: &str) -> String {
    let suffixes =
        game.moves().into_iter().filter_map(|mv| mv.strip_prefix(step).map(str::to_owned));
    suffixes.map(|suffix| if suffix.is_empty() { "-".to_owned() } else { suffix }).collect()
}

#[test]
fn a_pawn_steps_forward_and_captures_diagonally() {
    assert_eq!(men("chess", "Kh1 Pd2 kh8 pc3 pe3", "w").targets("d2"), "c3 d3 d4 e3");
    assert_eq!(men("chess", "Kh1 Pd3 kh8 pc2", "w").targets("d3"), "d4");
}

#[test]
fn a_long_step_neither_jumps_nor_captures() {
    assert_eq!(men("chess", "Kh1 Pd2 kh8 nd3", "w").targets("d2"), "");
    assert_eq!(men("chess", "Kh1 Pd2 kh8 nd4", "w").targets("d2"), "d3");
}

#[test]
fn the_long_step_depends_on_the_square_alone() {
    let game = men(&chess_with("pieces.P.long_step.from = 'ranks 1-2'"), "Kh1 Pd1 kh8", "w");
    assert_eq!(game.targets("d1"), "d2 d3");
    assert_eq!(game.after("d2 Kg8").targets("d2"), "d3 d4");
}

#[test]
fn lame_triple_grand_and_unicorn_pawns_have_their_own_long_steps() {
    assert_eq!(start("shatranj").targets("e2"), "e3");
    assert_eq!(start(&chess_with("pieces.P.long_step.cells = 3")).targets("e2"), "e3 e4 e5");
    assert_eq!(start("grand").targets("e3"), "e4 e5");
    let unicorn = chess_with("pieces.P.long_step.from = 'ranks 1-2, e3, f3'");
    let game = men(&unicorn, "Kh1 Pd3 Pe3 kh8 pf6", "w");
    assert_eq!(
        [game.targets("d3"), game.targets("e3"), game.after("Kg1").targets("f6")],
        ["d4", "e4 e5", "f4 f5"]
    );
}

#[test]
fn en_passant_is_open_for_one_move_only() {
    let game = start("chess").after("e4 a6 e5 d5");
    assert_eq!(game.takes("exd6"), "d5");
    assert!(!game.after("h3 h6").allows("exd6"));
    assert!(!start(&chess_with("en_passant = false")).after("e4 a6 e5 d5").allows("exd6"));
}

#[test]
fn en_passant_may_not_open_the_rank_to_a_check() {
    assert!(!men("chess", "Ka5 Pb5 kh8 pc7 rh5", "b").after("c5").allows("bxc6"));
}

#[test]
fn a_triple_step_can_be_answered_on_either_square() {
    let game =
        men(&chess_with("pieces.P.long_step.cells = 3"), "Kh1 Pd2 kh8 pc4 pe5", "w").after("d5");
    assert_eq!([game.takes("cxd3"), game.takes("exd4")], ["d5", "d5"]);
    assert!(game.fen().contains(" d3d4 "));
}

#[test]
fn a_berolina_pawn_steps_diagonally_and_captures_straight() {
    assert_eq!(men(BEROLINA, "Kh1 Pd2 kh8 nd3 ne3", "w").targets("d2"), "b4 c3 d3");
}

#[test]
fn a_berolina_position_records_which_pawn_passed() {
    let game = men(BEROLINA, "Kh1 Pc2 Pc4 kh8 pd4", "w").after("c2e4");
    assert!(game.fen().contains(" d3e4 "));
    assert_eq!(game.takes("d4d3"), "e4");
}

#[test]
fn corner_pawns_head_for_the_enemy_corner() {
    let legan = "extends = 'chess'
        start = 'knbrp3/bqpp4/npp5/rp1p3P/p3P1PR/5PPN/4PPQB/3PRBNK'
        castling = false
        [pieces.P]
        moves = 'mflF cflW'
        long_step = false
        promotion.zone = { white = 'a5-a8, b8-d8', black = 'h1-h4, e1-g1' }";
    assert_eq!(men(legan, "Kh1 Pe4 ka8 pe5 pd4 pf4 pe3", "w").targets("e4"), "d4 d5 e5");
    assert_eq!(men(legan, "Kh1 Pd3 Pe4 Pc4 ka8 pd4", "b").targets("d4"), "d3 e3 e4");
    let game = men(legan, "Kh1 Pb4 Pb3 Pa2 kh8", "w");
    assert_eq!(
        [choices(&game, "b4a5"), choices(&game, "b3a4"), game.targets("a2")],
        ["bnqr", "-", ""]
    );
    assert_eq!(start(legan).moves().len(), 8, "as Fairy-Stockfish counts");
}

#[test]
fn standard_promotion_is_compulsory_and_to_any_officer() {
    assert_eq!(choices(&men("chess", "Kh1 Pa7 kh7", "w"), "a7a8"), "bnqr");
    assert_eq!(choices(&men("capablanca", "Kh1 pa2 kh7", "b"), "a2a1"), "abcnqr");
}

#[test]
fn promotion_can_be_limited_to_the_array_to_majors_or_to_one_type() {
    let with = |lines: &str| {
        choices(&men(&format!("extends = 'capablanca'\n{lines}"), "Kh1 Pa7 kh7", "w"), "a7a8")
    };
    let janus = "start = 'ranbkqbnar/pppppppppp/10/10/10/10/PPPPPPPPPP/RANBKQBNAR'";
    assert_eq!(with(&format!("{janus}\npieces.P.promotion.only = 'in-start'")), "abnqr");
    assert_eq!(with("pieces.P.promotion.to = 'Q C A'"), "acq");
    assert_eq!(with("pieces.P.promotion.to = 'Q'"), "q");
}

#[test]
fn promotion_on_an_earlier_rank_is_compulsory_there() {
    let early = "extends = 'grand'\npieces.P.promotion = { zone = 'rank 8', optional = false, only = 'any' }";
    assert_eq!(choices(&men(early, "Kj1 Pa7 kj10", "w"), "a7a8"), "abcnqr");
    assert_eq!(choices(&men(early, "Kj2 pa4 kj10", "b"), "a4a3"), "abcnqr");
}

#[test]
fn replacement_is_optional_until_the_last_rank_and_only_to_lost_pieces() {
    let game = men("grand", "Kj1 Qa1 Ab1 Cc1 Rd1 Re1 Bf1 Bg1 Nh1 Pa7 Pb9 Pc6 ki10", "w");
    assert_eq!(["a7a8", "b9b10", "c6c7"].map(|step| choices(&game, step)), ["-n", "n", "-"]);
}

#[test]
fn with_nothing_to_replace_a_pawn_cannot_reach_the_last_rank_but_still_checks_there() {
    let army = "Kj1 Qa1 Ab1 Cd1 Re1 Rf1 Bg1 Bh1 Ni1 Nj2 Pb9";
    assert_eq!(men("grand", &format!("{army} ki10"), "w").targets("b9"), "");
    assert_eq!(men("grand", &format!("{army} kc10"), "b").checking(), "b9");
}

#[test]
fn in_shogi_a_move_that_touches_the_zone_may_promote_and_a_stranded_man_must() {
    let game = men("shogi", "Ki1 Sc7 Pa8 Ph6 Nd6 Lf5 Gg6 ki9", "w");
    let steps = ["c7b6", "c7d8", "h6h7", "a8a9", "d6e8", "f5f8", "f5f9", "f5f6", "g6g7"];
    assert_eq!(
        steps.map(|step| choices(&game, step)),
        ["-+", "-+", "-+", "+", "+", "-+", "+", "-", "-"]
    );
}
