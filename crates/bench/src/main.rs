//! Measures Heterodox against other engines, each run as a program of its own.

mod agree;
mod catalogue;
mod mates;
mod phylip;
mod process;
mod reading;
mod replay;
mod series;
mod solve;
mod speed;
mod tablebases;
mod variants;
mod wilson;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// Measures Heterodox against other engines.
#[derive(Parser)]
enum Command {
    /// Compare perft and search speed with Fairy-Stockfish, over UCI
    Speed(speed::Args),
    /// Play every built-in game against a one-ply material grabber
    Catalogue(catalogue::Args),
    /// Compare the time to solve chess problems with Popeye's
    Solve(solve::Args),
    /// Time `heterodox replay` on a large file of chess games
    Replay(replay::Args),
    /// Time each reader on files of the usual size, and of 10 and 100 times that
    Reading(reading::Args),
    /// Solve seeded random problems here and in Popeye, and show where they differ
    Agree(agree::Args),
    /// Time the engine's search for the last series of each game that ends in mate
    Mates(mates::Args),
    /// Build endgame tables, time them, and compare their longest wins with published ones
    Tablebases(tablebases::Args),
    /// Play the search by turns against the search by single moves
    Series(series::Args),
    /// Play each section of a variants.ini file here and in Fairy-Stockfish, and show where they differ
    Variants(variants::Args),
    /// Compare the lengths of the most parsimonious trees with those of PHYLIP
    Phylip(phylip::Args),
}

fn main() -> ExitCode {
    let command = Command::parse();
    ctrlc::set_handler(process::interrupt).expect("no other handler is set");
    let report = match command {
        Command::Speed(args) => speed::run(&args),
        Command::Catalogue(args) => catalogue::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Reading(args) => reading::run(&args),
        Command::Agree(args) => agree::run(&args),
        Command::Mates(args) => mates::run(&args),
        Command::Tablebases(args) => tablebases::run(&args),
        Command::Series(args) => series::run(&args),
        Command::Variants(args) => variants::run(&args),
        Command::Phylip(args) => phylip::run(&args),
    };
    match report {
        Ok(report) => drop(writeln!(io::stdout(), "{report}")),
        Err(error) => {
            eprintln!("error: {error:#}");
            return ExitCode::FAILURE;
        }
    }
    if process::is_interrupted() { ExitCode::from(130) } else { ExitCode::SUCCESS }
}
