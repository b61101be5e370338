//! One tab's socket to a match.

use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket};
use heterodox_formats::tandem::{Entry, Seat, Tandem};
use heterodox_rules::Side;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Teams, nodes};
use crate::failure::{Failure, Result, ensure};
use crate::room::Room;
use crate::session::refusal;
use crate::socket::{parse, send};
use crate::table::NodeId;
use crate::task::blocking;
use crate::view;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Request {
    /// Shows the match after this many moves, or else as it stands.
    Goto {
        moves: Option<usize>,
    },
    Move {
        board: usize,
        node: NodeId,
        line: Vec<NodeId>,
    },
    Resign {
        seat: usize,
    },
    Pause {
        paused: bool,
    },
}

pub async fn serve(socket: &mut WebSocket, room: Arc<Room<Teams>>) -> Result<()> {
    let (mut changes, mut handled, mut cursor, mut is_first) = (room.watch(), 0_u64, None, true);
    loop {
        let teams = changes.borrow_and_update().clone();
        send(socket, &blocking(move || state(&teams, cursor, handled, is_first)).await?).await;
        is_first = false;
        tokio::select! {
            received = socket.recv() => match received {
                Some(Ok(Message::Text(text))) => {
                    if let Err(failure) = handle(&room, &text, &mut cursor).await {
                        send(socket, &refusal(&failure)).await;
                    }
                    handled += 1;
                }
                Some(Ok(Message::Close(_)) | Err(_)) | None => return Ok(()),
                Some(Ok(_)) => {}
            },
            _ = changes.changed() => {}
        }
    }
}

async fn handle(room: &Arc<Room<Teams>>, text: &str, cursor: &mut Option<usize>) -> Result<()> {
    match parse(text)? {
        Request::Goto { moves } => {
            *cursor = moves.filter(|&moves| moves < room.table().tandem.log().len());
            Ok(())
        }
        Request::Move { board, node, line } => {
            ensure(board < 2, "there is no such board")?;
            room.change(move |teams| enter(teams, board, node, &line)).await
        }
        Request::Resign { seat } => {
            let seat =
                *Seat::ALL.get(seat).ok_or_else(|| Failure::refusal("there is no such seat"))?;
            room.change(move |Teams { tandem, .. }| {
                ensure(tandem.players[seat.index()].level.is_none(), "an engine does not resign")?;
                tandem.resign(seat);
                Ok(())
            })
            .await
        }
        Request::Pause { paused } => {
            room.change(move |teams| {
                teams.paused = paused;
                Ok(())
            })
            .await
        }
    }
}

/// Plays a person's moves, each named by the node that it leads to.
fn enter(teams: &mut Teams, board: usize, mut from: NodeId, line: &[NodeId]) -> Result<()> {
    let tandem = &mut teams.tandem;
    ensure(!teams.paused, "the match is paused")?;
    ensure(from == nodes(tandem, board).1, "the game has moved on from that position")?;
    for &next in line {
        let seat = tandem.to_move(board);
        ensure(tandem.players[seat.index()].level.is_none(), "it is the engine's move")?;
        let mv = tandem.board(board).legal_moves().iter().find(|&&mv| from.after(mv) == next);
        let mv = *mv.ok_or_else(|| Failure::refusal("that move is not legal"))?;
        tandem.play(seat, mv).map_err(|error| Failure::refusal(error.to_string()))?;
        from = next;
    }
    Ok(())
}

fn state(teams: &Teams, cursor: Option<usize>, handled: u64, is_first: bool) -> Result<Value> {
    let (tandem, earlier) = (&teams.tandem, cursor.map(|moves| teams.tandem.after(moves)));
    let entry = |entry: &Entry| json!({ "seat": entry.seat.index(), "text": entry.to_string() });
    let ending = tandem.ending();
    Ok(json!({
        "type": "state",
        "handled": handled,
        "variant": is_first.then(|| view::variant(tandem.definition())).transpose()?,
        "teams": {
            "boards": ([0, 1].map(|index| board(earlier.as_ref().unwrap_or(tandem), index))),
            "log": tandem.log().iter().map(entry).collect::<Vec<_>>(),
            "cursor": cursor,
            "paused": teams.paused,
            "trouble": teams.trouble,
            "ending": ending.map(|it| json!({ "score": it.score, "result": it.result(), "reason": it.reason })),
        },
    }))
}

fn board(tandem: &Tandem, board: usize) -> Value {
    let (seats, (parent, node)) =
        (Side::BOTH.map(|side| Seat { board, side }), nodes(tandem, board));
    let player = |seat: Seat| {
        let player = &tandem.players[seat.index()];
        json!({ "name": player.name, "level": player.level })
    };
    json!({
        "position": view::position(tandem.board(board), node),
        "parent": parent,
        "waiting": tandem.is_waiting(board),
        "players": seats.map(player),
        "clocks": {
            "left": seats.map(|seat| tandem.left(seat).as_millis() as u64),
            "running": tandem.is_running().then(|| tandem.to_move(board).side as usize),
        },
    })
}
