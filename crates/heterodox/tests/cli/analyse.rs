use serde_json::Value;

use crate::kit::{assert_has, json, output};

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
    let depths: Vec<String> =
        reports.iter().map(|report| format!("{} {}", report["depth"], report["final"])).collect();
    assert_eq!(depths, ["1 false", "2 false", "3 false", "3 true"]);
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
