//! Saved games: starting, listing, opening, copying and deleting them.

use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State, WebSocketUpgrade};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use heterodox_formats::chessv;
use heterodox_formats::definition::Source;
use heterodox_formats::files::decode;
use heterodox_formats::pgn::Saved;
use heterodox_formats::tandem::{self, Tandem};
use heterodox_pictures::{Look, Scene};
use serde::Deserialize;
use serde_json::{Value, json};

use super::setup::Setup;
use super::{LARGEST_MESSAGE, Shared, answer, drawing};
use crate::failure::{Failure, Result, ensure};
use crate::referee::FULL_STRENGTH;
use crate::session;
use crate::socket::limited;
use crate::table::{Clocks, NodeId, Player, Table};
use crate::task::blocking;
use crate::teams::Teams;

const LONGEST_NAME: usize = 80;
const MOST_IMPORTED: usize = 200;

#[derive(Deserialize)]
pub struct NewGame {
    #[serde(flatten)]
    setup: Setup,
    /// An analysis has none.
    players: Option<[Player; 2]>,
    /// Those of a match on two boards: White and Black on the first, then on the second.
    seats: Option<[Player; 4]>,
    /// The time and the increment, in seconds.
    clock: Option<[u64; 2]>,
}

#[derive(Deserialize)]
pub struct Cursor {
    node: Option<NodeId>,
}

#[derive(Deserialize)]
pub struct FileName {
    name: String,
}

pub async fn list(State(app): Shared) -> Result<Json<Value>> {
    answer(move || Ok(json!(app.store.list()))).await
}

pub async fn create(State(app): Shared, Json(new): Json<NewGame>) -> Result<Json<Value>> {
    answer(move || {
        let definition = new.setup.load(&app, true)?;
        Look::of(&definition)?;
        let mut start = definition.game.clone();
        if let Some(fen) = &new.setup.fen {
            start.set_fen(fen).map_err(|error| Failure::refusal(error.message))?;
        }
        if let Some(seats) = new.seats {
            ensure(start.spec().has_partners(), "this game is not played on two boards")?;
            seats.iter().try_for_each(check_player)?;
            let time = new.clock.map(clocks).transpose()?.map(|it| [it.initial, it.increment]);
            let starts = [start.clone(), start];
            let mut tandem = Tandem::new(definition, starts, time.unwrap_or(Tandem::USUAL_TIME));
            tandem.players = seats.map(|Player { name, level }| tandem::Player { name, level });
            return Ok(json!({ "id": app.store.add(&Teams::new(tandem))? }));
        }
        let mut table = if start.last_move().is_some() {
            Table::of_chessv(std::sync::Arc::unwrap_or_clone(definition))?
        } else {
            Table::new(definition, start)
        };
        if let Some(players) = new.players {
            players.iter().try_for_each(check_player)?;
            (table.players, table.is_analysis) = (players, false);
            table.clocks = new.clock.map(clocks).transpose()?;
        }
        Ok(json!({ "id": app.store.add(&table)? }))
    })
    .await
}

fn check_player(player: &Player) -> Result<()> {
    let long = format!("a player's name has at most {LONGEST_NAME} characters");
    ensure(player.name.chars().count() <= LONGEST_NAME, &long)?;
    let is_level = player.level.is_none_or(|level| (1..=FULL_STRENGTH).contains(&level));
    ensure(is_level, &format!("the levels are 1 to {FULL_STRENGTH}"))
}

fn clocks(seconds: [u64; 2]) -> Result<Clocks> {
    let is_sane = seconds[0] > 0 && seconds.iter().all(|&time| time <= Clocks::MOST_SECONDS);
    ensure(is_sane, "a clock holds from a second to a day")?;
    let [initial, increment] = seconds.map(Duration::from_secs);
    Ok(Clocks::new(initial, increment, [initial; 2]))
}

/// Saves a ChessV file's game, or each game of a PGN file that can be read.
pub async fn import(
    State(app): Shared,
    Query(file): Query<FileName>,
    body: Bytes,
) -> Result<Json<Value>> {
    answer(move || {
        let text = decode(&body).ok_or_else(|| Failure::refusal("this is not a text file"))?;
        if Source::has_extension(file.name.as_ref()) && !chessv::has_extension(&file.name) {
            let (name, folder) = (&file.name, app.games_folder().display());
            return Err(Failure::refusal(format!("{name} holds rules: put it in {folder}")));
        }
        if chessv::has_extension(&file.name) || chessv::is_likely(&text) {
            let definition = chessv::load(&file.name, &text, &app.catalog)?;
            let warnings: Vec<_> = definition.notices().iter().map(ToString::to_string).collect();
            let id = app.store.add(&Table::of_chessv(definition)?)?;
            return Ok(json!({ "ids": [id], "warnings": warnings }));
        }
        let tables = app.store.games(&file.name, &text).take(MOST_IMPORTED + 1);
        let tables: Vec<_> = tables.collect();
        ensure(!tables.is_empty(), "there is no game in this text")?;
        let many = format!("at most {MOST_IMPORTED} games can be opened at once");
        ensure(tables.len() <= MOST_IMPORTED, &many)?;
        let (mut ids, mut faults) = (Vec::new(), Vec::new());
        for table in tables {
            let add = |saved| match saved {
                Saved::Game(record) => app.store.add(&Table::from_record(&record)?),
                Saved::Tandem(tandem) => app.store.add(&Teams::new(*tandem)),
            };
            match table.and_then(add) {
                Ok(id) => ids.push(id),
                Err(failure) => faults.push(failure.message),
            }
        }
        Ok(json!({ "ids": ids, "faults": faults }))
    })
    .await
}

pub async fn download(State(app): Shared, Path(id): Path<String>) -> Result<Response> {
    let text = blocking(move || app.store.text(&id)).await?;
    Ok(([(header::CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8")], text).into_response())
}

pub async fn delete(State(app): Shared, Path(id): Path<String>) -> Result<Json<Value>> {
    answer(move || app.store.delete(&id).map(|()| Value::Null)).await
}

pub async fn picture(State(app): Shared, Path(id): Path<String>) -> Result<Response> {
    drawing(move || {
        let (definition, game) = match app.store.only_game(&id, &app.store.text(&id)?)? {
            Saved::Game(record) => {
                (record.definition().clone().into(), record.game_at(record.end()))
            }
            Saved::Tandem(tandem) => (tandem.definition().clone(), tandem.board(0).clone()),
        };
        let scene = Scene { last_move: true, ..Scene::default() };
        Ok(Look::of(&definition)?.picture(&game, scene).svg)
    })
    .await
}

/// A game is analysed in a copy, so that its record stays as it was played.
pub async fn analyse(State(app): Shared, Path(id): Path<String>) -> Result<Json<Value>> {
    answer(move || {
        let table = app.store.load(&id)?;
        let copy = format!("{id}-analysis-{}", table.tree.tip());
        if !app.store.has(&copy) {
            app.store.save(&copy, &Table { is_analysis: true, clocks: None, ..table })?;
        }
        Ok(json!({ "id": copy }))
    })
    .await
}

pub async fn socket(
    State(app): Shared,
    Path(id): Path<String>,
    Query(cursor): Query<Cursor>,
    upgrade: WebSocketUpgrade,
) -> Response {
    limited(upgrade, LARGEST_MESSAGE)
        .on_upgrade(move |socket| session::run(socket, app, id, cursor.node))
}
