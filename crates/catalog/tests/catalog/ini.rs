//! `variants.ini` files. Counts and move lists are Fairy-Stockfish's.

use heterodox_catalog::Catalog;
use heterodox_formats::definition::{Choices, Definition, Source};
use heterodox_formats::notation::Coordinates;
use heterodox_formats::{Diagnostic, ini};
use heterodox_rules::{Game, Outcome};
use tempfile::TempDir;

use crate::kit::{self, Ask};

/// Loads the last section.
fn load(text: &str) -> Result<Definition, Diagnostic> {
    let last = Source::sections("test.ini", text).pop().unwrap();
    Definition::load(vec![last], &Catalog::built_in(), &Choices::default())
}

fn definition(text: &str) -> Definition {
    load(text).unwrap_or_else(|error| panic!("{}", error.render(false)))
}

fn findings(text: &str) -> Vec<String> {
    let findings = Catalog::built_in().check(&Source::sections("test.ini", text));
    findings.iter().map(ToString::to_string).collect()
}

fn plies(game: &Game) -> Vec<String> {
    let write = |ply: &Vec<_>| Coordinates::default().write_ply(game, ply);
    let mut plies: Vec<String> = game.plies().iter().map(write).collect();
    plies.sort();
    plies
}

#[test]
fn each_section_of_the_sample_matches_its_count_and_so_does_its_conversion() {
    let text = include_str!("sample.ini");
    let counts = text.lines().filter_map(|line| line.strip_prefix("# perft 3: "));
    let sections = Source::sections("sample.ini", text);
    assert_eq!(counts.clone().count(), sections.len());
    for (section, count) in sections.into_iter().zip(counts) {
        let read = Definition::load(vec![section], &Catalog::built_in(), &Choices::default());
        let read = read.unwrap_or_else(|error| panic!("{error}"));
        for mut game in [read.game.clone(), kit::start(&read.to_toml())] {
            assert_eq!(game.perft(3).to_string(), count, "{}", read.about.id);
        }
    }
}

