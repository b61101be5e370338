//! `heterodox solve --shortest`

use anyhow::{Context, Result, anyhow, ensure};
use clap::value_parser;
use heterodox_popeye::Task;
use heterodox_proof::{Goal, Options, Play, Problem, Stipulation, StipulationError, Synthetic};
use heterodox_rules::board::Zone;
use heterodox_rules::definition::excerpt;
use heterodox_rules::{Bits, Game, Side, Wide};

use crate::args::GameArgs;

#[derive(clap::Args)]
#[group(id = "synthetic", conflicts_with_all = ["stipulation", "last_moves"])]
#[command(next_help_heading = "Synthetic games")]
pub struct Args {
    /// Find the shortest games to a goal, such as '#', '=' or 'ep', or with 'dia' to the position
    #[arg(long, requires = "game", group = "question", value_name = "GOAL")]
    #[arg(conflicts_with_all = ["variations", "tries", "set_play"])]
    pub shortest: Option<String>,
    /// The side that makes the last move
    #[arg(long, requires = "shortest", value_parser = ["white", "black"], ignore_case = true)]
    side: Option<String>,
    /// The mating man starts on this cell
    #[arg(long, requires = "shortest", value_name = "CELL")]
    origin: Option<String>,
    /// It ends in this zone, such as f3 or 'file f'
    #[arg(long, requires = "shortest", value_name = "ZONE")]
    on: Option<String>,
    /// It is then a piece with this symbol
    #[arg(long, requires = "shortest", value_name = "SYMBOL")]
    piece: Option<String>,
    /// Give up after this many moves by each side
    #[arg(long, requires = "shortest", default_value = "50", value_name = "MOVES")]
    #[arg(value_parser = value_parser!(u32).range(1..=999))]
    longest: u32,
}

impl Args {
    pub fn task(&self, word: &str, position: &GameArgs, most: Option<u64>) -> Result<Task> {
        let definition = position.load()?;
        let mut game = definition.game.clone();
        let unknown = || {
            anyhow!("`{}` is not a goal; some are #, =, +, x, 00, ep, ze4 and dia", excerpt(word))
        };
        let colon = if word.starts_with(['z', 'Z']) { ":" } else { "" };
        let mut stipulation =
            match Stipulation::parse(&format!("h{word}{colon}1"), &game.spec().board) {
                Ok(help)
                    if (help.play, help.moves) == (Play::Help, 1) && help.goal != Goal::AToB =>
                {
                    help
                }
                Err(error @ StipulationError::Unsupported(_)) => return Err(error.into()),
                _ => return Err(unknown()),
            };
        stipulation.moves = self.longest;
        let named = |side: &String| {
            if side.eq_ignore_ascii_case("white") { Side::White } else { Side::Black }
        };
        let (mut finisher, mut target) = (self.side.as_ref().map(named), None);
        if self.origin.is_some() || self.on.is_some() || self.piece.is_some() {
            ensure!(stipulation.goal == Goal::Mate, "only a mate, '#', can name its man");
            stipulation.goal = self.mate_by(&game)?;
        }
        match stipulation.goal {
            Goal::MateBy { origin: Some(origin), .. } => {
                finisher = finisher.or(game.piece_on(origin).side());
            }
            Goal::Diagram => {
                let is_given = position.fen.is_some() || position.moves.is_some();
                ensure!(is_given, "`dia` needs the position to reach, from --fen or --moves");
                target = Some(game.diagram());
                game.restart();
            }
            _ => {}
        }
        let synthetic = Some(Synthetic { finisher });
        let options = Options { synthetic, max_solutions: most, ..Options::default() };
        Ok(Task::in_game(
            definition,
            Problem { options, target, ..Problem::new(game, stipulation) },
        ))
    }

    fn mate_by(&self, game: &Game) -> Result<Goal> {
        let spec = game.spec();
        let cell = |name: &String| {
            let found = spec.board.cell_named(name.trim());
            found.with_context(|| format!("--origin: this board has no cell `{}`", excerpt(name)))
        };
        let zone = |text: &String| {
            Zone::cells_named(text, &spec.board).map_err(|fault| anyhow!("--on: {}", fault.message))
        };
        let types = match &self.piece {
            Some(symbol) => {
                let kind = spec.type_with_symbol(&symbol.to_uppercase(), Side::White);
                let missing = || format!("--piece: no piece has the symbol `{}`", excerpt(symbol));
                spec.same_walk(kind.with_context(missing)?)
            }
            None => spec.types().collect(),
        };
        Ok(Goal::MateBy {
            origin: self.origin.as_ref().map(cell).transpose()?,
            cells: self.on.as_ref().map_or(Ok(Wide::ALL), zone)?,
            types,
        })
    }
}
