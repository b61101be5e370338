//! Why a request was not carried out, in words for the user.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use heterodox_formats::Diagnostic;
use serde_json::json;
use tokio::task::JoinError;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    pub status: StatusCode,
    pub message: String,
}

impl Failure {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Failure {
        Failure { status, message: message.into() }
    }

    pub fn refusal(message: impl Into<String>) -> Failure {
        Failure::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn fault(message: impl Into<String>) -> Failure {
        Failure::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Failure {
        Failure::refusal(diagnostic.to_string())
    }
}

impl From<JoinError> for Failure {
    fn from(error: JoinError) -> Failure {
        Failure::fault(format!("internal error: {error}"))
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "error": self.message }))).into_response()
    }
}

pub fn ensure(holds: bool, refusal: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Failure::refusal(refusal)) }
}
