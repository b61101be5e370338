//! The built-in game that a file starts from, with the options that its variables choose.

use heterodox_rules::board::Shape;
use heterodox_rules::definition::{Fault, closest, excerpt};

use super::games::{GAMES, Internal};
use super::plain;
use super::syntax::{File, Word};
use crate::definition::{Choices, Definition, GameOption, Library, OptionValues, Source};

/// The other names of the variables that set these options.
const OPTION_VARIABLES: [(&str, &str); 1] = [("white-knight", "white-kngiht")];

pub struct Base {
    pub definition: Definition,
    /// `None` for a game that only ChessV 2, or no ChessV, has.
    pub internal: Option<&'static Internal>,
    /// The options that the file has set.
    pub chosen: Vec<String>,
}

impl Base {
    /// Takes the variables that are options of the game.
    pub fn load(file: &mut File, library: &dyn Library) -> Result<Base, Fault> {
        let (name, internal) = (file.base.clone(), Internal::named(&file.base.text));
        let load = |values| {
            built_in(internal.map_or(&name.text, |game| game.id), values, library)
                .ok_or_else(|| unknown(&name))
        };
        let mut definition = load(Vec::new())?;
        if matches!(definition.game.spec().board.shape, Shape::Hexagon | Shape::Ring) {
            return Err(name.fault("a ChessV file can be based only on a game with straight ranks"));
        }
        let mut values = Vec::new();
        for option in &definition.options {
            values.extend(choose(option, file)?.map(|value| (option.name.clone(), value)));
        }
        let chosen = values.iter().map(|(name, _)| name.clone()).collect();
        if !values.is_empty() {
            definition = load(values)?;
        }
        Ok(Base { definition, internal, chosen })
    }

    pub fn id(&self) -> &str {
        self.internal.map_or(&self.definition.about.id, |game| game.id)
    }
}

/// A user's game is never a base, even where it hides a built-in one.
pub fn built_in(
    name: &str,
    values: Vec<(String, String)>,
    library: &dyn Library,
) -> Option<Definition> {
    let mut heir = Source::new("", "", "");
    heir.built_in = true;
    // Without punctuation the name cannot pass for a path.
    let source = library.parent(&plain(name), &heir).ok().filter(|source| source.built_in)?;
    Definition::load(vec![source], library, &Choices { values, draw_lots: false }).ok()
}

fn unknown(name: &Word) -> Fault {
    let fault = name.fault(format!("unknown game `{}`", excerpt(&name.text)));
    match closest(&name.text, GAMES.iter().map(|game| game.name)) {
        Some(known) => fault.help(format!("did you mean `{known}`?")),
        None => fault.help("the first line is a built-in game, or `New Name:Built-in Game`"),
    }
}

fn choose(option: &GameOption, file: &mut File) -> Result<Option<String>, Fault> {
    let others = OPTION_VARIABLES.iter().filter(|(name, _)| plain(name) == plain(&option.name));
    let names: Vec<&str> = others.map(|&(_, other)| other).chain([&*option.name]).collect();
    let value = file.take(&names);
    Ok(match (&option.values, value) {
        (OptionValues::Words(words), Some(value)) => {
            let choices: Vec<(&str, &String)> = words.iter().map(|word| (&**word, word)).collect();
            Some(value.choice(&choices)?.clone())
        }
        (&OptionValues::Numbers { min, max }, Some(value)) => {
            Some(value.number(min, max)?.to_string())
        }
        // ChessV 2 numbers its shuffles from 1.
        (&OptionValues::Numbers { min, max }, None) if option.random => {
            let number = file.take(&["PositionNumber"]).map(|value| value.number(min + 1, max + 1));
            number.transpose()?.map(|number| (number - 1).to_string())
        }
        _ => None,
    })
}
