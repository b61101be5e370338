use std::fs;

use serde_json::Value;

use crate::kit::{Home, Run, assert_has, json};

/// Short games between two settings of ours.
const QUICK: &str = "--engine depth=2 --engine depth=1 --hash 1 --longest 12";

fn run(home: &Home, line: &str) -> Run {
    home.run(&["match"].into_iter().chain(line.split_whitespace()).collect::<Vec<_>>())
}

fn report(home: &Home, line: &str) -> Value {
    json(&run(home, &format!("{line} --json")).success())
}

fn read(home: &Home, name: &str) -> String {
    fs::read_to_string(home.path().join(name)).unwrap()
}

fn faults(report: &Value, engine: usize) -> u64 {
    report["faults"][engine].as_object().unwrap().values().filter_map(Value::as_u64).sum()
}

fn tags<'p>(pgn: &'p str, name: &str) -> Vec<&'p str> {
    let start = format!("[{name} \"");
    pgn.lines().filter_map(|line| line.strip_prefix(&start)?.strip_suffix("\"]")).collect()
}

#[test]
fn unusual_games_are_played_without_a_fault_and_replay_elsewhere() {
    let home = Home::new();
    home.write("mine.toml", "extends = 'chess'\npieces.N.moves = 'NF'");
    home.write("v.ini", "[one:chess]\nmustCapture = true\n[two:chess]\ncustomPiece1 = n:FC");
    let games = "mine.toml v.ini:two progressive-scottish refusal duck shogi chess960";
    let report = report(&home, &format!("{games} {QUICK} --games 2 --pgn out.pgn"));
    assert_eq!((faults(&report, 0), faults(&report, 1)), (0, 0), "{report}");
    assert_eq!(report["overall"]["games"], 14);
    assert_eq!(report["by_game"][1]["game"], "two");

    let elsewhere = Home::new();
    elsewhere.write("out.pgn", read(&home, "out.pgn"));
    assert_has(&elsewhere.run(&["replay", "out.pgn"]).success(), "14. heterodox-2 - heterodox-1");
}

#[test]
fn each_pair_has_an_array_of_its_own_and_the_options_reach_the_engines() {
    let home = Home::new();
    run(&home, &format!("chess960 {QUICK} --games 4 --pgn out.pgn")).success();
    let pgn = read(&home, "out.pgn");
    let fens = tags(&pgn, "FEN");
    assert!(fens[0] == fens[1] && fens[1] != fens[2], "{fens:?}");
    assert_eq!(tags(&pgn, "White")[..2], ["heterodox-1", "heterodox-2"]);

    home.write(
        "mine.toml",
        "extends = 'chess'\n[options.pawns]\ndefault = 'usual'\n\
         choices = { usual = {}, wild.pieces.P.moves = 'mZ' }",
    );
    let report = report(&home, &format!("mine.toml --option pawns=wild {QUICK} --games 2"));
    assert_eq!((faults(&report, 0), faults(&report, 1)), (0, 0), "{report}");
}

#[test]
fn ours_plays_over_xboard_too() {
    let line = "xiangqi --engine protocol=xboard --depth 1 --games 2 --longest 12";
    let report = report(&Home::new(), line);
    assert_eq!((faults(&report, 1), &report["overall"]["games"]), (0, &2.into()), "{report}");
}

