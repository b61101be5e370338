//! The drawn board, on each shape.

use crate::kit::{Home, assert_has};

fn drawn(args: &[&str]) -> String {
    Home::new().run(&[&["play", "--side", "both"], args].concat()).success()
}

fn drawn_from(definition: &str) -> String {
    let pieces =
        "[pieces]\nK = { moves = 'K', royal = true }\nP = { moves = 'fW' }\nCK = { moves = 'W' }";
    let home = Home::new();
    home.write("game.toml", format!("{definition}\n{pieces}"))
        .run(&["rules", "game.toml"])
        .success()
}

#[test]
fn holes_long_symbols_and_neutral_pieces_keep_their_columns() {
    let board = "
  ┌────────────┐
3 │ k  ·  · ck │
2 │ · ▒▒▒=P  · │
1 │CK  ·  ·  K │
  └────────────┘
    a  b  c  d
";
    assert_has(&drawn_from("start = 'k2(ck)/1*=P1/(CK)2K'"), board);
}

#[test]
fn hexagons_are_outlined() {
    let text = drawn(&["glinski"]);
    assert_has(&text, r"c \___/ Q \___/ K \___/ i");
    assert_has(&text, r"___/ q \___/ k \___");
    assert_has(&text, r"1 /   \___/ P \___/   \___/   \___/ P \___/   \ 1");
}

#[test]
fn a_ring_shows_which_files_are_joined() {
    assert_has(
        &drawn(&["circular"]),
        "    a  b  c  d     e  f  g  h\n    │  │  │  ╰─────╯  │  │  │\n",
    );
}

#[test]
fn a_piece_that_has_crossed_is_on_the_second_board() {
    let rank = "4 │ ·  ·  ·  ·  ·  ·  ·  · │    4 │ ·  ·  ·  ·  P  ·  ·  · │";
    assert_has(&drawn(&["alice", "--moves", "e4"]), rank);
}

#[test]
fn hands_are_shown_with_their_counts() {
    let text = drawn(&["crazyhouse", "--fen", "4k3/8/8/8/8/8/8/4K3[NPPq] w - - 0 1"]);
    assert_has(&text, "White's hand: N P×2\n");
    assert_has(&text, "Black's hand: q\n");
}

#[test]
fn flipping_turns_the_board_round() {
    let text = Home::new().run_with_input(&["play", "chess"], "flip\n").success();
    assert_has(&text, "8 │ r  n  b  k  q  b  n  r │\n  └────────────────────────┘\n    h  g  f");
}
