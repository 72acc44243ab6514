//! Keeps other web sites out, and says where a request comes from.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::{StatusCode, uri::Authority};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::app::{App, Remote};
use crate::limits::Address;

const FORWARDED_FOR: &str = "x-forwarded-for";

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Whether no outsider can own this name. A site that points its own name at this machine (DNS
/// rebinding) is then turned away.
fn is_local_name(host: &str) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host().trim_matches(['[', ']']);
    name.parse::<IpAddr>().is_ok() || !name.contains('.') || name.ends_with(".local")
}

fn check(app: &App, headers: &HeaderMap) -> Result<(), &'static str> {
    let host = text(headers, "host").unwrap_or_default().to_ascii_lowercase();
    let url = app.url.as_deref();
    let url_host = url.and_then(|url| url.split_once("://")).map(|(_, host)| host);
    if !is_local_name(&host) && url_host != Some(&host) {
        return Err("This server does not know the name by which it was called. See its --url.\n");
    }
    // A browser names the site whose script or form makes the request.
    match text(headers, "origin") {
        Some(origin) if origin != format!("http://{host}") && Some(origin) != url => {
            Err("Other sites may not use this server. Behind a proxy, give it its --url.\n")
        }
        _ => Ok(()),
    }
}

pub async fn guard(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let mut response = match check(&app, request.headers()) {
        Ok(()) => next.run(request).await,
        Err(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
    };
    for (name, value) in [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// A proxy on this machine is believed about its client, whom it adds to the end of the header.
pub fn client_address(Remote(remote): Remote, headers: &HeaderMap) -> Address {
    let direct = Address::of(remote.ip());
    let last = headers.get_all(FORWARDED_FOR).iter().next_back();
    let forwarded =
        last.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
    match forwarded {
        Some(ip) if direct.is_own_machine() => Address::of(ip),
        _ => direct,
    }
}

/// Whether a request comes from the server's own machine, and not through a proxy there.
pub fn is_here(app: &App, remote: Remote, headers: &HeaderMap) -> bool {
    client_address(remote, headers).is_own_machine()
        || remote.0.ip() == app.doors.first.ip() && !app.doors.can_switch()
}

/// Whether a request has come by HTTPS, to a proxy on this machine.
pub fn is_encrypted(app: &App, remote: Remote, headers: &HeaderMap) -> bool {
    let url_host = app.url.as_deref().and_then(|url| url.strip_prefix("https://"));
    Address::of(remote.0.ip()).is_own_machine()
        && url_host
            .zip(text(headers, "host"))
            .is_some_and(|(url, host)| url.eq_ignore_ascii_case(host))
        && text(headers, "x-forwarded-proto").is_none_or(|scheme| scheme == "https")
}
