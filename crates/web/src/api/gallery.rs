//! The list of games. Names come first, since they are quick; traits and thumbnails follow.

use std::sync::{Mutex, PoisonError};

use axum::Json;
use axum::extract::{Query, State};
use axum::response::Response;
use heterodox_catalog::Listing;
use heterodox_formats::definition::{Choices, Definition, Source};
use heterodox_kinship::Traits;
use heterodox_pictures::Look;
use heterodox_rules::board::Shape;
use heterodox_rules::mechanisms;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Shared, answer, drawing};
use crate::failure::Result;
use crate::view;

const RELATIVES: usize = 3;

/// Every game's traits, and the files that they were worked out from.
#[derive(Default)]
pub struct TraitCache(Mutex<(Vec<Source>, Value)>);

#[derive(Deserialize)]
pub struct Named {
    game: String,
}

pub async fn list(State(app): Shared) -> Result<Json<Value>> {
    answer(move || {
        let (listings, errors) = app.catalog.list();
        let game = |listing: &Listing| {
            json!({ "about": view::about(&listing.about), "own": !listing.source.built_in })
        };
        Ok(json!({
            "games": listings.iter().map(game).collect::<Vec<_>>(),
            "errors": errors.iter().map(ToString::to_string).collect::<Vec<_>>(),
        }))
    })
    .await
}

pub async fn traits(State(app): Shared) -> Result<Json<Value>> {
    answer(move || {
        let sources: Vec<Source> = app.catalog.list().0.into_iter().map(|it| it.source).collect();
        let mut cache = app.traits.0.lock().unwrap_or_else(PoisonError::into_inner);
        if cache.0 != sources {
            let mut family = Vec::new();
            let entry = |source: &Source| {
                let loaded =
                    Definition::load(vec![source.clone()], &app.catalog, &Choices::default());
                family.extend(loaded.iter().map(Traits::of));
                let error =
                    |error: heterodox_formats::Diagnostic| json!({ "error": error.to_string() });
                (source.id.clone(), loaded.map_or_else(error, |game| traits_of(&game)))
            };
            let mut traits: Map<_, _> = sources.iter().map(entry).collect();
            for (id, relatives) in Traits::relatives(&family, RELATIVES) {
                if let Some(game) = traits.get_mut(id) {
                    game["relatives"] = relatives.into();
                }
            }
            *cache = (sources, traits.into());
        }
        Ok(cache.1.clone())
    })
    .await
}

fn traits_of(definition: &Definition) -> Value {
    let board = &definition.game.spec().board;
    let kind = match (board.shape, board.size()) {
        _ if definition.game.upsets().layers => "Two boards",
        (Shape::Hexagon, _) => "Hexagons",
        (Shape::Ring, _) => "Ring",
        (Shape::Cylinder | Shape::Torus, _) => "Joined edges",
        _ if (board.files, board.ranks) == (8, 8) => "8×8",
        (_, ..64) => "Small",
        _ => "Large",
    };
    let is_on = |key: &&str| definition.rules().get(key).is_some_and(|value| !value.is_off());
    let rules = mechanisms::keys().chain(["shuffle"]).filter(is_on);
    json!({
        "board": kind,
        "rules": rules.map(|key| key.replace('_', " ")).collect::<Vec<_>>(),
    })
}

pub async fn thumbnail(State(app): Shared, Query(named): Query<Named>) -> Result<Response> {
    drawing(move || {
        let look = app.catalog.load(&named.game, &Choices::default()).and_then(|it| Look::of(&it));
        // The gallery tells why a game is broken, and needs only a blank for it.
        let blank = || r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#.to_owned();
        Ok(look.map_or_else(|_| blank(), |look| look.thumbnail()))
    })
    .await
}
