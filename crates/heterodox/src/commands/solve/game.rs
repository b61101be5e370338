//! `heterodox solve --game`: a problem in any game.

use anyhow::Result;
use clap::value_parser;
use heterodox_formats::{Diagnostic, Place};
use heterodox_popeye::Task;
use heterodox_proof::{Options, Problem, Stipulation};
use heterodox_rules::Side;

use crate::args::{GameArgs, RulesArgs, name_and_value};
use crate::terminal::note;

#[derive(clap::Args)]
#[group(id = "in_game")]
#[command(next_help_heading = "In any game")]
pub struct Args {
    /// Solve in this game, and write its own notation
    #[arg(long, requires = "question")]
    game: Option<String>,
    /// What to find, such as '#2', 'h#2.5', 's#4' or 'dia6.0'
    #[arg(long, requires = "game", group = "question")]
    stipulation: Option<String>,
    /// The position. Its side to move starts; if it names none, the stipulation decides
    #[arg(long, requires = "game")]
    fen: Option<String>,
    /// Play these moves first
    #[arg(long, requires = "game", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Set one of the game's options
    #[arg(long = "option", requires = "game", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
    /// Show threats, defences and continuations
    #[arg(long, requires = "game")]
    variations: bool,
    /// Show the first moves that fail to one defence
    #[arg(long, requires = "game")]
    tries: bool,
    /// Also solve with the first move left out
    #[arg(long, requires = "game")]
    set_play: bool,
    /// Stop after this many solutions
    #[arg(long, requires = "game", value_name = "COUNT", value_parser = value_parser!(u64).range(1..))]
    max_solutions: Option<u64>,
    #[command(flatten)]
    synthetic: super::synthetic::Args,
    #[command(flatten)]
    pub retro: super::retro::Args,
}

impl Args {
    /// The game and the position that the flags name.
    pub fn position(&self) -> Option<GameArgs> {
        let (fen, moves) = (self.fen.clone(), self.moves.clone());
        let rules = RulesArgs { game: self.game.clone()?, options: self.options.clone() };
        Some(GameArgs { rules, fen, series: None, moves })
    }

    pub fn task(&self) -> Result<Option<Task>> {
        if let Some((goal, position)) = self.synthetic.shortest.as_ref().zip(self.position()) {
            return self.synthetic.task(goal, &position, self.max_solutions).map(Some);
        }
        let (Some(mut args), Some(word)) = (self.position(), &self.stipulation) else {
            return Ok(None);
        };
        let options = Options {
            variations: self.variations,
            refutations: self.tries.into(),
            set_play: self.set_play,
            max_solutions: self.max_solutions,
            ..Options::default()
        };
        let mut definition = args.rules.load()?;
        let stipulation = Stipulation::parse(&word.replace(' ', ""), &definition.game.spec().board)
            .map_err(|error| {
                Diagnostic::error(error.to_string()).at(Place::new(
                    "--stipulation",
                    word,
                    0..word.len(),
                ))
            })?;
        let black_starts = stipulation.first_side(&options) == Side::Black;
        let with_side = |fen: &String| {
            let names_side =
                fen.split_whitespace().nth(1).is_some_and(|field| !field.contains('='));
            if black_starts && !names_side && self.moves.is_none() {
                format!("{fen} b")
            } else {
                fen.clone()
            }
        };
        args.fen = self.fen.as_ref().map(with_side);
        args.place(&mut definition.game)?;
        let problem = Problem { options, ..Problem::posed(definition.game.clone(), stipulation)? };
        let side = problem.game.side();
        if self.fen.is_some() && problem.target.is_none() && black_starts != (side == Side::Black) {
            note(format_args!("{side} is to move, so the sides' usual roles are exchanged."));
        }
        Ok(Some(Task::in_game(definition, problem)))
    }
}
