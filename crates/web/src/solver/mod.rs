//! The solver's socket. Its first message is a question, and a second or its closing stops the search.

mod question;
mod reporter;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use heterodox_proof::Limits;
use serde_json::json;
use tokio::sync::mpsc;

pub use question::complaint;

use crate::App;
use crate::failure::Result;
use crate::socket::{parse, relay, send};
use question::Question;
use reporter::Reporter;

/// A solver cannot take turns as the analysing engines do, so it may not keep them waiting for ever.
const LONGEST_SEARCH: Duration = Duration::from_secs(600);

pub async fn run(mut socket: WebSocket, app: Arc<App>) {
    let Some(Ok(Message::Text(text))) = socket.recv().await else { return };
    if let Err(failure) = serve(&mut socket, app, &text).await {
        send(&mut socket, &json!({ "type": "mistake", "message": failure.message })).await;
    }
    _ = socket.send(Message::Close(None)).await;
}

async fn serve(socket: &mut WebSocket, app: Arc<App>, text: &str) -> Result<()> {
    let question: Question = parse(text)?;
    let turn = tokio::select! {
        turn = app.analysts.turn() => turn,
        _ = socket.recv() => return Ok(()),
    };
    let stop = Arc::new(AtomicBool::new(false));
    let (brake, (outbox, news)) = (stop.clone(), mpsc::channel(64));
    let search = move || {
        turn.solve(|limits| {
            let limits = Limits { stop: brake, time: Some(LONGEST_SEARCH), ..limits };
            question.answer(&app, &limits, &mut Reporter::new(outbox))
        })
    };
    relay(socket, news, || stop.store(true, Ordering::Relaxed), search).await
}
