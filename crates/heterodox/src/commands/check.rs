//! `heterodox check`

use std::path::PathBuf;

use anyhow::bail;
use heterodox_catalog::Catalog;
use heterodox_formats::definition::{Choices, Definition, GameOption, OptionValues, Source};
use heterodox_formats::{Diagnostic, Severity, ini};
use heterodox_pictures::Look;
use heterodox_rules::definition::excerpt;
use serde_json::{Value, json};

use crate::terminal::{self, say, say_json};

/// Each setting of an option compiles the game again.
const MOST_SETTINGS: usize = 500;

const EXAMPLES: &str = "\
Examples:
  heterodox check my-game.toml
  heterodox check my-game.toml --json
  heterodox check variants.ini

Each option is also tried at every one of its words, or at its lowest and highest number.
Errors give exit status 1; warnings alone give 0.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A definition file, a ChessV file, a variants.ini file, or the name of a game
    file: PathBuf,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (catalog, label) = (Catalog::of_user(), args.file.to_string_lossy());
    let load = |values| {
        let choices = Choices { values, draw_lots: false };
        let definition = if args.file.is_file() {
            Definition::load(vec![Source::read(&args.file)?], &catalog, &choices)
        } else {
            catalog.load(&label, &choices)
        }?;
        Look::of(&definition).map(|_| definition)
    };
    let findings = if ini::has_extension(&args.file) {
        Source::read_all(&args.file).map(|sections| catalog.check(&sections))
    } else {
        load(Vec::new()).map(|game| [game.warnings(), try_options(&game.options, load)].concat())
    };
    let findings = findings.unwrap_or_else(|error| vec![error]);
    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    let written = if args.json {
        let diagnostics: Value = findings.iter().map(Diagnostic::to_json).collect();
        say_json(&json!({ "file": label, "valid": errors == 0, "diagnostics": diagnostics }))
    } else {
        findings.iter().for_each(terminal::report);
        match (errors, findings.len()) {
            (0, 0) => say(format_args!("{label} is valid")),
            (0, warnings) => {
                say(format_args!("{label} is valid, with {}", count(warnings, "warning")))
            }
            _ => Ok(()),
        }
    };
    if errors > 0 {
        bail!("{label} has {}", count(errors, "error"));
    }
    Ok(written?)
}

/// The errors that appear only when an option leaves its default.
fn try_options(
    options: &[GameOption],
    load: impl Fn(Vec<(String, String)>) -> Result<Definition, Diagnostic>,
) -> Vec<Diagnostic> {
    let mut settings = options.iter().flat_map(|option| {
        let mut values = match &option.values {
            OptionValues::Numbers { min, max } => vec![min.to_string(), max.to_string()],
            OptionValues::Words(words) => words.clone(),
        };
        values.dedup();
        values.retain(|value| *value != option.default);
        values.into_iter().map(|value| (option.name.clone(), value))
    });
    let error_with = |(name, value): (String, String)| {
        let setting = format!("{name}={}", excerpt(&value));
        let error = load(vec![(name, value)]).err()?;
        Some(Diagnostic { message: format!("with `{setting}`, {}", error.message), ..error })
    };
    let mut findings: Vec<Diagnostic> =
        settings.by_ref().take(MOST_SETTINGS).filter_map(error_with).collect();
    if settings.next().is_some() {
        let message = format!("only the first {MOST_SETTINGS} settings of the options were tried");
        findings.push(Diagnostic { severity: Severity::Warning, ..Diagnostic::error(message) });
    }
    findings
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
