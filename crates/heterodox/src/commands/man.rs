//! `heterodox man`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Command, CommandFactory};
use clap_mangen::Man;

use crate::output;

const EXAMPLES: &str = "\
Examples:
  heterodox man | man -l -
  heterodox man -o ~/.local/share/man/man1";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write the main page and one for each command into this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut command = crate::Cli::command().disable_help_subcommand(true);
    command.build();
    let Some(folder) = &args.output else { return Ok(io::stdout().write_all(&page(&command)?.1)?) };
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    write_all(&command, folder)
}

fn write_all(command: &Command, folder: &Path) -> Result<()> {
    let (name, text) = page(command)?;
    output::write(&folder.join(name), text)?;
    command.get_subcommands().try_for_each(|command| write_all(command, folder))
}

/// The name of the page's file, and its text.
fn page(command: &Command) -> io::Result<(String, Vec<u8>)> {
    let source = concat!("Heterodox ", env!("CARGO_PKG_VERSION"));
    let (man, mut text) = (Man::new(command.clone()).source(source), Vec::new());
    man.render(&mut text)?;
    // The generator's title for whatever follows the flags.
    let text = String::from_utf8_lossy(&text).replace(".SH EXTRA\nExamples:\n", ".SH EXAMPLES\n");
    Ok((man.get_filename(), text.into_bytes()))
}
