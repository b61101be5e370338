//! The arguments that name a game and a position in it.

use anyhow::{Result, anyhow, ensure};
use heterodox_catalog::Catalog;
use heterodox_formats::definition::{Choices, Definition};
use heterodox_formats::{Diagnostic, Place, notation};
use heterodox_rules::Diagram;

#[derive(clap::Args)]
pub struct RulesArgs {
    /// An id, alias, full name, definition file, ChessV file or FILE.ini:name, or several joined by `+`
    pub game: String,
    /// Set one of the game's options
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub options: Vec<(String, String)>,
}

impl RulesArgs {
    pub fn load(&self) -> Result<Definition> {
        self.load_choosing(false)
    }

    fn load_choosing(&self, draw_lots: bool) -> Result<Definition> {
        let choices = Choices { values: self.options.clone(), draw_lots };
        let definition = Catalog::of_user().load(&self.game, &choices)?;
        definition.notices().iter().for_each(crate::terminal::report);
        Ok(definition)
    }
}

#[derive(clap::Args)]
pub struct GameArgs {
    #[command(flatten)]
    pub rules: RulesArgs,
    /// Start from this position
    #[arg(long)]
    pub fen: Option<String>,
    /// In a game with long turns, start at this series, counting both sides'
    #[arg(long, value_name = "NUMBER", value_parser = clap::value_parser!(u32).range(1..=1000))]
    pub series: Option<u32>,
    /// Play these moves first, such as "e2e4 e7e5" or "1. e4 e5"
    #[arg(long, allow_hyphen_values = true)]
    pub moves: Option<String>,
}

impl GameArgs {
    /// The definition, with its game at the position asked for.
    pub fn load(&self) -> Result<Definition> {
        self.load_choosing(false)
    }

    /// Like [`GameArgs::load`], with `random` options drawn by lot unless a position is given.
    pub fn load_new_game(&self) -> Result<Definition> {
        self.load_choosing(self.fen.is_none() && self.moves.is_none())
    }

    fn load_choosing(&self, draw_lots: bool) -> Result<Definition> {
        let mut definition = self.rules.load_choosing(draw_lots)?;
        self.place(&mut definition.game)?;
        Ok(definition)
    }

    /// Sets up the position, and plays the moves.
    pub fn place(&self, game: &mut heterodox_rules::Game) -> Result<()> {
        if let Some(fen) = &self.fen {
            let at_fault = |error: heterodox_rules::fen::FenError| {
                Diagnostic::error(error.message).at(Place::new("--fen", fen, error.span))
            };
            game.set_fen(fen).map_err(at_fault)?;
        }
        if let Some(number) = self.series {
            ensure!(game.upsets().turns, "--series needs a game with turns of several moves");
            game.set_up(&Diagram { turn: number - 1, ..game.diagram() })
                .map_err(|faults| anyhow!("--series {number}: {}", faults[0]))?;
        }
        notation::play_moves(game, self.moves.as_deref().unwrap_or_default())
            .map_err(|(number, error)| anyhow!("move {number} of --moves: {error}"))?;
        Ok(())
    }
}

pub fn name_and_value(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').ok_or_else(|| anyhow!("expected NAME=VALUE"))?;
    Ok((name.trim().to_owned(), value.to_owned()))
}
