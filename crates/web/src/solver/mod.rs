//! The solver's socket. Its first message is a question, and a second or its closing stops the search.

mod question;
mod reporter;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use heterodox_proof::Limits;
use serde_json::{Value, json};
use tokio::sync::mpsc;

pub use question::complaint;

use crate::App;
use crate::failure::{Failure, Result};
use crate::task::blocking;
use question::Question;
use reporter::Reporter;

/// A solver cannot take turns as the analysing engines do, so it may not keep them waiting for ever.
const LONGEST_SEARCH: Duration = Duration::from_secs(600);

pub async fn run(mut socket: WebSocket, app: Arc<App>) {
    let Some(Ok(Message::Text(text))) = socket.recv().await else { return };
    let stop = Arc::new(AtomicBool::new(false));
    if let Err(failure) = serve(&mut socket, app, &text, &stop).await {
        send(&mut socket, &json!({ "type": "mistake", "message": failure.message })).await;
    }
    _ = socket.send(Message::Close(None)).await;
}

async fn send(socket: &mut WebSocket, message: &Value) {
    _ = socket.send(Message::text(message.to_string())).await;
}

/// Ends a search that has lost its tab, or the server its runtime.
struct Brake<'s>(&'s AtomicBool);

impl Drop for Brake<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

async fn serve(
    socket: &mut WebSocket,
    app: Arc<App>,
    text: &str,
    stop: &Arc<AtomicBool>,
) -> Result<()> {
    let question: Question = serde_json::from_str(text)
        .map_err(|error| Failure::refusal(format!("bad request: {error}")))?;
    let turn = tokio::select! {
        turn = app.analysts.turn() => turn,
        _ = socket.recv() => return Ok(()),
    };
    let (_brake, brake) = (Brake(stop), stop.clone());
    let (outbox, mut news) = mpsc::channel(64);
    let search = tokio::spawn(blocking(move || {
        turn.solve(|limits| {
            let limits = Limits { stop: brake, time: Some(LONGEST_SEARCH), ..limits };
            question.answer(&app, &limits, &mut Reporter::new(outbox))
        })
    }));
    loop {
        tokio::select! {
            message = news.recv() => match message {
                Some(message) => send(socket, &message).await,
                None => break,
            },
            received = socket.recv() => match received {
                Some(Ok(Message::Text(_))) => stop.store(true, Ordering::Relaxed),
                Some(Ok(Message::Close(_)) | Err(_)) | None => return Ok(()),
                Some(Ok(_)) => {}
            },
        }
    }
    search.await.map_err(|error| Failure::fault(format!("internal error: {error}")))?
}
