//! Playtests of a draft, and their reports.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard};

use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use heterodox_playtest::{Plan, Progress, playtest};
use serde_json::{Value, json};

use super::Shared;
use super::errand::{self, Errand};
use crate::failure::{Result, ensure};

const LONGEST_SECONDS: u64 = 1200;
const REPORTS_KEPT: usize = 8;
/// A report brings its own styles, and may load and run nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; \
                      form-action 'none'; frame-ancestors 'none'";

/// The latest reports' pages, by id.
#[derive(Default)]
pub struct Reports(Mutex<VecDeque<(u32, String)>>);

impl Reports {
    fn pages(&self) -> MutexGuard<'_, VecDeque<(u32, String)>> {
        self.0.lock().expect("nothing panics with this lock")
    }

    fn keep(&self, page: String) -> u32 {
        let (id, mut pages) = (fastrand::u32(..), self.pages());
        pages.truncate(REPORTS_KEPT - 1);
        pages.push_front((id, page));
        id
    }
}

pub async fn page(State(app): Shared, Path(id): Path<u32>) -> Response {
    let page = app.playtests.pages().iter().find(|kept| kept.0 == id).map(|kept| kept.1.clone());
    match page {
        Some(page) => ([(header::CONTENT_SECURITY_POLICY, POLICY)], Html(page)).into_response(),
        None => (StatusCode::NOT_FOUND, "This report is no longer kept.").into_response(),
    }
}

pub async fn socket(State(app): Shared, upgrade: WebSocketUpgrade) -> Response {
    errand::accept(upgrade, app, LONGEST_SECONDS, carry_out)
}

fn carry_out(Errand { app, draft, time, threads, control, tell }: Errand) -> Result<Value> {
    let (time, shelf) = (Some(time), app.shelf.clone());
    let plan = Plan { time, games: None, nodes: None, threads, seed: 1, yardstick: true, shelf };
    let progress = &mut |Progress { done, games }| tell(done, games as u64);
    let report = playtest(&[draft], &plan, control, progress)?;
    ensure(!report.is_empty(), "stopped before a game was finished")?;
    Ok(json!({
        "verdict": report.entries[0].verdict,
        "comparison": report.comparison(),
        "method": report.method(),
        "report": app.playtests.keep(report.html()),
    }))
}
