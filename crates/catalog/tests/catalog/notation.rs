//! SAN, coordinates and FEN.

use heterodox_formats::notation::{Coordinates, move_words, numbered_line, read_move, san};
use heterodox_rules::Game;

use crate::kit::{Ask, men, setup, start};

fn written(game: &Game, text: &str) -> String {
    san(game, read_move(game, text).unwrap())
}

fn coordinates(game: &Game, text: &str) -> String {
    Coordinates::default()
        .write(game, read_move(game, text).unwrap_or_else(|error| panic!("{error}")))
}

fn complaint(game: &Game, text: &str) -> String {
    read_move(game, text).unwrap_err().to_string()
}

#[test]
fn san_names_as_little_of_the_origin_as_it_can() {
    let game = men("chess", "Kh1 Qa1 Qa3 Qc1 Nf3 kh7", "w");
    let moves = ["a1b2", "a3b2", "c1b2", "f3d4"];
    assert_eq!(moves.map(|mv| written(&game, mv)), ["Qa1b2", "Q3b2", "Qcb2", "Nd4"]);
    assert_eq!(
        written(&men("chess", "Ke1 Ne2 Nb1 kh8 re8", "w"), "b1c3"),
        "Nc3",
        "a pinned rival is none"
    );
}

#[test]
fn san_marks_captures_promotions_checks_and_mates() {
    let game = men("chess", "Ke1 Rh1 Pb7 Pe5 kf8 ra8 pd5", "w K d6");
    let moves = ["b7a8q", "b7b8n", "e5d6", "e1g1"];
    assert_eq!(moves.map(|mv| written(&game, mv)), ["bxa8=Q+", "b8=N", "exd6", "O-O+"]);
    assert_eq!(written(&start("chess").after("f3 e5 g4"), "d8h4"), "Qh4#");
}

#[test]
fn san_stretches_to_the_unusual_moves() {
    assert_eq!(written(&men("crazyhouse", "Kh1 kh8", "[P] w"), "@e4"), "P@e4");
    assert_eq!(written(&start("shogi").after("c3c4 g7g6"), "b2h8+"), "Bxh8=+B");
    assert_eq!(written(&men("grotesque", "Ke1 Ra1 kj8", "w Q"), "e1b1"), "O-O-O/b1");
    assert_eq!(written(&men("ultima", "Kh1 ka8 Wd4 ie5", "w"), "d4d4"), "Wd4xd4");
    let lion = men("chu-shogi", "Kl1 kl12 Nf6 gf7 sg8", "w");
    assert_eq!(
        ["f6f7,f7g8", "f6f7,f7f6", "pass"].map(|mv| written(&lion, mv)),
        ["Nxf7xg8", "Nxf7-f6", "--"]
    );
}

#[test]
fn moves_are_read_as_people_write_them() {
    let game = men("chess", "Ke1 Rh1 Ng4 Pb7 Pe5 kh8 ph7 pd5", "w K d6");
    let spellings: [(&str, &[&str]); 4] = [
        ("g4f6", &["Nf6", "nf6", "NF6", "Ng4-f6", "Ngf6!?", "G4F6", "Nf6>B", " Nf6 "]),
        ("e1g1", &["O-O", "0-0", "o-o", "O–O", "e1h1"]),
        ("b7b8q", &["b8=Q+", "b8Q", "b8(Q)", "b8=q", "b7b8Q"]),
        ("e5d6", &["exd6", "ed6", "e:d6", "exd6 e.p.", "exd6ep", "e5xd6", "Pxd6", "exd6(Pd7)"]),
    ];
    for (meant, texts) in spellings {
        for text in texts {
            assert_eq!(coordinates(&game, text), meant, "{text}");
        }
    }
}

#[test]
fn a_bishop_is_never_taken_for_a_pawn_of_the_b_file() {
    let both = men("chess", "Kh1 Pb2 Ba5 kh8 nc3", "w");
    assert_eq!([coordinates(&both, "Bxc3"), coordinates(&both, "bxc3")], ["a5c3", "b2c3"]);
    assert!(!men("chess", "Kh1 Pb2 kh8 nc3", "w").allows("Bxc3"));
    assert!(!men("chess", "Kb1 Pb2 Ba5 kh8 pc3 rb8", "w").allows("bxc3"), "the pawn is pinned");
}

#[test]
fn a_bishop_named_by_its_rank_is_not_taken_for_a_cell_of_the_b_file() {
    let game = men("chess", "Kh1 Ba2 Ba6 Nb2 kh7", "w");
    assert_eq!(
        ["B2c4", "b2c4", "B2C4"].map(|text| coordinates(&game, text)),
        ["a2c4", "b2c4", "b2c4"]
    );
}

#[test]
fn a_bad_move_is_told_why() {
    let game = men("chess", "Ke1 Ne2 Ra1 Ra5 Pg7 kb8 re8", "w");
    assert_eq!(complaint(&game, "Nc3"), "`Nc3` is illegal: it would leave the mover in check");
    assert_eq!(complaint(&game, "Ra3"), "`Ra3` is ambiguous: it could be R1a3 or R5a3");
    assert!(complaint(&game, "g7g8").contains("g8=Q or g8=R"));
    for text in ["Qd4", "", "é", "@", "z99z99"] {
        assert!(complaint(&game, text).ends_with("is not a move that White can make"));
    }
}

