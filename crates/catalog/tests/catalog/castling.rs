//! Every style of castling.

use crate::kit::{Ask, chess_with, load, men, refusal, setup, start};
use heterodox_rules::{Game, MoveKind};

/// Each castling as the king's target and the partner's move: `c1 (a1-d1)`.
fn castlings(game: &Game) -> String {
    let name = |cell| game.spec().board.name(cell);
    let moves = game.legal_moves().iter().filter(|mv| mv.kind() == MoveKind::Castle);
    let mut found: Vec<String> = moves
        .map(|mv| format!("{} ({}-{})", name(mv.to()), name(mv.via()), name(mv.partner_target())))
        .collect();
    found.sort();
    found.join(", ")
}

/// A game whose back ranks are `rank`, with pawns before them.
fn array(files: usize, rank: &str, castling: &str) -> String {
    let (pawns, empty) = ("p".repeat(files), format!("{files}/").repeat(4));
    let black = format!("{}/{pawns}", rank.to_lowercase());
    chess_with(&format!(
        "start = '{black}/{empty}{}/{rank}'\ncastling = {castling}",
        pawns.to_uppercase()
    ))
}

#[test]
fn every_row_of_the_table_holds_for_both_sides() {
    let table = [
        (8, "standard", "R3K2R", "c1 (a1-d1), g1 (h1-f1)"),
        (8, "standard", "R2K3R", "b1 (a1-c1), f1 (h1-e1)"),
        (10, "standard", "R4K3R", "c1 (a1-d1), i1 (j1-h1)"),
        (10, "standard", "R3K4R", "b1 (a1-c1), h1 (j1-g1)"),
        (10, "long", "R3K4R", "b1 (a1-c1), i1 (j1-h1)"),
        (10, "long", "R4K3R", "b1 (a1-c1), i1 (j1-h1)"),
        (10, "close-rook", "NR3K2RN", "d1 (b1-e1), h1 (i1-g1)"),
        (10, "close-rook", "NR2K3RN", "c1 (b1-d1), g1 (i1-f1)"),
        (12, "standard", "R5K4R", "c1 (a1-d1), k1 (l1-j1)"),
        (12, "standard", "R4K5R", "b1 (a1-c1), j1 (l1-i1)"),
        (12, "long", "R4K5R", "b1 (a1-c1), k1 (l1-j1)"),
        (12, "long", "R5K4R", "b1 (a1-c1), k1 (l1-j1)"),
        (12, "close-rook", "NR4K3RN", "d1 (b1-e1), j1 (k1-i1)"),
        (12, "close-rook", "NR3K4RN", "c1 (b1-d1), i1 (k1-h1)"),
        (12, "long-close-rook", "NR3K4RN", "c1 (b1-d1), j1 (k1-i1)"),
        (12, "long-close-rook", "NR4K3RN", "c1 (b1-d1), j1 (k1-i1)"),
        (10, "flexible", "R4K3R", "b1 (a1-c1), c1 (a1-d1), d1 (a1-e1), h1 (j1-g1), i1 (j1-h1)"),
        (8, "flexible", "R1K4R", "e1 (h1-d1), f1 (h1-e1), g1 (h1-f1)"),
        (
            12,
            "flexible-close-rook",
            "NR3K4RN",
            "c1 (b1-d1), d1 (b1-e1), h1 (k1-g1), i1 (k1-h1), j1 (k1-i1)",
        ),
        (8, "free", "R3K2R", "b1 (a1-c1), b1 (a1-d1), c1 (a1-d1), g1 (h1-f1)"),
        (8, "none", "R3K2R", ""),
    ];
    for (files, style, rank, expected) in table {
        let game = start(&array(files, rank, &format!("'{style}'")));
        assert_eq!(castlings(&game), expected, "{style} {rank}");
        assert_eq!(castlings(&game.after("e3")), expected.replace('1', "8"), "{style} {rank}");
    }
}

#[test]
fn the_partner_is_whatever_began_in_the_corner() {
    assert_eq!(start(&array(8, "N3K2B", "'standard'")).after("O-O-O").on("d1"), "N");
}

#[test]
fn at_rook_odds_the_knight_does_not_castle() {
    let game = start(&chess_with("start = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR'"));
    assert!(game.fen().contains(" Kkq "));
}

#[test]
fn the_king_may_not_start_pass_or_land_in_check_but_the_rook_may() {
    let with = |rook| castlings(&men("chess", &format!("Ke1 Ra1 Rh1 kh8 ph7 {rook}"), "w KQ"));
    assert_eq!(with("re5"), "");
    for rook in ["rf5", "rg5"] {
        assert_eq!(with(rook), "c1 (a1-d1)");
    }
    assert_eq!(with("rb5 rh5 ra5"), "c1 (a1-d1), g1 (h1-f1)");
}

