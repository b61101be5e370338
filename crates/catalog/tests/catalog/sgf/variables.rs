//! Each variable of the manual, by its effect.

use heterodox_catalog::Catalog;
use heterodox_formats::chessv;
use heterodox_formats::definition::Choices;
use heterodox_rules::{Game, MoveKind};

use super::{at, game, name_on, notices, read};
use crate::kit::Ask;

/// A game whose array has this first rank, mirrored, behind a row of pawns.
fn with_rank(base: &str, rank: &str, files: usize, lines: &str) -> String {
    let (pawns, black) = ("p".repeat(files), rank.to_lowercase());
    let middle = format!("{files}/").repeat(4);
    format!(
        "X:{base}\n$array = \"{black}/{pawns}/{middle}{}/{rank}\"\n{lines}",
        pawns.to_uppercase()
    )
}

/// Where king and partner land in each castling.
fn castlings(game: &Game) -> String {
    let name = |cell| game.spec().board.name(cell);
    let moves = game.legal_moves().iter().filter(|mv| mv.kind() == MoveKind::Castle);
    let mut ways: Vec<String> =
        moves.map(|mv| name(mv.to()) + &name(mv.partner_target())).collect();
    ways.sort();
    ways.join(" ")
}

/// What the pawn on `from` may become on `to`, with `-` for staying a pawn.
fn promotions(game: &Game, squares: &str) -> String {
    let suffixes =
        game.moves().into_iter().filter_map(|mv| Some(mv.strip_prefix(squares)?.to_owned()));
    suffixes.map(|suffix| if suffix.is_empty() { "-".to_owned() } else { suffix }).collect()
}

#[test]
fn every_castling_type_moves_as_the_manual_says() {
    for (base, files, rank, style, ways) in [
        ("Orthodox Chess", 8, "R3K2R", "none", ""),
        ("Orthodox Chess", 8, "R3K2R", "standard", "c1d1 g1f1"),
        ("Orthodox Chess", 8, "R2K3R", "standard", "b1c1 f1e1"),
        ("Orthodox Chess", 8, "R3K2R", "flexible", "b1c1 c1d1 g1f1"),
        ("Orthodox Chess", 8, "R3K2R", "free", "b1c1 b1d1 c1d1 g1f1"),
        ("Orthodox Chess", 8, "RK2R3", "FRC", "c1d1 g1f1"),
        ("Fischer Random Chess", 8, "1R1K2R1", "Chess 480", "b1c1 f1e1"),
        ("Capablanca Chess", 10, "R4K3R", "standard", "c1d1 i1h1"),
        ("Capablanca Chess", 10, "R3K4R", "long", "b1c1 i1h1"),
        ("Capablanca Chess", 10, "1R3K2R1", "close-rook", "d1e1 h1g1"),
        ("Capablanca Chess", 10, "R4K3R", "flexible", "b1c1 c1d1 d1e1 h1g1 i1h1"),
        ("Cagliostro’s Chess", 12, "R5K4R", "standard", "c1d1 k1j1"),
        ("Cagliostro’s Chess", 12, "R5K4R", "long", "b1c1 k1j1"),
        ("Cagliostro’s Chess", 12, "1R4K3R1", "close-rook", "d1e1 j1i1"),
        ("Cagliostro’s Chess", 12, "1R4K3R1", "long close-rook", "c1d1 j1i1"),
        ("Cagliostro’s Chess", 12, "1R4K3R1", "flexible close-rook", "c1d1 d1e1 e1f1 i1h1 j1i1"),
    ] {
        for name in ["$castling-type", "$castling"] {
            let text = with_rank(base, rank, files, &format!("{name} = \"{style}\""));
            assert_eq!(castlings(&game(&text)), ways, "{text}");
        }
    }
}

#[test]
fn castling_that_the_array_cannot_support_is_dropped_with_a_warning() {
    let definition = read(&with_rank("Orthodox Chess", "R1K4R", 8, ""));
    assert!(notices(&definition).starts_with("test.sgf:2: this array cannot castle"));
    assert_eq!(castlings(&definition.game), "");

    let definition = read("X:Orthodox Chess\n$array = \"r1k4r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R\"");
    assert!(notices(&definition).starts_with("test.sgf:2: Black cannot castle"));
    assert_eq!(castlings(&definition.game), "c1d1 g1f1");
    assert_eq!(castlings(&definition.game.after("a2a3")), "");
}

