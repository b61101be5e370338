use serde_json::Value;

use crate::kit::{Home, assert_has, json};

/// A small army, whose games are soon over.
const SMALL: &str = "extends = \"gardner\"\n";

/// The entry of one game, from a run that is limited by nodes and so always the same.
fn tested(home: &Home, game: &str, games: &str) -> Value {
    let args = ["playtest", game, "--games", games, "--nodes", "256", "--alone", "--json"];
    json(&home.run(&args).success())["entries"][0].take()
}

fn invented(definition: &str, games: &str) -> Value {
    tested(Home::new().write("mine.toml", definition), "mine.toml", games)
}

fn each<'v>(list: &'v Value, key: &str) -> Vec<&'v str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_flawed(game: &Value, kind: &str) {
    let verdict = &game["verdict"];
    assert_eq!(verdict["grade"], "flawed", "{verdict}");
    assert_eq!(verdict["findings"][0]["kind"], kind, "{verdict}");
}

#[test]
fn chess_passes() {
    let chess = tested(&Home::new(), "chess", "12");
    assert_eq!(chess["verdict"]["grade"], "sound", "{}", chess["verdict"]);
    assert_eq!(each(&chess["undefended"], "cell"), ["a1", "h1", "a8", "h8"]);
    assert!((20.0..40.0).contains(&chess["branching"]["value"].as_f64().unwrap()));
    assert!(each(&chess["events"], "name").contains(&"Castling"));
}

#[test]
fn a_forced_win_is_exposed_for_either_side() {
    let game = invented("extends = \"chess\"\nstart = \"7k/8/8/8/8/8/R7/1R2K3\"", "1");
    assert_flawed(&game, "forced_win");
    assert_has(game["verdict"]["findings"][0]["text"].as_str().unwrap(), "in 2 moves");
    assert_eq!(game["forced_win"]["winner"], "white");
    let game = invented("extends = \"chess\"\nstart = \"1r2k3/r7/8/8/8/8/8/7K\"", "1");
    assert_eq!(game["forced_win"]["winner"], "black");
}

#[test]
fn a_dead_draw_is_exposed() {
    // The pawns are locked, and no bishop can ever attack one.
    let start = "3bk3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/3BK3";
    let game = invented(
        &format!("extends = \"chess\"\nstart = \"{start}\"\nendings.move_limit = 12"),
        "13",
    );
    assert_flawed(&game, "dead_draw");
}

#[test]
fn a_useless_piece_is_exposed() {
    let game = invented(&format!("{SMALL}[pieces.N]\nname = \"Dummy\"\nmoves = \"mW\""), "20");
    assert_flawed(&game, "useless_piece");
    let pieces = game["pieces"].as_array().unwrap().iter();
    let useless: Vec<_> = pieces.filter(|it| it["useless"] == true).map(|it| &it["name"]).collect();
    assert_eq!(useless, ["Dummy"]);
}

#[test]
fn a_rule_is_counted_where_it_matters() {
    let game = tested(&Home::new(), "gardner+atomic", "3");
    let times = |list: &str, name: &str| {
        let index = each(&game[list], "name").iter().position(|&it| it == name).unwrap();
        game[list][index]["plies_per_game"]["value"].as_f64().unwrap()
    };
    assert!(times("rules", "explosion") >= times("events", "Explosion"));
    assert!(times("rules", "explosion") < 2.0 * game["length"]["value"].as_f64().unwrap());
}

#[test]
fn two_games_are_compared_in_one_page_whatever_the_threads() {
    let home = Home::new();
    home.write("mine.toml", format!("name = \"<script>Mine\"\n{SMALL}"));
    let run = |threads| {
        let args = ["playtest", "mine.toml", "dobutsu", "--games", "1", "--json", "-o", "r.html"];
        json(&home.run(&[&args[..], &["--nodes", "256", "--threads", threads]].concat()).success())
            ["entries"]
            .take()
    };
    let games = run("1");
    assert_eq!(games, run("3"));
    assert_eq!(each(&games, "name")[2], "Chess");
    assert_eq!(games[0]["verdict"]["grade"], "inconclusive");
    let page = std::fs::read_to_string(home.path().join("r.html")).unwrap();
    assert_has(&page, "&lt;script&gt;Mine cannot be judged");
    assert_has(&page, "A typical");
    assert!(!page.contains("<script") && !page.contains("src=") && !page.contains("NaN"));
}

#[test]
fn long_turns_and_follow_ups_are_played() {
    for game in ["progressive-italian", "gardner+duck"] {
        assert_eq!(tested(&Home::new(), game, "1")["even_games"], 1, "{game}");
    }
}

#[test]
fn mistakes_are_refused_before_play() {
    let home = Home::new();
    home.write("mine.toml", SMALL);
    let refusal = |args: &[&str]| home.run(&[&["playtest"], args].concat()).failure();
    assert_has(&refusal(&["chess", "--time", "5 fortnights"]), "expected a time");
    assert_has(&refusal(&["chess", "-o", "nowhere/r.html"]), "no such folder");
    assert_has(&refusal(&["mine.toml", "-o", "mine.toml"]), "it is an input");
    assert_has(&refusal(&["chess", "--moves", "f3 e5 g4 Qh4"]), "over before play");
}
