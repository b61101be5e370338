//! `heterodox convert`, and ChessV files as a GAME.

use crate::kit::{Home, assert_has};

const SAVE: &[u8] = b"Mine:Capablanca Chess\r\n$player1 = \x93Ren\xe9\x94\r\n#mood = 3\r\n\
    change-piece-name(\"Chancellor\",\"Marshall\",\"M\")\r\n{ e2e4 e7e5 h1g3 }\r\n";

fn home() -> Home {
    let home = Home::new();
    home.write("mine.sgf", SAVE);
    home
}

fn read(home: &Home, name: &str) -> String {
    std::fs::read_to_string(home.path().join(name)).unwrap()
}

#[test]
fn a_chessv_file_is_a_game_with_its_moves_played() {
    let home = home();
    let run = home.run(&["moves", "mine.sgf", "--json"]);
    assert_has(&run.stderr, "unknown variable `#mood`");
    assert_has(&run.success(), "4P5/6M3/PPPP1PPPPP/RNABQKB1NR b");
    assert_has(&home.run(&["check", "mine.sgf"]).success(), "is valid, with 1 warning");
    home.write("games/kept.sgf", SAVE);
    assert_has(&home.run(&["games", "mine"]).success(), "kept");
    home.write("bad.sgf", "Orthodox Chess\n{ e2e5 }");
    assert_has(&home.run(&["check", "bad.sgf"]).failure(), "bad.sgf:2:3");
}

#[test]
fn a_game_goes_to_pgn_and_back() {
    let home = home();
    home.run(&["convert", "mine.sgf", "-o", "mine.pgn"]).success();
    assert_has(&read(&home, "mine.pgn"), "[White \"René\"]");
    assert_has(&read(&home, "mine.pgn"), "1. e4 e5 2. Mg3 *");
    home.run(&["convert", "mine.pgn", "-o", "back.sgf"]).success();
    assert_eq!(
        read(&home, "back.sgf"),
        "Mine:Capablanca Chess\n$player1 = \"René\"\n\
         change-piece-name(\"Chancellor\", \"Marshall\", \"M\")\n{\ne2e4 e7e5 h1g3\n}\n"
    );
}

#[test]
fn what_is_left_out_is_said() {
    let home = home();
    let run = home.run(&["convert", "mine.sgf", "-o", "mine.toml"]);
    assert_has(&run.stderr, "no place for the moves or the players");
    assert_eq!(home.run(&["perft", "mine.toml", "2"]).success(), "784\n");
    home.write("two.pgn", "1. e4 *\n\n1. d4 {Solid} (1. c4) *");
    assert_has(&home.run(&["convert", "two.pgn", "-o", "x.sgf"]).failure(), "--number");
    let run = home.run(&["convert", "two.pgn", "--number", "2", "-o", "x.sgf"]);
    assert_has(&run.stderr, "no place for the variations or the comments");
    assert_eq!(read(&home, "x.sgf"), "Orthodox Chess\n{\nd2d4\n}\n");
}

#[test]
fn a_refusal_writes_nothing_and_the_input_is_never_overwritten() {
    let home = home();
    home.write("old.sgf", "old").write("games/kept.sgf", SAVE);
    assert_has(&home.run(&["convert", "crazyhouse", "-o", "old.sgf"]).failure(), "`drops`");
    assert_eq!(read(&home, "old.sgf"), "old");
    for (input, output) in [("mine.sgf", "./mine.sgf"), ("kept", "games/kept.sgf")] {
        assert_has(&home.run(&["convert", input, "-o", output]).failure(), "never overwritten");
        assert_eq!(std::fs::read(home.path().join(output)).unwrap(), SAVE);
    }
    assert_has(&home.run(&["convert", "mine.sgf", "-o", "mine.txt"]).failure(), "must end in");
}
