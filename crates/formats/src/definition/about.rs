//! What a definition says of its game besides the rules. None of it is inherited.

use heterodox_rules::Game;
use heterodox_rules::definition::{Data, Fault, Section, Value};

use super::{Source, parse, source};
use crate::Diagnostic;

pub(super) const KEYS: [&str; 11] = [
    "format",
    "name",
    "aliases",
    "engine_name",
    "inventor",
    "year",
    "summary",
    "tags",
    "provisional",
    "ingredient",
    "extends",
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    pub id: String,
    pub name: String,
    pub aliases: Vec<String>,
    /// What other engines call the game, if not its id.
    pub engine_name: Option<String>,
    pub inventor: Option<String>,
    /// A year, or words such as "7th century".
    pub year: Option<String>,
    /// One line on what is special.
    pub summary: Option<String>,
    /// Families that it belongs to, by which lists of games are filtered.
    pub tags: Vec<String>,
    /// What is uncertain about the rules.
    pub provisional: Option<String>,
    /// Its own rules can be added to any game, with `+`.
    pub ingredient: bool,
    pub extends: Option<String>,
}

impl About {
    /// Reads a definition's description alone, which is much quicker than loading it.
    pub fn of(source: &Source) -> Result<About, Diagnostic> {
        let about = if source.is_chessv() {
            crate::chessv::about(source)
        } else if let Some((file, section)) = source.section() {
            crate::ini::about(file, section, 0)
        } else {
            parse::parse(source, 0).and_then(|root| About::read(&source.id, &root))
        };
        about.map_err(|fault| source::refuse(std::slice::from_ref(source), fault))
    }

    /// The id, the name and the aliases.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [&self.id, &self.name]
            .into_iter()
            .chain(&self.aliases)
            .chain(&self.engine_name)
            .map(String::as_str)
    }

    /// Also checks the top-level keys.
    pub(super) fn read(id: &str, root: &Value) -> Result<About, Fault> {
        let section = Section::new(root, &[&KEYS[..], &["options"], &Game::keys()].concat())?;
        let text = |key| section.optional(key, one_line);
        let texts = |key| -> Result<Vec<String>, Fault> {
            section.enabled(key).map_or(&[][..], Value::items).iter().map(one_line).collect()
        };
        Ok(About {
            id: id.to_owned(),
            name: text("name")?.filter(|name| !name.is_empty()).unwrap_or_else(|| id.to_owned()),
            aliases: texts("aliases")?,
            engine_name: text("engine_name")?,
            inventor: text("inventor")?,
            year: text("year")?,
            summary: text("summary")?,
            tags: texts("tags")?,
            provisional: text("provisional")?,
            ingredient: section.flag("ingredient", false)?,
            extends: text("extends")?,
        })
    }

    pub(super) fn combined(mut parts: Vec<About>) -> About {
        if parts.len() == 1 {
            return parts.remove(0);
        }
        let joined = |part: fn(&About) -> Option<&str>, glue| {
            Some(parts.iter().filter_map(part).collect::<Vec<_>>().join(glue))
                .filter(|text| !text.is_empty())
        };
        About {
            id: joined(|about| Some(&about.id), "+").unwrap_or_default(),
            name: joined(|about| Some(&about.name), " + ").unwrap_or_default(),
            summary: joined(|about| about.summary.as_deref(), " "),
            provisional: joined(|about| about.provisional.as_deref(), " "),
            ..About::default()
        }
    }
}

pub(super) fn one_line(value: &Value) -> Result<String, Fault> {
    if let Data::Integer(number) = value.data {
        return Ok(number.to_string());
    }
    value.text().map(in_one_line)
}

/// Text without control characters, which could pass for commands to a terminal or a GUI.
pub(crate) fn in_one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
