//! `heterodox engine`

use crate::protocols::{self, Variants};

#[derive(clap::Args)]
pub struct Args {
    /// The game to start with: an id, alias, full name or definition file, or several joined by `+`
    game: Option<String>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut variants = Variants::of_user();
    let first = args.game.as_deref().map(|name| variants.adopt(name)).transpose()?;
    protocols::serve(variants, first);
    Ok(())
}
