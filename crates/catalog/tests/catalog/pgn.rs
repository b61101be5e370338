//! Saved games, and PGN from elsewhere.

use std::time::Duration;

use heterodox_catalog::Catalog;
use heterodox_formats::Diagnostic;
use heterodox_formats::definition::Choices;
use heterodox_formats::notation::{read_move, san};
use heterodox_formats::pgn::{self, NodeId, Notes, Record, RecordError};

use crate::kit::{Ask, definition, start};
use crate::laws::every_game;

fn read(text: &str) -> Vec<Result<Record, String>> {
    let resolve = |name: &str| Catalog::built_in().confined().load(name, &Choices::default());
    pgn::read("a.pgn", text, resolve).map(|game| game.map_err(|error| error.to_string())).collect()
}

#[track_caller]
fn one(text: &str) -> Record {
    let mut games = read(text);
    assert_eq!(games.len(), 1, "{text}");
    games.remove(0).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[track_caller]
fn refusal(text: &str) -> String {
    read(text).into_iter().find_map(Result::err).expect("a game is refused")
}

/// Opens a save where no game is known.
fn reopen(save: &str) -> Record {
    let mut games = pgn::read("a.pgn", save, |_| Err(Diagnostic::error("no lookup")));
    games.next().unwrap().unwrap_or_else(|error| panic!("{error}\n{save}"))
}

fn movetext(record: &Record) -> String {
    record.to_plain_pgn().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

/// Each node with its position and notes, in an order that does not depend on ids.
fn tree(record: &Record) -> Vec<(usize, String, Notes)> {
    let (mut nodes, mut waiting) = (Vec::new(), vec![NodeId::ROOT]);
    while let Some(node) = waiting.pop() {
        // A score does not say which of two moves was offered first.
        let fen = record.game_at(node).fen();
        let fen = fen.split(" owed=offer").next().unwrap().to_owned();
        nodes.push((record[node].depth, fen, record[node].notes.clone()));
        waiting.extend(&record[node].children);
    }
    nodes
}

fn awkward_text(rng: &mut fastrand::Rng) -> String {
    const BITS: [&str; 24] = [
        "{",
        "}",
        "\"",
        "\\",
        "]",
        "[",
        "\n",
        "\r",
        " ",
        " ",
        " ",
        "%",
        ";",
        "&#",
        "65;",
        "é歩",
        "”",
        "\u{a0}",
        "[%clk 0:01:00]",
        "[%eval",
        "[Event \"x\"]",
        "1-0",
        "(",
        "a-rather-long-word",
    ];
    (0..rng.usize(..14)).map(|_| rng.choice(BITS).unwrap()).collect()
}

#[test]
fn every_game_survives_saving_with_variations_and_awkward_text() {
    let mut rng = fastrand::Rng::with_seed(3);
    for name in every_game() {
        let (mut record, mut node) = (Record::new(definition(&name)), NodeId::ROOT);
        record.notes_mut(node).comment = awkward_text(&mut rng);
        for _ in 0..80 {
            match rng.choice(record.game_at(node).legal_moves()).filter(|_| rng.u8(..8) > 0) {
                Some(&mv) => node = record.add(node, mv).unwrap(),
                None => node = rng.choice(record.path(node)).unwrap_or(node),
            }
            if node != NodeId::ROOT && rng.u8(..3) == 0 {
                *record.notes_mut(node) = Notes {
                    preface: awkward_text(&mut rng),
                    comment: awkward_text(&mut rng),
                    nags: (0..rng.u8(..3)).map(|_| rng.u8(..)).collect(),
                    clock: rng.bool().then(|| Duration::from_millis(rng.u64(..9_000_000))),
                };
            }
        }
        record.result = rng.choice([None, Some(0.0), Some(0.5), Some(0.75), Some(0.3)]).unwrap();
        for tag in ["Event", "White", "Annotator"] {
            assert!(record.set_tag(tag, &awkward_text(&mut rng)));
        }
        let save = record.to_pgn();
        let opened = reopen(&save);
        assert_eq!(tree(&opened), tree(&record), "{save}");
        assert_eq!(opened.result, record.result);
        assert!(record.tags().iter().all(|(tag, value)| opened.tag(tag) == Some(value)), "{save}");
        assert_eq!(opened.to_pgn(), save);
        assert_eq!(opened.definition().about.id, record.definition().about.id);
    }
}

#[test]
fn a_game_is_written_as_the_standard_has_it() {
    let mut record =
        one("1.e4 e5!? (1...c5 {Sicilian} 2.Nf3 (2.c3) d6) 2.Nf3 {[%clk 0:04:58.5]} Nc6 1-0");
    record.set_tag("white", "A \"B\" C");
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\" C"]
[Black "?"]
[Result "1-0"]
[Variant "chess"]

1. e4 e5 $5 (1... c5 {Sicilian} 2. Nf3 (2. c3) 2... d6) 2. Nf3
{[%clk 0:04:58.5]} 2... Nc6 1-0

"#;
    assert_eq!(record.to_plain_pgn(), expected);
}

#[test]
fn each_turn_of_several_moves_has_its_own_number() {
    let record = one("[Variant \"progressive-italian\"] 1. e3 2. e5, f6 3. g4 {?} Bb5 Nh3");
    assert_eq!(movetext(&record), "1. e3 2. e5 f6 3. g4 {?} 3... Bb5 Nh3 *");
}

#[test]
fn options_and_a_start_position_are_kept() {
    let choices = Choices { values: vec![("handicap".into(), "rook".into())], draw_lots: false };
    let mut handicap = Catalog::built_in().load("shogi", &choices).unwrap();
    handicap.game = handicap.game.after("c7c6");
    let mut ending = definition("chess");
    ending.game.set_fen("k7/8/1K6/8/8/8/8/7R w - - 0 40").unwrap();
    ending.game = ending.game.after("Rh8");
    for (definition, moves) in [(handicap, "1... Pc6 *"), (ending, "40. Rh8# 1-0")] {
        let (fen, record) = (definition.game.fen(), Record::new(definition));
        for opened in [reopen(&record.to_pgn()), one(&record.to_plain_pgn())] {
            assert_eq!(
                (opened.game_at(opened.end()).fen(), movetext(&opened)),
                (fen.clone(), moves.into())
            );
        }
    }
}

#[test]
fn a_save_keeps_its_own_rules_under_a_name_that_now_means_others() {
    let mut old =
        definition("extends = 'chess'\nname = \"Bird's [100%] 歩\"\npieces.N.moves = 'C'");
    old.game = old.game.after("b1c4");
    let save = Record::new(old).to_pgn().replace("[Variant \"test\"]", "[Variant \"chess\"]");
    let opened = one(&save);
    assert_eq!(movetext(&opened), "1. Nc4 *");
    assert_eq!(opened.definition().about.name, "Bird's [100%] 歩");
    assert!(save.is_ascii() && save.lines().all(|line| line.len() < 255));
}

#[test]
fn a_save_of_the_first_format_opens_for_ever() {
    let record = reopen(include_str!("saves/format-1.pgn"));
    assert_eq!(record.game_at(record.end()).fen(), "2k/1Z1/K2/3/3 b - - 1 1");
    assert_eq!(record[record.end()].notes.comment, "a {brace}");
}

#[test]
fn a_newer_or_damaged_save_is_refused() {
    let save = Record::new(definition("chess")).to_pgn();
    for (from, to, message) in [
        (
            "Format \"1\"",
            "Format \"2\"",
            "a.pgn:9: this save has format 2, and this program reads up to 1",
        ),
        ("RulesB", "Other", "the tag `HeterodoxRulesB` is missing"),
        ("%0A", "%zz", "stray `%`"),
        ("format = 1", "extends = 'chess'", "cannot extend another game"),
        ("'mfWcfF'", "'mfWcf'", "a capital letter must follow"),
    ] {
        let error = refusal(&save.replacen(from, to, 1));
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn exports_from_servers_are_read() {
    let record = one(concat!(
        "[Variant \"Crazyhouse\"]\n\n1. e4 { [%eval 0.2] [%clk 0:03:00] } 1... d5 2. exd5 Qxd5 ",
        "3. Nc3 Qd8 4. @d5?! { Black resigns. } 1-0",
    ));
    let notes = &record[record.main_line()[0]].notes;
    assert_eq!(
        (notes.comment.as_str(), notes.clock),
        ("[%eval 0.2]", Some(Duration::from_secs(180)))
    );
    assert!(movetext(&record).ends_with("4. P@d5 $6 {Black resigns.} 1-0"));
    let shuffled = "[Variant \"Chess960\"][FEN \"1rk4r/8/8/8/8/8/8/1R3KR1 w KQkq - 0 1\"] 1. O-O";
    assert_eq!(movetext(&one(shuffled)), "1. O-O *");
    let set_up = "[Variant \"From Position\"][FEN \"k7/4P3/8/8/8/8/8/K7 w\"] 1. e8(Q)+";
    assert_eq!(movetext(&one(set_up)), "1. e8=Q+ *");
}

#[test]
fn untidy_text_reads_like_clean_text() {
    for text in [
        "\u{feff}[white “O\"Neil”]\r\n\r\n1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.0-0 ½–½\r\n",
        "; header\n%skipped\n[ White  \"O\"Neil\" ] ; aside\n[Result \"1/2\"]\n1 e4 1… e5 ♘f3 Nb8-c6 f1c4 Bc5 O-O",
        "[White \"O\\\"Neil\"]\n1. e4 e5 2. Nf3 () Nc6 3. Bc4 Bc5 4. o-o 0.5-0.5\n\n\u{1a}",
    ] {
        let record = one(text);
        assert_eq!(record.tag("White"), Some("O\"Neil"));
        assert_eq!(movetext(&record), "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1/2-1/2");
    }
    assert!(read(" \n{nothing}\n").is_empty());
    assert_eq!(read("1. e4 1-0 1. d4 0-1 [Event \"a\"] [Event \"b\"]").len(), 4);
}

#[test]
fn a_bad_game_is_named_by_line_and_loses_no_other() {
    for (bad, message) in [
        ("\n1. e4 e4 2. d4 1-0", "`e4` is not a move that Black can make"),
        ("\n1. e4 {open", "this comment is never closed"),
        ("\n1. e4 (1. d4 1-0", "this variation is never closed"),
        ("\n1. e4 ) *", "closes no variation"),
        ("\n(1. e4) *", "must follow the move"),
        ("\n1. e4 $999 *", "`$999`"),
        ("\n[White Smith]\n[Black \"?\"]\n1. e4 *", "this is not a tag"),
        ("\n[Variant \"atomic\"] stray text\n[Black \"?\"]\n1. e4 *", "this is not a tag"),
        ("\n[Variant \"atomik\"] 1. e4 *", "did you mean `atomic`?"),
        ("\n[FEN \"8/8 w\"] 1. e4 *", "bad FEN"),
        ("\n[Variant \"chess\"][Variant \"shogi\"] *", "two different `Variant` tags"),
    ] {
        let games =
            read(&format!("[Event \"1\"] 1. a3 *\n[Event \"2\"]{bad}\n[Event \"3\"] 1. h3 *"));
        let [Ok(first), Err(error), Ok(last)] = &games[..] else { panic!("{bad}") };
        assert!(error.starts_with("a.pgn:3: ") && error.contains(message), "{error}");
        assert_eq!([movetext(first), movetext(last)], ["1. a3 *", "1. h3 *"]);
    }
}

#[test]
fn mangled_text_never_panics() {
    let (mut rng, mut opened) = (fastrand::Rng::with_seed(5), 0);
    let clean =
        "[Event \"é\"]\n{a} 1. e4 $1 ({b} 1. d4 d5 (1... f5)) 1... e5 {[%clk 0:01:00]} ½-½\n";
    for _ in 0..300 {
        let mut text: Vec<char> = clean.repeat(2).chars().collect();
        for _ in 0..3 {
            let (from, to) = (rng.usize(..text.len()), rng.usize(..text.len()));
            text[to] = text[from];
        }
        for record in read(&String::from_iter(text)).into_iter().flatten() {
            assert_eq!(tree(&one(&record.to_plain_pgn())), tree(&record));
            opened += 1;
        }
    }
    assert!(opened > 100);
}

#[test]
fn long_and_deep_games_need_no_stack_and_have_limits() {
    let shuffle = |moves: usize| "Nf3 Nf6 Ng1 Ng8 ".repeat(moves / 4);
    assert_eq!(one(&shuffle(10_000)).main_line().len(), 10_000);
    assert!(refusal(&shuffle(10_004)).contains("at most 10000 moves"));
    let deep = "a3 (Nf3 a6 (Nf6 a3 (Ng1 a6 (Ng8 ".repeat(500) + &")".repeat(2000);
    let small_stack = std::thread::Builder::new().stack_size(1 << 20);
    let written = small_stack.spawn(move || movetext(&reopen(&one(&deep).to_pgn())));
    assert_eq!(written.unwrap().join().unwrap().matches('(').count(), 2000);
    assert!(refusal(&"e4 (".repeat(10_001)).contains("at most 10000 deep"));
    assert!(refusal(&" ".repeat(pgn::LIMIT + 1)).contains("over the limit of 64 MB"));
}

#[test]
fn a_tree_can_be_edited() {
    let mut record = one("1. e4 e5 (1... c5 2. Nf3) 2. f4");
    let [e4, e5, f4] = record.main_line()[..] else { panic!() };
    let c5 = record.add(e4, read_move(&record.game_at(e4), "c5").unwrap()).unwrap();
    assert_eq!(san(&record.game_at(c5), record[record[c5].children[0]].mv), "Nf3");
    record.promote(c5);
    assert_eq!(movetext(&record), "1. e4 c5 (1... e5 2. f4) 2. Nf3 *");
    record.remove(e5);
    assert_eq!(movetext(&record), "1. e4 c5 2. Nf3 *");
    assert_eq!([record.id(f4.index()), record.id(c5.index())], [None, Some(c5)]);
    assert_eq!(record.add(e4, start("chess").legal_moves()[0]), Err(RecordError::Illegal));
    assert!(!record.set_tag("FEN", "8") && !record.set_tag("A\"] [B", ""));
}

#[test]
fn a_ply_is_one_word_unless_a_variation_or_a_note_divides_it() {
    for (game, moves) in [
        ("all-mate", "1. e4 d5 2. d4 Nc6*e4,d4 (2... e6) 3. Bc4"),
        ("all-mate", "1. e4 d5 2. d4 Nc6/ 2... *e4,d4 (2... *d4) 3. Bc4"),
        ("avalanche", "1. e4/a6 (1. d4/ {Which pawn?} 1... h6) 1... e5/h3"),
        ("refusal", "1. (e4)d4 d5 2. c4 (dxc4)e6 3. (Nc3)/"),
        ("compromise", "1. (e4)d4 (d5)e5/"),
        ("duck", "1. e4,e6 d5,a3"),
    ] {
        let record = one(&format!("[Variant \"{game}\"]\n\n{moves} *"));
        let numberless = |text: &str| text.replace("2... ", "").replace("1... ", "");
        assert_eq!(numberless(&movetext(&record)), numberless(&format!("{moves} *")));
    }
}

#[test]
fn a_save_opens_though_its_rules_are_longer_than_any_one_file() {
    // Each backslash takes two characters in the resolved rules.
    let rules = format!("extends = 'chess'\nsummary = '{}'", "\\".repeat(140_000));
    let save = Record::new(crate::kit::definition(&rules)).to_pgn();
    assert_eq!(reopen(&save).definition().about.summary, Some("\\".repeat(140_000)));
}
