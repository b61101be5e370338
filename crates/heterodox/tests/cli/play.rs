use crate::kit::{Home, assert_has, game_ids, output};

fn play(args: &[&str], input: &str) -> String {
    Home::new().run_with_input(&[&["play"], args].concat(), input).success()
}

fn both(game: &str, input: &str) -> String {
    play(&[game, "--side", "both"], input)
}

#[test]
fn a_game_ends_with_the_reason_and_the_score() {
    let text = both("chess", "f3\ne7e5\ng4\nqh4\nnever read\n");
    assert!(text.ends_with("Black wins by checkmate: 0-1\n1. f3 e5 2. g4 Qh4# 0-1\n"), "{text}");
}

#[test]
fn input_as_windows_saves_it_reads_the_same() {
    let plain = both("chess", "e4\ne5\n");
    assert_eq!(both("chess", "\u{feff}e4 \r\ne5\r\n"), plain);
    assert!(plain.ends_with("\n1. e4 e5 *\n"), "{plain}");
}

#[test]
fn the_engine_finds_a_mate_in_one() {
    let text = play(&["chess", "--moves", "f3 e5", "--depth", "2"], "g4\n");
    assert_has(&text, "Black plays 2... Qh4#");
}

#[test]
fn the_engine_plays_a_whole_game_against_itself() {
    let text = output(&[
        "play",
        "chess",
        "--side",
        "none",
        "--depth",
        "6",
        "--fen",
        "k7/8/2K5/8/8/8/8/7R w",
    ]);
    assert_has(&text, "White wins by checkmate: 1-0");
}

#[test]
fn the_engine_answers_in_every_game() {
    for id in game_ids() {
        let text = play(&[&id, "--side", "black", "--nodes", "200", "--hash", "1"], "");
        assert!(text.contains(" plays 1") || text.contains(" offers 1"), "{id}: {text}");
        assert_has(&text, " is unfinished");
    }
}

#[test]
fn a_refused_move_is_explained_and_changes_nothing() {
    let text =
        play(&["chess", "--fen", "4r1k1/8/8/8/8/R6R/4B3/4K3 w"], "Bd3\nRd3\nQa1\nudno\n\0\u{1b}\n");
    assert_has(&text, "`Bd3` is illegal: ");
    assert_has(&text, "`Rd3` is ambiguous: it could be Rad3 or Rhd3");
    assert_has(&text, "`Qa1` is not a move that White can make");
    assert_has(&text, "did you mean `undo`?");
    assert_has(&text, "unfinished, at 4r1k1/8/8/8/8/R6R/4B3/4K3 w");
}

#[test]
fn undo_takes_back_the_reply_too() {
    let text = play(&["chess", "--depth", "1"], "undo\ne4\nundo\nfen\n");
    assert_has(&text, "You have no move to take back.");
    assert_has(&text, "Took back 1. e4 ");
    assert_has(&text, "fen\nrnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\n");
}

#[test]
fn moves_hint_help_and_resign_are_obeyed() {
    let text = play(
        &["chess", "--moves", "e4 f5 Qh5", "--side", "black", "--depth", "2"],
        "moves\nHINT\n?\nresign\n",
    );
    assert_has(&text, "Black (in check)> moves\ng6\n");
    assert_has(&text, "Hint: g6");
    assert_has(&text, "turn the board round");
    assert_has(&text, "White wins by resignation: 1-0");
}

#[test]
fn a_turn_of_several_moves_is_counted_and_may_share_a_line() {
    let text = both("progressive-italian", "e4\ne5 Nc6\nBc4\nQh5 Qxf7\n");
    assert_has(&text, "White (move 2 of 3)> ");
    assert_has(&text, "1. e4 2. e5 Nc6 3. Bc4 Qh5 Qxf7# 1-0");
}

#[test]
fn a_player_cannot_move_for_the_engine() {
    assert_has(&play(&["chess", "--depth", "1"], "e4 f6\n"), "`f6` was not played");
}

#[test]
fn a_new_game_draws_lots_unless_the_option_is_given() {
    let title = |options: &[&str]| {
        play(&[&["chess960"], options].concat(), "").lines().next().unwrap().to_owned()
    };
    assert_eq!(title(&["--option", "number=7"]), "Chess960, number=7");
    let first = title(&[]);
    assert!((0..8).any(|_| title(&[]) != first));
}

#[test]
fn a_player_who_never_moves_loses_on_time() {
    let home = Home::new();
    let mut child = home.command(&["play", "chess", "--clock", "0.002+1"]).spawn().unwrap();
    let _still_open = child.stdin.take();
    let text = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert_has(&text, "Black wins by time forfeit: 0-1");
}

#[test]
fn senseless_limits_are_refused() {
    for flag in [
        "--time=0",
        "--time=nan",
        "--time=1e99",
        "--clock=0+1",
        "--clock=5+x",
        "--level=8",
        "--depth=0",
    ] {
        assert_has(&Home::new().run(&["play", "chess", flag]).failure(), "invalid value");
    }
}
