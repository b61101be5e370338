use crate::kit::{Home, assert_has, json, output};

#[test]
fn moves_are_sorted_coordinates() {
    let listed = output(&["moves", "chess", "--fen", "7k/P7/8/8/8/8/8/K7 w - - 0 1"]);
    assert_eq!(listed, "a1a2\na1b1\na1b2\na7a8b\na7a8n\na7a8q\na7a8r\n");
}

#[test]
fn json_adds_san_and_the_outcome() {
    let checked = json(&output(&["moves", "chess", "--moves", "e4 f5 Qh5", "--json"]));
    assert_eq!(checked["moves"], serde_json::json!([{ "move": "g7g6", "san": "g6" }]));
    assert!(checked["outcome"].is_null());
    let mated = json(&output(&["moves", "chess", "--moves", "f3 e5 g4 Qh4", "--json"]));
    assert_eq!(mated["outcome"], serde_json::json!({ "result": "0-1", "reason": "checkmate" }));
}

#[test]
fn a_pasted_score_reads_like_bare_moves() {
    let after = |moves| output(&["moves", "chess", "--json", "--moves", moves]);
    assert_eq!(after("1.e4 a6, 2. e5 2... d5\n3. exd6 e.p. *"), after("e2e4 a7a6 e4e5 d7d5 e5d6"));
}

#[test]
fn a_bad_move_position_or_option_is_named() {
    let refusal = |flag, value| Home::new().run(&["moves", "chess960", flag, value]).failure();
    assert_has(&refusal("--moves", "1. e4 e5 2. Ke3"), "move 3 of --moves: `Ke3`");
    assert_has(&refusal("--fen", "8/8/8/8/8/8/8/K7 w"), "Black has no royal piece");
    assert_has(&refusal("--option", "number=960"), "from 0 to 959");
}
