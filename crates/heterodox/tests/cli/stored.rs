//! What a release has stored opens in every later one, and a failed write loses none of it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::kit::{Home, assert_has, json};

/// Every file under a folder, by its path from there.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut found, mut folders) = (BTreeMap::new(), vec![folder.to_owned()]);
    while let Some(next) = folders.pop() {
        for path in fs::read_dir(next).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                found.insert(path.strip_prefix(folder).unwrap().into(), fs::read(&path).unwrap());
            }
        }
    }
    found
}

/// A copy of the data folder that version 1 of the formats left.
fn first_version() -> Home {
    let home = Home::new();
    for (path, bytes) in files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/1")) {
        home.write(path.to_str().unwrap(), bytes);
    }
    home
}

/// The result of a command that must not even warn.
fn ask(home: &Home, command: &str) -> Value {
    let words = shlex::split(&format!("{command} --json")).unwrap();
    let run = home.run(&words.iter().map(String::as_str).collect::<Vec<_>>());
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    json(&run.success())
}

#[test]
fn definitions_open() {
    let home = first_version();
    assert_eq!(home.run(&["moves", "tiny"]).success(), "a1a2\na1b1\nb2b3\nc1b1\nc2c3\n");
    assert_eq!(
        ask(&home, "moves blast --fen '2k/3/p2/1P1/3/K2 w' --moves bxa4")["fen"],
        "2k/3/3/3/3/K2 b - - 0 1"
    );
}

#[test]
fn saved_games_open_without_their_definitions() {
    let home = first_version();
    fs::remove_dir_all(home.path().join("games")).unwrap();
    assert_eq!(ask(&home, "replay saves/game.pgn")["fen"], "r1k/1p1/P2/3/2P/K1R b - - 0 2");
    home.run(&["convert", "saves/game.pgn", "-o", "again.pgn"]).success();
    let again = fs::read_to_string(home.path().join("again.pgn")).unwrap();
    assert_has(&again, "[White \"Ann\"]");
    assert_has(&again, "1. b3 {a comment} (1. c3 a4) 1... a4 2. bxa4 $1");

    let boards = ask(&home, "replay saves/two-boards.pgn");
    assert_has(
        boards["fen"].as_str().unwrap(),
        "| rnbqkbnr/pppppppp/8/8/3Pp3/8/PPP1PPPP/RNBQKBNR[]",
    );
}

#[test]
fn weights_and_self_play_open() {
    let home = first_version();
    let shown = ask(&home, "learn tiny --show");
    assert!(shown["own_rules"] == true && shown["network"] == true, "{shown}");
    assert_eq!(shown["pieces"][0]["learned"], 399);

    let games = home.path().join("weights/tiny-6a791a78.games");
    let before = fs::read(&games).unwrap();
    let report = ask(&home, "learn tiny --games 2 --nodes 50 --threads 1");
    assert!(report["rounds"][0]["positions"].as_u64() > report["positions"].as_u64(), "{report}");
    assert!(fs::read(&games).unwrap().starts_with(&before));
}

#[test]
fn a_match_goes_on_from_its_results() {
    let home = first_version();
    let overall = &ask(&home, "match --merge match.jsonl")["overall"];
    assert!(overall["wins"] == 1 && overall["draws"] == 3, "{overall}");
    let engines = "--engine name=deep,nodes=2000 --engine name=shallow,nodes=20";
    let longer =
        ask(&home, &format!("match tiny {engines} --games 6 --plies 2 --results match.jsonl"));
    assert_eq!(longer["overall"]["games"], 6);
}

#[test]
fn tablebases_open_with_and_without_a_further_rule() {
    let home = first_version();
    let probe = |game| ask(&home, &format!("tablebase probe {game} --fen '3/3/2R/k2/3/K2 w'"));
    assert_eq!(probe("tiny")["plies"], 15);
    assert_eq!(probe("blast")["result"], "draw");
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing_and_leaves_nothing_behind() {
    let home = first_version();
    home.write("board.svg", "<svg/>");
    let before = files(home.path());
    for command in [
        "convert chess -o games/tiny.toml",
        "convert chess -o saves/game.pgn",
        "diagram tiny -o board.svg",
        "learn tiny --games 10",
        "match tiny --engine name=deep,nodes=2000 --engine name=shallow,nodes=20 --games 6 \
         --plies 2 --results match.jsonl",
        "tablebase build tiny KRvKR",
    ] {
        // No file may grow, and a write that tries gets an error in place of a signal.
        let output = std::process::Command::new("sh")
            .args(["-c", &format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {command}")])
            .arg(env!("CARGO_BIN_EXE_heterodox"))
            .env("HETERODOX_HOME", home.path())
            .current_dir(home.path())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1), "{command}");
        assert_has(&String::from_utf8_lossy(&output.stderr), "too large");
        assert!(files(home.path()) == before, "{command}");
    }
}