#[test]
fn openings_come_from_books() {
    let home = Home::new();
    let fens = ["4k3/8/8/8/8/8/4P3/4K3 w - -", "4k3/4p3/8/8/8/8/8/4K3 b - - 3 9"];
    home.write(
        "book.epd",
        format!("\u{feff}# Pawns\r\n{} id \"a\";\r\n\r\n{}\r\n", fens[0], fens[1]),
    );
    run(&home, &format!("chess {QUICK} --book book.epd --games 4 --pgn out.pgn")).success();
    for fen in fens {
        assert_has(&read(&home, "out.pgn"), fen);
    }

    home.write("book.pgn", "1. h4 a5 2. Rh3 *");
    run(&home, &format!("chess {QUICK} --book book.pgn --games 2 --pgn out.pgn")).success();
    assert_eq!(read(&home, "out.pgn").matches("1. h4 a5 2. Rh3 ").count(), 2);

    home.write("book.epd", format!("{}\n8/8 w - -", fens[0]));
    assert_has(&run(&home, &format!("chess {QUICK} --book book.epd")).failure(), "book.epd:2");
    home.write("book.pgn", "1. e4 *\n\n1. f3 e5 2. g4 Qh4# 0-1");
    let error = run(&home, &format!("chess {QUICK} --book book.pgn")).failure();
    assert_has(&error, "book.pgn, game 2: the game is over");
}

#[test]
fn shards_merge_into_the_whole_match() {
    let (home, line) = (Home::new(), format!("chess atomic {QUICK} --games 6"));
    let whole = report(&home, &format!("{line} --concurrency 2 --pgn whole.pgn"));
    for shard in 1..=2 {
        run(&home, &format!("{line} --shard {shard}/2 --results {shard}")).success();
    }
    assert_eq!(report(&home, "--merge 2 1 --pgn merged.pgn --results both"), whole);
    assert_eq!(read(&home, "merged.pgn"), read(&home, "whole.pgn"));
    assert_has(&run(&home, &format!("{line} --results both")).stderr, "after 12 games");
    assert_eq!(report(&home, "--merge 2")["complete"], false);

    assert_has(&run(&home, "--merge 2 both").failure(), "both repeats pair 3");
    assert_has(&run(&home, "--merge 1 2 --pgn 1").failure(), "it is an input");
    run(&home, &format!("{line} --seed 2 --shard 3/3 --results other")).success();
    assert_has(&run(&home, "--merge 1 other").failure(), "--seed is `2` there, and `1` here");
}

#[test]
fn a_match_resumes_after_a_torn_line_but_not_with_other_settings() {
    let (home, line) = (Home::new(), format!("mine.toml {QUICK} --results r"));
    home.write("mine.toml", "extends = 'chess'");
    run(&home, &format!("{line} --games 6")).success();
    let whole = read(&home, "r");
    home.write("r", &whole[..whole.len() - 50]);
    assert_has(&run(&home, &format!("{line} --games 6")).stderr, "Resuming after 4 games");
    assert_eq!(read(&home, "r"), whole);
    assert_eq!(report(&home, &format!("{line} --games 8"))["overall"]["games"], 8);

    let error = run(&home, &line.replace("depth=1", "depth=3")).failure();
    assert_has(&error, "the second engine's `depth` is `1` there, and `3` here");
    for (text, error) in [
        (whole.replacen("{\"number\":1", "{", 1), "r:3: this line is damaged"),
        (whole.replacen("_match\":1", "_match\":2", 1), "r:1: this file has format 2"),
        ("Notes".to_owned(), "r:1: this is not the results file"),
    ] {
        assert_has(&run(home.write("r", &text), &line).failure(), error);
        assert_eq!(read(&home, "r"), text);
    }
    home.write("r", whole).write("mine.toml", "extends = 'atomic'");
    assert_has(&run(&home, &line).failure(), "the definition of mine is");
}

#[test]
fn mistakes_are_named() {
    let home = Home::new();
    for (line, error) in [
        ("--engine cmd=./absent", "cannot run ./absent"),
        ("--engine option.Colour=red", "heterodox-2: it has no option `Colour`"),
        ("--engine option.Hash=lots", "`Hash` takes a whole number"),
        ("--engine protocol=xboard,nodes=5", "lacks the feature `nps`"),
        ("--engine nodse=5", "in `nodse=5`: unknown key"),
        ("--engine name=a --clock 5+0.05", "with its unit"),
        ("--engine name=a --games 3", "an even number"),
        ("--engine name=a --sprt 5,0", "ELO0 < ELO1"),
        ("--engine name=a --shard 0/2 --results r", "from 1 to N"),
        ("--engine name=a --pgn absent/out.pgn", "there is no such folder"),
    ] {
        assert_has(&run(&home, &format!("chess {line}")).failure(), error);
    }
}

