use serde_json::Value;

use crate::kit::{Home, assert_has, json, output};

fn reports(args: &[&str]) -> Vec<Value> {
    output(&[&["analyse", "chess", "--json"], args].concat()).lines().map(json).collect()
}

#[test]
fn a_mate_in_two_is_shown_in_san() {
    let text =
        output(&["analyze", "chess", "--fen", "3r2k1/5ppp/8/8/8/8/4R3/4R1K1 w", "--depth", "8"]);
    assert!(text.ends_with("Best move: Re8+ (e2e8), score #2\n"), "{text}");
    assert_has(&text, "  1. Re8+ Rxe8 2. Rxe8#\n");
}

#[test]
fn json_has_a_line_for_each_depth_and_a_final_one() {
    let reports = reports(&["--depth", "3", "--lines", "4"]);
    let depths: Vec<String> = reports
        .iter()
        .map(|report| format!("{} {}", report["depth"], report["type"].as_str().unwrap()))
        .collect();
    assert_eq!(depths, ["1 depth", "2 depth", "3 depth", "3 result"]);
    assert_eq!(reports[3]["lines"].as_array().unwrap().len(), 4);
    assert_eq!(reports[3]["best_move"], reports[3]["lines"][0]["moves"][0]);
}

#[test]
fn scores_are_for_the_side_to_move() {
    let last = reports(&["--moves", "f3 e5 g4", "--depth", "2", "--threads", "2"]).pop().unwrap();
    assert_eq!(last["lines"][0]["score"]["mate"], 1);
    assert_eq!(last["lines"][0]["san"][0], "Qh4#");
}

#[test]
fn a_finished_game_has_an_outcome_and_no_best_move() {
    let mate = ["--moves", "f3 e5 g4 Qh4"];
    assert_eq!(
        output(&[&["analyse", "chess"], &mate[..]].concat()),
        "Black wins by checkmate: 0-1\n"
    );
    let last = reports(&mate).pop().unwrap();
    assert!(last["best_move"].is_null());
    assert_eq!(last["outcome"]["result"], "0-1");
}

#[test]
fn the_mates_of_a_numbered_series_are_listed_once_for_each_final_position() {
    let mates = |series, more: &[&str]| {
        let fen = "k7/8/1K6/8/8/8/8/7R w";
        let args = ["analyse", "progressive", "--fen", fen, "--series", series, "--mates"];
        output(&[&args[..], more].concat())
    };
    assert_eq!(mates("1", &[]), "1. Rh8#\n1 mate, and there is no other.\n");
    // Two rook moves end on c8 to h8, or Kc7 is followed by Ra1, or Ka6 by Rh8.
    let listed: Vec<Value> = mates("2", &["--json"]).lines().map(json).collect();
    let (last, series) = listed.split_last().unwrap();
    assert_eq!((&last["mates"], &last["complete"]), (&series.len().into(), &true.into()));
    assert!(series.iter().all(|mate| mate["san"][1].as_str().unwrap().ends_with('#')));
    assert_eq!(series.len(), 8);
    assert!(mates("9", &["--lines", "2"]).ends_with("2 mates, and there may be more.\n"));
}

#[test]
fn a_series_number_needs_a_game_with_long_turns() {
    for flag in ["--series=3", "--mates"] {
        let refusal = Home::new().run(&["analyse", "chess", flag]).failure();
        assert_has(&refusal, "needs a game with turns of several moves");
    }
}
