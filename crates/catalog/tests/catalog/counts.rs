//! Counts that draw a game, and rules that decide a drawn one. The FENs are pyffish's.

use crate::kit::{Ask, chess_with, men, setup, start};

/// A FEN without its board.
fn state(game: &heterodox_rules::Game) -> String {
    game.fen().split_once(' ').unwrap().1.to_owned()
}

#[test]
fn a_lone_king_counts_from_the_number_of_pieces_up_to_its_limit() {
    let game = men("makruk", "Ke1 Ra1 Rh1 ke8 pa2", "w").after("a1a2");
    assert_eq!(state(&game), "b - 16 8 1");
    let game = game.after("e8d8 a2b2 d8e8 b2c2 e8d8 c2a2 d8e7 a2b2");
    assert_eq!([state(&game), game.result()], ["b - 16 16 5", "*"]);
    let resumed = setup("makruk", &game.fen());
    assert_eq!(resumed.after("e7f7").result(), "1/2-1/2 by the counting rule");
}

#[test]
fn a_count_begins_when_the_last_pawn_goes() {
    let after = |game, men_, side, mv| state(&men(game, men_, side).after(mv));
    assert_eq!(after("makruk", "Ke1 Ra1 Rh1 ke8 nh8 pa2", "w", "a1a2"), "b - 128 0 1");
    assert_eq!(after("makruk", "Ke1 Ra1 Rh1 ke8 nh8 pa2", "w", "h1h8"), "b - - 0 1");
    assert_eq!(after("makruk", "Ke1 Sa1 Pe7 ke8", "b", "e8e7"), "w - 88 5 2");
    assert_eq!(after("asean", "Ke1 Ba1 Qf1 ke8 pa2", "w", "a1a2"), "b - 88 0 1");
    assert_eq!(after("asean", "Ke1 Qa1 Qf1 ke8", "w", "e1e2"), "b - - 1 1");
}

#[test]
fn a_count_spoils_no_repetition() {
    let game = setup("makruk", "4k2n/8/8/8/8/8/R7/4K3 b - 128 0 1");
    assert_eq!(game.after(&"e8d8 a2b2 d8e8 b2a2 ".repeat(2)).result(), "1/2-1/2 by repetition");
}

#[test]
fn only_moves_that_cannot_be_retraced_are_progress() {
    assert_eq!(state(&start("pawnsideways").after("e2e3 e7e6 e3d3")), "b KQkq - 1 2");
    let game = start(&chess_with("progress.pieces = { white = 'P', black = '' }"));
    let clocks = ["Nf3 e6", "Nf3 e6 e3"].map(|moves| game.after(moves).diagram().clock);
    assert_eq!(clocks, [2, 0]);
}

#[test]
fn draw_odds_decide_every_draw() {
    assert_eq!(men("armageddon", "Ka1 Qg6 kh8", "b").result(), "0-1 by stalemate");
    assert_eq!(
        men("armageddon", "Ka1 Qg5 kh8", "b - - 100 90").result(),
        "0-1 by the move-count rule"
    );
}

#[test]
fn a_full_board_is_counted_at_once() {
    let game = setup("ataxx", "ppppppp/ppppppp/ppppppp/PPPPPPP/PPPPPPP/PPPPPPP/PPPPPP1 w");
    let full = game.after("P@g1");
    assert_eq!((full.result().as_str(), full.moves().len()), ("1-0 by the count of points", 0));
}
