//! Turning a request into a WebSocket, which counts against the limits of its address.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};

use crate::app::{App, Remote};
use crate::guard::client_address;
use crate::limits::{Address, Permit};

/// Most messages have under 200 bytes, and a larger buffer would be most of a player's memory.
const READ_BUFFER: usize = 2048;

/// A request for a WebSocket, from an address that may have one more connection.
pub struct Upgrade {
    pub app: Arc<App>,
    pub from: Address,
    request: WebSocketUpgrade,
    permit: Permit,
}

impl FromRequestParts<Arc<App>> for Upgrade {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Upgrade, Response> {
        let request = WebSocketUpgrade::from_request_parts(parts, app).await;
        let request = request.map_err(IntoResponse::into_response)?;
        let Some(&remote) = parts.extensions.get::<Remote>() else {
            return Err(StatusCode::BAD_REQUEST.into_response());
        };
        let from = client_address(remote, &parts.headers);
        let Some(permit) = app.hall.limits.connect(from) else {
            return Err(StatusCode::TOO_MANY_REQUESTS.into_response());
        };
        Ok(Upgrade { app: app.clone(), from, request, permit })
    }
}

impl Upgrade {
    /// Accepts the socket, for messages of up to `longest` bytes. It counts until `serve` ends.
    pub fn accept<F>(
        self,
        longest: usize,
        serve: impl FnOnce(WebSocket) -> F + Send + 'static,
    ) -> Response
    where
        F: Future<Output = ()> + Send,
    {
        let Upgrade { request, permit, .. } = self;
        let request = request.max_message_size(longest).max_frame_size(longest);
        request.read_buffer_size(READ_BUFFER).on_upgrade(move |socket| async move {
            serve(socket).await;
            drop(permit);
        })
    }
}
