//! Definition files: from TOML, through inheritance, combination and options, to a playable game.

mod about;
mod layers;
mod lint;
mod merge;
mod misplaced;
mod options;
mod parse;
mod repair;
mod source;
mod write;

pub use about::About;
pub use layers::Library;
pub use options::{Choices, GameOption, OptionValues};
pub use source::Source;

use heterodox_rules::Game;
use heterodox_rules::definition::{Fault, Section, Value};

use crate::{Diagnostic, Severity};
use layers::{Stack, Stacker};

/// The version of the format that this program writes, and the newest that it reads.
pub const FORMAT: i64 = 1;

/// A game's definition, resolved and compiled.
#[derive(Clone)]
pub struct Definition {
    pub about: About,
    pub options: Vec<GameOption>,
    /// The game at its start. Clone it to play.
    pub game: Game,
    /// Every rule, with nothing left to inherit or choose.
    rules: Value,
    stack: Stack,
    /// The files that the origins in `rules` point into.
    sources: Vec<Source>,
}

impl Definition {
    /// Loads one game, or the combination of several.
    pub fn load(
        parts: Vec<Source>,
        library: &dyn Library,
        choices: &Choices,
    ) -> Result<Definition, Diagnostic> {
        let mut sources = Vec::new();
        let compiled = Stacker::new(library, &mut sources).combination(parts).and_then(|stack| {
            let (options, rules, game) = compile(&stack, choices)?;
            Ok((stack, options, rules, game))
        });
        let (stack, options, rules, game) = compiled.map_err(|fault| {
            source::diagnose(&sources, misplaced::key(&sources).unwrap_or(fault))
        })?;
        Ok(Definition { about: stack.about.clone(), options, game, rules, stack, sources })
    }

    /// Likely slips in a definition that is valid.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let warning = |fault| Diagnostic { severity: Severity::Warning, ..self.diagnose(fault) };
        lint::slips(self).into_iter().map(warning).collect()
    }

    /// The resolved rules as a tree, for clients that read keys of their own.
    pub fn rules(&self) -> &Value {
        &self.rules
    }

    /// Shows a fault in [`Definition::rules`] where it was written.
    pub fn diagnose(&self, fault: Fault) -> Diagnostic {
        source::diagnose(&self.sources, fault)
    }

    /// A definition of the same game that depends on no other file.
    pub fn to_toml(&self) -> String {
        write::toml(&self.about, &self.rules)
    }
}

fn compile(stack: &Stack, choices: &Choices) -> Result<(Vec<GameOption>, Value, Game), Fault> {
    let mut rules = stack.merged()?;
    let options = options::apply(&mut rules, stack, choices)?;
    let game = Game::compile(Section::new(&rules, &Game::keys())?)?;
    stack.check_inherited_zones(game.spec())?;
    Ok((options, rules, game))
}
