//! What the solver's page asks for.

use axum::Json;
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use heterodox_catalog::Catalog;
use heterodox_popeye::{Keywords, Reader, Row};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{LARGEST_MESSAGE, Shared, answer};
use crate::failure::{Failure, Result};
use crate::socket::limited;
use crate::solver::{self, complaint};
use crate::view::{self, Array};

/// The pieces and conditions from which a problem can be put together by hand.
pub async fn kit() -> Result<Json<Value>> {
    answer(|| {
        let keywords = Keywords::built_in();
        let (definition, codes) =
            keywords.assortment(&Catalog::built_in()).map_err(|why| Failure::fault(why.message))?;
        let names = |rows: &[Row]| -> Vec<&str> {
            rows.iter().filter(|row| row.is_supported()).map(Row::english).collect()
        };
        Ok(json!({
            "variant": view::variant(&definition)?,
            "codes": codes,
            "conditions": names(&keywords.conditions),
        }))
    })
    .await
}

#[derive(Deserialize)]
pub struct Input {
    text: String,
}

/// The first position of a text in Popeye's language, or what is wrong with it.
pub async fn preview(Json(Input { text }): Json<Input>) -> Result<Json<Value>> {
    answer(move || {
        let Some(problem) = Reader::new(&text, Keywords::built_in()).next() else {
            return Ok(json!({}));
        };
        let task = problem
            .and_then(|problem| problem.task(&problem.twins[0], false, &Catalog::built_in()));
        Ok(match task {
            Ok(task) => {
                let game = &task.problem.game;
                let diagram = task.problem.target.clone().unwrap_or_else(|| game.diagram());
                let array = Array::of(game.spec(), &diagram);
                json!({ "variant": view::variant(&task.definition)?, "array": array })
            }
            Err(mistake) => json!({ "fault": complaint(&mistake, &text) }),
        })
    })
    .await
}

pub async fn socket(State(app): Shared, upgrade: WebSocketUpgrade) -> Response {
    limited(upgrade, LARGEST_MESSAGE).on_upgrade(move |socket| solver::run(socket, app))
}
