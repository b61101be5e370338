use crate::kit::{Home, assert_has, json, output};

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

#[test]
fn the_published_count_holds_however_the_work_is_shared() {
    for threads in ["1", "3"] {
        assert_eq!(output(&["perft", "chess", "5", "--threads", threads]), "4865609\n");
    }
}

#[test]
fn deep_work_is_cut_up_without_losing_a_sequence() {
    let fen = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1";
    assert_eq!(output(&["perft", "chess", "6", "--fen", fen, "--threads", "2"]), "11030083\n");
}

#[test]
fn divide_lists_each_move_in_order_and_then_the_count() {
    let text = output(&["perft", "chess", "3", "--divide"]);
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!((lines.len(), lines[0], lines[20]), (21, "a2a3: 380", "8902"));
    let result = json(&output(&["perft", "chess", "3", "--divide", "--json"]));
    assert_eq!(result["nodes"], 8902);
    assert_eq!(result["divide"]["e2e4"], 600);
}

#[test]
fn there_is_one_empty_sequence_and_none_after_mate() {
    assert_eq!(output(&["perft", "chess", "0"]), "1\n");
    assert_eq!(output(&["perft", "chess", "6", "--moves", "f3 e5 g4 Qh4"]), "0\n");
}

#[test]
fn a_depth_past_the_limit_is_refused() {
    assert_has(&Home::new().run(&["perft", "chess", "65"]).failure(), "64");
}
