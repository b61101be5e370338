//! What the author of a definition is told when it is wrong, or probably not what was meant.

use crate::kit::{chess_with, definition, load, refusal, start};
use heterodox_catalog::Catalog;
use heterodox_formats::definition::Choices;

#[test]
fn a_message_shows_the_line_the_text_the_cause_and_a_remedy() {
    let error = load("extends = \"chess\"\n\n[pieces.N]\nmoves = \"NL\"", "").err().unwrap();
    let expected = r#"error: `L` is not a Betza atom
 --> test.toml:4:11
  |
4 | moves = "NL"
  |           ^
  |
  = help: programs disagree on L and J: write C for the camel and Z for the zebra"#;
    assert_eq!(error.render(false), expected);
}

#[test]
fn each_mistake_is_refused_at_its_own_text() {
    let mistakes = [
        ("castle = false", "castle", "did you mean `castling`?"),
        ("castling = 'flexable'", "'flexable'", "did you mean `flexible`?"),
        ("check = 'no'", "'no'", "expected `true` or `false`, found text"),
        ("two_boards = 1", "1", "with the keys legal_before"),
        ("format = 2", "2", "install a newer Heterodox"),
        ("format = 2\nstalemate = 'loss'", "2", "install a newer Heterodox"),
        ("name = 'A'\nNAME = 'B'", "NAME", "is given twice"),
        ("stalemate = 'loss'", "stalemate", "belongs in `[endings]`"),
        ("[pieces.N]\nmoves = 'C'\ncastling = false", "castling", "above the first `[table]` line"),
        ("[pieces]\nstart = '8'", "start", "above the first `[table]` line"),
        ("endings.stalemate = 'lose'", "'lose'", "did you mean `loss`?"),
        ("endings.stalemate = 1.5", "1.5", "between 0 and 1"),
        ("endings.repetition = 1", "1", "not between 2 and"),
        ("pieces.A = 'BN'", "'BN'", "with the keys name, moves"),
        ("pieces.A = { name = 'Amazon' }", "{ name = 'Amazon' }", "`moves` is missing"),
        ("pieces.Amazon.moves = 'QN'", "Amazon", "the full name goes in `name`"),
        ("pieces.A = { moves = 'QN', black_symbol = 'Q' }", "A", "the same symbol"),
        ("pieces.N.value = 3.5", "3.5", "expected a whole number"),
        ("pieces.N.long_step.from = 'start'", "long_step", "only a pawn"),
        ("pieces.P.promotion = 'Q'", "'Q'", "with the keys to, black_to"),
        ("pieces.P.promotion.to = 'Q X'", "'Q X'", "unknown piece `X`"),
        ("pieces.K.promotion = { to = 'Q', zone = 'e4' }", "'Q'", "only to another royal piece"),
        ("pieces.P.promotion.to = []", "[]", "names no piece"),
        ("pieces.P.promotion.zone = 'e8, rank 9'", " rank 9", "not a zone of this 8x8 board"),
        ("pieces.P.promotion.zone = 'last 0 ranks'", "last 0 ranks", "not a zone"),
        ("start = 'k7/8/9/8/K7'", "9", "rank 3 has 9 cells"),
        ("start = 'k7/8/3A4/K7'", "A", "no piece has the symbol `A`"),
        ("start = 'kR/2/1K'", "'kR/2/1K'", "Black is in check but not to move"),
        ("board = { files = 'abc' }", "'abc'", "expected 8 different letters"),
        ("goal.pieces = 'K'", "goal", "`zone` is missing"),
        ("extinction.pieces = ''", "''", "names no piece"),
        ("indirect_capture = true", "true", "no piece is given a way to capture"),
        ("turns.moves = 0", "0", "not between 1 and 100"),
        ("check = false\npieces.N.moves = 'kN'", "'kN'", "needs a game with check"),
        ("shuffle = { order = 'Q', number = 8 }", "8", "has 8 arrays"),
        (
            "shuffle = { order = 'Q', number = 0, opposite_colours = 'B' }",
            "'B'",
            "must be in `order`",
        ),
        ("options.n = { min = 1, max = 2, default = 3, sets = 'turns.moves' }", "3", "from 1 to 2"),
    ];
    for (lines, text, cause) in mistakes {
        let error =
            load(&chess_with(lines), "").err().unwrap_or_else(|| panic!("accepted: {lines}"));
        let place = &error.places[0];
        let found = (place.file.as_str(), &place.text[place.span.clone()]);
        assert!(
            found == ("test.toml", text) && error.to_string().contains(cause),
            "{}",
            error.render(false)
        );
    }
}