#[test]
fn a_line_is_numbered_by_turns_and_reads_back() {
    for (name, line) in
        [("chess", "1. e4 e5 2. Nf3"), ("progressive-italian", "1. e4 2. e5 Nf6 3. d4 Nc3 Bg5")]
    {
        assert_eq!(numbered_line(&start(name), &start(name).after(line).history()), line);
    }
    assert_eq!(start("chess").after("1.e4 1...a6, 2.e5 d5 3.exd6 e.p.").on("d6"), "P");
}

#[test]
fn a_fen_is_read_in_the_short_and_foreign_forms() {
    let forms = [
        ("chess", "7k/8/8/8/8/8/8/KR6", "7k/8/8/8/8/8/8/KR6 w - - 0 1"),
        ("chess", "  7k/8/8/8/8/8/8/KR6\tb 3 9\n", "7k/8/8/8/8/8/8/KR6 b - - 3 9"),
        ("chess", "4k2r/8/8/8/8/8/8/R3K3 w Ah", "4k2r/8/8/8/8/8/8/R3K3 w Qk - 0 1"),
        ("chess960", "1k4r1/8/8/8/8/8/8/RK6 w Qk", "1k4r1/8/8/8/8/8/8/RK6 w Ag - 0 1"),
        ("chess", "7k/8/8/8/4P3/8/8/K7 b - e3", "7k/8/8/8/4P3/8/8/K7 b - - 0 1"),
        ("crazyhouse", "7k/8/8/8/8/8/8/K7/nPQ w", "7k/8/8/8/8/8/8/K7[QPn] w - - 0 1"),
        ("crazyhouse", "7k/8/8/8/8/8/8/K7[-] w", "7k/8/8/8/8/8/8/K7[] w - - 0 1"),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/1HE1K4 r", "3k5/9/9/9/9/9/9/9/9/1NB1K4 w - - 0 1"),
    ];
    for (game, read, written) in forms {
        assert_eq!(setup(game, read).fen(), written);
    }
}

#[test]
fn state_that_a_fen_has_no_field_for_is_written_by_name() {
    assert!(
        start("progressive-italian").after("e4 e5").fen().ends_with(" 0 1 played=1 passing=e6e5")
    );
    assert!(setup("circe", "4k3/8/8/8/8/8/8/4K2R w K").after("Rh2").fen().ends_with(" unmoved=e1"));
}

#[test]
fn a_bad_fen_is_refused_with_the_text_at_fault_and_the_game_is_unchanged() {
    let faults = [
        ("", "", "the position is empty"),
        ("7k/8/8/8/8/8/K7 w", "7k/8/8/8/8/8/K7", "the board has 8 ranks, but this has 7"),
        ("7k/8/9/8/8/8/8/K7 w", "9", "rank 6 has 9 cells, but should have 8"),
        ("7k/8/3Z4/8/8/8/8/K7 w", "Z", "no piece has the symbol `Z`"),
        ("7k/8/3♞4/8/8/8/8/K7 w", "♞", "unexpected `♞`"),
        ("7k/8/8/8/8/8/8/K7[Q] w", "Q", "this game has no drops"),
        ("7k/8/8/8/8/8/8/K7 x", "x", "the side to move is `w` or `b`"),
        ("7k/8/8/8/8/8/8/K7 w K", "K", "the castling right `K` does not fit"),
        ("7k/8/8/8/8/8/8/K7 w - e6", "e6", "no pawn can be taken en passant on e6"),
        ("7k/8/8/8/8/8/8/K7 w - e9", "e9", "`e9` is not a cell"),
        ("7k/8/8/8/8/8/8/K7 w - - 3+3 0 1", "3+3", "this game does not count checks"),
        ("7k/8/8/8/8/8/8/K7 w - - 0 1 bm", "bm", "unexpected `bm`"),
        ("7k/8/8/8/8/8/8/K7 w struck=a1", "struck=a1", "no state called `struck`"),
    ];
    let mut game = start("chess");
    for (fen, text, cause) in faults {
        let error = game.set_fen(fen).unwrap_err();
        assert!(error.message.contains(cause) && &fen[error.span.clone()] == text, "{error:?}");
    }
    assert_eq!(game.fen(), start("chess").fen());
}

#[test]
fn a_position_that_play_cannot_start_from_is_refused() {
    let faults = [
        ("chess", "8/8/8/8/8/8/8/K7 w", "Black has no royal piece"),
        ("chess", "R6k/8/8/8/8/8/8/K7 w", "Black is in check but not to move"),
        ("chess", "7k/8/8/8/8/8/8/K^7 w", "this game has no second board"),
        ("chess", "7k/8/8/8/8/8/8/K7 w played=1", "a turn of this game has only one move"),
        (
            "progressive",
            "7k/8/8/8/8/8/8/K7 w played=1",
            "more moves have been played than this turn has",
        ),
        ("chess", &"8/".repeat(9000), "a FEN may have at most 10000 characters"),
    ];
    for (game, fen, cause) in faults {
        assert_eq!(start(game).set_fen(fen).unwrap_err().message, cause);
    }
}

#[test]
fn a_list_of_moves_may_end_with_a_result_as_it_is_printed() {
    for result in ["1-0", "0–1", "½-½", "3/4-1/4", "*"] {
        let text = format!("1. e4 0-0 {result}");
        assert_eq!(move_words(&text).collect::<Vec<_>>(), ["e4", "0-0"]);
    }
}

#[test]
fn an_endless_move_is_refused_unread() {
    let error = read_move(&start("seirawan"), &"e4/".repeat(10_000)).unwrap_err();
    assert!(error.to_string().ends_with("no move is this long"), "{error}");
}
