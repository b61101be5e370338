//! Keeps other web sites out. Any page that the user visits can send requests to loopback.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::failure::Failure;

const HOSTS: [&str; 2] = ["127.0.0.1", "localhost"];

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; \
         form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-cache"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_own(request.headers(), request.uri().path(), port) {
        next.run(request).await
    } else {
        Failure::new(StatusCode::FORBIDDEN, "this server answers only its own page").into_response()
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn is_own(headers: &HeaderMap, path: &str, port: u16) -> bool {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let is_own_host = |host: &str| {
        let (name, its_port) = host.rsplit_once(':').unwrap_or((host, "80"));
        HOSTS.iter().any(|own| own.eq_ignore_ascii_case(name)) && its_port == port.to_string()
    };
    let is_own_origin = |origin: &str| origin.strip_prefix("http://").is_some_and(is_own_host);
    // Another site's images have no `Origin`. Its links to the page are welcome.
    let is_foreign = matches!(text("sec-fetch-site"), Some("cross-site" | "same-site"));
    text("host").is_some_and(is_own_host)
        && text("origin").is_none_or(is_own_origin)
        && !(is_foreign && path.starts_with("/api/"))
}
