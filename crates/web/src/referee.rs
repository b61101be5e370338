//! Moves for the engine, and watches the flag, for as long as a game is open.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use heterodox_engine::{Clock, Level, Limits};
use heterodox_rules::{Move, Side};
use tokio::time::sleep;

use crate::failure::{Failure, Result};
use crate::room::Room;
use crate::table::{NodeId, Table};

/// The level above the weakened ones.
pub const FULL_STRENGTH: u8 = Level::HIGHEST + 1;

/// The time for a move in a game without clocks.
const MOVE_TIME: Duration = Duration::from_millis(1500);
/// The longest that one game may keep an engine from the others.
const LONGEST_MOVE: Duration = Duration::from_secs(20);
/// An instant reply is hard to follow.
pub const PACE: Duration = Duration::from_millis(350);

pub async fn run(room: Arc<Room>) {
    let mut changes = room.watch();
    loop {
        let table = changes.borrow_and_update().clone();
        let tip = table.tree.tip();
        let done = tokio::select! {
            biased;
            _ = changes.changed() => continue,
            () = flag_fall(&table) => room.change(|_| Ok(())).await,
            chosen = engine_move(&room, &table) => match chosen {
                Ok((moves, pace)) => play_in_turn(&room, tip, moves, pace).await,
                Err(failure) => Err(failure),
            },
        };
        if let Err(failure) = done {
            room.halt(failure.message);
        }
    }
}

/// Plays a move and its follow-ups slowly enough for each to be seen.
async fn play_in_turn(
    room: &Arc<Room>,
    mut from: NodeId,
    moves: Vec<Move>,
    pace: Duration,
) -> Result<()> {
    for (index, mv) in moves.into_iter().enumerate() {
        if index > 0 {
            sleep(pace).await;
        }
        room.change(move |table| play(table, from, mv)).await?;
        from = from.after(mv);
    }
    Ok(())
}

/// A take-back or a fallen flag may have overtaken the search.
fn play(table: &mut Table, from: NodeId, mv: Move) -> Result<()> {
    if table.tree.tip() == from && table.awaited().is_some() {
        let mut game = table.tree.game_at(from)?;
        table.extend(from, &mut game, mv)?;
    }
    Ok(())
}

async fn flag_fall(table: &Table) {
    match table.clocks.and_then(|clocks| Some(clocks.left(clocks.running()?))) {
        Some(left) => sleep(left).await,
        None => pending().await,
    }
}

/// What the engine plays in one go, and the time to leave between those moves.
async fn engine_move(room: &Room, table: &Table) -> Result<(Vec<Move>, Duration)> {
    let engine = table.awaited().and_then(|side| Some((side, table.players[side].level?)));
    let Some((side, level)) = engine else { return pending().await };
    let left = table.clocks.map_or(Duration::MAX, |clocks| clocks.left(side));
    let pace = PACE.min(left / 200);
    let pause = sleep(pace);
    let turn = room.app.players.turn().await;
    let game = table.tree.game_at(table.tree.tip())?;
    let report = turn.search(game.clone(), limits(table, side, level), |_| {}).await?;
    pause.await;
    let line = report.lines.first().ok_or_else(|| Failure::fault("the engine found no move"))?;
    Ok((game.first_run(&line.moves).to_vec(), pace))
}

pub fn level(number: u8) -> Option<Level> {
    (number < FULL_STRENGTH).then(|| Level { number, seed: fastrand::u64(..) })
}

fn limits(table: &Table, side: Side, number: u8) -> Limits {
    let clock = table.clocks.map(|clocks| Clock {
        remaining: clocks.left(side),
        increment: clocks.increment,
        turns_to_go: None,
        overhead: Duration::from_millis(50),
    });
    let is_timed = table.clocks.is_some_and(|clocks| clocks.running().is_some());
    Limits {
        clock,
        move_time: Some(if is_timed { LONGEST_MOVE } else { MOVE_TIME }),
        level: level(number),
        ..Limits::default()
    }
}
