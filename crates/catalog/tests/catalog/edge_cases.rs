//! Small inputs that other variant programs got wrong.

use crate::kit::{Ask, chess_with, men, refusal, setup, start};
use heterodox_rules::MoveKind;

#[test]
fn a_forbidden_mate_is_no_move() {
    let game = setup("shogi", "8k/9/7+R1/9/9/9/9/9/K8[P] w - - 0 1");
    assert_eq!((game.allows("P@i8"), game.moves().len()), (false, 92));
}

#[test]
fn a_doubled_atom_is_a_rider() {
    let game = setup(&chess_with("pieces.L.moves = 'CC'"), "7k/8/8/8/8/8/8/L6K w - - 0 1");
    assert_eq!((game.moves().len(), game.targets("a1")), (7, "b4 c7 d2 g3".into()));
    assert_eq!(
        men(&chess_with("pieces.L.moves = 'fDD'"), "La1 Kh1 kh8", "w").targets("a1"),
        "a3 a5 a7"
    );
}

#[test]
fn castling_text_is_accepted_in_a_shuffled_game() {
    let fen = "br2q1kr1n/ppp3pppp/4pp3c/1n1p6/1Q3P4/1P1P4P1/PBP1P1PPCb/1RNB2KR1N b HBhb - 1 1";
    let game = setup("caparandom", fen);
    assert!(game.after("O-O").board().starts_with("br2q2rkn/"));
}

#[test]
fn a_hopper_is_not_dropped_where_it_could_never_move() {
    let game =
        setup("extends = 'shogi'\npieces.H.moves = 'fpR'", "k8/9/9/9/9/9/9/9/K8[H] w - - 0 1");
    assert_eq!((game.allows("H@e7"), game.allows("H@e8"), game.moves().len()), (true, false, 65));
}

#[test]
fn castling_rights_survive_on_an_irregular_board() {
    let fen = "1*******/rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let game = chess_with(&format!("start = '{fen}'"));
    assert_eq!([start(&game).fen(), setup(&game, fen).fen()], [fen; 2]);
    assert_eq!(start(&game).after("Nf3 Nf6 g3 g6 Bg2 Bg7 O-O O-O").on("g8"), "k");
}

#[test]
fn a_king_that_stays_put_does_not_castle_out_of_check() {
    assert_eq!(setup("atomic+chess960", "7k/8/8/8/8/8/2PP4/1RK4q w Q - 0 1").moves(), ["c1b2"]);
}

#[test]
fn a_chance_en_passant_survives_loading_in_duck_chess() {
    let mut game =
        setup("duck", "r1b1k3/pp3pb1/4p3/2p2p2/2PpP2q/1P1P1P2/P1K1*3/RN1Q2N1 b q e3 0 17");
    assert_eq!(
        game.after("d4e3,e3d4").board(),
        "r1b1k3/pp3pb1/4p3/2p2p2/2P*3q/1P1PpP2/P1K5/RN1Q2N1"
    );
    assert_eq!(game.perft(1), 1483);
}

#[test]
fn one_type_of_pawn_takes_another_en_passant() {
    let game = setup(
        &chess_with("pieces.S = { moves = 'mfWcfF', pawn = true }"),
        "4k3/3p4/8/4S3/8/8/8/4K3 b - - 0 1",
    );
    assert_eq!(game.after("d7d5 e5d6").board(), "4k3/8/3S4/8/8/8/8/4K3");
}

#[test]
fn a_step_and_a_castling_to_one_cell_have_two_names() {
    let game = start(&chess_with("start = '3k2/6/6/6/6/3K1R w K - 0 1'"));
    let mut names = game.moves();
    names.dedup();
    assert_eq!(names.len(), 12);
    assert_eq!([game.after("d1e1").on("f1"), game.after("d1f1").on("d1")], ["R", "R"]);
    assert_eq!(game.after("d1f1").on("e1"), "K");
}

#[test]
fn both_colours_have_every_castling() {
    let array = "r4k4r/11/11/11/11/11/11/11/11/R4K4R";
    let wildebeest = chess_with(&format!("start = '{array}'\ncastling.king_steps = [1, 2, 3, 4]"));
    for side in ["w", "b"] {
        let game = setup(&wildebeest, &format!("{array} {side} KQkq - 0 1"));
        let castlings = game.legal_moves().iter().filter(|mv| mv.kind() == MoveKind::Castle);
        assert_eq!((castlings.count(), game.moves().len()), (8, 39));
    }
}

#[test]
fn the_piece_that_gives_an_unexpected_check_is_known() {
    let game =
        setup(&chess_with("pieces.G.moves = 'vWcF'"), "8/8/8/8/3g2k1/5g2/G4K2/3q4 w - - 0 1");
    assert_eq!([game.result(), game.checking()], ["0-1 by checkmate", "f3"]);
}

#[test]
fn a_range_can_have_two_digits() {
    let game = "start = '1/1/1/1/1/1/1/1/1/1/1/1/1/R'\npieces.R.moves = 'R10'";
    assert_eq!(start(game).moves().len(), 10);
}

#[test]
fn a_bent_rider_is_more_than_its_first_step() {
    let game = men(&chess_with("pieces.G.moves = 'FyafsF'"), "Ga1 Kh1 kh8", "w");
    assert_eq!(game.targets("a1"), "b2 b3 b4 b5 b6 b7 b8 c2 d2 e2 f2 g2 h2");
}

#[test]
fn a_comment_after_a_value_is_a_comment_and_one_inside_it_is_refused() {
    assert_eq!(start(&chess_with("pieces.N.moves = 'N' # Knight-like")).moves().len(), 20);
    let inside = refusal(&chess_with("pieces.N.moves = 'N # Knight-like'"));
    assert_eq!(
        inside,
        "test.toml:2: `#` is not a Betza atom (a comment goes after the closing quote)"
    );
    assert!(refusal(&chess_with("pieces.N.moves = N # Knight-like")).starts_with("test.toml:2: "));
}

#[test]
fn true_may_have_capitals() {
    assert_eq!(start(&chess_with("compulsory_capture = True")).after("e4 d5").moves(), ["e4d5"]);
}

#[test]
fn an_unknown_key_flag_zone_or_parent_is_refused_with_its_line() {
    let faults = [
        ("casteling = false", "unknown key `casteling` (did you mean `castling`?)"),
        ("pieces.Q.roal = true", "unknown key `roal` (did you mean `royal`?)"),
        (
            "pieces.P.promotion.zone = 'last rnak'",
            "`last rnak` is not a zone of this 8x8 board (did you mean `last rank`?)",
        ),
    ];
    for (line, message) in faults {
        assert_eq!(refusal(&chess_with(line)), format!("test.toml:2: {message}"));
    }
    assert_eq!(
        refusal("extends = 'capablanka'"),
        "test.toml:1: unknown game `capablanka` (did you mean `capablanca`?)"
    );
}

#[test]
fn a_taller_board_promotes_on_its_own_last_rank() {
    let tall = chess_with("start = 'rnbqkbnr/pppppppp/8/8/8/8/8/8/PPPPPPPP/RNBQKBNR'");
    let game = men(&tall, "Kh1 Pa7 Pb9 kh9", "w");
    assert_eq!([game.after("a8").on("a8"), game.after("b10=Q").on("b10")], ["P", "Q"]);
}

#[test]
fn a_board_past_the_limit_is_refused() {
    let huge = chess_with(&format!("start = 'k16/{}K16'", "17/".repeat(15)));
    assert_eq!(
        refusal(&huge),
        "test.toml:2: this 17x17 board of 289 cells is too large (the limits are 256 cells and 26 files)"
    );
}
