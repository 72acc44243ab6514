//! The desktop's WebSocket, and the server that it last reached.

use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use fangkuai_arcade::{ClassNetwork, Network, Storage};
use fangkuai_online::protocol::LONGEST_UPDATE;
use fangkuai_online::{Connection, Incoming, Link, PORT, RoomModes};
use fangkuai_system::terminal;
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, Message, WebSocket};

use super::folder::DataFolder;
use super::seat::{KeptSecret, new_secret};

const SERVER_FILE: &str = "server.txt";
const PATIENCE: Duration = Duration::from_secs(5);
/// For the last message, on leaving.
const LAST_PATIENCE: Duration = Duration::from_millis(200);

type Socket = WebSocket<MaybeTlsStream<TcpStream>>;

enum Line {
    Closed,
    /// A thread makes the connection, since finding a name and shaking hands may take seconds.
    Opening(Receiver<Result<(Socket, TcpStream)>>),
    /// The second is a handle on the socket's stream, which does not block.
    Open(Box<Socket>, TcpStream),
}

pub struct DesktopNetwork {
    modes: RoomModes,
    folder: Option<DataFolder>,
    last_server: Option<String>,
    kept_secret: Option<KeptSecret>,
    line: Line,
    /// Why the last connection could not be made, so that trying again does not repeat it.
    warned_of: String,
}

fn connect(address: &str) -> Result<(Socket, TcpStream)> {
    let request = address.into_client_request()?;
    let host = request.uri().host().context("no host")?.trim_matches(['[', ']']);
    let port =
        request.uri().port_u16().unwrap_or(if address.starts_with("wss") { 443 } else { 80 });
    let mut stream = Err(anyhow!("{host} has no address"));
    for candidate in (host, port).to_socket_addrs()? {
        stream = stream.or_else(|_| Ok(TcpStream::connect_timeout(&candidate, PATIENCE)?));
    }
    let stream = stream?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    let handle = stream.try_clone()?;
    let limit = Some(LONGEST_UPDATE);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let (socket, _) = tungstenite::client_tls_with_config(request, stream, Some(config), None)
        .map_err(|error| anyhow!("{error}"))?;
    handle.set_nonblocking(true)?;
    Ok((socket, handle))
}

fn would_block(error: &Error) -> bool {
    matches!(error, Error::Io(error) if error.kind() == ErrorKind::WouldBlock)
}

impl DesktopNetwork {
    pub fn new(modes: RoomModes, folder: Option<DataFolder>) -> DesktopNetwork {
        DesktopNetwork {
            modes,
            folder,
            last_server: None,
            kept_secret: None,
            line: Line::Closed,
            warned_of: String::new(),
        }
    }

    fn stored_server(&self) -> Option<String> {
        let bytes = self.folder.as_ref()?.read(SERVER_FILE, 1024).ok()??;
        Some(Link::parse(&fangkuai_kit::decode(&bytes, None).ok()?).ok()?.server)
    }
}

impl Connection for DesktopNetwork {
    fn open(&mut self, address: &str) {
        let (sender, receiver) = channel();
        let address = address.to_owned();
        thread::spawn(move || {
            let connected = connect(&address).with_context(|| format!("cannot reach {address}"));
            // Nobody may be waiting for it any more.
            let _ = sender.send(connected);
        });
        self.line = Line::Opening(receiver);
    }

    fn send(&mut self, text: String) {
        if let Line::Open(socket, _) = &mut self.line {
            // What cannot go at once stays in the socket's buffer, and `receive` meets any failure.
            let _ = socket.send(Message::text(text));
        }
    }

    fn receive(&mut self) -> Option<Incoming> {
        match &mut self.line {
            Line::Closed => return None,
            Line::Opening(receiver) => match receiver.try_recv() {
                Ok(Ok((socket, handle))) => {
                    self.line = Line::Open(Box::new(socket), handle);
                    return Some(Incoming::Opened);
                }
                Ok(Err(error)) => {
                    let warning = format!("{error:#}");
                    if warning != self.warned_of {
                        terminal::warn(&warning);
                    }
                    self.warned_of = warning;
                }
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => {}
            },
            Line::Open(socket, _) => match socket.read() {
                Ok(Message::Text(text)) => return Some(Incoming::Text(text.as_str().to_owned())),
                Ok(_) => return None,
                Err(error) if would_block(&error) => match socket.flush() {
                    Err(error) if !would_block(&error) => {}
                    _ => return None,
                },
                Err(_) => {}
            },
        }
        self.line = Line::Closed;
        Some(Incoming::Closed)
    }

    /// Closing a stream that has unread messages could lose what was sent last, so a thread reads
    /// them. It is not waited for: the system has the last message already.
    fn close(&mut self) {
        if let Line::Open(mut socket, handle) = std::mem::replace(&mut self.line, Line::Closed) {
            let _ = socket.close(None);
            let _ = handle.set_read_timeout(Some(LAST_PATIENCE));
            let _ = handle.set_nonblocking(false);
            thread::spawn(move || while socket.read().is_ok() {});
        }
    }
}

impl Network for DesktopNetwork {
    fn modes(&self) -> RoomModes {
        self.modes
    }

    fn server(&self) -> String {
        let last = self.last_server.clone().or_else(|| self.stored_server());
        last.unwrap_or_else(|| format!("http://localhost:{PORT}"))
    }

    fn reaches_any_server(&self) -> bool {
        true
    }

    fn remember(&mut self, server: &str) {
        self.last_server = Some(server.to_owned());
        if self.stored_server().as_deref() != Some(server)
            && let Some(folder) = &mut self.folder
        {
            // If it cannot be kept, the player types it again next time.
            let _ = folder.write(SERVER_FILE, format!("{server}\n").as_bytes());
        }
    }

    fn secret(&mut self, server: &str, player: &str) -> Result<String> {
        // The last room's file may be the same one, and must be unlocked first.
        self.kept_secret = None;
        if let Some(folder) = &self.folder {
            self.kept_secret = KeptSecret::take(folder, server, player).ok();
        }
        match &self.kept_secret {
            Some(kept) => Ok(kept.secret.clone()),
            None => new_secret(),
        }
    }
}

impl ClassNetwork for DesktopNetwork {
    fn only_server(&self) -> Option<String> {
        None
    }

    fn now(&self) -> i64 {
        jiff::Timestamp::now().as_millisecond()
    }

    fn pause(&self) -> Option<fn()> {
        Some(|| thread::sleep(Duration::from_millis(2)))
    }
}
