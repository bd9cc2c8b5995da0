//! Keeps other sites from using the server through the person's browser.

use std::net::IpAddr;

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

pub async fn admit(request: Request, next: Next) -> Response {
    let mut response = match objection(&request) {
        Some(objection) => (StatusCode::FORBIDDEN, objection).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn objection(request: &Request) -> Option<&'static str> {
    let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let host = header("host").unwrap_or_default();
    if !host.parse().is_ok_and(|host| is_beyond_dns(&host)) {
        return Some("Open the page as localhost, or by this machine's IP address.");
    }
    let is_foreign = header("origin")
        .is_some_and(|origin| origin.strip_prefix("http://") != Some(host))
        || header("sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"));
    let follows_link = request.method() == Method::GET && request.uri().path() == "/";
    (is_foreign && !follows_link).then_some("Requests from other sites are refused.")
}

/// A site can point any name of its own at this machine, and then count as the page's own origin.
fn is_beyond_dns(authority: &Authority) -> bool {
    let host = authority.host();
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}
