//! Naming a game's rules in a request, and setting up a position under them.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use heterodox_formats::definition::{Choices, Definition};
use heterodox_rules::fen;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Shared, answer, drafts};
use crate::App;
use crate::failure::Result;
use crate::view::{self, Array};

/// Where rules come from.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Rules {
    Saved { save: String },
    Draft { text: String },
    Named { game: String },
}

#[derive(Deserialize)]
pub struct Setup {
    rules: Rules,
    #[serde(default)]
    options: BTreeMap<String, String>,
    pub fen: Option<String>,
}

impl Setup {
    /// `draw_lots` is for a new game, whose random options are not left at their defaults.
    pub fn load(&self, app: &App, draw_lots: bool) -> Result<Arc<Definition>> {
        let choices = Choices { values: self.options.clone().into_iter().collect(), draw_lots };
        Ok(match &self.rules {
            Rules::Saved { save } => app.store.load(save)?.definition,
            Rules::Draft { text } => Arc::new(drafts::load(app, text, &choices)?),
            Rules::Named { game } => Arc::new(app.catalog.load(game, &choices)?),
        })
    }
}

pub async fn variant(State(app): Shared, Json(setup): Json<Setup>) -> Result<Json<Value>> {
    answer(move || Ok(view::variant(&*setup.load(&app, false)?)?)).await
}

#[derive(Deserialize)]
pub struct Placed {
    #[serde(flatten)]
    setup: Setup,
    array: Option<Array>,
    #[serde(default)]
    rights: bool,
}

/// Turns an array into a FEN or a FEN into an array, and says why it cannot be played.
pub async fn position(State(app): Shared, Json(placed): Json<Placed>) -> Result<Json<Value>> {
    answer(move || {
        let mut game = placed.setup.load(&app, false)?.game.clone();
        let diagram = match (&placed.array, &placed.setup.fen) {
            (Some(array), _) => array.to_diagram(game.spec(), placed.rights)?,
            (None, Some(text)) => match fen::read(game.spec(), text) {
                Ok(diagram) => diagram,
                Err(error) => return Ok(json!({ "faults": [error.message] })),
            },
            (None, None) => game.diagram(),
        };
        let faults = game.set_up(&diagram).err().unwrap_or_default();
        let diagram = if faults.is_empty() { game.diagram() } else { diagram };
        Ok(json!({
            "array": Array::of(game.spec(), &diagram),
            "fen": fen::write(game.spec(), &diagram),
            "faults": faults.iter().map(ToString::to_string).collect::<Vec<_>>(),
        }))
    })
    .await
}
