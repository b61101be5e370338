//! The subcommands, one module each.

mod perft;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count the legal move sequences of a given length
    Perft(perft::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Perft(args) => perft::run(&args),
        }
    }
}
