use crate::kit::{Home, assert_has};
use crate::talk::{Talk, after, answer};

const MATE_IN_ONE: &str = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
const TERROR: &str = "extends = 'chess'\npieces.Q.moves = 'QN'";

fn in_variant(variant: &str, input: &str) -> String {
    answer(&format!("setoption name UCI_Variant value {variant}\n{input}"))
}

#[test]
fn the_handshake_lists_games_by_the_names_that_other_engines_use() {
    let text = answer("\u{feff}\r\n  uci  \r\nisready\r\n");
    for part in ["combo default chess", "var fischerandom", "var xiangqi", "uciok\nreadyok\n"] {
        assert_has(&text, part);
    }
}

#[test]
fn perft_gives_a_line_for_each_move_and_the_total() {
    let text = answer("position startpos\ngo perft 3\nquit\n");
    assert_has(&text, "e2e4: 600\n");
    assert_has(&text, "\n\nNodes searched: 8902\n");
    assert_has(&in_variant("Chinese Chess", "go perft 2"), "Nodes searched: 1920\n");
}

#[test]
fn a_position_may_extend_shorten_or_replace_the_last() {
    let games = ["e2e4", "e2e4 d7d5 e4d5", "e2e4 d7d5", "g1f3"];
    let input = games.map(|moves| format!("position startpos moves {moves}\nd\n")).concat();
    assert_eq!(
        after(&in_variant("zh", &input), "Fen: "),
        [
            "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR[] b KQkq - 0 1",
            "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR[P] b KQkq - 0 2",
            "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR[] w KQkq - 0 2",
            "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R[] b KQkq - 1 1",
        ]
    );
}

