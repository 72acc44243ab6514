//! A running server, and bare HTTP and WebSocket clients for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use fangkuai_catalog::ROOM_MODES;
use fangkuai_online::Refusal;
use fangkuai_online::protocol::{Hello, Lobby, Offer, Request, Update, VERSION};
use serde_json::json;
use tempfile::TempDir;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

pub const PATIENCE: Duration = Duration::from_secs(30);

pub struct Running {
    child: Child,
    /// Such as `127.0.0.1:4000`.
    pub host: String,
    pub owner_path: String,
    /// Of the link that makes the first teacher, or else of the teachers' pages.
    pub teachers_path: String,
    pub folder: TempDir,
}

fn spawn(folder: &Path, listen: &str, more: &[&str]) -> (Child, [String; 3]) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fangkuai-server"));
    command.args(["--listen", listen, "--data", "data", "--site", "site"]).args(more);
    let mut child = command.current_dir(folder).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut address = || lines.next().unwrap().split_once("://").unwrap().1.to_owned();
    let path = |address: String| address[address.find('/').unwrap()..].to_owned();
    let addresses = [address(), path(address()), path(address())];
    (child, addresses)
}

impl Running {
    pub fn start(more: &[&str]) -> Running {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("site")).unwrap();
        std::fs::write(folder.path().join("site/index.html"), "the page").unwrap();
        std::fs::write(folder.path().join("private.txt"), "private").unwrap();
        let (child, [host, owner_path, teachers_path]) = spawn(folder.path(), "127.0.0.1:0", more);
        Running { child, host, owner_path, teachers_path, folder }
    }

    /// Kills the server, and starts it again on the same port.
    pub fn restart(&mut self) {
        self.kill();
        self.start_again();
    }

    /// As `kill -9` does.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    pub fn start_again(&mut self) {
        let (child, [_, owner_path, teachers_path]) = spawn(self.folder.path(), &self.host, &[]);
        (self.child, self.owner_path, self.teachers_path) = (child, owner_path, teachers_path);
    }

    pub fn get(&self, path: &str) -> (u16, String) {
        http(&self.host, &format!("GET {path} HTTP/1.1\r\nHost: {}\r\n", self.host))
    }

    /// A socket with these headers, or the status by which it is refused.
    pub fn socket(&self, headers: &[(&'static str, &str)]) -> Result<Socket, u16> {
        let mut request = format!("ws://{}/socket", self.host).into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Socket(socket)),
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(response.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    /// Greets as a client whom a proxy on this machine passes on from this address.
    pub fn enter(
        &self,
        from: &str,
        code: Option<&str>,
        name: &str,
    ) -> Result<(Socket, Lobby), Refusal> {
        let mut socket = self.socket(&[("x-forwarded-for", from)]).unwrap();
        let mode = ROOM_MODES[0].mode;
        let offer = Some(Offer::new(mode, (mode.setup)(None).unwrap().as_ref()));
        let (code, secret, name) = (code.map(str::to_owned), name.to_owned(), name.to_owned());
        socket.send(
            Request::Hello(Hello { version: VERSION, code, secret, name, own: json!({}), offer })
                .text(),
        );
        loop {
            match socket.next() {
                Some(Update::Lobby(lobby)) => return Ok((socket, lobby)),
                Some(Update::Refused(refusal)) => return Err(refusal),
                other => assert!(other.is_some()),
            }
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The status and the whole response to a request's first lines.
pub fn http(host: &str, head: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(host).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(format!("{head}Connection: close\r\n\r\n").as_bytes()).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    (response[9..12].parse().unwrap(), response)
}

pub struct Socket(WebSocket<TcpStream>);

impl Socket {
    /// The server may have closed the connection already.
    pub fn send(&mut self, text: String) {
        let _ = self.0.send(Message::text(text));
    }

    /// `None` at the connection's end.
    pub fn next(&mut self) -> Option<Update> {
        let Message::Text(text) = self.0.read().ok()? else { return None };
        Some(Update::parse(&text).unwrap())
    }

    /// Why the connection ends, if the server says.
    pub fn refusal(&mut self) -> Option<Refusal> {
        loop {
            if let Update::Refused(refusal) = self.next()? {
                return Some(refusal);
            }
        }
    }
}
