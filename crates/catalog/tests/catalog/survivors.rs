//! What becomes of a captor. The values are those of Fairy-Stockfish.

use crate::kit::{Ask, chess_with, men, refusal, setup};

#[test]
fn a_captor_turns_into_a_wall() {
    let game = men("petrified", "Ka1 Rd1 Pa7 nd5 rb8 kh6", "w");
    assert_eq!(game.after("Rxd5").board(), "1r6/P7/7k/3*4/8/8/8/K7");
    assert_eq!(game.after("axb8=Q").on("b8"), "Q");
}

#[test]
fn a_royal_piece_that_would_petrify_neither_captures_nor_checks() {
    for game in ["petrified", &chess_with("petrify.pieces = 'K'")] {
        assert_eq!(men(game, "Ka1 nb2 kc3", "w").targets("a1"), "a2 b1");
        assert_eq!(men(game, "Kb1 kc3", "w").targets("b1"), "a1 a2 b2 c1 c2");
    }
}

#[test]
fn a_blast_can_leave_walls() {
    let game = "extends = 'atomic'\npetrify = { pieces = 'R', blast = true }";
    let game = setup(game, "4k3/8/2np4/3q4/8/8/8/3RK3 w");
    assert_eq!(game.after("Rxd5").board(), "4k3/8/2*p4/3*4/8/8/8/4K3");
    assert!(refusal(&chess_with("petrify.blast = true")).contains("needs a game with `explosion`"));
}

#[test]
fn a_king_survives_its_own_blast_and_spares_the_other() {
    let game = setup("atomar", "8/8/8/8/2n5/2kp4/3K4/8 w");
    assert_eq!(game.targets("d2"), "c1 c2 d1 d3 e1 e2 e3");
    assert_eq!(game.after("Kxd3").board(), "8/8/8/8/8/2kK4/8/8");
    assert!(
        refusal("extends = 'atomic'\nexplosion.survive = 'K'").contains("no royal piece survives")
    );
}
