//! Lets in only those who know the secret, and no other site through their browser.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use subtle::ConstantTimeEq;

use crate::secret::Secret;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub async fn admit(State(secret): State<Secret>, request: Request, next: Next) -> Response {
    let mut response = match objection(&request, &secret.root) {
        Some(objection) => {
            (StatusCode::FORBIDDEN, [("kibitz-salt", secret.salt)], objection).into_response()
        }
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn objection(request: &Request, root: &str) -> Option<&'static str> {
    let start = request.uri().path().as_bytes().get(..root.len()).unwrap_or_default();
    if !bool::from(start.ct_eq(root.as_bytes())) {
        return Some(
            "Open the whole address that `kibitz serve` printed. It is new at each start.",
        );
    }
    let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let host = header("host").unwrap_or_default();
    if !host.parse().is_ok_and(|host| is_beyond_dns(&host)) {
        return Some("Open the page as localhost, or by this machine's IP address.");
    }
    let is_foreign = header("origin")
        .is_some_and(|origin| origin.strip_prefix("http://") != Some(host))
        || header("sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"));
    let follows_link = request.method() == Method::GET && request.uri().path() == root;
    (is_foreign && !follows_link).then_some("Requests from other sites are refused.")
}

/// A site can point any name of its own at this machine, and then count as the page's own origin.
fn is_beyond_dns(authority: &Authority) -> bool {
    let host = authority.host();
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}
