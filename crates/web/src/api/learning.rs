//! Learning a draft.

use std::time::{Duration, Instant};

use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use heterodox_learn::{Event, Plan, Subject, learn};
use serde_json::{Value, json};

use super::Shared;
use super::errand::{self, Errand};
use crate::failure::{Failure, Result};

const LONGEST_SECONDS: u64 = 3600;
/// Progress comes far more often than a page can show it.
const PAUSE: Duration = Duration::from_millis(200);

pub async fn socket(State(app): Shared, upgrade: WebSocketUpgrade) -> Response {
    errand::accept(upgrade, app, LONGEST_SECONDS, carry_out)
}

fn carry_out(Errand { app, draft, time, control, tell, .. }: Errand) -> Result<Value> {
    // The result depends on the games played, so this takes every core but one.
    let threads = (heterodox_engine::cores() - 1).max(1);
    let command = format!("the editor's Learn button, for {} s", time.as_secs());
    let plan = Plan { time: Some(time), threads, seed: 1, command, ..Plan::default() };
    let subject = Subject { id: &draft.about.id, start: &draft.game, shelf: &app.shelf };
    let (mut warnings, mut told) = (Vec::new(), Instant::now());
    let report = learn(subject, &plan, control, &mut |event| match event {
        Event::Progress { done, games, .. } if told.elapsed() > PAUSE => {
            told = Instant::now();
            tell(done.min(1.0).into(), games);
        }
        Event::Notice(text) => warnings.push(text),
        _ => {}
    });
    app.players.retire_engines();
    app.analysts.retire_engines();
    let report = report.map_err(|error| Failure::refusal(error.to_string()))?;
    Ok(json!({
        "verdict": report.verdict(),
        "games": report.games,
        "pieces": report.pieces,
        "warnings": warnings,
    }))
}
