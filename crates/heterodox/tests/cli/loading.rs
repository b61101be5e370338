//! Starting the engine, and giving it games, as Fairy-Stockfish's users do.

use std::io::Write;

use crate::kit::{Home, assert_has};
use crate::talk::{after, answer};

const INI: &str = "[terror:chess]\nqueen = -\namazon = q\n";
const COUNT: &str = "setoption name UCI_Variant value terror\ngo perft 1\n";
const COUNTED: &str = "Nodes searched: 22\n";

#[test]
fn without_arguments_on_a_pipe_it_speaks_whatever_it_hears() {
    for (greeting, reply) in
        [("uci", "uciok"), ("usi", "usiok"), ("ucci", "ucciok"), ("xboard\nping 1", "pong 1")]
    {
        assert_has(&Home::new().run_with_input(&[], greeting).success(), reply);
    }
}

#[test]
fn a_file_of_variants_is_loaded_in_every_way() {
    let home = Home::new();
    home.write("my variants.ini", INI);
    for (args, input) in [
        (&["load", "my variants.ini"][..], String::new()),
        (&[], "load my variants.ini".to_owned()),
        (&[], "setoption name VariantPath value my variants.ini".to_owned()),
        (&[], format!("load <<END\r\n{INI}END\r")),
    ] {
        let text = home.run_with_input(args, format!("{input}\nuci\n{COUNT}")).success();
        assert_has(&text, " var terror ");
        assert_has(&text, COUNTED);
    }
    let mut command = home.command(&[]);
    let mut child = command.env("FAIRY_STOCKFISH_VARIANT_PATH", "my variants.ini").spawn().unwrap();
    child.stdin.take().unwrap().write_all(COUNT.as_bytes()).unwrap();
    assert_has(&String::from_utf8_lossy(&child.wait_with_output().unwrap().stdout), COUNTED);
    assert_has(&home.run(&["load", "lost.ini"]).failure(), "lost.ini");
}

#[test]
fn games_that_were_loaded_first_are_offered_to_xboard() {
    let text = answer(&format!("load <<END\n{INI}END\nxboard\nprotover 2\nvariant terror"));
    assert_has(&text, ",terror,");
    assert_eq!(after(&text, "setup (").len(), 1, "{text}");
}

#[test]
fn check_names_the_line_and_loads_nothing() {
    let text = answer(&format!("check <<END\n{INI}END\n{COUNT}"));
    assert!(text.starts_with("info string check passed\n") && !text.contains(COUNTED), "{text}");
    let text = answer("check <<END\n[odd:chess]\nmaxRank = many\nEND\nisready");
    assert_has(&text, "<<END:2: ");
    assert!(text.ends_with("readyok\n"), "{text}");
}

#[test]
fn a_document_that_is_too_long_or_has_no_end_is_refused() {
    let text =
        answer(&format!("load <<END\n{}END\nload\nload <<END\n{INI}", "#\n".repeat(600_000)));
    let errors = after(&text, "info string error: ");
    for (error, cause) in errors.iter().zip(["over 1 MB", "expected `load FILE`", "input ended"]) {
        assert_has(error, cause);
    }
    assert_eq!(errors.len(), 3, "{text}");
}
