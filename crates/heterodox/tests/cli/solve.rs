//! `heterodox solve`, and the same program as `py`.

use std::io::{BufRead, BufReader, Write};

use crate::kit::{Home, assert_has, json, output};

const MATE: &str = "pieces white Kb6 Rh1 black Ka8 stip #1 option noboard";
/// Its short solutions come at once, and the rest would take years.
const ENDLESS: &str = "begin initialgamearray stip h#12 option noboard end\n";

fn in_game(game: &str, more: &[&str]) -> Vec<String> {
    let text = output(&[&["solve", "--game", game], more].concat());
    let mut lines: Vec<String> = text
        .lines()
        .filter(|line| line.starts_with(' '))
        .map(|line| line.trim().to_owned())
        .collect();
    lines.sort();
    lines
}

#[test]
fn a_bad_problem_or_file_is_reported_and_the_rest_are_solved() {
    let home = Home::new();
    home.write("one.txt", format!("begin\ncond tibet next {MATE} end"));
    home.write("two.txt", b"Anfang\r\nAutor J\xfcrgen\r\nSteine weiss Kb6 Th1 schwarz Ka8\r\nForderung #1\r\nEnde\r\n");
    let run = home.run(&["solve", "one.txt", "none.txt", "two.txt"]);
    for part in ["1.Rh1-h8 # !", "Jürgen", "1.Th1-h8 # !", "Loesung beendet."] {
        assert_has(&run.stdout, part);
    }
    let errors = run.failure();
    for part in ["one.txt:2:6", "cannot read none.txt", "2 errors"] {
        assert_has(&errors, part);
    }
}

#[test]
fn json_has_a_line_for_each_solution_result_and_error() {
    let run = Home::new()
        .run_with_input(&["solve", "--json"], format!("begin {MATE} twin remove a8 end"));
    let lines: Vec<_> = run.stdout.lines().map(json).collect();
    let kinds: Vec<_> = lines
        .iter()
        .map(|line| format!("{} {}", line["type"], line["twin"]).replace('"', ""))
        .collect();
    assert_eq!(kinds, ["start a", "solution a", "result a", "error b"]);
    assert_eq!(
        (&lines[1]["tree"]["move"], &lines[1]["tree"]["mark"]),
        (&"h1h8".into(), &"key".into())
    );
    assert_eq!((&lines[2]["complete"], &lines[3]["line"]), (&true.into(), &1.into()));
}

#[test]
fn the_answer_comes_while_the_input_is_still_open() {
    let home = Home::new();
    let mut child = home.command(&["solve"]).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "begin title the end\n{MATE}\nend").unwrap();
    assert_has(&String::from_utf8_lossy(&child.wait_with_output().unwrap().stdout), "1.Rh1-h8 # !");
}

#[test]
fn a_protocol_gets_a_copy_after_what_it_held() {
    let home = Home::new();
    home.write("log.txt", "earlier\n");
    let output = home
        .run_with_input(&["solve"], format!("begin protocol log.txt\n{MATE} next {MATE} end"))
        .success();
    assert_eq!(
        std::fs::read_to_string(home.path().join("log.txt")).unwrap(),
        format!("earlier\n{output}")
    );
}

#[test]
fn a_time_limit_is_admitted() {
    let run = Home::new().run_with_input(&["solve", "--max-time", "0.1"], ENDLESS);
    assert_has(&run.stderr, "incomplete: the time ran out");
    assert_has(&run.success(), "Partial solution");
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_solutions_so_far() {
    let home = Home::new();
    let mut child =
        home.write("long.txt", ENDLESS).command(&["solve", "long.txt"]).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.ends_with('#')));
    let mut kill = std::process::Command::new("sh");
    assert!(kill.args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    assert_eq!(lines.filter(|line| line.starts_with("Partial solution")).count(), 1);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
#[cfg(unix)]
fn under_the_name_py_it_takes_popeyes_command_line() {
    let home = Home::new();
    let py = home.write("in.txt", format!("begin {MATE} end")).path().join("py");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_heterodox"), &py).unwrap();
    let run = |args: &[&str]| {
        std::process::Command::new(&py).args(args).current_dir(home.path()).output().unwrap()
    };
    let solved = run(&["-maxmem", "40960", "-maxtime", "60", "in.txt"]);
    assert_has(&String::from_utf8_lossy(&solved.stdout), "(40 MB)\n\n   1.Rh1-h8 # !\n");
    assert!(solved.status.success() && solved.stderr.is_empty());
    assert_has(&String::from_utf8_lossy(&run(&["-fast", "in.txt"]).stderr), "unknown flag -fast");
}

#[test]
fn any_game_can_be_solved_in_its_own_notation() {
    let ten = "k9/10/1K8/10/10/10/10/10/10/9R";
    assert_eq!(in_game("grand", &["--fen", ten, "--stipulation", "h#1"]), ["1.Kb10 Rj10#"]);
    let drop = "4k4/9/4P4/9/9/9/9/9/4K4[G] w";
    assert_eq!(in_game("shogi", &["--fen", drop, "--stipulation", "#1"]).len(), 1);
    let series = in_game(
        "progressive-italian",
        &["--moves", "e4 e5 Nc6", "--stipulation", "#1", "--variations"],
    );
    assert_eq!(
        series,
        ["1.Bc4 Qf3 Qxf7# !", "1.Bc4 Qh5 Qxf7# !", "1.Qf3 Bc4 Qxf7# !", "1.Qh5 Bc4 Qxf7# !"]
    );
    let games = in_game("chess", &["--moves", "e3 e6 Nf3", "--stipulation", "dia1.5"]);
    assert_eq!(games, ["1.Nf3 e6   2.e3 dia", "1.e3 e6   2.Nf3 dia"]);
    // The eight fool's mates.
    assert_eq!(in_game("chess", &["--stipulation", "h#2"]).len(), 8);
    assert_has(
        &Home::new().run(&["solve", "--game", "chess", "--stipulation", "mate"]).failure(),
        "not a stipulation",
    );
}
