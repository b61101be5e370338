//! The names by which XBoard chooses a game.

use crate::protocols::Variant;

/// The games that XBoard sets up and referees as we do.
const NATIVE: [&str; 11] = [
    "normal",
    "fischerandom",
    "caparandom",
    "capablanca",
    "grand",
    "shatranj",
    "crazyhouse",
    "atomic",
    "xiangqi",
    "shogi",
    "chu",
];

/// XBoard takes any name that contains one of these for a game of its own.
const TAKEN_ANYWHERE: [&str; 17] = [
    "normal",
    "wild",
    "nocastle",
    "fischer",
    "bughouse",
    "crazyhouse",
    "losers",
    "suicide",
    "giveaway",
    "twokings",
    "kriegspiel",
    "atomic",
    "3check",
    "shatranj",
    "frc",
    "960",
    "misc",
];

/// It does the same where one of these is the first word.
const TAKEN_FIRST: [&str; 24] = [
    "shogi",
    "chu",
    "courier",
    "gothic",
    "capablanca",
    "knightmate",
    "fairy",
    "cylinder",
    "falcon",
    "caparandom",
    "berolina",
    "janus",
    "super",
    "great",
    "twilight",
    "makruk",
    "seirawan",
    "grand",
    "spartan",
    "xiangqi",
    "asean",
    "lion",
    "elven",
    "unknown",
];

pub fn is_native(variant: &Variant) -> bool {
    variant.built_in && NATIVE.contains(&name(variant).as_str())
}

/// A game's name, with `_` put into any part that XBoard would mistake for another game.
pub fn name(variant: &Variant) -> String {
    let mut name = variant.name.clone();
    if variant.built_in && name == "chess" {
        return "normal".to_owned();
    }
    let is_xboards = [&NATIVE[..], &TAKEN_ANYWHERE, &TAKEN_FIRST].concat().contains(&name.as_str());
    if variant.built_in && is_xboards {
        return name;
    }
    for word in TAKEN_ANYWHERE {
        name = name.replace(word, &format!("{}_{}", &word[..1], &word[1..]));
    }
    let first_word = name.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    if TAKEN_FIRST.contains(&first_word) {
        name.insert(0, '_');
    }
    name
}
