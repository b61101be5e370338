use crate::kit::{Home, assert_has, output};

#[test]
fn the_count_is_the_only_output() {
    assert_eq!(output(&["perft", "chess", "3"]), "8902\n");
}

#[test]
fn a_users_game_is_found_by_name() {
    let home = Home::new();
    home.write("games/slow.toml", "extends = 'chess'\npieces.P.long_step = false");
    assert_eq!(home.run(&["perft", "slow", "1"]).success(), "12\n");
    assert_has(&home.run(&["perft", "slwo", "1"]).failure(), "did you mean `slow`?");
}
