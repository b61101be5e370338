//! The names by which XBoard chooses a game.

use crate::protocols::Variant;

/// XBoard leaves a name that begins so to the engine, whatever follows.
const MARK: &str = "misc/";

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

/// XBoard takes any name that contains one of these for a game of its own. `w` is short for `wild`.
const TAKEN_ANYWHERE: [&str; 16] = [
    "normal",
    "w",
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

/// A game's name, marked where XBoard would mistake it for another.
pub fn name(variant: &Variant) -> String {
    let name = variant.name.as_str();
    let first_word = name.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    let is_taken =
        TAKEN_FIRST.contains(&first_word) || TAKEN_ANYWHERE.iter().any(|part| name.contains(part));
    let is_xboards = [&NATIVE[..], &TAKEN_ANYWHERE, &TAKEN_FIRST].concat().contains(&name);
    match name {
        "chess" if variant.built_in => "normal".to_owned(),
        _ if is_taken && !(variant.built_in && is_xboards) => format!("{MARK}{name}"),
        _ => name.to_owned(),
    }
}

/// The name that we know a game by.
pub fn unmarked(name: &str) -> &str {
    name.strip_prefix(MARK).unwrap_or(name)
}
