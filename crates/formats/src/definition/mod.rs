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
pub(crate) mod tree;
mod write;

pub use about::About;
pub(crate) use about::in_one_line;
pub use layers::Library;
pub(crate) use lint::range;
pub use options::{Choices, GameOption, OptionValues};
pub use source::Source;

use std::sync::Arc;

use heterodox_rules::Game;
use heterodox_rules::definition::{Fault, Section, Value};

use crate::chessv::Extras;
use crate::{Diagnostic, Severity};
use layers::{Stack, Stacker};

/// The version of the format that this program writes, and the newest that it reads.
pub const FORMAT: i64 = 1;
/// The most notices that are given of one game.
pub(crate) const MOST_NOTICES: usize = 100;

/// A game's definition, resolved and compiled.
#[derive(Clone)]
pub struct Definition {
    pub about: About,
    pub options: Vec<GameOption>,
    /// The game at its start, or after the moves of a ChessV file. Clone it to play.
    pub game: Game,
    /// Every rule, with nothing left to inherit or choose.
    rules: Value,
    stack: Stack,
    /// The files that the origins in `rules` point into.
    sources: Vec<Source>,
    notices: Vec<Fault>,
}

impl Definition {
    /// Loads one game, or the combination of several.
    pub fn load(
        parts: Vec<Source>,
        library: &dyn Library,
        choices: &Choices,
    ) -> Result<Definition, Diagnostic> {
        let mut sources = Vec::new();
        let stack = Stacker::new(library, &mut sources).combination(parts);
        let compiled = stack.and_then(|stack| {
            let compiled =
                compile(&stack, choices).map_err(|fault| in_own_terms(&sources, fault))?;
            Ok((stack, compiled))
        });
        let (stack, (options, rules, mut game)) = compiled
            .map_err(|fault| source::refuse(&sources, misplaced::key(&sources).unwrap_or(fault)))?;
        let mut notices = stack.notices.clone();
        for extras in &stack.extras {
            let guesses =
                extras.moves.play(&mut game).map_err(|fault| source::diagnose(&sources, fault))?;
            notices.extend(extras.warnings.iter().cloned().chain(guesses));
        }
        if let Some(next) = notices.get(MOST_NOTICES) {
            let message = format!("{} more warnings are not shown", notices.len() - MOST_NOTICES);
            let rest = Fault::new(next.origin, message);
            notices.splice(MOST_NOTICES.., [rest]);
        }
        Ok(Definition { about: stack.about.clone(), options, game, rules, stack, sources, notices })
    }

    /// A game's [`Definition::rules`] unchecked, which is much quicker than loading it.
    pub fn outline(source: Source, library: &dyn Library) -> Option<Value> {
        let stack = Stacker::new(library, &mut Vec::new()).combination(vec![source]).ok()?;
        let mut rules = stack.merged().ok()?;
        options::apply(&mut rules, &stack, &Choices::default()).ok()?;
        Some(rules)
    }

    /// The [`Definition::notices`], and likely slips in a definition that is valid.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let slips = lint::slips(self).into_iter().map(|slip| in_own_terms(&self.sources, slip));
        self.notices().into_iter().chain(slips.map(|slip| self.warn(slip))).collect()
    }

    /// What was ignored or guessed in another program's file, which whoever plays it should be told.
    pub fn notices(&self) -> Vec<Diagnostic> {
        self.notices.iter().map(|notice| self.warn(notice.clone())).collect()
    }

    fn warn(&self, fault: Fault) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..self.diagnose(fault) }
    }

    /// Whether any of its rules come from this file.
    pub fn reads(&self, path: &std::path::Path) -> bool {
        let path = path.canonicalize().ok();
        self.sources.iter().any(|source| source.path.is_some() && source.path == path)
    }

    pub(crate) fn chessv_extras(&self) -> &[Arc<Extras>] {
        &self.stack.extras
    }

    /// The `options` table, as it was before any was chosen.
    pub(crate) fn option_tables(&self) -> Option<Value> {
        merge::take(&mut self.stack.merged().ok()?, "options")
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

/// The compiler's advice is about TOML, which is no help in another program's file.
fn in_own_terms(sources: &[Source], fault: Fault) -> Fault {
    let is_foreign = sources.get(fault.origin.source).is_some_and(|source| !source.is_toml());
    Fault { help: fault.help.filter(|_| !is_foreign), ..fault }
}
