//! The names by which XBoard chooses a game.

use super::limits;
use crate::{Variant, Variants};

/// XBoard leaves a name that begins so to the engine, whatever follows.
const MARK: &str = "misc/";

/// The games that XBoard sets up and referees as we do.
#[rustfmt::skip]
const NATIVE: [&str; 24] = [
    "normal", "fischerandom", "caparandom", "capablanca", "gothic", "janus", "grand", "shatranj",
    "makruk", "asean", "crazyhouse", "bughouse", "seirawan", "atomic", "3check", "suicide",
    "giveaway", "losers", "xiangqi", "shogi", "chu", "knightmate", "nocastle", "spartan",
];

/// XBoard knows these in part, or only in its development version, and is taught them all the same.
const FAMILIAR: [&str; 4] = ["berolina", "courier", "duck", "janggi"];

/// XBoard stalls on a line that overflows its buffer, which is half as long on Windows.
const LONGEST_LIST: usize = if cfg!(windows) { 3800 } else { 7800 };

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

/// The game of its own that XBoard 4.9 sets up at this one's name.
pub fn namesake(variant: &Variant) -> Option<&'static str> {
    TAKEN_FIRST.into_iter().find(|known| *known == name(variant))
}

pub fn name(variant: &Variant) -> String {
    marked(&variant.name, variant.built_in)
}

/// A game's name, marked where XBoard would mistake it for another.
fn marked(name: &str, built_in: bool) -> String {
    let first_word = name.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    let is_taken =
        TAKEN_FIRST.contains(&first_word) || TAKEN_ANYWHERE.iter().any(|part| name.contains(part));
    match name {
        "chess" if built_in => "normal".to_owned(),
        _ if is_taken && !(built_in && is_xboards(name)) => format!("{MARK}{name}"),
        _ => name.to_owned(),
    }
}

fn is_xboards(name: &str) -> bool {
    NATIVE.contains(&name) || FAMILIAR.contains(&name)
}

/// The games that XBoard can show, joined by commas: its own, then the user's, then the rest.
pub fn list(variants: &Variants) -> String {
    let mut names = Vec::new();
    for offer in variants.offers().0 {
        let (rules, built_in) = (variants.outline(&offer), offer.source.built_in);
        let is_shown =
            rules.is_some_and(|it| limits::check_board(&it).and(limits::check_moves(&it)).is_ok());
        for name in offer.names.iter().map(|name| marked(name, built_in)) {
            if is_shown || (built_in && is_xboards(&name)) {
                names.push((name != "normal", !is_xboards(&name), built_in, name));
            }
        }
    }
    names.sort();
    names.dedup();
    let mut length = 0;
    let fitting = names.into_iter().map(|(.., name)| name).take_while(|name| {
        length += name.len() + 1;
        length <= LONGEST_LIST
    });
    fitting.collect::<Vec<_>>().join(",")
}

/// The name that we know a game by.
pub fn unmarked(name: &str) -> &str {
    name.strip_prefix(MARK).unwrap_or(name)
}
