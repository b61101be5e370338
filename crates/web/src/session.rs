//! One tab's socket: its requests, the position that it looks at, and its searches.

use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket};
use heterodox_formats::notation::read_ply;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::failure::{Failure, Result};
use crate::room::{Room, Rooms};
use crate::socket::{parse, send};
use crate::table::{NodeId, Table};
use crate::task::{Task, blocking};
use crate::teams::{self, Teams};
use crate::{App, advice, view};

/// Whatever changes a game names the position that the user saw.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Request {
    Goto { node: NodeId },
    Move { node: NodeId, line: Vec<NodeId> },
    Write { node: NodeId, text: String },
    TakeBack { node: NodeId },
    Resign { node: NodeId },
    Draw { node: NodeId },
    Hint { node: NodeId },
    Pause { paused: bool },
    Comment { node: NodeId, text: String },
    Annotate { node: NodeId, nag: Option<u8> },
    Promote { node: NodeId },
    Delete { node: NodeId },
    Analyse { lines: usize },
    Review { on: bool },
}

struct Session {
    room: Arc<Room>,
    /// The game as the tab was last told of it.
    table: Arc<Table>,
    cursor: NodeId,
    /// The number of requests dealt with. The tab resends the rest after a lost connection.
    handled: u64,
    lines: usize,
    outbox: advice::Outbox,
    /// The search for best lines, with its position and their number.
    analysis: Option<(NodeId, usize, Task)>,
    review: Option<Task>,
    question: Option<Task>,
}

pub async fn run(mut socket: WebSocket, app: Arc<App>, id: String, node: Option<NodeId>) {
    let served = async {
        let (owner, name) = (app.clone(), id.clone());
        if blocking(move || Ok(owner.store.text(&name).is_ok_and(|it| Teams::is_in(&it)))).await? {
            let presence = Rooms::enter(&app, &id).await?;
            return teams::serve(&mut socket, presence.room.clone()).await;
        }
        let presence = Rooms::enter(&app, &id).await?;
        serve(&mut socket, presence.room.clone(), node).await
    };
    if let Err(failure) = served.await {
        send(&mut socket, &json!({ "type": "failed", "message": failure.message })).await;
    }
}

pub fn refusal(failure: &Failure) -> Value {
    json!({ "type": "refused", "message": failure.message })
}

async fn serve(socket: &mut WebSocket, room: Arc<Room>, node: Option<NodeId>) -> Result<()> {
    let (mut changes, (outbox, mut news)) = (room.watch(), mpsc::channel(8));
    let table = room.table();
    let cursor = node.filter(|&node| table.tree.has(node)).unwrap_or_else(|| table.tree.tip());
    let mut session = Session {
        room,
        table,
        cursor,
        handled: 0,
        lines: 0,
        outbox,
        analysis: None,
        review: None,
        question: None,
    };
    send(socket, &session.state(true).await?).await;
    loop {
        tokio::select! {
            received = socket.recv() => match received {
                Some(Ok(Message::Text(text))) => {
                    if let Err(failure) = session.handle(&text).await {
                        send(socket, &refusal(&failure)).await;
                    }
                    session.handled += 1;
                    changes.mark_unchanged();
                }
                Some(Ok(Message::Close(_)) | Err(_)) | None => return Ok(()),
                Some(Ok(_)) => continue,
            },
            _ = changes.changed() => {}
            Some(message) = news.recv() => {
                send(socket, &message).await;
                continue;
            }
        }
        send(socket, &session.state(false).await?).await;
    }
}

impl Session {
    async fn handle(&mut self, text: &str) -> Result<()> {
        let (room, outbox) = (self.room.clone(), self.outbox.clone());
        match parse(text)? {
            Request::Goto { node } if room.table().tree.has(node) => self.cursor = node,
            Request::Goto { .. } => {}
            Request::Move { node, line } => self.enter(node, line).await?,
            Request::Write { node, text } => {
                let game = room.table().tree.game_at(node)?;
                let ply =
                    read_ply(&game, &text).map_err(|error| Failure::refusal(error.to_string()))?;
                let moves = if room.table().is_analysis { &ply } else { game.first_run(&ply) };
                let nodes = moves.iter().scan(node, |at, &mv| {
                    *at = at.after(mv);
                    Some(*at)
                });
                self.enter(node, nodes.collect()).await?;
            }
            Request::TakeBack { node } => room.change(move |table| table.take_back(node)).await?,
            Request::Resign { node } => room.change(move |table| table.resign(node)).await?,
            Request::Draw { node } => {
                self.question = Some(self.job(advice::offer_draw(room, node)));
            }
            Request::Hint { node } => {
                self.question = Some(self.job(advice::hint(room, node, outbox)));
            }
            Request::Pause { paused } => room.change(move |table| table.pause(paused)).await?,
            Request::Comment { node, text } => {
                room.change(move |table| table.comment(node, &text)).await?;
            }
            Request::Annotate { node, nag } => {
                room.change(move |table| table.annotate(node, nag)).await?;
            }
            Request::Promote { node } => {
                room.change(move |table| table.study()?.promote(node)).await?;
            }
            Request::Delete { node } => {
                room.change(move |table| table.study()?.remove(node)).await?;
            }
            Request::Analyse { lines } => self.lines = lines.min(advice::MOST_LINES),
            Request::Review { on } => self.review = on.then(|| self.job(advice::review(room))),
        }
        Ok(())
    }

    async fn enter(&mut self, node: NodeId, line: Vec<NodeId>) -> Result<()> {
        let (last, table) =
            self.room.change(move |table| Ok((table.enter(node, &line)?, table.clone()))).await?;
        self.cursor = if table.is_analysis { last } else { table.tree.tip() };
        self.table = Arc::new(table);
        Ok(())
    }

    /// Runs a search beside the socket, and tells the tab if it fails.
    fn job(&self, work: impl Future<Output = Result<()>> + Send + 'static) -> Task {
        let outbox = self.outbox.clone();
        Task::spawn(async move {
            if let Err(failure) = work.await {
                _ = outbox.send(refusal(&failure)).await;
            }
        })
    }

    /// Catches up with the room. A tab that watches a game's last move goes on watching it.
    fn follow(&mut self) {
        let seen = std::mem::replace(&mut self.table, self.room.table());
        let tree = &self.table.tree;
        if !self.table.is_analysis && self.cursor == seen.tree.tip() {
            self.cursor = tree.tip();
        } else if !tree.has(self.cursor) {
            self.cursor =
                seen.tree.ancestry(self.cursor).find(|&id| tree.has(id)).unwrap_or_default();
        }
        let (node, lines) = (self.cursor, self.lines);
        if self.analysis.as_ref().is_none_or(|running| (running.0, running.1) != (node, lines)) {
            let work = advice::analyse(self.room.clone(), node, lines, self.outbox.clone());
            self.analysis = (lines > 0).then(|| (node, lines, self.job(work)));
        }
    }

    async fn state(&mut self, is_first: bool) -> Result<Value> {
        self.follow();
        let (table, cursor, handled) = (self.table.clone(), self.cursor, self.handled);
        let reviewing = self.review.as_ref().is_some_and(|task| !task.is_finished());
        blocking(move || {
            Ok(json!({
                "type": "state",
                "handled": handled,
                "reviewing": reviewing,
                "variant": is_first.then(|| view::variant(&table.definition)).transpose()?,
                "table": view::table(&table),
                "position": view::position(&table.tree.game_at(cursor)?, cursor),
            }))
        })
        .await
    }
}
