//! What every command does about closed pipes, colour and Ctrl-C.

use crate::kit::{Home, assert_has, output};

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let commands: [&[&str]; 9] = [
        &["games"],
        &["games", "--json"],
        &["rules", "chess"],
        &["check", "chess"],
        &["moves", "chess"],
        &["perft", "chess", "2", "--divide"],
        &["play", "chess", "--side", "none"],
        &["analyse", "chess", "--time", "600"],
        &["analyse", "chess", "--json"],
    ];
    for args in commands {
        let (home, (reader, writer)) = (Home::new(), std::io::pipe().unwrap());
        drop(reader);
        let run = home.command(args).stdout(writer).output().unwrap();
        assert_eq!(
            (run.status.code(), &*String::from_utf8_lossy(&run.stderr)),
            (Some(0), ""),
            "{args:?}"
        );
    }
}

#[test]
fn a_pipe_gets_colour_only_when_it_is_forced() {
    let has_colour = |variables: &[&str]| {
        let home = Home::new();
        let mut command = home.command(&["rules", "chess"]);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
            .envs(variables.iter().map(|name| (name, "1")))
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn the_examples_in_the_help_name_their_command() {
    for command in ["games", "rules", "check", "moves", "perft", "play", "analyse"] {
        assert_has(&output(&[command, "--help"]), &format!("Examples:\n  heterodox {command}"));
    }
}

/// Sends Ctrl-C once the first line is out, and returns the rest of a run that must succeed.
#[cfg(unix)]
fn interrupted(args: &[&str]) -> String {
    use std::io::{BufRead, BufReader, read_to_string};

    let home = Home::new();
    let mut child = home.command(args).spawn().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    stdout.skip_until(b'\n').unwrap();
    let mut kill = std::process::Command::new("sh");
    assert!(kill.args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    let rest = read_to_string(stdout).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(0));
    rest
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_work_so_far() {
    assert_has(&interrupted(&["analyse", "chess"]), "Best move: ");
    assert_has(&interrupted(&["play", "chess", "--moves", "e4 e5"]), "1. e4 e5 *");
    assert_has(&interrupted(&["play", "chess", "--moves", "d4", "--time", "600"]), "1. d4 *");
}