#[test]
fn a_piece_that_could_move_to_the_kings_path_but_not_capture_there_does_not_prevent_castling() {
    assert!(men(&chess_with("pieces.M.moves = 'mR'"), "Ke1 Rh1 kb8 mf5", "w K").allows("O-O"));
}

#[test]
fn a_switch_allows_castling_out_of_check_but_not_through_it() {
    let game = men(&chess_with("castling.out_of_check = true"), "Ke1 Ra1 Rh1 kb8 re5 rd5", "w KQ");
    assert_eq!(castlings(&game), "g1 (h1-f1)");
}

#[test]
fn an_heir_that_adds_a_switch_keeps_the_style() {
    let game = men("extends = 'grotesque'\ncastling.out_of_check = true", "Ke1 Ra1 kj8", "w Q");
    assert_eq!(castlings(&game), "b1 (a1-c1), c1 (a1-d1)");
}

#[test]
fn in_flexible_castling_the_whole_gap_is_empty_but_only_the_path_safe() {
    assert_eq!(castlings(&men("grotesque", "Ke1 Ra1 Nb1 kj8", "w Q")), "");
    assert_eq!(castlings(&men("grotesque", "Ke1 Ra1 kj8 rb8", "w Q")), "c1 (a1-d1)");
}

#[test]
fn a_right_is_lost_by_moving_either_piece_or_losing_the_partner() {
    let game = setup("chess", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq");
    let rights = |moves| game.after(moves).fen().split(' ').nth(2).unwrap().to_owned();
    assert_eq!(["Ke2 Rb8 Ke1 Ra8", "Rxh8+", "O-O"].map(rights), ["k", "Qq", "kq"]);
}

#[test]
fn in_chess960_the_pieces_end_on_the_usual_squares_and_one_may_stay_put() {
    let game = |rank: &str, rights| {
        setup("chess960", &format!("4k3/pppppppp/8/8/8/8/8/{rank} w {rights}"))
    };
    assert_eq!(castlings(&game("RK5R", "HA")), "c1 (a1-d1), g1 (h1-f1)");
    assert_eq!(game("6KR", "H").after("g1h1").board(), "4k3/pppppppp/8/8/8/8/8/5RK1");
    assert_eq!(game("3RK3", "D").after("O-O-O").board(), "4k3/pppppppp/8/8/8/8/8/2KR4");
    assert_eq!(game("5KR1", "G").after("O-O").board(), "4k3/pppppppp/8/8/8/8/8/5RK1");
    assert_eq!(castlings(&game("RK1N4", "A")), "", "the rook's target is taken");
    assert_eq!(castlings(&game("qRK5", "B")), "", "the rook was shielding the king");
}

#[test]
fn in_chess480_the_king_goes_two_squares_or_swaps_with_the_corner_rook() {
    let with = |placed, rights| {
        castlings(&men("extends = 'chess960'\ncastling = 'two-cells'", placed, rights))
    };
    assert_eq!(with("Ra1 Kb1 Rh1 ke8", "w HA"), "a1 (a1-b1), d1 (h1-c1)");
    assert_eq!(with("Rf1 Kg1 Rh1 ke8", "w HF"), "e1 (f1-f1), h1 (h1-g1)");
}

#[test]
fn the_shuffles_have_their_standard_numbers() {
    for (number, rank) in [(0, "BBQNNRKR"), (1, "BQNBNRKR"), (518, "RNBQKBNR"), (959, "RKRNNQBB")] {
        let board = load("chess960", &format!("number={number}")).unwrap().game.board();
        assert_eq!(board, format!("{}/pppppppp/8/8/8/8/PPPPPPPP/{rank}", rank.to_lowercase()));
    }
}

#[test]
fn distances_targets_and_partners_can_be_given() {
    let with = |rank, table| castlings(&start(&array(8, rank, table)));
    assert_eq!(with("R3K2R", "{ king_steps = 1 }"), "d1 (a1-e1), f1 (h1-e1)");
    assert_eq!(with("R3K2R", "{ king_files = 'b g' }"), "b1 (a1-c1), g1 (h1-f1)");
    assert_eq!(with("1R2K1R1", "{ partner_files = 'b g' }"), "c1 (b1-d1), g1 (g1-f1)");
    let uneven = start(&array(8, "R3K2R", "{ king_files = 'b g', black_king_files = 'c h' }"));
    assert_eq!(castlings(&uneven.after("e3")), "c8 (a8-d8), h8 (h8-g8)");
}

#[test]
fn a_setting_that_could_have_no_effect_is_refused() {
    let with = |table| refusal(&array(8, "R3K2R", table));
    assert!(with("{ king_steps = 7 }").contains("this leaves no castling"));
    assert!(with("{ king_steps = 2, king_files = 'c g' }").contains("exclude each other"));
    assert!(with("{ partner_files = 'b g' }").contains("must hold a partner"));
}
