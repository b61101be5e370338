//! `heterodox perft`

use crate::game_args::GameArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The number of moves in a sequence
    depth: u8,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    println!("{}", args.game.load()?.game.perft(args.depth.into()));
    Ok(())
}
