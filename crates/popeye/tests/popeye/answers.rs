//! Whole outputs, and the moves under every rule, against Popeye's.

use heterodox_popeye::{Keywords, Row};

use crate::kit::{output, paths};

/// Each case is an input, a line of `-`, and the output without banner and time.
fn cases(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("========\n").skip(1).map(|case| case.split_once("--------\n").unwrap())
}

#[test]
fn the_layout_is_popeyes_to_the_last_blank() {
    for (input, expected) in cases(include_str!("layout.txt")) {
        assert_eq!(output(input), expected, "{input}");
    }
}

#[test]
fn every_kind_of_play_has_popeyes_solutions() {
    for (input, expected) in cases(include_str!("play.txt")) {
        assert_eq!(paths(&output(input)), paths(expected), "{input}");
    }
}

#[test]
fn stepping_onto_a_threatened_rebirth_square_is_a_defence() {
    let problem = "begin cond SuperCirce stip x2 pieces white Ke1 black Ke8 Pf2 opt variations end";
    let text = output(problem);
    let after_key = text.split_once("1.Ke1-e2 !").unwrap().1.split_once("\n\n").unwrap().0;
    assert!(after_key.contains("1...Ke8-d7"), "{after_key}");
}

/// A line is the number of solutions, the sum of their FNV-1a hashes, and the input.
#[test]
fn two_half_moves_under_every_rule_are_popeyes() {
    let hash = |line: &str| {
        line.bytes()
            .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    };
    for case in include_str!("rules.txt").lines() {
        let problem = case.splitn(3, ' ').nth(2).unwrap();
        let output = output(&format!("begin {problem} stip h~1 opt noboard end"));
        let mut lines: Vec<&str> = output.lines().filter(|line| line.starts_with(' ')).collect();
        lines.sort_unstable();
        lines.dedup();
        let sum = lines.iter().fold(0, |sum: u32, line| sum.wrapping_add(hash(line)));
        assert_eq!(format!("{} {sum:08x} {problem}", lines.len()), case);
    }
}

#[test]
fn no_rule_is_left_out_of_those() {
    let (keywords, cases) = (Keywords::built_in(), include_str!("rules.txt"));
    let is_square = |text: &str| matches!(text.as_bytes(), [] | [b'a'..=b'h', b'1'..=b'8']);
    let has = |name: &str| {
        cases.split_whitespace().any(|word| word.strip_prefix(name).is_some_and(is_square))
    };
    let rows = [&keywords.conditions, &keywords.modifiers, &keywords.attributes, &keywords.pieces];
    let names = rows.into_iter().flatten().filter(|row| row.is_supported()).map(Row::english);
    assert_eq!(names.filter(|name| !has(name)).collect::<Vec<_>>(), [""; 0]);
}
