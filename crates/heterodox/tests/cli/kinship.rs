//! `heterodox kinship`

use serde_json::Value;

use crate::kit::{Home, assert_has, json};

/// The example in PHYLIP's manual, for which `pars` and `penny` need 8 changes.
const PHYLIP: &str = "5 6\nAlpha     110110\nBeta      110000\nGamma     100110\nDelta     001001\nEpsilon   001110\n";

fn answer(home: &Home, words: &str) -> Value {
    let args: Vec<_> = ["kinship", "--json"].into_iter().chain(words.split(' ')).collect();
    json(&home.run(&args).success())
}

fn of_matrix(text: &str) -> Value {
    answer(Home::new().write("m", text), "--matrix m")
}

#[test]
fn every_layout_of_a_matrix_gives_phylips_length() {
    let plain = of_matrix(PHYLIP);
    assert_eq!((&plain["length"], &plain["proved"]), (&8.into(), &true.into()));
    for text in [
        "5 6\nAlpha 110\nBeta 110\nGamma 100\nDelta 001\nEpsilon 001\n\n110\n000\n110\n001\n110",
        "5 6\r\nAlpha 110\r\n110\r\nBeta 110000\r\nGamma 100110\r\nDelta 001001\r\nEpsilon 001110",
        "#nexus\nbegin data; dimensions ntax=5 nchar=6; format matchchar=. interleave; matrix [a;]\n\
         Alpha 110\nBeta ...\nGamma 100\n‘Delta’ 001\nEpsilon 001\n\
         Alpha 110\nBeta 000\nGamma ...\n‘Delta’ 001\nEpsilon 110;end;",
    ] {
        assert_eq!(of_matrix(text), plain, "{text}");
    }
}

#[test]
fn unknown_states_leave_all_fifteen_trees_of_five_taxa() {
    let answer = of_matrix("5 2\na YN\nb ?B\nc B?\nd ??\ne NY\n");
    assert_eq!((&answer["length"], answer["trees"].as_array().unwrap().len()), (&2.into(), 15));
    assert_eq!(answer["consensus"], "(a,b,c,d,e);");
}

#[test]
fn weights_decide_between_characters_that_conflict() {
    let home = Home::new();
    home.write("m", "4 3\na 000\nb 001\nc 110\nd 111\n").write("w", "11A");
    assert_eq!(answer(&home, "--matrix m")["consensus"], "(a,b,(c,d));");
    let heavy = answer(&home, "--matrix m --weights w -o m.nex");
    assert_eq!((&heavy["length"], &heavy["consensus"]), (&14.into(), &"(a,c,(b,d));".into()));
    assert_eq!(answer(&home, "--matrix m --weight 3=10"), heavy);
    assert_eq!(answer(&home, "--matrix m.nex"), heavy);
    let unused =
        std::fs::read_to_string(home.path().join("m.nex")).unwrap().replace("WTSET *", "WTSET");
    assert_eq!(of_matrix(&unused)["length"], 4);
}

#[test]
fn pieces_are_matched_by_move_and_games_fall_into_families() {
    let home = Home::new();
    home.write(
        "same.toml",
        "format = 1\nextends = 'chess'\npieces.Q = { name = 'Lady', moves = 'BRK' }",
    );
    assert_eq!(answer(&home, "chess same.toml crazyhouse")["length"], 1);
    let found = answer(&home, "chess shogi xiangqi sho-shogi janggi -o m.phy -o m.nex -o t.svg");
    assert_eq!(found["consensus"], "(chess,(janggi,xiangqi),('sho-shogi',shogi));");
    assert_eq!(answer(&home, "--matrix m.nex"), found);
    assert_eq!(answer(&home, "--matrix m.phy")["matrix"], found["matrix"]);
    assert_has(&std::fs::read_to_string(home.path().join("t.svg")).unwrap(), ">janggi</text>");
}

#[test]
fn a_bad_matrix_is_refused_with_its_line() {
    let refusal =
        |text: &str| Home::new().write("m", text).run(&["kinship", "--matrix", "m"]).failure();
    let short = refusal(&PHYLIP.replace("100110", "10011"));
    assert_has(&short, "`Gamma` has 5 states");
    assert_has(&short, "m:4");
    assert_has(&refusal("#NEXUS\nbegin data; format datatype=dna;"), "not supported");
    assert_has(&refusal(""), "expected #NEXUS");
}
