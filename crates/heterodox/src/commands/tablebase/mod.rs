//! `heterodox tablebase`

mod build;
mod probe;

use std::path::PathBuf;

use anyhow::{Context, Result};
use heterodox_formats::definition::Definition;
use heterodox_tablebase::{FOLDER, Tablebases};

use crate::terminal::note;

const EXAMPLES: &str = "\
Examples:
  heterodox tablebase build chess KRvK
  heterodox tablebase build losing BNvK --json
  heterodox tablebase probe chess --fen \"8/8/8/4k3/8/8/8/R3K3 w - - 0 1\"";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    /// Keep the tables here [default: `tablebases` in the data folder, where the engine looks]
    #[arg(long, global = true, value_name = "DIR")]
    folder: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Build and verify a table and those it depends on, and report what it holds
    Build(build::Args),
    /// Give the exact value of a position and of each of its moves
    Probe(probe::Args),
}

pub fn run(args: &Args) -> Result<()> {
    let open = |definition: &Definition| {
        let usual = || Some(heterodox_catalog::data_folder()?.join(FOLDER));
        let root = args.folder.clone().or_else(usual);
        let root = root.context("there is no data folder: set HETERODOX_HOME or give --folder")?;
        let endings = &definition.game.spec().endings;
        if [endings.checkmate, endings.stalemate].iter().any(|score| (2.0 * score).fract() > 0.0) {
            note("note: only the whole point counts as a win, and any other score as a draw");
        }
        Tablebases::open(&definition.game, &root).context(definition.about.name.clone())
    };
    match &args.action {
        Action::Build(build) => {
            let definition = build.rules.load()?;
            build::run(build, &definition.game, &mut open(&definition)?)
        }
        Action::Probe(probe) => {
            let definition = probe.game.load()?;
            probe::run(probe, &definition.game, &mut open(&definition)?)
        }
    }
}