#[test]
fn an_heir_that_changes_nothing_plays_like_our_definition_of_its_parent() {
    let (mut rng, mut differences) = (fastrand::Rng::with_seed(1), Vec::new());
    assert_eq!(ini::built_in_names().count(), 121);
    for name in ini::built_in_names() {
        let mut games = [definition(&format!("[heir:{name}]")).game, kit::start(&name)];
        for _ in 0..if games[0].upsets().follow_ups { 2 } else { 40 } {
            let [heir, parent] = games.each_ref().map(|game| {
                let dead = |outcome: &Outcome| outcome.reason == "insufficient material";
                (plies(game), game.outcome().filter(|it| !dead(it)).map(Outcome::result))
            });
            if heir != parent {
                differences.push(format!("{name}: {} and {}", games[0].fen(), games[1].fen()));
                break;
            }
            let Some(ply) = rng.choice(&heir.0) else { break };
            games = games.map(|game| game.after(ply));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn line_order_is_irrelevant_and_the_more_particular_key_wins() {
    let lines = [
        "promotionPieceTypesBlack = a",
        "promotionPieceTypes = n",
        "promotionRegionWhite = *5",
        "promotionRank = 4",
        "archbishop = a",
    ];
    for lines in [lines.to_vec(), lines.into_iter().rev().collect()] {
        let game = definition(&format!("[x:chess]\n{}", lines.join("\n"))).game.after("e2e4");
        assert!(game.allows("a7a5a") && !game.allows("a7a5n"));
        assert!(game.after("a7a6").allows("e4e5n"));
    }
}

#[test]
fn a_rule_about_pawns_does_not_pass_to_the_piece_that_takes_their_letter() {
    let heir = "[x:chess]\ncustomPiece1 = p:mfWcfF\nstartFen = 4k3/P7/8/8/8/8/8/4K3 w - - 0 1\n";
    assert!(definition(heir).game.moves().contains(&"a7a8".to_owned()));
    assert!(definition(&format!("{heir}pawnTypes = p")).game.moves().contains(&"a7a8q".to_owned()));
}

#[test]
fn an_option_that_the_parent_leaves_unused_is_still_inherited() {
    let text =
        "[a:chess]\ndoubleStepRegionWhite = a2\ndoubleStep = false\n[b:a]\ndoubleStep = true";
    let game = definition(text).game;
    assert_eq!((game.targets("a2"), game.targets("b2")), ("a3 a4".into(), "b3".into()));
}

#[test]
fn results_are_for_the_side_that_the_option_names() {
    let shuffle = "g1f3 g8f6 f3g1 f6g8";
    let result = |lines: &str, moves: &str| {
        definition(&format!("[x:chess]\n{lines}")).game.after(moves).outcome().map(Outcome::result)
    };
    assert_eq!(result("nFoldRule = 2\nnFoldValue = loss", shuffle).unwrap(), "0-1");
    assert_eq!(result("nFoldRule = 0", &[shuffle; 3].join(" ")), None);
    assert_eq!(result("nMoveRule = 2", "g1f3 g8f6 b1c3 b8c6").unwrap(), "1/2-1/2");
    assert_eq!(result("checkmateValue = win", "f2f3 e7e5 g2g4 d8h4").unwrap(), "1-0");
    assert_eq!(result("flagPieceBlack = n\nflagRegion = f3 f6", "e2e4 g8f6").unwrap(), "0-1");
    assert_eq!(result("checkCounting = true", "e2e4 f7f5 d1h5").unwrap(), "1-0");
}

#[test]
fn untidy_text_reads_like_tidy_text() {
    let tidy = definition("[x:chess]\nmustCapture = true\ncustomPiece1 = n:C\nflagRegion = d4 e5");
    let untidy = "\u{feff}\r\n [ x : chess ]\r\n\tMUSTCAPTURE=True \r\n\r\n\
        customPiece1\u{a0}= “n:C” # Bactrian\r\nflagRegion = D4, E5 ; the hill\r\n";
    assert_eq!(definition(untidy).to_toml(), tidy.to_toml());
    assert!(tidy.warnings().is_empty());
}

#[test]
fn what_fairy_stockfish_passes_over_in_silence_has_a_line_and_a_cause() {
    for (lines, cause) in [
        ("mustCapture = True", "takes it for `false`"),
        ("mustCapture = true ", "the space after it"),
        ("customPiece1 = n:C # Bactrian", "the comment after it"),
        ("promotionPieceTypes = q, r", "first comma"),
        ("promotionPieceTypes = qxr", "no piece has the letter `x`"),
        ("mustcapture = true", "read as `mustCapture`"),
        ("mustCaptrue = true", "did you mean `mustCapture`?"),
        ("promotionRegion = *7", "`promotionRegionWhite`"),
        ("  castling = false", "indented"),
        ("castling: false", "not `key = value`"),
        ("nMoveRule = 1\nnMoveRule = 2", "a later one"),
        ("customPiece1 = n:WDD", "only W, F and N can be riders"),
        ("customPiece1 = n:R10", "`0`"),
        ("knight = n", "out of `promotionPieceTypes`"),
        ("knight = n:C", "only a custom piece"),
        ("dropRegionWhite = *1", "without `pieceDrops = true`"),
        (
            "maxRank = 9\nstartFen = 4k4/9/9/9/9/9/9/P8/4K4 w\nmaxFile = 9",
            "does not follow `maxRank`",
        ),
        ("maxFile = 13\nstartFen = k12/13/13/13/13/13/13/KR11 w", "discards"),
        ("startFen = r3k3/8/8/8/8/8/8/R3K3 w KQq - 0 1", "`K` fit no king"),
        ("startFen = r3k3/8/8/8/8/8/R3K3 w", "only 7 ranks"),
    ] {
        let text = format!("[x:chess]\n{lines}");
        let found = findings(&text);
        assert!(
            found.iter().any(|it| it.starts_with("test.ini:2: ") && it.contains(cause)),
            "{lines}: {found:?}"
        );
        assert!(!definition(&text).notices().is_empty(), "{lines}");
    }
}

#[test]
fn a_section_that_cannot_be_played_is_refused_by_name_and_stops_no_other() {
    for (section, line, cause) in [
        ("[bad:chess]\nflagRegion = rank8", 2, "found `rank8`"),
        ("[bad:chess]\ncastling = maybe", 2, "`true` or `false`"),
        ("[bad:chess]\nstalemateValue = lose", 2, "did you mean `loss`?"),
        ("[bad:chess]\nqueen = 5", 2, "not one letter"),
        ("[bad:chess]\nstartFen = 4k3/8/8/8/8/8/8/X3K3 w", 2, "no piece's letter"),
        ("[bad:chess]\nmaxFile = 6", 1, "8 cells on rank 8"),
        ("[bad:chess]\ntripleStepRegionWhite = a4", 2, "`tripleStepRegion` is not supported"),
        ("[bad:ches]", 1, "did you mean `chess`?"),
        ("[bad:good]", 1, "must come before"),
        ("[bad:bad]", 1, "must come before"),
        ("[bad]", 1, "no piece's letter"),
    ] {
        let text = format!("{section}\n[good:chess]");
        let start = format!("test.ini:{line}: `bad` cannot be played: ");
        let found = findings(&text);
        assert!(
            matches!(&found[..], [it] if it.starts_with(&start) && it.contains(cause)),
            "{section}: {found:?}"
        );
        assert_eq!(definition(&text).game.moves().len(), 20);
    }
    assert!(findings("[chess:shogi]")[0].contains("a built-in variant has this name"));
    assert!(findings("[x:chess]\n[x:shogi]")[0].starts_with("test.ini:2: `x` cannot be played"));
}

#[test]
fn no_damage_to_a_file_causes_a_panic() {
    let (sample, mut rng) = (include_str!("sample.ini"), fastrand::Rng::with_seed(1));
    let lines: Vec<&str> = sample.lines().filter(|line| line.contains(" = ")).collect();
    let names: Vec<String> = ini::built_in_names().collect();
    let mut played = 0;
    for _ in 0..300 {
        let mut text: Vec<char> = (0..3)
            .flat_map(|_| format!("\n{}", rng.choice(&lines).unwrap()).chars().collect::<Vec<_>>())
            .collect();
        let at = rng.usize(..text.len());
        text[at] = rng.choice("019*-:+~[é k".chars().collect::<Vec<_>>()).unwrap();
        let text = format!("[x:{}]\n{}", rng.choice(&names).unwrap(), String::from_iter(text));
        played += usize::from(load(&text).is_ok_and(|mut read| read.game.perft(1) > 0));
    }
    assert!(played > 30, "{played}");
}

#[test]
fn sections_are_games_by_path_in_the_folder_and_when_added() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mine.INI");
    let text =
        "[camels:chess]\ncustomPiece1 = n:C\n[chess:shogi]\n[zebras:camels]\ncustomPiece1 = n:Z";
    std::fs::write(&path, text).unwrap();
    std::fs::write(folder.path().join("heir.toml"), "extends = 'mine.INI:zebras'").unwrap();
    let knight = |catalog: &Catalog, name: &str| {
        catalog
            .load(name, &Choices::default())
            .map(|it| it.game.targets("b1"))
            .map_err(|it| it.to_string())
    };
    let (mut plain, own) = (Catalog::built_in(), Catalog::with_folder(folder.path()));
    let file = path.display();
    for name in
        [format!("{file}:camels"), format!("{file}:camels+atomic"), format!("atomic+{file}:Camels")]
    {
        assert_eq!(knight(&plain, &name).unwrap(), "a4 c4", "{name}");
    }
    assert!(
        knight(&plain, &format!("{file}:camel")).unwrap_err().contains("did you mean `camels`?")
    );
    assert!(knight(&plain, &file.to_string()).unwrap_err().contains("has 3 games"));
    assert!(knight(&plain.clone().confined(), &format!("{file}:camels")).is_err());
    for (name, targets) in [("camels", "a4 c4"), ("heir", "d4 e3"), ("chess", "a3 c3")] {
        assert_eq!(knight(&own, name).unwrap(), targets);
    }
    let (listings, errors) = own.list();
    assert!(errors.len() == 1 && listings.iter().any(|listing| listing.about.id == "zebras"));
    plain.add(Source::read_all(&path).unwrap());
    plain.add(Source::sections("more.ini", "[later:zebras]\nmustCapture = true"));
    assert_eq!(knight(&plain, "later").unwrap(), "d4 e3");
}

#[test]
fn a_section_and_a_file_have_limits() {
    for (lines, cause) in [
        ("doubleStep = false\n".repeat(1001), "at most 1000 lines"),
        (format!("startFen = {}", "9".repeat(2001)), "at most 2000 characters"),
        (format!("customPiece1 = n:{}", "W".repeat(501)), "at most 500 characters"),
    ] {
        let error = load(&format!("[mine:chess]\n{lines}")).err().unwrap().to_string();
        assert!(error.starts_with("test.ini:") && error.contains(cause), "{error}");
    }
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("many.ini");
    std::fs::write(&path, "[mine:chess]\n".repeat(2001)).unwrap();
    let error = Source::read_all(&path).unwrap_err().to_string();
    assert!(error.ends_with("many.ini is over the limit of 2000 sections"), "{error}");
}

#[test]
fn warnings_after_the_hundredth_are_only_counted() {
    let notices = definition(&format!("[mine:chess]\n{}", "colour = red\n".repeat(150))).notices();
    assert_eq!(notices.len(), 101);
    assert_eq!(notices[100].to_string(), "test.ini:102: 50 more warnings are not shown");
}

#[test]
fn a_byte_order_mark_between_joined_files_hides_no_section() {
    assert_eq!(definition("\u{feff}[first:chess]\n\u{feff}[second:chess]").about.id, "second");
}

#[test]
fn a_drive_letter_is_part_of_the_file() {
    let file = r"C:\games\variants.ini";
    assert_eq!(ini::file_and_section(&format!("{file}:mine")), Some((file, "mine")));
    assert_eq!(ini::file_and_section(file), None);
}
