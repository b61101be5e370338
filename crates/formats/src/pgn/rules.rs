//! The tags in which a save carries its rules.
//!
//! They hold short runs of plain ASCII without quotes or brackets, and their names have letters
//! alone, so that other programs accept them and write them back unharmed.

use std::collections::HashMap;
use std::fmt::Write;

use super::FORMAT;
use crate::Diagnostic;
use crate::definition::{Choices, Definition, Library, Source};

pub const FORMAT_TAG: &str = "HeterodoxFormat";
const COUNT_TAG: &str = "HeterodoxParts";
const PART_TAG: &str = "HeterodoxRules";
/// PGN allows a line 255 characters.
const PART: usize = 200;

pub fn is_own_tag(name: &str) -> bool {
    let is_part =
        name.get(..PART_TAG.len()).is_some_and(|start| start.eq_ignore_ascii_case(PART_TAG));
    is_part || [FORMAT_TAG, COUNT_TAG].iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// `A` to `Z`, then `AA`.
fn part_name(index: usize) -> String {
    let places = std::iter::successors(Some(index), |rest| (rest / 26).checked_sub(1));
    let letters: Vec<char> = places.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
    PART_TAG.chars().chain(letters.into_iter().rev()).collect()
}

pub fn tags(definition: &Definition) -> Vec<(String, String)> {
    let mut parts = vec![String::new()];
    for byte in definition.to_toml().bytes() {
        if parts.last().is_some_and(|part| part.len() >= PART) {
            parts.push(String::new());
        }
        let part = parts.last_mut().expect("there is a first part");
        // A space at either end of a value could be trimmed.
        let is_inner = (1..PART - 1).contains(&part.len());
        match byte {
            b'"' => part.push('\''),
            b' ' if is_inner => part.push(' '),
            _ if byte.is_ascii_graphic() && !br"%&'\[]".contains(&byte) => part.push(byte.into()),
            _ => write!(part, "%{byte:02X}").expect("writing to a string"),
        }
    }
    let head = [(FORMAT_TAG, FORMAT.to_string()), (COUNT_TAG, parts.len().to_string())];
    let parts = parts.into_iter().enumerate().map(|(index, part)| (part_name(index), part));
    head.into_iter().map(|(name, value)| (name.to_owned(), value)).chain(parts).collect()
}

/// The definition's text, from the tags of a save by their names in small letters.
pub fn toml(tags: &HashMap<String, String>) -> Result<String, Diagnostic> {
    let damaged = |cause: String| {
        Diagnostic::error(format!("the rules in this save are damaged: {cause}")).help(
            "without its `Heterodox...` tags, the game opens under the rules that `Variant` names",
        )
    };
    let value = |name: &str| {
        let value = tags.get(&name.to_lowercase()).map(String::as_str);
        value.ok_or_else(|| damaged(format!("the tag `{name}` is missing")))
    };
    let number = |name: &str| {
        let number = value(name)?.trim().parse::<usize>().ok().filter(|&number| number > 0);
        number.ok_or_else(|| damaged(format!("`{name}` is not a number from 1 up")))
    };
    let format = number(FORMAT_TAG)?;
    if format > FORMAT as usize {
        let message =
            format!("this save has format {format}, and this program reads up to {FORMAT}");
        return Err(Diagnostic::error(message).help("install a newer Heterodox"));
    }
    let mut bytes = Vec::new();
    for name in (0..number(COUNT_TAG)?).map(part_name) {
        let part = value(&name)?.replace(['\'', '‘', '’'], "\"");
        let mut runs = part.split('%');
        bytes.extend(runs.next().unwrap_or_default().bytes());
        for run in runs {
            let byte = run.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
            bytes.push(byte.ok_or_else(|| damaged(format!("`{name}` has a stray `%`")))?);
            bytes.extend(run[2..].bytes());
        }
    }
    String::from_utf8(bytes).map_err(|_| damaged("they are not UTF-8".to_owned()))
}

/// Compiles a save's rules, which may lean on no other game.
pub fn load(id: &str, toml: &str) -> Result<Definition, Diagnostic> {
    struct Nothing;
    impl Library for Nothing {
        fn parent(&self, _: &str, _: &Source) -> Result<Source, Diagnostic> {
            Err(Diagnostic::error("the rules in a save cannot extend another game"))
        }
    }
    Definition::load(
        vec![Source::resolved(id, "the saved rules", toml)],
        &Nothing,
        &Choices::default(),
    )
}

/// The same game, with the king castling from any file.
pub fn shuffled(plain: &Definition) -> Result<Definition, Diagnostic> {
    struct Parent(Source);
    impl Library for Parent {
        fn parent(&self, _: &str, _: &Source) -> Result<Source, Diagnostic> {
            Ok(self.0.clone())
        }
    }
    if plain.game.spec().castling.is_none() {
        return Ok(plain.clone());
    }
    let (id, name) = (&plain.about.id, serde_json::json!(plain.about.name));
    let heir = format!("name = {name}\nextends = 'plain'\ncastling = 'fixed-targets'");
    let parent = Parent(Source::resolved("plain", "the plain game", &plain.to_toml()));
    Definition::load(
        vec![Source::new(id, "the shuffled game", &heir)],
        &parent,
        &Choices::default(),
    )
}
