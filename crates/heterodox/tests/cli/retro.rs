//! `solve --shortest` and `solve --last-moves`.

use crate::kit::{Home, assert_has, json, output};

fn games(args: &[&str]) -> Vec<String> {
    let text = output(&[&["solve", "--threads", "1", "--game"], args].concat());
    let lines = text.lines().filter(|line| line.trim_start().starts_with("1."));
    lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn the_shortest_mates_are_the_eight_fool_s_mates() {
    let found = games(&["chess", "--shortest", "#"]);
    assert_eq!(found.len(), 8);
    assert!(found.iter().any(|game| game.starts_with("1.f3 e5 2.g4 Qh4")), "{found:?}");
}

#[test]
fn the_mating_man_can_be_named() {
    let mates =
        |more: &[&str]| games(&[&["chess", "--shortest", "#", "--longest", "3"], more].concat());
    let by_bishop = mates(&["--origin", "f1", "--on", "file h"]);
    assert!(!by_bishop.is_empty() && by_bishop.iter().all(|game| game.contains("3.Bh5")));
    assert_eq!(mates(&["--piece", "b", "--on", "h5", "--side", "white"]), by_bishop);
    assert!(mates(&["--origin", "c1", "--on", "file h"]).is_empty());
}

#[test]
fn a_synthetic_game_can_end_in_a_position() {
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/8/4P3/PPPP1PPP/RNBQKBNR";
    assert_eq!(games(&["chess", "--shortest", "dia", "--fen", fen]).len(), 1);
}

#[test]
fn last_moves_come_with_the_position_before() {
    let text = output(&["solve", "--game", "chess", "--moves", "e4", "--last-moves", "--json"]);
    let moves: Vec<_> =
        text.lines().map(json).filter_map(|line| line.get("move").cloned()).collect();
    assert!(moves.contains(&"e2e4".into()) && moves.contains(&"e3e4".into()), "{text}");
    assert_has(&text, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq");
}

#[test]
fn what_cannot_be_asked_is_refused() {
    let refusal = |args: &[&str]| Home::new().run(&[&["solve", "--game"], args].concat()).failure();
    assert_has(&refusal(&["atomic", "--last-moves"]), "`explosion` cannot be taken back");
    assert_has(&refusal(&["chess", "--shortest", "#3"]), "is not a goal");
    assert_has(&refusal(&["chess", "--shortest", "=", "--on", "e4"]), "only a mate");
    assert_has(&refusal(&["chess", "--shortest", "#", "--origin", "e4"]), "no piece stands on e4");
}