#[test]
fn the_two_sides_of_a_shuffled_array_may_differ() {
    let game = game("X:Chess 480\n$array = \"r3k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R1K3R\"");
    assert_eq!(castlings(&game), "b1c1 f1e1");
    assert_eq!(castlings(&game.after("a2a3")), "c8d8 g8f8");
}

#[test]
fn a_game_based_on_a_shuffled_one_is_shuffled() {
    let choices = Choices { values: vec![("number".into(), "0".into())], draw_lots: false };
    let text = "X:Fischer Random Chess\nchange-piece-name(\"Bishop\", \"Laufer\", \"L\")";
    let game = Catalog::built_in().load_text("test.sgf", text, &choices).unwrap().game;
    assert!(game.board().ends_with("/LLQNNRKR"));
}

#[test]
fn a_double_step_depends_on_the_square_alone() {
    let game =
        game("X:Orthodox Chess\n$array = \"4k3/8/8/8/8/2P5/1P6/P3K3\"\n$castling-type = \"none\"");
    assert_eq!(["a1", "b2", "c3"].map(|cell| game.targets(cell)), ["a2 a3", "b3 b4", "c4"]);
}

#[test]
fn en_passant_can_be_switched() {
    let allows = |lines: &str| game(&format!("{lines}\n{{ e2e4 a7a6 e4e5 d7d5 }}")).allows("e5d6");
    for (word, is_on) in
        [("true", true), ("YES", true), ("false", false), ("no", false), ("None", false)]
    {
        assert_eq!(allows(&format!("Orthodox Chess\n?en-passant = {word}")), is_on);
    }
    // Where pawns were lame it is off until asked for.
    let shatranj = "X:Shatranj\nremove-piece-type(\"Lame Pawn\")\nadd-piece-type(\"Pawn\")\n\
        $array = \"rnekgenr/pppppppp/8/8/8/8/PPPPPPPP/RNEKGENR\"";
    assert!(!allows(shatranj) && allows(&format!("{shatranj}\n?en-passant = true")));
}

#[test]
fn the_bare_king_rule_can_be_switched() {
    let ends =
        |text| at(text, "4k3/8/8/r7/8/8/8/R3K3 w - -").after("a1a5 e8e7").outcome().is_some();
    assert!(ends("Orthodox Chess\n?bare-king = true") && !ends("Orthodox Chess"));
    assert!(ends("Shatranj") && !ends("Shatranj\n?bare-king = false"));
}

#[test]
fn castling_out_of_check_and_the_kings_leap_can_be_switched() {
    let array = "$array = \"r3k4r/10/10/10/4r5/10/10/10/10/R3K4R\"";
    let with = |base, line| game(&format!("X:{base}\n{array}\n{line}"));
    assert_eq!(castlings(&with("Roman Chess", "")), "");
    assert_eq!(castlings(&with("Roman Chess", "?castle-out-of-check = true")), "b1c1 h1g1");
    assert_eq!(castlings(&with("Archchess", "")), "b1c1 h1g1");
    assert_eq!(castlings(&with("Archchess", "?castle-out-of-check = false")), "");
    assert!(with("Roman Chess", "?kings-leap = true").allows("e1g1"));
    assert!(!with("Roman Chess", "").allows("e1g1"));
    assert!(with("Archchess", "").allows("e1g1"));
    assert!(!with("Archchess", "?kings-leap = false").allows("e1g1"));
}

#[test]
fn every_promotion_type_offers_its_pieces() {
    let wide = |text: &str| promotions(&at(text, "4k5/P9/10/10/10/10/10/4K5 w - -"), "a7a8");
    let rule = |base, rule| format!("{base}\n$pawn-promotion-type = \"{rule}\"");
    assert_eq!(wide(&rule("Capablanca Chess", "majors")), "acq");
    assert_eq!(wide(&rule("Capablanca Chess", "queen")), "q");
    assert_eq!(wide(&rule("Janus Chess", "majors")), "jq");
    assert_eq!(wide(&rule("Carrera’s Chess", "standard")), "bcechnqr");
    // On ten files by eight, only what the array has.
    assert_eq!(wide(&with_rank("Capablanca Chess", "RN3K3R", 10, "")), "nr");

    let square =
        |text: &str| promotions(&at(text, "4k5/P9/10/10/10/10/10/10/10/Q3K5 w - -"), "a9a10");
    assert_eq!(square(&rule("Great Chess", "majors")), "gqvw");
    assert_eq!(square(&rule("Great Chess", "standard")), "bgnqrvw");
    assert_eq!(square(&rule("Great Chess", "replacement")), "bgnrvw");
    assert_eq!(square(&rule("Emperor’s Game", "specific")), "q");
}

