//! What one tab asks of the engine: best lines, a hint, a review of the game, or a draw.

use std::sync::{Arc, PoisonError};
use std::time::Duration;

use heterodox_engine::{Limits, Report, Score};
use heterodox_formats::notation::ply_san;
use heterodox_rules::{Game, Outcome, Side};
use serde_json::{Value, json};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, MissedTickBehavior, interval};

use crate::failure::{Result, ensure};
use crate::room::Room;
use crate::table::{Evaluation, NodeId, for_white};
use crate::task::blocking;
use crate::view;

pub const MOST_LINES: usize = 5;

/// How long one position is analysed. A forgotten tab should not heat the room.
const ANALYSIS_TIME: Duration = Duration::from_secs(120);
/// How long an analysis first keeps its engine while others wait. Each later turn is longer.
const FIRST_TURN: Duration = Duration::from_millis(300);
const LONGEST_TURN: Duration = Duration::from_secs(2);
const REFRESH: Duration = Duration::from_millis(100);
const HINT_TIME: Duration = Duration::from_millis(700);
const REVIEW_TIME: Duration = Duration::from_millis(200);

pub type Outbox = mpsc::Sender<Value>;

fn within(time: Duration) -> Limits {
    Limits { move_time: Some(time), ..Limits::default() }
}

/// Sends ever better lines, taking turns with the other tabs.
pub async fn analyse(room: Arc<Room>, node: NodeId, lines: usize, outbox: Outbox) -> Result<()> {
    let (pool, game) = (&room.app.analysts, room.table().tree.game_at(node)?);
    if let Some(values) = exact_values(room.clone(), game.clone(), node).await? {
        _ = outbox.send(values).await;
    }
    let (mut left, mut share, mut depth) = (ANALYSIS_TIME, FIRST_TURN, 0);
    let mut refresh = interval(REFRESH);
    refresh.set_missed_tick_behavior(MissedTickBehavior::Delay);
    while !left.is_zero() && !game.legal_moves().is_empty() {
        let turn = pool.turn().await;
        let (started, (progress, mut latest)) = (Instant::now(), watch::channel(Report::default()));
        let on_report = move |report: &Report| _ = progress.send_replace(report.clone());
        let search = turn.search(game.clone(), Limits { lines, ..within(left) }, on_report);
        tokio::pin!(search);
        while !(pool.has_queue() && started.elapsed() > share) {
            let (report, is_last) = tokio::select! {
                report = &mut search => (report?, true),
                _ = refresh.tick() => match latest.has_changed() {
                    Ok(true) => (latest.borrow_and_update().clone(), false),
                    _ => continue,
                },
            };
            // A new turn starts from depth 1, which is no news.
            if report.depth >= depth {
                depth = report.depth;
                _ = outbox.send(view::lines("lines", &game, node, &report)).await;
            }
            if is_last {
                left = Duration::ZERO;
                break;
            }
        }
        left = left.saturating_sub(started.elapsed());
        share = LONGEST_TURN.min(share * 2);
    }
    _ = outbox.send(json!({ "type": "analysed", "node": node })).await;
    Ok(())
}

/// Every move's value, if the tablebases have them all.
async fn exact_values(room: Arc<Room>, game: Game, node: NodeId) -> Result<Option<Value>> {
    blocking(move || {
        let mut finder = room.app.tablebases.lock().unwrap_or_else(PoisonError::into_inner);
        let moves = finder.tables_for(&game).and_then(|tables| tables.moves(&game).ok());
        Ok(moves.map(|moves| view::exact_values(&game, node, &moves)))
    })
    .await
}

pub async fn hint(room: Arc<Room>, node: NodeId, outbox: Outbox) -> Result<()> {
    let game = room.table().tree.game_at(node)?;
    let report = room.app.players.search(game.clone(), within(HINT_TIME)).await?;
    _ = outbox.send(view::lines("hint", &game, node, &report)).await;
    Ok(())
}

/// Evaluates each position of the main line that has not been.
pub async fn review(room: Arc<Room>) -> Result<()> {
    loop {
        let table = room.table();
        let Some(id) = table.tree.main_line().find(|&id| table.tree.chances(id).is_none()) else {
            return Ok(());
        };
        let game = table.tree.game_at(id)?;
        let report = room.app.analysts.search(game.clone(), within(REVIEW_TIME)).await?;
        let Some(line) = report.lines.first() else { return Ok(()) };
        let best = Some(ply_san(&game, game.first_run(&line.moves)));
        let evaluation = Evaluation { score: for_white(line, game.side()), best };
        room.change(move |table| {
            if let Ok(node) = table.study()?.node_mut(id) {
                node.evaluation = Some(evaluation);
            }
            Ok(())
        })
        .await?;
    }
}

/// Two people have agreed already. An engine accepts when it stands worse, or level late on.
pub async fn offer_draw(room: Arc<Room>, at: NodeId) -> Result<()> {
    let table = room.table();
    if let Some(engine) = Side::BOTH.into_iter().find(|&side| !table.is_person(side)) {
        let game = table.tree.game_at(at)?;
        let report = room.app.players.search(game.clone(), within(REVIEW_TIME)).await?;
        let most = if game.diagram().turn >= 40 { 20 } else { -100 };
        let accepts = report.lines.first().is_some_and(|line| {
            match if game.side() == engine { line.score } else { -line.score } {
                Score::Centipawns(value) => value <= most,
                Score::Mate(moves) => moves < 0,
            }
        });
        ensure(accepts, "the engine declines the draw")?;
    }
    room.change(move |table| table.end(at, Outcome::draw("agreement"))).await
}
