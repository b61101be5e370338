use std::fs;
use std::path::PathBuf;

use crate::kit::{Home, assert_has, json};

/// A small game whose definition misleads the engine: it is told that a rook is worth less than a pawn.
const MISLED: &str = "extends = 'chess'\nname = 'Misled'\ncastling = false\n\
                      start = 'rnkr/pppp/4/4/4/PPPP/RNKR'\npieces.R.value = 30";
const QUICK: [&str; 5] = ["--nodes", "150", "--threads", "1", "--json"];

fn home() -> Home {
    let home = Home::new();
    home.write("misled.toml", MISLED);
    home
}

fn learn(home: &Home, args: &[&str]) -> serde_json::Value {
    json(&home.run(&[&["learn", "misled.toml"], args, &QUICK].concat()).success())
}

fn file(home: &Home, extension: &str) -> PathBuf {
    let files = fs::read_dir(home.path().join("weights")).unwrap().map(|it| it.unwrap().path());
    files.into_iter().find(|path| path.extension().unwrap() == extension).unwrap()
}

fn lines(path: &PathBuf) -> usize {
    fs::read_to_string(path).unwrap().lines().count()
}

/// What the engine thinks of being a rook up.
fn rook_up(home: &Home, more: &[&str]) -> crate::kit::Run {
    let fen = "1nkr/pppp/4/4/4/PPPP/RNKR w";
    home.run(&[&["analyse", "misled.toml", "--fen", fen, "--depth", "2", "--json"], more].concat())
}

fn centipawns(output: &str) -> i64 {
    json(output.lines().last().unwrap())["lines"][0]["score"]["centipawns"]
        .as_i64()
        .unwrap_or_else(|| panic!("{output}"))
}

#[test]
fn it_learns_what_a_piece_is_worth_and_then_plays_by_that_until_the_file_is_damaged() {
    let home = home();
    let report = learn(&home, &["--games", "2500"]);
    assert!(report["gain"]["elo"]["low"].as_f64().unwrap() > 0.0, "{report}");
    let rook = report["pieces"].as_array().unwrap().iter().find(|it| it["symbol"] == "R").unwrap();
    assert!(rook["guessed"] == 30 && rook["learned"].as_i64().unwrap() > 200, "{rook}");

    let unlearned = centipawns(&rook_up(&home, &["--weights", "none"]).success());
    assert!(centipawns(&rook_up(&home, &[]).success()) > unlearned + 150);
    assert_has(&home.run(&["learn", "misled.toml", "--show"]).success(), "--games 2500");
    let weights = file(&home, "weights");
    let other = home.run(&["analyse", "shogi", "--weights", weights.to_str().unwrap()]);
    assert_has(&other.failure(), "it is for misled");

    let mut bytes = fs::read(&weights).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&weights, &bytes).unwrap();
    let run = rook_up(&home, &[]);
    assert_has(&run.stderr, "is not used, as it is damaged");
    assert_eq!(centipawns(&run.success()), unlearned);
    assert_eq!(fs::read(file(&home, "damaged")).unwrap(), bytes);
    assert_eq!(rook_up(&home, &[]).stderr.matches("damaged").count(), 0);
}

#[test]
fn one_thread_and_one_seed_play_the_same_games() {
    let games = |seed| {
        let home = home();
        learn(&home, &["--games", "40", "--seed", seed]);
        fs::read(file(&home, "games")).unwrap()
    };
    assert_eq!(games("1"), games("1"));
    assert_ne!(games("1"), games("2"));
}

#[test]
fn a_run_goes_on_from_the_games_of_one_that_was_killed_in_mid_line() {
    let home = home();
    let first = learn(&home, &["--games", "100"]);
    let games = file(&home, "games");
    let (text, before) = (fs::read_to_string(&games).unwrap(), lines(&games));
    fs::write(&games, format!("{text}0.5 4-8 2")).unwrap();
    let second = learn(&home, &["--games", "20"]);
    assert_eq!(lines(&games), before + second["games"].as_u64().unwrap() as usize);
    let fitted = second["rounds"][0]["positions"].as_u64().unwrap();
    assert!(
        fitted > first["positions"].as_u64().unwrap() / 2 + second["positions"].as_u64().unwrap()
    );
}

#[test]
fn shards_play_different_games_which_merge_once_each() {
    let home = home();
    for (shard, output) in [("1/2", "a.games"), ("2/2", "b.games")] {
        learn(&home, &["--games", "30", "--shard", shard, "-o", output]);
    }
    let report = learn(&home, &["--games", "10", "--merge", "a.games", "b.games", "a.games"]);
    assert_eq!(lines(&file(&home, "games")), 1 + 60 + report["games"].as_u64().unwrap() as usize);

    let refusal =
        |game, file| home.run(&["learn", game, "--games", "2", "--merge", file]).failure();
    assert_has(&refusal("chess", "a.games"), "a.games:1: its games were played under other rules");
    assert_has(&refusal("chess", "misled.toml"), "misled.toml:1: this is not a file of self-play");
    let text = fs::read_to_string(home.path().join("b.games")).unwrap();
    home.write("b.games", format!("\u{feff}{}\r\n1 0-27\r\n", text.replace('\n', "\r\n")));
    assert_has(&refusal("misled.toml", "b.games"), "b.games:33: `0-27` is not a legal move");
}

#[test]
fn a_handful_of_games_never_replaces_the_weights() {
    for seed in ["1", "2", "3", "4"] {
        let report = learn(&home(), &["--games", "20", "--seed", seed]);
        assert!(report["rounds"][0]["trial"]["games"].as_u64().unwrap() > 0, "{report}");
        assert!(report["file"].is_null(), "{report}");
    }
}

#[test]
fn a_game_in_which_every_move_captures_has_positions_to_learn_from() {
    let report =
        json(&home().run(&[&["learn", "clobber", "--games", "10"][..], &QUICK].concat()).success());
    assert!(report["positions"].as_u64().unwrap() > 0, "{report}");
}
