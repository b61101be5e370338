//! Each kind of play. The solutions on the usual board are Popeye's, and the others were worked out by hand.

use heterodox_proof::{Goal, Options, Problem, Stipulation, StipulationError};
use heterodox_rules::Side;

use crate::kit::{answers, game, problem};

fn chess(fen: &str, stipulation: &str) -> Vec<String> {
    answers(&problem("chess", fen, stipulation))
}

fn with(options: Options, fen: &str, stipulation: &str) -> Vec<String> {
    answers(&Problem { options, ..problem("chess", fen, stipulation) })
}

#[test]
fn a_stipulation_is_written_as_it_is_read_and_names_who_starts() {
    let game = game("chess");
    let board = &game.spec().board;
    let white = "#2 =3 s#4 r=2 semi-r#2 h#2.5 hs#3 ser-s#9 2->ser-h#4 exact-#3 dia6 pser-hdia10 003 ep1 ~1 #=2";
    let black =
        "h#2 h==3 hs#2.5 hzg74 ser-h=12 ser-hs#5 3->ser-#2 reci-h#2 reci-h(=)#3 a=>b5.5 pser-h#6";
    for (words, side) in [(white, Side::White), (black, Side::Black)] {
        for word in words.split(' ') {
            let stipulation = Stipulation::parse(&word.to_uppercase(), board).unwrap();
            assert_eq!(
                (&*stipulation.write(board), stipulation.first_side(&Options::default())),
                (word, side)
            );
        }
    }
    for word in [
        "",
        "#",
        "#0",
        "#2.5",
        "h#2.7",
        "ser-#2.5",
        "2->#3",
        "zi92",
        "h#1000",
        "h#99999999999",
        "é#2",
        "zé2",
    ] {
        assert!(Stipulation::parse(word, board).is_err(), "{word}");
    }
    assert_eq!(Stipulation::parse("h##2", board), Err(StipulationError::Unsupported("##")));
}

#[test]
fn a_target_on_a_large_board_takes_the_most_digits_unless_a_colon_parts_them() {
    let game = game("chess-12x12");
    let board = &game.spec().board;
    for (word, cell, moves) in [("za112", "a11", 2), ("za1:12", "a1", 12), ("za110", "a1", 10)] {
        let stipulation = Stipulation::parse(word, board).unwrap();
        assert_eq!(
            (stipulation.goal, stipulation.moves),
            (Goal::Target(board.cell_named(cell).unwrap()), moves)
        );
    }
}

#[test]
fn a_direct_mate_has_keys_tries_and_threats() {
    let options = Options { variations: true, refutations: 1, ..Options::default() };
    assert_eq!(
        with(options, "k7/8/2K5/7p/8/8/8/6R1 w", "#2"),
        [
            "c6b6! threat (g1g8#)",
            "c6c7! threat (g1a1#)",
            "g1a1+? but (a8b8!)",
            "g1g8+? but (a8a7!)"
        ]
    );
    assert_eq!(chess("8/8/8/8/8/1R4p1/7p/5K1k w", "=1"), ["b3g3=!"]);
}

#[test]
fn play_after_the_key_shows_what_refutes() {
    let options = Options { post_key: true, ..Options::default() };
    assert_eq!(with(options, "k7/8/1K6/7p/8/8/8/6R1 b", "#2"), ["threat (g1g8#)"]);
    assert_eq!(
        with(options, "k7/8/2K5/7p/8/8/8/6R1 b", "#2")[..3],
        ["a8a7 refutes", "a8b8 refutes", "h5h4 refutes"]
    );
}

#[test]
fn a_selfmate_fails_to_any_move_that_does_not_mate() {
    let options = Options { variations: true, refutations: 1, ..Options::default() };
    assert_eq!(
        with(options, "8/8/5p2/5R2/8/6pk/7p/7K w", "s#1"),
        ["f5f4? (g3g2#) but (f6f5!)", "f5h5+? but (h3g4!)"]
    );
}

#[test]
fn a_reflex_mate_needs_only_that_the_defender_can_mate() {
    let options = Options { variations: true, ..Options::default() };
    assert_eq!(with(options, "8/r7/8/8/8/6k1/8/6K1 w", "r#1"), ["g1h1! (a7a1#)"]);
    assert_eq!(chess("k7/8/1K6/8/8/8/8/6R1 w", "r#2"), ["g1g8#?!?"]);
}

