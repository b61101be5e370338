//! What the page can ask the solver.

use std::sync::atomic::Ordering;
use std::time::Instant;

use heterodox_catalog::Catalog;
use heterodox_formats::definition::Definition;
use heterodox_popeye::{Event, Keywords, Mistake, Reader, Task};
use heterodox_proof::{Limits, Options, Problem, Stipulation, Verdict, last_moves};
use serde::Deserialize;

use super::reporter::Reporter;
use crate::App;
use crate::api::Setup;
use crate::failure::{Failure, Result};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Question {
    /// Problems in Popeye's language.
    Text {
        text: String,
    },
    Game {
        setup: Setup,
        stipulation: String,
        variations: bool,
        tries: bool,
        set_play: bool,
    },
    LastMoves {
        setup: Setup,
    },
}

/// A mistake in `text`, with its line.
pub fn complaint(mistake: &Mistake, text: &str) -> String {
    let line = mistake.diagnose("", text).places.first().map_or(1, |place| place.line);
    let help = mistake.help.as_ref().map_or(String::new(), |help| format!("; {help}"));
    format!("line {line}: {}{help}", mistake.message)
}

fn refusal(cause: impl std::fmt::Display) -> Failure {
    Failure::refusal(cause.to_string())
}

impl Question {
    pub fn answer(&self, app: &App, limits: &Limits, reporter: &mut Reporter) -> Result<()> {
        let started = Instant::now();
        let verdict = match self {
            Question::Text { text } => solve_text(text, limits, reporter)?,
            Question::Game { setup, stipulation, variations, tries, set_play } => {
                let (variations, set_play) = (*variations, *set_play);
                let refutations = u32::from(*tries);
                let options = Options { variations, refutations, set_play, ..Options::default() };
                let task = task(position(app, setup)?, stipulation, options)?;
                let verdict = task.solve(limits, &mut |event| reporter.tell(event));
                verdict.map_err(refusal)?.map_err(refusal)?
            }
            Question::LastMoves { setup } => {
                let definition = position(app, setup)?;
                let found = last_moves(&definition.game, 1, limits).map_err(refusal)?;
                reporter.tell_last_moves(&definition, &found.moves).map_err(refusal)?;
                found.verdict
            }
        };
        reporter.finish(verdict, started.elapsed());
        Ok(())
    }
}

/// The time limit covers all the problems together.
fn solve_text(text: &str, limits: &Limits, reporter: &mut Reporter) -> Result<Verdict> {
    let (catalog, started, mut verdict) = (Catalog::built_in(), Instant::now(), Verdict::Complete);
    for problem in Reader::new(text, Keywords::built_in()) {
        let time = limits.time.map(|time| time.saturating_sub(started.elapsed()));
        if limits.stop.load(Ordering::Relaxed) {
            return Ok(Verdict::Stopped);
        }
        let mut tell = |event: Event| match event {
            Event::Mistake(mistake) => reporter.complain(&complaint(mistake, text)),
            _ => reporter.tell(event),
        };
        let own = match problem {
            Ok(problem) => problem.solve(&catalog, &Limits { time, ..limits.clone() }, &mut tell),
            Err(mistake) => tell(Event::Mistake(&mistake)).map(|()| Verdict::Complete),
        };
        match own.map_err(refusal)? {
            Verdict::Complete => {}
            cut_short => verdict = cut_short,
        }
    }
    Ok(verdict)
}

/// The rules, with their game at the position that is asked about.
fn position(app: &App, setup: &Setup) -> Result<Definition> {
    let mut definition = std::sync::Arc::unwrap_or_clone(setup.load(app, false)?);
    if let Some(fen) = &setup.fen {
        definition.game.set_fen(fen).map_err(|error| Failure::refusal(error.message))?;
    }
    Ok(definition)
}

fn task(definition: Definition, word: &str, options: Options) -> Result<Task> {
    let game = definition.game.clone();
    let stipulation =
        Stipulation::parse(&word.replace(' ', ""), &game.spec().board).map_err(refusal)?;
    let problem = Problem { options, ..Problem::posed(game, stipulation).map_err(refusal)? };
    Ok(Task::in_game(definition, problem))
}
