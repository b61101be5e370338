//! `heterodox engine` and `heterodox load`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use heterodox_protocols::{Variants, serve};

/// Names the files to load, as it does for Fairy-Stockfish.
const PATHS_VARIABLE: &str = "FAIRY_STOCKFISH_VARIANT_PATH";

const EXAMPLES: &str = "\
Examples:
  heterodox engine
  heterodox engine my-game.toml

A GUI needs only the path of the program: with a pipe as its input and no command, it is an engine.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The game to start with: an id, alias, full name or definition file, or several joined by `+`
    game: Option<String>,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  heterodox load variants.ini")]
pub struct LoadArgs {
    /// Files of games, or folders of them
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut variants = variants_of_environment();
    let first = args.game.as_deref().map(|name| variants.adopt(name)).transpose()?;
    serve(io::stdin(), variants, first);
    Ok(())
}

pub fn load(args: &LoadArgs) -> anyhow::Result<()> {
    let mut variants = variants_of_environment();
    if let Some(error) = args.files.iter().flat_map(|paths| variants.add_paths(paths)).next() {
        return Err(error.into());
    }
    serve(io::stdin(), variants, None);
    Ok(())
}

fn variants_of_environment() -> Variants {
    let mut variants = Variants::of_user();
    for error in variants.add_paths(std::env::var_os(PATHS_VARIABLE).unwrap_or_default()) {
        crate::terminal::note(format_args!("warning: {PATHS_VARIABLE}: {error}"));
    }
    variants
}

/// Whether a program is at the other end of standard input. A desktop's launcher gives it a null device.
pub fn is_driven() -> bool {
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;
        use std::os::unix::fs::FileTypeExt;
        let input = io::stdin().as_fd().try_clone_to_owned().map(std::fs::File::from);
        if input.and_then(|file| file.metadata()).is_ok_and(|it| it.file_type().is_char_device()) {
            return false;
        }
    }
    !io::stdin().is_terminal()
}
