//! The definitions in the README and the manual load, play, and do what their comments say.
//!
//! A claim is a comment: `# 24 first moves`, `# with a=b: 24 first moves`, `# after e4 d5: 1 move`,
//! `# after f3 e5 g4 Qh4: 0-1` or `# refused: part of the message`.

use std::fs;
use std::path::Path;

use heterodox_rules::Game;

use crate::kit::{Ask, chess_with, load, refusal};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn examples() -> Vec<String> {
    let docs =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([Path::new(ROOT).join("README.md")]);
    let pages =
        pages.filter(|path| path.is_file() && path.extension().is_some_and(|end| end == "md"));
    let blocks = |page: String| -> Vec<String> {
        page.split("```toml")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap().to_owned())
            .collect()
    };
    // An example without a parent or an array is a few lines to add to chess.
    let whole = |block: String| {
        if block.contains("extends =") || block.contains("start =") {
            block
        } else {
            chess_with(&block)
        }
    };
    pages.flat_map(|path| blocks(fs::read_to_string(path).unwrap())).map(whole).collect()
}

fn game(example: &str, options: &str) -> Game {
    load(example, options).unwrap_or_else(|error| panic!("{}", error.render(false))).game
}

/// Returns whether the comment is a claim.
fn check(example: &str, comment: &str) -> bool {
    let (setting, claim) = comment.split_once(": ").unwrap_or(("", comment));
    let game = match setting.split_once(' ').unwrap_or((setting, "")) {
        ("refused", "") => {
            assert!(refusal(example).contains(claim), "{example}");
            return true;
        }
        ("with", options) => game(example, options),
        ("after", moves) => game(example, "").after(moves),
        ("", _) if claim.ends_with(" first moves") => game(example, ""),
        _ => return false,
    };
    let found = match claim.split_once(' ') {
        Some(_) => game.legal_moves().len().to_string(),
        None => game.outcome().map_or("*".to_owned(), heterodox_rules::Outcome::result),
    };
    assert_eq!(Some(found.as_str()), claim.split(' ').next(), "{comment} in {example}");
    true
}

#[test]
fn every_example_plays_and_its_claims_hold() {
    let (mut claims, mut rng) = (0, fastrand::Rng::with_seed(1));
    for example in examples() {
        let comments = example.lines().filter_map(|line| Some(line.split_once("# ")?.1.trim()));
        claims += comments.filter(|comment| check(&example, comment)).count();
        if !example.contains("# refused: ") {
            let mut game = game(&example, "");
            assert_eq!(game.result(), "*", "{example}");
            while let Some(&mv) =
                rng.choice(game.legal_moves()).filter(|_| game.history().len() < 60)
            {
                game.play(mv);
            }
        }
    }
    assert!(claims >= 19, "only {claims} claims were found");
}

#[test]
fn the_reference_has_every_top_level_key() {
    let reference = fs::read_to_string(Path::new(ROOT).join("docs/reference.md")).unwrap();
    for key in Game::keys() {
        assert!(reference.contains(&format!("`{key}`")), "`{key}` is missing");
    }
}
