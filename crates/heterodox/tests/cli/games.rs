use crate::kit::{Home, assert_has, json, output};

#[test]
fn a_search_needs_every_word_in_any_case() {
    let found = output(&["games", "ABBOTT", "baroque"]);
    assert_eq!(found.lines().count(), 1);
    assert!(found.starts_with("ultima "));
    assert_eq!(output(&["games", "abbott", "xiangqi", "--json"]), "[]\n");
}

#[test]
fn a_broken_file_is_reported_and_hides_no_other_game() {
    let home = Home::new();
    home.write("games/broken.toml", "name = \n")
        .write("games/mine.toml", "name = 'My Game'\nextends = 'chess'");
    let run = home.run(&["games"]);
    assert_has(&run.stderr, "broken.toml:1");
    let listed = run.success();
    assert_has(&listed, "My Game (yours)");
    assert_has(&listed, "Xiangqi");
}

#[test]
fn json_gives_the_file_of_a_users_game_alone() {
    let home = Home::new();
    home.write("games/zz.toml", "extends = 'chess'\ninventor = 'Robert Abbott'");
    let games = json(&home.run(&["games", "abbott", "--json"]).success());
    let entry = |id: &str| games.as_array().unwrap().iter().find(|game| game["id"] == id).unwrap();
    assert_eq!(entry("ultima")["year"], "1962");
    assert!(entry("ultima")["file"].is_null());
    assert!(entry("zz")["file"].as_str().unwrap().ends_with("zz.toml"));
}
