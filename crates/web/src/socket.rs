//! What every socket does alike.

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::mpsc;

use crate::failure::{Failure, Result};
use crate::task::{OnDrop, blocking};

pub fn limited(upgrade: WebSocketUpgrade, bytes: usize) -> WebSocketUpgrade {
    upgrade.max_message_size(bytes).max_frame_size(bytes)
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| Failure::refusal(format!("bad request: {error}")))
}

/// A failure to send means that the tab is gone, which the next read finds out.
pub async fn send(socket: &mut WebSocket, message: &Value) {
    _ = socket.send(Message::text(message.to_string())).await;
}

/// Runs long work, and passes on its `news` until it drops their sender.
///
/// A message from the tab calls `stop`, and so does the loss of the tab or of the runtime.
pub async fn relay<T: Send + 'static>(
    socket: &mut WebSocket,
    mut news: mpsc::Receiver<Value>,
    stop: impl Fn() + Sync,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let _stop = OnDrop(&stop);
    let work = tokio::spawn(blocking(work));
    loop {
        tokio::select! {
            message = news.recv() => match message {
                Some(message) => send(socket, &message).await,
                None => return work.await?,
            },
            received = socket.recv() => match received {
                Some(Ok(Message::Text(_))) => stop(),
                Some(Ok(Message::Close(_)) | Err(_)) | None => {
                    return Err(Failure::refusal("the page has gone"));
                }
                Some(Ok(_)) => {}
            },
        }
    }
}
