//! Options: parts of a definition that the player chooses.

use heterodox_rules::definition::{Data, Entry, Fault, Section, Value, excerpt, same_word};

use super::about::one_line;
use super::layers::Stack;
use super::merge::{conflicts, merge, take};
use super::source::NOWHERE;

/// What the player asks for.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// Options by name, with their values.
    pub values: Vec<(String, String)>,
    /// A new game is being played, so options marked `random` are drawn by lot unless given.
    pub draw_lots: bool,
}

#[derive(Clone, Debug)]
pub struct GameOption {
    pub name: String,
    pub description: Option<String>,
    pub values: OptionValues,
    pub default: String,
    /// It is drawn by lot for each new game.
    pub random: bool,
    /// The value in force.
    pub chosen: String,
}

#[derive(Clone, Debug)]
pub enum OptionValues {
    Numbers { min: i64, max: i64 },
    Words(Vec<String>),
}

/// Replaces the `options` table with the rules that the chosen values stand for.
pub(super) fn apply(
    rules: &mut Value,
    stack: &Stack,
    choices: &Choices,
) -> Result<Vec<GameOption>, Fault> {
    let table = take(rules, "options").filter(|table| !table.is_off());
    let entries = table.as_ref().map_or(Ok(&[][..]), Value::entries)?;
    let entries: Vec<&Entry> = entries.iter().filter(|entry| !entry.value.is_off()).collect();
    if let Some((name, _)) = choices
        .values
        .iter()
        .find(|(name, _)| !entries.iter().any(|entry| same_word(&entry.key, name)))
    {
        let fault =
            Fault::unknown(NOWHERE, "option", name, entries.iter().map(|entry| entry.key.as_str()));
        return Err(if entries.is_empty() {
            fault.help("this game has no options")
        } else {
            fault
        });
    }
    entries.into_iter().map(|entry| apply_one(rules, stack, entry, choices)).collect()
}

fn apply_one(
    rules: &mut Value,
    stack: &Stack,
    entry: &Entry,
    choices: &Choices,
) -> Result<GameOption, Fault> {
    let is_numeric = entry.value.get("choices").is_none();
    let own: &[&str] = if is_numeric { &["min", "max", "sets"] } else { &["choices"] };
    let section =
        Section::new(&entry.value, &[&["description", "default", "random"], own].concat())?;
    let values = if is_numeric {
        let min = section.required("min")?.integer(-1_000_000_000, 1_000_000_000)?;
        OptionValues::Numbers { min, max: section.required("max")?.integer(min, 1_000_000_000)? }
    } else {
        OptionValues::Words(
            section
                .required("choices")?
                .entries()?
                .iter()
                .filter(|choice| !choice.value.is_off())
                .map(|choice| choice.key.clone())
                .collect(),
        )
    };
    let default = section.required("default")?;
    let default = values
        .check(&entry.key, &one_line(default)?)
        .map_err(|fault| Fault { origin: default.origin, ..fault })?;
    let random = section.flag("random", false)?;
    let chosen = match choices.values.iter().rfind(|(name, _)| same_word(name, &entry.key)) {
        Some((_, value)) => values.check(&entry.key, value.trim()).or_else(|fault| {
            if same_word(value.trim(), "random") { Ok(values.by_lot()) } else { Err(fault) }
        })?,
        None if random && choices.draw_lots => values.by_lot(),
        None => default.clone(),
    };
    let overlay = match chosen.parse() {
        Ok(number) if is_numeric => setting(section.required("sets")?, number)?,
        _ => section
            .required("choices")?
            .get(&chosen)
            .cloned()
            .ok_or_else(|| entry.value.fault("this option has no choices"))?,
    };
    Section::new(&overlay, &heterodox_rules::Game::keys())?;
    let mut overruled = conflicts(rules, &overlay).into_iter();
    if let Some((key, own, set)) =
        overruled.find(|(_, own, set)| stack.inherits(own.origin, set.origin))
    {
        let name = excerpt(&entry.key);
        return Err(Fault::new(
            own.origin,
            format!("the inherited option `{name}` would overrule `{key}`"),
        )
        .also(set.origin, "the option sets it here")
        .help(format!("change `options.{name}`, or remove it with `options.{name} = false`")));
    }
    merge(rules, &Value { origin: rules.origin, ..overlay });
    let description = section.optional("description", one_line)?;
    Ok(GameOption { name: excerpt(&entry.key), description, values, default, random, chosen })
}

/// The tables that give `number` to the dotted key in `path`.
fn setting(path: &Value, number: i64) -> Result<Value, Fault> {
    let origin = path.origin;
    let keys: Vec<&str> = path.text()?.split('.').collect();
    if keys.len() > 8 {
        return Err(path.fault("no rule has a key this deep"));
    }
    let wrap = |value, key: &str| Value {
        data: Data::Table(vec![Entry { key: key.to_owned(), origin, value }]),
        origin,
    };
    Ok(keys.into_iter().rfold(Value { data: Data::Integer(number), origin }, wrap))
}

impl OptionValues {
    /// The value's own spelling.
    fn check(&self, option: &str, value: &str) -> Result<String, Fault> {
        let option = excerpt(option);
        match self {
            OptionValues::Numbers { min, max } => {
                let number =
                    value.parse::<i64>().ok().filter(|number| (min..=max).contains(&number));
                let message = || {
                    format!(
                        "the option `{option}` is a number from {min} to {max}, not `{}`",
                        excerpt(value)
                    )
                };
                number
                    .map(|number| number.to_string())
                    .ok_or_else(|| Fault::new(NOWHERE, message()))
            }
            OptionValues::Words(words) => {
                words.iter().find(|word| same_word(word, value)).cloned().ok_or_else(|| {
                    Fault::unknown(
                        NOWHERE,
                        &format!("`{option}`"),
                        value,
                        words.iter().map(String::as_str),
                    )
                })
            }
        }
    }

    /// The values worth trying when a definition is checked.
    pub(super) fn samples(&self) -> Vec<String> {
        match self {
            OptionValues::Numbers { min, max } => vec![min.to_string(), max.to_string()],
            OptionValues::Words(words) => words.clone(),
        }
    }

    fn by_lot(&self) -> String {
        match self {
            OptionValues::Numbers { min, max } => fastrand::i64(*min..=*max).to_string(),
            OptionValues::Words(words) => fastrand::choice(words).cloned().unwrap_or_default(),
        }
    }
}
