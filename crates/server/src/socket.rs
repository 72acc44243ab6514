//! One client's WebSocket: its greeting, and then messages to and from its room.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::ws::{Message, WebSocket};
use axum::response::Response;
use fangkuai_online::protocol::{LONGEST_REQUEST, Request, Update};
use fangkuai_online::{Peer, Refusal};
use tokio::sync::Notify;
use tokio::time::{Instant, timeout};

use crate::app::App;
use crate::hall::SharedRoom;
use crate::limits::{Address, Allowance, LONGEST_SILENCE, MESSAGES, PATIENCE, lock};
use crate::upgrade::Upgrade;

static LAST_PEER: AtomicU64 = AtomicU64::new(0);

/// Why a connection ends: with a refusal to send, or because it is lost.
type Ending = Option<Refusal>;

/// A connection's place in a room, which it leaves however its task ends.
struct Visit {
    room: SharedRoom,
    peer: Peer,
}

impl Drop for Visit {
    fn drop(&mut self) {
        let mut hosted = lock(&self.room);
        hosted.room.cut(self.peer);
        hosted.wakers.remove(&self.peer);
    }
}

pub async fn upgrade(upgrade: Upgrade) -> Response {
    let (app, from) = (upgrade.app.clone(), upgrade.from);
    upgrade.accept(LONGEST_REQUEST, move |mut socket| async move {
        if let Err(Some(refusal)) = converse(&app, from, &mut socket).await {
            let _ = timeout(PATIENCE, refuse(&mut socket, refusal)).await;
        }
    })
}

/// Waits for the client to close, since closing with messages unread could lose the refusal.
async fn refuse(socket: &mut WebSocket, refusal: Refusal) -> Result<(), axum::Error> {
    socket.send(Message::text(Update::Refused(refusal).text())).await?;
    socket.send(Message::Close(None)).await?;
    for _ in 0..MESSAGES.at_once as usize {
        if socket.recv().await.transpose()?.is_none() {
            break;
        }
    }
    Ok(())
}

/// `None` for a ping or a pong.
async fn read(
    socket: &mut WebSocket,
    allowance: &mut Allowance,
) -> Result<Option<Request>, Ending> {
    let (request, bytes) = match socket.recv().await {
        Some(Ok(Message::Text(text))) => (Some(Request::parse(&text)?), text.len()),
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => (None, 0),
        Some(Ok(Message::Binary(_))) => return Err(Some(Refusal::Broken)),
        Some(Ok(Message::Close(_)) | Err(_)) | None => return Err(None),
    };
    if allowance.spend((1 + bytes / 1024) as f64) {
        Ok(request)
    } else {
        Err(Some(Refusal::TooFast))
    }
}

async fn converse(app: &App, from: Address, socket: &mut WebSocket) -> Result<(), Ending> {
    let mut allowance = Allowance::new(MESSAGES);
    let first = timeout(PATIENCE, read(socket, &mut allowance)).await.map_err(|_| None)??;
    let Some(Request::Hello(hello)) = first else { return Err(Some(Refusal::Broken)) };
    let peer = LAST_PEER.fetch_add(1, Ordering::Relaxed);
    let visit = Visit { room: app.hall.enter(from, peer, hello)?, peer };
    let waker = Arc::new(Notify::new());
    lock(&visit.room).wakers.insert(peer, waker.clone());
    let address = app.public_addresses().into_iter().next();
    let mut heard = Instant::now();
    loop {
        while let Some(update) = next_update(&visit, address.as_deref())? {
            let sending = socket.send(Message::text(update.text()));
            timeout(PATIENCE, sending).await.map_err(|_| None)?.map_err(|_| None)?;
        }
        tokio::select! {
            request = read(socket, &mut allowance) => {
                heard = Instant::now();
                if let Some(request) = request? {
                    let mut hosted = lock(&visit.room);
                    hosted.room.receive(peer, request)?;
                    hosted.wake();
                }
            }
            // A room has something to say at least once a second.
            () = waker.notified() => {
                if heard.elapsed() > LONGEST_SILENCE {
                    return Err(None);
                }
            }
        }
    }
}

fn next_update(visit: &Visit, address: Option<&str>) -> Result<Option<Update>, Ending> {
    let mut hosted = lock(&visit.room);
    match hosted.room.next_update(visit.peer, address) {
        Some(Update::Refused(refusal)) => Err(Some(refusal)),
        _ if hosted.is_closed => Err(None),
        update => Ok(update),
    }
}