#[test]
fn help_play_has_shorter_solutions_and_set_play_unless_it_is_exact() {
    assert_eq!(
        with(Options { set_play: true, ..Options::default() }, "8/8/8/8/P2N4/1K6/1p6/k7 b", "h#2"),
        ["b2b1N d4c2#", "set a4a5 b2b1N d4c2#", "set b3a3 b2b1B d4b3#", "set b3a3 b2b1R d4c2#"]
    );
    assert_eq!(
        chess("8/8/8/8/4N2p/8/5K2/7k b", "exact-h#2"),
        ["h4h3 f2f1 h3h2 e4f2#", "h4h3 f2f1 h3h2 e4g3#"]
    );
    assert_eq!(chess("8/8/8/8/7p/8/P4K2/7k b", "h=3").len(), 14);
}

#[test]
fn a_series_may_have_an_introduction() {
    assert_eq!(
        chess("8/8/8/7P/8/7p/5K2/7k w", "ser-#4"),
        ["h5h6 h6h7 h7h8Q h8h3#", "h5h6 h6h7 h7h8R h8h3#"]
    );
    assert_eq!(chess("8/8/8/8/4N2p/8/5K2/7k b", "ser-h#3"), ["h4h3 h3h2 e4g3#"]);
    let lines = chess("8/8/8/6P1/8/7p/5K2/7k b", "1->ser-#4");
    assert_eq!((lines.len(), &*lines[0]), (5, "h1h2 g5g6 g6g7 g7g8Q g8g1#"));
}

#[test]
fn a_proof_game_reaches_its_target() {
    let target =
        problem("chess", "rnb1kbnr/ppp1pppp/8/3q4/8/8/PPPP1PPP/RNBQKBNR w", "#1").game.diagram();
    let game = game("chess");
    let stipulation = Stipulation::parse("dia2.0", &game.spec().board).unwrap();
    let problem = Problem { target: Some(target), ..Problem::new(game, stipulation) };
    assert_eq!(answers(&problem), ["e2e4 d7d5 e4d5 d8d5dia"]);
}

#[test]
fn a_goal_can_name_the_mating_man() {
    let game = game("chess");
    let cell = |name| game.spec().board.cell_named(name);
    let fools_mates = |origin, cell: Option<heterodox_rules::Cell>| {
        let stipulation = Stipulation::parse("h#2", &game.spec().board).unwrap();
        let cells = cell.map_or(heterodox_rules::Bits::ALL, heterodox_rules::Bits::single);
        let goal =
            Goal::MateBy { origin, cells, types: (0..6).map(heterodox_rules::PieceType).collect() };
        answers(&Problem::new(game.clone(), Stipulation { goal, ..stipulation })).len()
    };
    assert_eq!(fools_mates(cell("d8"), cell("h4")), 8);
    assert_eq!(fools_mates(cell("f8"), None), 0);
    assert_eq!(fools_mates(None, cell("g3")), 0);
}

#[test]
fn other_games_have_drops_long_turns_and_other_ways_to_win() {
    assert_eq!(answers(&problem("shogi", "4k4/9/4P4/9/9/9/9/9/4K4[G] w", "#1")), ["G@e8#!"]);
    // The rook needs both moves of the turn, and may not check with the first.
    let keys = answers(&problem("marseillais", "k7/8/1K6/8/8/8/6P1/6R1 w - - 0 2", "#1"));
    assert!(
        keys.contains(&"g1h1! (h1h8#)".to_owned())
            && !keys.iter().any(|key| key.starts_with("g1a1")),
        "{keys:?}"
    );
    assert_eq!(answers(&problem("atomic", "kn6/8/8/8/8/8/8/1R5K w", "#1")), ["b1b8#!"]);
}

#[test]
fn a_limit_on_flights_binds_all_but_the_last_two_moves() {
    let keys = |most| {
        let options = Options { max_flights: Some(most), ..Options::default() };
        with(options, "8/1k6/8/3K4/8/8/7R/6R1 w", "#3").len()
    };
    assert_eq!([4, 5, 6].map(keys), [0, 8, 10]);
}

#[test]
fn a_mate_that_can_be_refused_needs_a_second_unless_the_defender_helps() {
    let solves = |fen, stipulation| !answers(&problem("refusal", fen, stipulation)).is_empty();
    assert!(!solves("k7/8/1K6/8/8/8/8/6R1 w", "#1"));
    assert!(solves("k7/8/1K6/8/8/8/8/6R1 w", "h#0.5"));
    assert!(solves("k7/8/1K6/8/8/8/8/6RR w", "#1"));
}
