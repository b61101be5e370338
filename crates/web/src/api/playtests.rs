//! Playtests of a draft. The socket's first message starts one, and a second stops it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use heterodox_engine::Control;
use heterodox_formats::definition::Choices;
use heterodox_playtest::{Plan, Progress, playtest};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::{LARGEST_REQUEST, Shared, drafts};
use crate::App;
use crate::failure::{Failure, Result, ensure};
use crate::pool::OnDrop;
use crate::task::blocking;

const LONGEST_SECONDS: u64 = 1200;
const REPORTS_KEPT: usize = 8;
/// A report brings its own styles, and may load and run nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; \
                      form-action 'none'; frame-ancestors 'none'";

/// The latest reports' pages, by id.
#[derive(Default)]
pub struct Reports(Mutex<VecDeque<(u32, String)>>);

impl Reports {
    fn pages(&self) -> MutexGuard<'_, VecDeque<(u32, String)>> {
        self.0.lock().expect("nothing panics with this lock")
    }

    fn keep(&self, page: String) -> u32 {
        let (id, mut pages) = (fastrand::u32(..), self.pages());
        pages.truncate(REPORTS_KEPT - 1);
        pages.push_front((id, page));
        id
    }
}

#[derive(Deserialize)]
struct Order {
    text: String,
    seconds: u64,
}

pub async fn page(State(app): Shared, Path(id): Path<u32>) -> Response {
    let page = app.playtests.pages().iter().find(|kept| kept.0 == id).map(|kept| kept.1.clone());
    match page {
        Some(page) => ([(header::CONTENT_SECURITY_POLICY, POLICY)], Html(page)).into_response(),
        None => (StatusCode::NOT_FOUND, "This report is no longer kept.").into_response(),
    }
}

pub async fn socket(State(app): Shared, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade.max_message_size(LARGEST_REQUEST).max_frame_size(LARGEST_REQUEST);
    upgrade.on_upgrade(async move |mut socket| {
        let Some(Ok(Message::Text(text))) = socket.recv().await else { return };
        let last = serve(&mut socket, app, &text).await;
        let last = last.unwrap_or_else(|failure| json!({ "mistake": failure.message }));
        _ = socket.send(Message::text(last.to_string())).await;
        _ = socket.send(Message::Close(None)).await;
    })
}

/// Sends the progress, and returns the last message.
async fn serve(socket: &mut WebSocket, app: Arc<App>, text: &str) -> Result<Value> {
    let order: Order = serde_json::from_str(text)
        .map_err(|error| Failure::refusal(format!("bad request: {error}")))?;
    ensure((1..=LONGEST_SECONDS).contains(&order.seconds), "a playtest takes 20 minutes at most")?;
    let turn = tokio::select! {
        turn = app.analysts.turn() => turn,
        _ = socket.recv() => return Err(Failure::refusal("stopped before it began")),
    };
    let control = Control::default();
    let (brake, _stop) = (control.clone(), OnDrop(|| control.stop()));
    let (outbox, mut news) = mpsc::channel(1);
    let work = tokio::spawn(blocking(move || {
        let mut tell = |Progress { done, games }| {
            _ = outbox.try_send(json!({ "done": done, "games": games }));
        };
        turn.solve(|limits| order.carry_out(&app, limits.threads, &brake, &mut tell))
    }));
    loop {
        tokio::select! {
            message = news.recv() => match message {
                Some(message) => _ = socket.send(Message::text(message.to_string())).await,
                None => break,
            },
            received = socket.recv() => match received {
                Some(Ok(Message::Text(_))) => control.stop(),
                Some(Ok(Message::Close(_)) | Err(_)) | None => return Ok(Value::Null),
                Some(Ok(_)) => {}
            },
        }
    }
    work.await.map_err(|error| Failure::fault(format!("internal error: {error}")))?
}

impl Order {
    fn carry_out(
        &self,
        app: &App,
        threads: usize,
        control: &Control,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Value> {
        let draft = drafts::load(app, &self.text, &Choices::default())?;
        let time = Some(Duration::from_secs(self.seconds));
        let shelf = app.shelf.clone();
        let plan =
            Plan { time, games: None, nodes: None, threads, seed: 1, yardstick: true, shelf };
        let report = playtest(&[draft], &plan, control, progress)?;
        ensure(!report.is_empty(), "stopped before a game was finished")?;
        Ok(json!({
            "verdict": report.games[0].verdict,
            "comparison": report.comparison(),
            "method": report.method(),
            "report": app.playtests.keep(report.html()),
        }))
    }
}
