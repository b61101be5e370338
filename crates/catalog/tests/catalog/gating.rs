//! Rights that a FEN names by file: gates, and first moves. The values are those of Fairy-Stockfish.

use heterodox_formats::notation::{Coordinates, read_move, san};

use crate::kit::{Ask, chess_with, refusal, setup, start};

const CASTLERS: &str = "r3k2r/8/8/8/8/8/8/R3K2R[EHeh] w KQkq - 0 1";

#[test]
fn a_piece_enters_where_another_first_moves_from() {
    let game = start("seirawan");
    assert!(game.fen().ends_with("[EHeh] w KQBCDFGkqbcdfg - 0 1"));
    let game = game.after("g1f3h b8c6 e2e4 Rb8/E");
    let fen = "erbqkbnr/pppppppp/2n5/8/4P3/5N2/PPPP1PPP/RNBQKBHR[Eh] w KQBCDFkcdfg - 1 3";
    assert_eq!((game.fen(), game.moves().len()), (fen.into(), 37));
    assert!(game.allows("f1e2e") && !game.allows("g1h3e"));
}

#[test]
fn castling_opens_two_gates() {
    let game = setup("seirawan", CASTLERS);
    for (coordinates, algebraic) in
        [("e1g1e", "O-O/Ee1+"), ("h1e1e", "O-O/Eh1"), ("a1a8h", "Rxa8/H+")]
    {
        let mv = read_move(&game, coordinates).unwrap();
        assert_eq!(
            [Coordinates::default().write(&game, mv), san(&game, mv)],
            [coordinates, algebraic]
        );
    }
    assert_eq!(game.after("h1e1e").fen(), "r3k2r/8/8/8/8/8/8/R4RKE[Heh] b Akq - 1 1");
    assert_eq!(game.after("e1h1h").board(), game.after("O-O/He1").board());
}

#[test]
fn a_gate_outlives_a_castling_right_but_not_the_hand() {
    let game = setup("seirawan", CASTLERS);
    assert!(game.after("e1e2").fen().ends_with(" b AHkq - 1 1"));
    assert!(game.after("a1a2 a8a7 h1h2").fen().ends_with(" b Ek - 3 2"));
    let last = setup("seirawan", "4k3/8/8/8/8/8/8/RN2K3[H] w QB - 0 1");
    assert_eq!(last.after("e1e2h").fen(), "4k3/8/8/8/8/8/4K3/RN2H3[] b - - 1 1");
}

#[test]
fn a_piece_that_enters_does_not_free_a_pinned_one() {
    let game = setup("seirawan", "4k3/8/8/8/8/8/8/r1N1K3[H] w CE - 0 1");
    assert_eq!((game.targets("c1"), game.moves().len()), (String::new(), 10));
}

#[test]
fn neither_a_pawn_nor_what_the_move_captures_enters() {
    let game = setup("shouse", "4k3/8/8/8/8/8/n7/R3K3[PB] w A - 0 1");
    let captures: Vec<String> =
        game.moves().into_iter().filter(|mv| mv.starts_with("a1a2")).collect();
    assert_eq!(captures, ["a1a2", "a1a2b"]);
}

#[test]
fn a_royal_piece_does_not_enter() {
    assert!(refusal(&chess_with("gating.pieces = 'K'")).contains("a royal piece cannot enter"));
}

#[test]
fn first_moves_are_named_by_file() {
    let game = start("cambodian");
    assert!(game.fen().ends_with(" w DEde - 0 1"));
    assert_eq!(game.targets("d1"), "b2 c2 d2 e2 f2");
    assert_eq!(game.after("e4 a5").targets("e1"), "d2 e3 f2");
    assert!(game.after("d1b2").fen().ends_with(" b Ede - 1 1"));
}

#[test]
fn a_royal_leap_is_no_way_out_of_check_and_an_enemys_aim_spoils_it() {
    let game =
        chess_with("pieces.K.moves = 'K imfsN'\nroyal_leap.spoilt_by = 'R'\ncastling = false");
    let checked = setup(&game, "3kr3/8/8/8/8/8/8/4K3 w E - 0 1");
    assert_eq!(checked.targets("e1"), "d1 d2 f1 f2");
    let quiet = setup(&game, "3k4/8/8/r7/8/4P3/8/4K3 b E - 0 1");
    assert_eq!(quiet.after("Rb5").targets("e1"), "c2 d1 d2 e2 f1 f2 g2");
    assert_eq!(quiet.after("Re5").fen(), "3k4/8/8/4r3/8/4P3/8/4K3 w - - 1 2");
}
