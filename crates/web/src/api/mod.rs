//! The routes. They are internal: only the page that is served with them may rely on them.

mod drafts;
mod errand;
mod gallery;
mod learning;
mod playtests;
mod saves;
mod setup;
mod solver;

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get, post};
use axum::{Json, Router, middleware};
use serde_json::{Value, json};

pub use gallery::TraitCache;
pub use playtests::Reports;
pub use setup::Setup;

use crate::failure::Result;
use crate::store::LARGEST_SAVE;
use crate::task::blocking;
use crate::{App, assets, guard};

/// The largest request but for a PGN file, in bytes.
const LARGEST_REQUEST: usize = 512 << 10;
/// The largest message on the socket of a board or of the solver.
const LARGEST_MESSAGE: usize = 64 << 10;

type Shared = State<Arc<App>>;

pub fn router(app: Arc<App>, port: u16) -> Router {
    let api = Router::new()
        .route("/games", get(gallery::list).post(drafts::save))
        .route("/traits", get(gallery::traits))
        .route("/thumbnail", get(gallery::thumbnail))
        .route("/template", get(drafts::template))
        .route("/draft", post(drafts::check))
        .route("/learn", any(learning::socket))
        .route("/playtest", any(playtests::socket))
        .route("/playtest/{id}", get(playtests::page))
        .route("/variant", post(setup::variant))
        .route("/position", post(setup::position))
        .route("/saves", get(saves::list).post(saves::create))
        .route("/import", post(saves::import).layer(DefaultBodyLimit::max(LARGEST_SAVE)))
        .route("/saves/{id}", get(saves::download).delete(saves::delete))
        .route("/saves/{id}/picture", get(saves::picture))
        .route("/saves/{id}/analysis", post(saves::analyse))
        .route("/saves/{id}/socket", any(saves::socket))
        .route("/solver", get(solver::kit).post(solver::preview))
        .route("/solver/socket", any(solver::socket))
        .route("/status", get(status))
        .fallback(StatusCode::NOT_FOUND);
    Router::new()
        .nest("/api", api)
        .route("/page/{*path}", get(assets::asset))
        .fallback(get(assets::index))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(middleware::from_fn_with_state(port, guard::guard))
        .with_state(app)
}

async fn status(State(app): Shared) -> Json<Value> {
    Json(json!({ "searches": app.players.searches() + app.analysts.searches() }))
}

/// Works out an answer away from the thread that serves the sockets.
async fn answer(work: impl FnOnce() -> Result<Value> + Send + 'static) -> Result<Json<Value>> {
    blocking(work).await.map(Json)
}

async fn drawing(work: impl FnOnce() -> Result<String> + Send + 'static) -> Result<Response> {
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], blocking(work).await?).into_response())
}
