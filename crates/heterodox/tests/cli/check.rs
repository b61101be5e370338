use crate::kit::{Home, Run, assert_has, game_ids, json, output};

fn check(definition: &str, flags: &[&str]) -> Run {
    let text = format!("format = 1\nextends = 'chess'\n{definition}");
    Home::new().write("game.toml", text).run(&[&["check", "game.toml"], flags].concat())
}

#[test]
fn no_built_in_game_has_an_error_or_a_warning() {
    for id in game_ids() {
        assert_eq!(output(&["check", &id]), format!("{id} is valid\n"));
    }
}

#[test]
fn an_error_has_its_place_and_a_remedy() {
    let message = check("castlng = false", &[]).failure();
    assert_has(&message, "game.toml:3:1");
    assert_has(&message, "did you mean `castling`?");
    let run = check("castlng = false", &["--json"]);
    let result = json(&run.stdout);
    assert_eq!(run.code, Some(1));
    assert_eq!(result["valid"], false);
    assert_eq!(result["diagnostics"][0]["line"], 3);
}

#[test]
fn a_warning_is_no_failure() {
    let run = check("pieces.Z = { name = 'Zebra', moves = 'Z' }", &[]);
    assert_has(&run.stderr, "warning: the Zebra is not in the start position");
    assert_eq!(run.success(), "game.toml is valid, with 1 warning\n");
}

#[test]
fn every_word_of_an_option_is_tried() {
    let option =
        "[options.army]\ndefault = 'a'\nchoices = { a = {}, b = {}, c.pieces.N.moves = 'L' }";
    let message = check(option, &[]).failure();
    assert_has(&message, "with `army=c`, `L` is not a Betza atom");
    assert_has(&message, "game.toml has 1 error");
}

#[test]
fn both_ends_of_a_numeric_option_are_tried() {
    let option = "[options.run]\nmin = 1\nmax = 17\ndefault = 2\nsets = 'pieces.P.long_step.cells'";
    let message = check(option, &[]).failure();
    assert_has(&message, "with `run=1`");
    assert_has(&message, "with `run=17`");
}

#[test]
fn a_missing_file_is_named() {
    assert_has(&Home::new().run(&["check", "nowhere.toml"]).failure(), "cannot read nowhere.toml");
}

#[test]
fn every_section_of_an_ini_file_is_checked_and_the_sound_ones_play() {
    let home = Home::new();
    home.write(
        "v.ini",
        "[a:chess]\nmustCapture = True\n[b:a]\nmaxRank = x\n[c:a]\ncastling = false",
    );
    let message = home.run(&["check", "v.ini"]).failure();
    assert_eq!(message.matches("v.ini:2:1").count(), 1, "{message}");
    assert_has(&message, "`b` cannot be played");
    assert_has(&message, "v.ini has 1 error");
    home.run(&["convert", "v.ini:c", "-o", "c.toml"]).success();
    for game in ["v.ini:c", "c.toml"] {
        assert_has(&home.run(&["moves", game, "--moves", "e4 d5", "--json"]).success(), "e4d5");
    }
}
