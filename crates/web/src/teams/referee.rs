//! Moves for the engines of both boards at once, and watches the flags.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use heterodox_engine::{Clock, Limits};
use heterodox_formats::tandem::{Seat, Tandem};
use heterodox_rules::Move;
use tokio::time::sleep;

use super::{Teams, nodes};
use crate::failure::{Failure, Result};
use crate::referee::{PACE, level};
use crate::room::Room;

pub async fn run(room: Arc<Room<Teams>>) {
    tokio::join!(play(&room, 0), play(&room, 1), watch_flags(&room));
}

async fn watch_flags(room: &Arc<Room<Teams>>) {
    let mut changes = room.watch();
    loop {
        let left = changes.borrow_and_update().tandem.time_to_flag();
        tokio::select! {
            _ = changes.changed() => {}
            () = sleep(left.unwrap_or_default()), if left.is_some() => {
                if let Err(failure) = room.change(|_| Ok(())).await {
                    room.halt(failure.message);
                }
            }
        }
    }
}

/// A search goes on whatever the other board does meanwhile.
async fn play(room: &Arc<Room<Teams>>, board: usize) {
    let mut changes = room.watch();
    let turn = move |it: &Teams| (it.tandem.engine_to_move(board), nodes(&it.tandem, board));
    loop {
        let teams = changes.borrow_and_update().clone();
        let asked = turn(&teams);
        let chosen = tokio::select! {
            biased;
            () = async { _ = changes.wait_for(|now| turn(now) != asked).await; } => continue,
            chosen = think(room, &teams.tandem, asked.0) => chosen,
        };
        let made = room.change(move |teams| {
            let (seat, mv) = chosen?;
            if turn(teams) == asked && teams.tandem.board(board).legal_moves().contains(&mv) {
                teams.tandem.play(seat, mv).map_err(|error| Failure::refusal(error.to_string()))?;
            }
            Ok(())
        });
        if let Err(failure) = made.await {
            room.halt(failure.message);
        }
    }
}

async fn think(
    room: &Room<Teams>,
    tandem: &Tandem,
    engine: Option<(Seat, u8)>,
) -> Result<(Seat, Move)> {
    let Some((seat, number)) = engine else { return pending().await };
    let pace = sleep(tandem.pace(seat).max(PACE.min(tandem.left(seat) / 200)));
    let turn = room.app.players.turn().await;
    let clock = Clock {
        remaining: tandem.left(seat),
        increment: tandem.time_control[1],
        turns_to_go: None,
        overhead: Duration::from_millis(50),
    };
    let limits = Limits {
        clock: Some(clock),
        move_time: Some(Tandem::LONGEST_THOUGHT),
        level: level(number),
        ..Limits::default()
    };
    let report = turn.search(tandem.board(seat.board).clone(), limits, |_| {}).await?;
    pace.await;
    Ok((seat, report.best_move().ok_or_else(|| Failure::fault("the engine found no move"))?))
}
