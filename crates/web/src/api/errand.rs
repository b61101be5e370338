//! Long work on a draft. A socket's first message starts it, and a second stops it.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use axum::response::Response;
use heterodox_engine::Control;
use heterodox_formats::definition::{Choices, Definition};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::{LARGEST_REQUEST, drafts};
use crate::App;
use crate::failure::{Failure, Result, ensure};
use crate::socket::{limited, parse, relay, send};

#[derive(Deserialize)]
struct Order {
    text: String,
    seconds: u64,
}

pub struct Errand<'a> {
    pub app: &'a App,
    pub draft: Definition,
    pub time: Duration,
    pub threads: usize,
    pub control: &'a Control,
    /// Takes the share that is done, and the games played.
    pub tell: &'a dyn Fn(f64, u64),
}

type Work = fn(Errand) -> Result<Value>;

pub fn accept(upgrade: WebSocketUpgrade, app: Arc<App>, longest: u64, work: Work) -> Response {
    limited(upgrade, LARGEST_REQUEST).on_upgrade(async move |mut socket| {
        let Some(Ok(Message::Text(text))) = socket.recv().await else { return };
        let last = match serve(&mut socket, app, &text, longest, work).await {
            Ok(result) => json!({ "result": result }),
            Err(failure) => json!({ "mistake": failure.message }),
        };
        send(&mut socket, &last).await;
        _ = socket.send(Message::Close(None)).await;
    })
}

/// Sends the progress, and returns the result. `longest` is in seconds.
async fn serve(
    socket: &mut WebSocket,
    app: Arc<App>,
    text: &str,
    longest: u64,
    work: Work,
) -> Result<Value> {
    let order: Order = parse(text)?;
    let limit = format!("this takes {} minutes at most", longest / 60);
    ensure((1..=longest).contains(&order.seconds), &limit)?;
    let turn = tokio::select! {
        turn = app.analysts.turn() => turn,
        _ = socket.recv() => return Err(Failure::refusal("stopped before it began")),
    };
    let control = Control::default();
    let brake = control.clone();
    let (outbox, news) = mpsc::channel(1);
    let work = move || {
        let tell = &|done, games| _ = outbox.try_send(json!({ "done": done, "games": games }));
        let draft = drafts::load(&app, &order.text, &Choices::default())?;
        let (app, time, control) = (&*app, Duration::from_secs(order.seconds), &brake);
        turn.solve(|limits| {
            work(Errand { app, draft, time, threads: limits.threads, control, tell })
        })
    };
    relay(socket, news, || control.stop(), work).await
}