#[test]
fn chess960_castles_from_any_file_by_taking_the_rook() {
    let castle = "position fen 4k3/8/8/8/8/8/8/1K1R4 w D - 0 1 moves b1d1\nd";
    for option in ["UCI_Chess960 value true", "UCI_Variant value chess960"] {
        let text = answer(&format!("setoption name {option}\n{castle}"));
        assert_has(&text, "Fen: 4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
    }
}

#[test]
fn piped_searches_finish_in_order_within_each_kind_of_limit() {
    let limits =
        ["depth 3", "nodes 500", "movetime 20", "mate 1", "wtime 300 btime -5 winc 0 movestogo 5"];
    let input = limits.map(|limit| format!("{MATE_IN_ONE}\ngo {limit}\n")).concat();
    let text = answer(&input);
    assert_eq!(after(&text, "bestmove "), ["a1a8"; 5]);
    assert_has(&text, "score mate 1 ");
}

#[test]
fn searchmoves_and_multipv_choose_the_lines() {
    let text = answer("setoption name multipv value 3\ngo searchmoves a2a3 h2h4 depth 2");
    assert_has(&text, "multipv 2");
    assert!(!text.contains("multipv 3"));
    assert!(["a2a3", "h2h4"].contains(&&after(&text, "bestmove ")[0][..4]));
}

#[test]
fn the_move_is_held_until_stop_or_ponderhit() {
    let mut talk = Talk::new();
    for (go, release) in [("infinite depth 1", "stop"), ("ponder depth 1", "ponderhit")] {
        talk.ask(&format!("{MATE_IN_ONE}\ngo {go}"), "info depth 1");
        for _ in 0..20 {
            assert!(!talk.ask("isready", "readyok").contains("bestmove"));
        }
        assert_has(&talk.ask(release, "bestmove"), "bestmove a1a8");
    }
}

#[test]
fn a_long_search_answers_isready_stop_and_quit() {
    let mut talk = Talk::new();
    assert!(!talk.ask("go movetime 3600000\nisready", "readyok").contains("bestmove"));
    talk.ask("stop", "bestmove");
    assert_eq!(after(&answer("go depth 99\ngo depth 99\nquit\n"), "bestmove").len(), 2);
    assert_has(&answer("go infinite"), "bestmove");
}

#[test]
fn castling_rights_that_do_not_fit_are_dropped_with_a_warning() {
    let text = answer("position fen r3k3/8/8/8/8/8/8/4K2R w KQkq - 0 1\nd");
    assert_has(&text, "warning: the castling rights `Qk` do not fit");
    assert_has(&text, "Fen: r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1");
}

#[test]
fn perft_can_be_stopped() {
    let mut talk = Talk::new();
    talk.ask("go perft 20\nisready", "readyok");
    assert!(!talk.ask("stop", "info string perft was stopped").contains("Nodes"));
    assert_has(&talk.ask("go perft 5", "Nodes"), "Nodes searched: 4865609\n");
}

#[test]
fn a_rating_weakens_the_engine_only_when_it_is_asked_to() {
    let depth_with = |limited| {
        let options = "setoption name UCI_Elo value 500\nsetoption name UCI_LimitStrength value";
        let text = answer(&format!("{options} {limited}\ngo depth 4"));
        after(&text, "info depth ").last().unwrap()[..1].to_owned()
    };
    assert_eq!([depth_with(true), depth_with(false)], ["1", "4"]);
}

#[test]
fn the_options_of_fairy_stockfish_are_no_errors() {
    let options = [
        "Use NNUE value false",
        "EvalFile value my nets/xiangqi.nnue",
        "SyzygyPath value <empty>",
        "UCI_AnalyseMode value true",
        "Slow Mover value 80",
        "Threads value 512",
        "Clear Hash",
    ];
    let text = answer(&options.map(|option| format!("setoption name {option}\n")).concat());
    assert!(!text.contains("error"), "{text}");
    assert_has(&text, "`EvalFile` has no effect");
}

#[test]
fn an_unknown_word_of_go_is_reported_and_skipped() {
    let text = answer(&format!("{MATE_IN_ONE}\ngo haste 9 depth 2"));
    assert_has(&text, "`go` has no argument `haste`");
    assert_has(&text, "bestmove a1a8");
}

#[test]
fn a_game_is_announced_unless_xboard_knows_it() {
    let announced = "info string variant losalamos files 6 ranks 6 pocket 0 template fairy \
        startpos rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1\n";
    assert_eq!(in_variant("losalamos", ""), announced);
    assert_eq!(in_variant("crazyhouse", ""), "");
}

#[test]
fn a_game_that_is_over_has_no_best_move() {
    let text = answer(&format!("{MATE_IN_ONE} moves a1a8\ngo depth 2"));
    assert_has(&text, "score mate 0\nbestmove (none)");
}

#[test]
fn after_a_mistake_nothing_is_searched_until_it_is_mended() {
    let too_long = format!("position startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(60_000));
    for (mistake, cause) in [
        ("setoption name UCI_Variant value shoggi\nposition startpos", "did you mean `Shogi`?"),
        ("position startpos moves e2e4 e7e4", "move 2: `e7e4`"),
        // As loose SAN this would be a move of the bishop.
        ("position fen 4k3/8/8/8/8/8/3B4/4K3 w moves b2b4", "move 1: `b2b4`"),
        ("position fen 8/8 w", "the board has 8 ranks"),
        ("position", "expected `position startpos`"),
        (&too_long, "over-1-MB"),
    ] {
        let mend = format!("setoption name UCI_Variant value chess\n{MATE_IN_ONE}");
        let text = answer(&format!("{mistake}\ngo depth 1\n{mend}\ngo depth 1"));
        assert_has(&text, cause);
        assert_eq!(after(&text, "bestmove "), ["(none)", "a1a8"], "{cause}");
    }
}

#[test]
fn bad_lines_are_reported_and_survived() {
    let lines: [&[u8]; 8] = [
        b"\xff\xfe\0",
        b"setoption",
        b"setoption name Hash value 0",
        b"setoption name Ponder value maybe",
        b"setoption name Nothing",
        b"go depth",
        b"go perft 999999",
        b"go searchmoves e2e5",
    ];
    let input = [&lines.join(&b'\n')[..], b"\nisready"].concat();
    let text = Home::new().run_with_input(&["engine"], input).success();
    assert_eq!(after(&text, "info string error: ").len(), lines.len(), "{text}");
    assert!(text.ends_with("readyok\n"));
}

#[test]
fn a_users_game_is_found_in_every_way() {
    let home = Home::new();
    home.write("my files/terror.toml", TERROR);
    let (choose, path) =
        ("setoption name UCI_Variant value", "setoption name VariantPath value my files");
    for (args, input) in [
        (&["engine", "my files/terror.toml"][..], String::new()),
        (&["engine"], format!("{choose} my files/terror.toml")),
        (&["engine"], format!("{choose} my files/terror.toml+circe")),
        (&["engine"], format!("{path}/terror.toml\n{choose} terror")),
        (&["engine"], format!("{choose} terror\n{path}")),
    ] {
        let text = home.run_with_input(args, format!("{input}\ngo perft 1")).success();
        assert_has(&text, "Nodes searched: 22\n");
    }
    assert_has(&home.run_with_input(&["engine"], format!("{path}\nuci")).success(), " var terror ");
    assert_has(&home.run(&["engine", "terror"]).failure(), "unknown game");
}
