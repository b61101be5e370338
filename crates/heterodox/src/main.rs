//! The `heterodox` program.

mod commands;
mod game_args;

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::Parser;
use heterodox_formats::Diagnostic;

/// One program for every kind of chess.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let Err(error) = Cli::parse().command.run() else { return ExitCode::SUCCESS };
    match error.downcast_ref::<Diagnostic>() {
        Some(diagnostic) => eprintln!("{}", diagnostic.render(std::io::stderr().is_terminal())),
        None => eprintln!("error: {error:#}"),
    }
    ExitCode::FAILURE
}