#[test]
fn a_rule_that_is_wrong_only_for_the_heir_shows_both_files() {
    let heirs = [
        ("extends = 'chess'\npieces.N = false", "no piece has the symbol `N`"),
        ("extends = 'chess'\nboard = 'ring'", "castling needs straight ranks"),
        ("extends = 'chess'\nboard = 'hexagon'", "odd number of ranks"),
        ("extends = 'xiangqi'\nstart = 'k4/5/4K'", "not a zone of this 5x3 board"),
        ("extends = 'chess960'\nstart = 'rnbqkbnr/8/8/RNBKQBNR'", "mirror each other"),
    ];
    for (text, cause) in heirs {
        let shown = load(text, "").err().unwrap().render(false);
        assert!(
            shown.contains(cause) && shown.contains("test.toml:") && shown.contains("built-in/"),
            "{shown}"
        );
    }
}

#[test]
fn a_file_that_is_no_definition_is_refused() {
    let refused = |text| {
        Catalog::built_in()
            .load_text("a.toml", text, &Choices::default())
            .err()
            .unwrap()
            .to_string()
    };
    assert_eq!(refused("# nothing yet\n"), "a.toml:1: this definition is empty");
    assert!(refused("name = 'Mine'").contains("`start` is missing here (give it, or inherit it"));
    assert!(refused("[mine:chess]\nmaxRank = 9").starts_with("a.toml:1: "));
    assert!(refused("name = 'Mine'\nextends = 'chess").starts_with("a.toml:2: "));
}

#[test]
fn input_past_a_limit_is_refused() {
    let symbol = |index: usize| {
        format!(
            "X{}{}",
            char::from(b'A' + (index / 26) as u8),
            char::from(b'A' + (index % 26) as u8)
        )
    };
    let pieces = |count, moves: &str| {
        (0..count)
            .map(|index| format!("pieces.{}.moves = '{moves}'", symbol(index)))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let keys = (0..2000).map(|index| format!("k{index} = 1")).collect::<Vec<_>>().join("\n");
    let limits = [
        ("#".repeat(300_000), "at most 256 KB"),
        (pieces(130, "W"), "at most 128 piece types"),
        (pieces(1, &"W ".repeat(300)), "at most 500 characters"),
        (pieces(9, &"Q ".repeat(200)), "at most 1000 terms"),
        (keys, "at most 1000 keys"),
        (format!("{}a = 1", "a.".repeat(40)), "at most 32 deep"),
        (format!("name = {}", "[".repeat(100_000)), "test.toml:2: "),
        (format!("{}a = 1", "a.".repeat(100_000)), "test.toml:"),
    ];
    for (lines, cause) in limits {
        assert!(refusal(&chess_with(&lines)).contains(cause), "{cause}");
    }
}

#[test]
fn a_word_processors_file_reads_like_a_clean_one() {
    let typed =
        "\u{feff}Extends\u{a0}= “Chess”\r\n\r\nEn-Passant = FALSE\r\n[Pieces.n]\r\nMoves = ‘C’\r\n";
    let clean = chess_with("en_passant = false\npieces.N.moves = 'C'");
    assert_eq!(start(typed).perft(3), start(&clean).perft(3));
    assert!(!start(typed).spec().en_passant);
}

#[test]
fn a_pasted_code_fence_and_numbers_in_quotes_are_read_as_meant() {
    let game = start(
        "```toml\nextends = 'chess'\nendings = { stalemate = '0.25', move_limit = '9' }\n```",
    );
    let endings = &game.spec().endings;
    assert_eq!((endings.stalemate.to_string(), endings.move_limit), ("0.25".into(), Some(9)));
}

#[test]
fn likely_slips_draw_a_warning() {
    let slips = [
        ("pieces.A.moves = 'BN'", "the A is not in the start position"),
        ("pieces.N.moves = ''", "the Knight can never move"),
        ("pieces.P.promotion.zone = 'rank 1'", "can never reach its promotion zone"),
        ("pieces.P.promotion = false", "does not promote"),
        ("pieces.P.moves = 'cfKmsW'", "can never make its long step"),
        ("pieces.K.royal = false\ncastling = false", "has no royal piece"),
        (
            "start = '1nbqkbn1/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBN1'\npieces.R = false",
            "partners start in the corners",
        ),
        ("start = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPP1/RNBQKBNR'", "White has 7 and Black 8"),
        ("goal = { pieces = 'K', zone = 'first rank' }", "over before it starts"),
        (
            "options.a = { default = 'x', choices = { x = {}, y.chek = false } }",
            "with `a=y`: unknown key `chek`",
        ),
        (
            "options.n = { min = 0, max = 3, default = 1, sets = 'turns.moves' }",
            "with `n=0`: 0 is not between",
        ),
    ];
    for (lines, cause) in slips {
        let warnings = definition(&chess_with(&format!("format = 1\n{lines}"))).warnings();
        assert!(
            warnings.iter().any(|warning| warning.to_string().contains(cause)),
            "{lines}: {warnings:?}"
        );
    }
    assert_eq!(definition(&chess_with("")).warnings()[0].message, "the format is not stated");
}
