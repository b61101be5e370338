//! Games that begin by placing pieces, and castling rights. The values are those of Fairy-Stockfish.

use crate::kit::{Ask, chess_with, refusal, setup, start};

#[test]
fn the_hand_is_emptied_before_any_move() {
    let game = start("placement");
    assert_eq!(game.moves().len(), 40);
    assert_eq!(game.objection("e2e4"), "a piece in hand must be dropped first");
}

#[test]
fn one_type_alone_may_have_to_be_dropped() {
    let game = "extends = 'crazyhouse'\ncompulsory_drop = 'N'";
    let holding = |hand| setup(game, &format!("4k3/8/8/8/8/8/8/4K3[{hand}] w")).moves().len();
    assert_eq!([holding("NQ"), holding("Q")], [62, 67]);
    assert!(refusal(&chess_with("compulsory_drop = 'N'")).contains("needs a game with `drops`"));
}

#[test]
fn bishops_end_on_both_colours() {
    let game = start("placement").after("B@a1 K@e8");
    assert_eq!((game.allows("B@b1"), game.allows("B@c1"), game.moves().len()), (true, false, 32));
    let crowded = setup("placement", "8/pppppppp/8/8/8/8/PPPPPPPP/BN1NKQ2[BRRkqrrbbnn] w - - 0 1");
    assert_eq!(crowded.moves(), ["B@h1", "R@c1", "R@g1"]);
}

#[test]
fn a_king_and_rook_placed_on_their_usual_cells_may_castle() {
    let fen = start("placement").after("R@h1 K@e8 K@e1 R@b8").fen();
    assert_eq!(fen, "1r2k3/pppppppp/8/8/8/8/PPPPPPPP/4K2R[QRBBNNqrbbnn] w K - 0 3");
    let game = setup("placement", "4k3/8/8/8/8/8/8/4K3[R] w - - 0 1").after("R@a1 Ke7 O-O-O");
    assert_eq!([game.on("c1"), game.on("d1")], ["K", "R"]);
}

#[test]
fn a_king_starts_on_one_cell() {
    let game = chess_with("castling.king_start = 'rank 1'");
    assert!(refusal(&game).starts_with("test.toml:2: expected one cell"));
}

#[test]
fn castling_can_deny_the_enemy_that_wing() {
    let game =
        setup(&chess_with("opposite_castling = true"), "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1");
    assert_eq!(game.after("O-O").fen(), "r3k2r/8/8/8/8/8/8/R4RK1 b q - 1 1");
}