/// Shell scripts stand in for engines that misbehave.
#[cfg(unix)]
mod mocks {
    use std::io::{BufRead, BufReader};

    use super::*;

    /// Its `arms` are those of a `case` on the command. It notes each start in the file `starts`.
    fn mock(arms: &str) -> Home {
        let home = Home::new();
        let usual = "uci) echo uciok;; isready) echo readyok;; 'go depth 1') echo bestmove e2e4;; \
                     'protover 2') echo feature ping=1 done=1;; ping*) echo pong ${line#ping };;";
        let script = format!(
            "echo >> starts\nwhile read -r line; do case $line in {usual} {arms};; esac; done"
        );
        home.write("mock", script);
        home
    }

    const MOCK: &str = "chess --depth 2 --hash 1 --engine cmd=sh,arg=mock";

    #[test]
    fn an_engine_at_fault_loses_and_is_started_again() {
        for (keys, arms, fault, score) in [
            ("", "go*) exit", "crash", 1.0),
            ("", "go*) echo bestmove e4e4", "illegal_move", 1.0),
            ("", "go*) echo bestmove", "illegal_move", 1.0),
            (",clock=0.01s", "go*) :", "loss_on_time", 1.0),
            (",protocol=xboard", "go) echo move e4e4", "illegal_move", 1.0),
            (",protocol=xboard", "[a-h][1-8]*) echo Illegal move", "refused_move", 1.0),
            (",protocol=xboard", "go) echo 1/2-1/2", "disputed_claim", 0.5),
        ] {
            let home = mock(arms);
            let report = report(&home, &format!("{MOCK}{keys} --games 2"));
            assert_eq!(report["faults"][1][fault], 2, "{arms}: {report}");
            assert_eq!((faults(&report, 0), report["overall"]["score"].as_f64()), (0, Some(score)));
            assert_eq!(read(&home, "starts").len(), 2);
        }
    }

    #[test]
    fn a_hung_engine_is_given_up() {
        // Both are mocks, so that a slow machine cannot make ours seem hung.
        let line = format!("{MOCK} --engine cmd=sh,arg=mock --games 2 --timeout 2");
        let report = report(&mock("go*) :"), &line);
        assert_eq!([0, 1].map(|engine| report["faults"][engine]["hang"].as_u64()), [Some(1); 2]);
    }

    #[test]
    fn one_process_plays_on_until_the_test_decides() {
        let home = mock("go) echo resign");
        let report = report(&home, &format!("{MOCK},protocol=xboard --sprt -5,50 --pgn out.pgn"));
        assert_eq!((&report["sprt"]["passed"], faults(&report, 1)), (&true.into(), 0));
        let games = tags(&read(&home, "out.pgn"), "Termination").len();
        assert!((8..40).contains(&games) && report["overall"]["wins"] == games, "{report}");
        assert_eq!(read(&home, "starts").len(), 1);
    }

    #[test]
    fn ctrl_c_reports_on_the_finished_pairs() {
        let home = mock("go*) [ $(wc -l < starts) -le 2 ] && exit; echo thinking >&2");
        let line = format!("match {MOCK} --json");
        let mut child = home.command(&line.split(' ').collect::<Vec<_>>()).spawn().unwrap();
        let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let awaited = notes.by_ref().filter(|it| it == "thinking" || it.contains("crash by sh"));
        assert_eq!(awaited.take(3).count(), 3);
        let id = child.id().to_string();
        std::process::Command::new("kill").args(["-INT", &id]).status().unwrap();
        let report = json(&String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap());
        assert_eq!((&report["overall"]["games"], &report["complete"]), (&2.into(), &false.into()));
    }
}
