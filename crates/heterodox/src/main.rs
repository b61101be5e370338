//! The `heterodox` program.

mod args;
mod commands;
mod output;
mod terminal;

use std::io;
use std::process::ExitCode;

use clap::Parser;
use heterodox_formats::Diagnostic;

use crate::commands::solve::py;
use crate::terminal::{Interrupted, Reported, note};

const EXAMPLES: &str = "\
Examples:
  heterodox
  heterodox games
  heterodox rules xiangqi
  heterodox play capablanca --level 3
  heterodox analyse chess+circe --moves \"e4 d5\" --time 5
  heterodox solve problems.txt

`heterodox help COMMAND` has examples of each command.";

/// One program for every kind of chess.
#[derive(Parser)]
#[command(name = "heterodox", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn run() -> anyhow::Result<()> {
    let mut words: Vec<_> = std::env::args_os().collect();
    if words.first().is_some_and(py::is_name) {
        words = py::translate(words)?;
    } else if words.len() == 1 && commands::engine::is_driven() {
        words.push("engine".into());
    } else if cfg!(feature = "web") && words.len() == 1 {
        words.push("serve".into());
    }
    Cli::parse_from(words).command.run()
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    let is_closed_pipe = |cause: &(dyn std::error::Error + 'static)| {
        cause
            .downcast_ref()
            .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    if error.chain().any(is_closed_pipe) {
        // The reader, such as `head`, has all that it wants.
        return ExitCode::SUCCESS;
    }
    match error.downcast_ref::<Diagnostic>() {
        Some(diagnostic) => terminal::report(diagnostic),
        None if error.is::<Interrupted>() => {
            note(&error);
            return ExitCode::from(Interrupted::EXIT_CODE);
        }
        None if error.is::<Reported>() => {}
        None => note(format_args!("error: {error:#}")),
    }
    ExitCode::FAILURE
}

#[cfg(test)]
mod tests {
    use clap::{Command, CommandFactory};

    use super::*;

    /// The lines of a command's examples that run it, and those of its own commands.
    fn examples(command: &Command) -> Vec<String> {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let help = help.replace("\\\n", "");
        let runs = help.lines().filter(|line| line.starts_with("  "));
        let runs =
            runs.filter_map(|line| line.split(" | ").find(|it| it.trim().starts_with("heterodox")));
        let mut lines: Vec<String> = runs.map(|it| it.split(" >").take(1).collect()).collect();
        let name = command.get_name();
        assert!(lines.iter().any(|line| line.contains(name)), "{name} has no example");
        lines.extend(command.get_subcommands().flat_map(examples));
        lines
    }

    #[test]
    fn every_command_has_examples_and_each_is_understood() {
        Cli::command().debug_assert();
        for example in examples(&Cli::command()) {
            let words = shlex::split(&example).unwrap();
            if words.len() > 1 {
                Cli::try_parse_from(words).unwrap_or_else(|error| panic!("{example}: {error}"));
            }
        }
    }
}