#[test]
fn the_promotion_rank_is_optional_only_with_replacement() {
    let eighth = |lines| {
        let game = at(&format!("TenCubed Chess\n{lines}"), "4k5/10/10/P9/10/10/10/10/10/4K5 w - -");
        promotions(&game, "a7a8")
    };
    assert_eq!(eighth(""), "-");
    assert_eq!(eighth("#pawn-promotion-rank = 9"), "-");
    assert_eq!(eighth("#pawn-promotion-rank = 8"), "amq");
    assert_eq!(
        eighth("#pawn-promotion-rank = 8\n$pawn-promotion-type = \"replacement\""),
        "-abcmnqrw"
    );
    let opulent =
        at("Opulent Chess\n#pawn-promotion-rank = 10", "4k5/10/10/P9/10/10/10/10/10/4K5 w - -");
    assert_eq!(promotions(&opulent, "a7a8"), "-");
}

#[test]
fn each_side_chooses_its_knight() {
    for name in ["$white-knight", "$white-kngiht"] {
        let text = format!(
            "Chess with Augmented Knights\n{name} = \"Knight+Dabbabah\"\n$black-knight = \"Knight+Alfil\""
        );
        assert_eq!(game(&text).targets("b1"), "a3 b3 c3");
        assert_eq!(game(&text).after("a2a3").targets("b8"), "a6 c6 d6");
    }
}

#[test]
fn each_side_chooses_its_army_and_writes_it_in_its_own_letters() {
    let armies = "Chess with Different Armies\n$white-army = \"Colorbound Clobberers\"\n$black-army = \"Nutty Knights\"";
    let chosen = game(armies);
    assert_eq!([name_on(&chosen, "a1"), name_on(&chosen, "d8")], ["Cleric", "Colonel"]);
    let given =
        game(&format!("{armies}\n$array = \"rlncknlr/pppppppp/8/8/8/8/PPPPPPPP/CXEAKEXC\""));
    assert_eq!(given.fen(), chosen.fen());
    let promoted = |mv| {
        let text = format!(
            "{armies}\n$array = \"4k3/P7/8/8/8/8/8/4K3\"\n$castling-type = \"none\"\n{{ {mv} }}"
        );
        name_on(&game(&text), "a8")
    };
    assert_eq!([promoted("a7a8c"), promoted("a7a8C'")], ["Cleric", "Colonel"]);
}

#[test]
fn the_restriction_says_when_a_king_switches() {
    let switches =
        |number, fen| at(&format!("Switching Chess\n#restriction = {number}"), fen).allows("e1d1");
    let (calm, check) = ("4k3/8/8/8/8/8/8/3NK3 w - -", "4k3/4r3/8/8/8/8/8/3NK3 w - -");
    assert_eq!([0, 1, 2].map(|number| switches(number, calm)), [true, true, false]);
    assert_eq!([0, 1, 2].map(|number| switches(number, check)), [true, false, false]);
}

#[test]
fn the_variant_and_the_setup_choose_the_array() {
    assert!(game("Great Shatranj\n$variant = \"R\"").board().ends_with("/RNEGKMHENR"));
    assert!(game("Great Shatranj\n$variant = \"D\"").board().ends_with("/DNEGKMHEND"));
    assert!(game("Shatranj Kamil\n#setup = 2").board().ends_with("/CRNEKGENRC"));
    assert!(game("Shatranj Kamil\n#setup = 1").board().ends_with("/RNECKGCENR"));
}

#[test]
fn the_players_are_named_in_the_record() {
    let record = chessv::record(read("Orthodox Chess\n$player1 = \"Red\"\n$player2 = \"Green\""));
    assert_eq!([record.tag("White"), record.tag("Black")], [Some("Red"), Some("Green")]);
    assert!(record.to_pgn().contains("[Variant \"chess\"]"));
}

#[test]
fn an_unknown_variable_gets_a_warning_and_the_rest_is_read() {
    let definition =
        read("Orthodox Chess\n#setup = 2\n$mood = \"fine\"\n?en-passant = no\n{ e2e4 }");
    assert_eq!(
        notices(&definition),
        "test.sgf:2: unknown variable `#setup` for this game, which is ignored\n\
         test.sgf:3: unknown variable `$mood` for this game, which is ignored"
    );
    assert!(!definition.game.spec().en_passant && definition.game.on("e4") == "P");
}
