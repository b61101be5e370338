use serde_json::Value;

use crate::kit::{Home, assert_has, game_ids, json, output};

/// The text with its line breaks undone.
fn prose(args: &[&str]) -> String {
    output(&[&["rules"], args].concat()).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn piece(game: &str, symbol: &str) -> Value {
    let rules = json(&output(&["rules", game, "--json"]));
    rules["pieces"]
        .as_array()
        .unwrap()
        .iter()
        .find(|piece| piece["symbol"] == symbol)
        .unwrap()
        .clone()
}

/// Each target as `cell moves captures`.
fn targets(piece: &Value) -> Vec<String> {
    let words = |target: &Value| {
        ["cell", "moves", "captures"].map(|key| target[key].as_str().unwrap_or("-")).join(" ")
    };
    piece["diagram"]["targets"].as_array().unwrap().iter().map(words).collect()
}

#[test]
fn every_game_is_told_in_sentences_that_fit_the_page() {
    for id in game_ids() {
        for piece in json(&output(&["rules", &id, "--json"]))["pieces"].as_array().unwrap() {
            assert!(piece["sentences"][0].as_str().unwrap().ends_with('.'), "{id}: {piece}");
        }
        let text = output(&["rules", &id]);
        assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    }
}

#[test]
fn a_pawns_diagram_tells_moves_from_captures() {
    let pawn = piece("chess", "P");
    assert_eq!(pawn["diagram"]["origin"], "d2");
    assert_eq!(targets(&pawn), ["c3 - step", "d3 step -", "e3 - step", "d4 first -"]);
}

#[test]
fn a_hole_in_the_middle_of_the_board_hides_none_of_a_kings_steps() {
    let definition = "start = '3k3/7/7/3*3/7/7/3K3'\npieces.K = { moves = 'K', royal = true }";
    let run = Home::new().write("lake.toml", definition).run(&["rules", "lake.toml", "--json"]);
    let rules = json(&run.success());
    assert_eq!(targets(&rules["pieces"][0]).len(), 8);
}

#[test]
fn a_cannon_slides_to_move_and_hops_to_capture() {
    let cannon = targets(&piece("xiangqi", "C"));
    for target in ["e6 slide -", "e7 slide hop", "a5 slide hop"] {
        assert!(cannon.contains(&target.to_owned()), "{cannon:?}");
    }
}

#[test]
fn a_lion_reaches_two_squares_all_round_and_can_pass() {
    let lion = piece("chu-shogi", "N");
    assert_eq!(targets(&lion).len(), 24);
    assert_has(&lion["sentences"].to_string(), "Can pass the turn");
}

#[test]
fn a_piece_that_captures_indirectly_is_not_said_to_be_harmless() {
    let sentences = piece("ultima", "W")["sentences"].to_string();
    assert_has(
        &sentences,
        "in any direction, to an empty square.\",\"Captures the enemy next to it",
    );
}

#[test]
fn castling_is_told_with_the_cells_of_the_array() {
    assert_has(&prose(&["capablanca"]), "King goes from f1 to i1, and the Rook to h1.");
    assert_has(&prose(&["grotesque"]), "King goes from e1 to g1, h1 or i1");
    assert_has(
        &prose(&["chess960", "--option", "number=0"]),
        "With the Rook on f1, White's King goes from g1 to c1",
    );
    assert!(!prose(&["shatranj"]).contains("CASTLING"));
}

#[test]
fn endings_options_and_added_rules_are_told() {
    assert_has(&prose(&["glinski"]), "is not in check scores 0.25 to its opponent's 0.75.");
    assert_has(&prose(&["shogi", "--option", "handicap=rook"]), "Black moves first.");
    assert_has(&prose(&["capablanca+circe"]), "A captured piece is reborn");
    assert_has(&prose(&["crazyhouse"]), "may not be dropped on the first rank or the last rank");
}

#[test]
fn a_files_text_cannot_command_the_terminal() {
    let definition = "name = \"A\\u001b[2JB\"\nextends = 'chess'\npieces.N.name = \"C\\u0007\"\n\
                      [options.x]\ndefault = 'a'\nchoices = { a = {}, \"\\u001b[2J\" = {} }";
    let home = Home::new();
    let mut command = home.write("game.toml", definition).command(&["rules", "game.toml"]);
    let run = command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap();
    let text = String::from_utf8(run.stdout).unwrap();
    assert_has(&text, "OPTIONS");
    assert!(!text.contains("\u{1b}[2J") && !text.contains('\u{7}'));
}
