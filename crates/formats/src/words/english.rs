//! Numbers, lists and articles.

use heterodox_rules::{Spec, TypeSet};

pub fn number(value: usize) -> String {
    const WORDS: [&str; 11] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    WORDS.get(value).map_or_else(|| value.to_string(), |&word| word.to_owned())
}

/// "one square", "two squares".
pub fn count(value: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(value), if value == 1 { "" } else { "s" })
}

/// "a, b or c".
pub fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn sentence(text: &str) -> String {
    capital(text) + "."
}

/// "an Archbishop or Rook".
pub fn one_of(spec: &Spec, types: TypeSet) -> String {
    let names = spec.names(types, "or");
    let has_vowel = names.starts_with(|c| "AEIOUaeiou".contains(c)) && !names.starts_with("Uni");
    format!("{} {names}", if has_vowel { "an" } else { "a" })
}
