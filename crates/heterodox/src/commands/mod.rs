//! The subcommands, one module each.

mod analyse;
mod bench;
mod check;
mod completions;
mod convert;
mod diagram;
pub mod engine;
mod engine_match;
mod games;
mod kinship;
mod learn;
mod man;
mod moves;
mod perft;
mod play;
mod playtest;
mod replay;
mod rules;
#[cfg(feature = "web")]
mod serve;
pub mod solve;
mod tablebase;
mod tour;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play, analyse and invent in the browser (the default)
    #[cfg(feature = "web")]
    Serve(serve::Args),
    /// List and search the games
    Games(games::Args),
    /// Explain a game's rules, with the array and each piece's moves
    Rules(rules::Args),
    /// Find mistakes and likely slips in a definition file
    Check(check::Args),
    /// Judge a game by self-play, or compare two
    Playtest(playtest::Args),
    /// Get better at a game by self-play
    Learn(learn::Args),
    /// Convert between ChessV files, definitions and PGN
    Convert(convert::Args),
    /// Check every move of the games in a file, and say how each ends
    Replay(replay::Args),
    /// Play a game in the terminal
    Play(play::Args),
    /// Search a position, showing the best lines as they deepen
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    /// Solve chess problems, from Popeye's input or in any game
    Solve(solve::Args),
    /// Build endgame tables for any game, and look positions up in them
    Tablebase(tablebase::Args),
    /// List the legal moves
    Moves(moves::Args),
    /// Count the legal move sequences of a given length
    Perft(perft::Args),
    /// Find, draw or count the tours of a board by one piece
    Tour(tour::Args),
    /// Find the family tree of some games, or of a character matrix
    Kinship(kinship::Args),
    /// Play through a GUI, over UCI, USI, UCCI or the XBoard protocol
    Engine(engine::Args),
    /// The same, with the games of a file such as `variants.ini` on offer
    Load(engine::LoadArgs),
    /// Play two engines against each other, and measure the difference in strength
    Match(Box<engine_match::Args>),
    /// Run a fixed search, whose node count is the engine's signature
    Bench(bench::Args),
    /// Draw a position as SVG or PNG
    Diagram(diagram::Args),
    /// Write a script with which a shell completes commands and flags
    Completions(completions::Args),
    /// Write the manual pages
    Man(man::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            #[cfg(feature = "web")]
            Command::Serve(args) => serve::run(&args),
            Command::Games(args) => games::run(&args),
            Command::Rules(args) => rules::run(&args),
            Command::Check(args) => check::run(&args),
            Command::Playtest(args) => playtest::run(&args),
            Command::Learn(args) => learn::run(&args),
            Command::Convert(args) => convert::run(&args),
            Command::Replay(args) => replay::run(&args),
            Command::Play(args) => play::run(&args),
            Command::Analyse(args) => analyse::run(&args),
            Command::Solve(args) => solve::run(&args),
            Command::Tablebase(args) => tablebase::run(&args),
            Command::Moves(args) => moves::run(&args),
            Command::Perft(args) => perft::run(&args),
            Command::Tour(args) => tour::run(&args),
            Command::Kinship(args) => kinship::run(&args),
            Command::Engine(args) => engine::run(&args),
            Command::Load(args) => engine::load(&args),
            Command::Match(args) => engine_match::run(&args),
            Command::Bench(args) => bench::run(&args),
            Command::Diagram(args) => diagram::run(&args),
            Command::Completions(args) => completions::run(&args),
            Command::Man(args) => man::run(&args),
        }
    }
}
