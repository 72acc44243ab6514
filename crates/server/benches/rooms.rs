//! The server's cost in many Tetris matches, beside a bare WebSocket relay of the same messages.
//!
//! `cargo bench -p fangkuai-server --bench rooms` runs it, on Linux and on loopback. The relay is
//! this program, started with the argument `relay`.

use std::collections::{HashMap, VecDeque};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fangkuai_catalog::ROOM_MODES;
use fangkuai_online::protocol::{Act, Hello, Offer, Request, Update, VERSION};
use futures_util::{SinkExt, StreamExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::{Instant, sleep, sleep_until};
use tokio_tungstenite::WebSocketStream;
use tungstenite::Message;
use tungstenite::protocol::WebSocketConfig;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
const WARM_UP: Duration = Duration::from_secs(7);
const MEASURED: Duration = Duration::from_secs(10);

type Socket = WebSocketStream<TcpStream>;

fn config() -> Option<WebSocketConfig> {
    Some(WebSocketConfig::default().read_buffer_size(2048))
}

/// Passes each message to the other socket that began with the same one.
async fn relay() {
    type Ends = (UnboundedSender<Message>, UnboundedReceiver<Message>);
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("http://{}", listener.local_addr().unwrap());
    let waiting = Arc::new(Mutex::new(HashMap::<String, Ends>::new()));
    while let Ok((stream, _)) = listener.accept().await {
        stream.set_nodelay(true).unwrap();
        let waiting = waiting.clone();
        tokio::spawn(async move {
            let mut socket =
                tokio_tungstenite::accept_async_with_config(stream, config()).await.ok()?;
            let code = socket.next().await?.ok()?.to_string();
            let found = waiting.lock().unwrap().remove(&code);
            let (to_other, mut from_other) = found.unwrap_or_else(|| {
                let ((there, from_here), (here, from_there)) =
                    (unbounded_channel(), unbounded_channel());
                waiting.lock().unwrap().insert(code, (here, from_here));
                (there, from_there)
            });
            while !to_other.is_closed() {
                tokio::select! {
                    message = socket.next() => to_other.send(message?.ok()?).ok()?,
                    message = from_other.recv() => socket.send(message?).await.ok()?,
                }
            }
            Some(())
        });
    }
}

#[derive(Default)]
struct Tally {
    is_measuring: bool,
    /// For each player, when the messages were sent that the other has not got yet.
    under_way: Vec<VecDeque<Instant>>,
    delays: Vec<Duration>,
    bytes_up: usize,
    bytes_down: usize,
}

/// Four ticks of a player who taps five keys a second, and spreads the pieces over the well.
fn batch(number: u32, seat: &str) -> String {
    let side = ["left", "right", "clockwise"][number as usize / 30 % 3];
    let key = if number % 30 == 27 { "drop" } else { side };
    let tick = 4 * number;
    let keys = match number % 3 {
        0 => format!("+{key}{seat} "),
        1 => format!("-{}{seat} ", if number % 30 == 28 { "drop" } else { side }),
        _ => String::new(),
    };
    Request::Act(Act {
        of: 1,
        frame: tick as i32,
        actions: format!("{tick} {keys}=run{seat},4,0 "),
    })
    .text()
}

/// Enters a room, and returns the seat once the match has begun.
async fn begin(socket: &mut Socket, player: usize) -> u8 {
    let mode = ROOM_MODES[0].mode;
    let hello = Hello {
        version: VERSION,
        code: Some(format!("benchmark-room-{}", player / 2)),
        secret: player.to_string(),
        name: player.to_string(),
        own: serde_json::json!({}),
        offer: Some(Offer::new(mode, (mode.setup)(None).unwrap().as_ref())),
    };
    for request in [Request::Hello(hello), Request::Ready { ready: true, turn: 0 }] {
        socket.send(Message::text(request.text())).await.unwrap();
    }
    let mut seat = 0;
    loop {
        match Update::parse(socket.next().await.unwrap().unwrap().to_text().unwrap()).unwrap() {
            Update::Start(start) => seat = start.lineup.viewer.unwrap(),
            Update::News(news) if news.now >= 0 => return seat,
            _ => {}
        }
    }
}

async fn play(host: String, player: usize, is_relay: bool, tally: Arc<Mutex<Tally>>) {
    let stream = TcpStream::connect(&host).await.unwrap();
    stream.set_nodelay(true).unwrap();
    let address = format!("ws://{host}/socket");
    let (mut socket, _) =
        tokio_tungstenite::client_async_with_config(address, stream, config()).await.unwrap();
    let seat = if is_relay {
        socket.send(Message::text((player / 2).to_string())).await.unwrap();
        sleep(Duration::from_secs(3)).await;
        player as u8 % 2
    } else {
        begin(&mut socket, player).await
    };
    let (own, others_run) = if seat == 0 { ("", "=run2,") } else { ("2", "=run,") };
    // Real players' clocks are not in step.
    let mut due = Instant::now() + TICK * 4 * (player as u32 * 37 % 100) / 100;
    let mut number = 0;
    loop {
        tokio::select! {
            () = sleep_until(due) => {
                let text = batch(number, own);
                {
                    let mut tally = tally.lock().unwrap();
                    tally.under_way[player].push_back(Instant::now());
                    tally.bytes_up += text.len() * usize::from(tally.is_measuring);
                }
                socket.send(Message::text(text)).await.unwrap();
                number += 1;
                // After a stall of the machine, a real client does not run ahead of the server either.
                due = (due + 4 * TICK).max(Instant::now());
            }
            message = socket.next() => {
                let text = message.unwrap().unwrap().into_text().unwrap();
                assert!(!text.contains("\"end\"") && !text.contains("refused"), "{text}");
                let tally = &mut *tally.lock().unwrap();
                tally.bytes_down += text.len() * usize::from(tally.is_measuring);
                for _ in text.matches(others_run) {
                    let sent = tally.under_way[player ^ 1].pop_front().unwrap();
                    if tally.is_measuring {
                        tally.delays.push(sent.elapsed());
                    }
                }
            }
        }
    }
}

/// The process's time on a CPU in seconds, and its most memory in megabytes.
fn usage(child: &Child) -> (f64, f64) {
    let read = |file| std::fs::read_to_string(format!("/proc/{}/{file}", child.id())).unwrap();
    let times =
        read("stat").split(' ').skip(13).take(2).map(|t| t.parse::<f64>().unwrap()).sum::<f64>();
    let status = read("status");
    let memory = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    (times / 100.0, memory.parse::<f64>().unwrap() / 1024.0)
}

/// Prints a line of figures, and returns the share of a core that was used.
async fn measure(mut command: Command, players: usize, is_relay: bool) -> f64 {
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let first_line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let host = first_line.split_once("http://").unwrap().1;
    let tally = Arc::new(Mutex::new(Tally {
        under_way: vec![VecDeque::new(); players],
        ..Tally::default()
    }));
    let mut tasks = Vec::new();
    for player in 0..players {
        tasks.push(tokio::spawn(play(host.to_owned(), player, is_relay, tally.clone())));
        sleep(Duration::from_millis(1)).await;
    }
    sleep(WARM_UP).await;
    tally.lock().unwrap().is_measuring = true;
    let (before, _) = usage(&child);
    sleep(MEASURED).await;
    let (after, megabytes) = usage(&child);
    let has_failed = tasks.iter().any(|task| task.is_finished());
    for task in tasks {
        task.abort();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!has_failed, "a player has dropped out");
    let mut tally = tally.lock().unwrap();
    tally.delays.sort();
    let at = |share: usize| tally.delays[tally.delays.len() * share / 100];
    let each = |bytes: usize| bytes / players / MEASURED.as_secs() as usize;
    let core = (after - before) / MEASURED.as_secs_f64();
    println!(
        "{} with {players} players: {:.1}% of a core, {megabytes:.0} MB; passed on in {:.1?} (median), \
         {:.1?} (99%); {} bytes a second up and {} down for each",
        if is_relay { "relay " } else { "server" },
        100.0 * core,
        at(50),
        at(99),
        each(tally.bytes_up),
        each(tally.bytes_down),
    );
    core
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(4096).unwrap();
    if std::env::args().any(|argument| argument == "relay") {
        return relay().await;
    }
    for players in [100, 1000] {
        let data = tempfile::tempdir().unwrap();
        let mut relay = Command::new(std::env::current_exe().unwrap());
        relay.arg("relay");
        let mut server = Command::new(env!("CARGO_BIN_EXE_fangkuai-server"));
        server.args(["--listen", "127.0.0.1:0", "--data"]).arg(data.path());
        let bare = measure(relay, players, true).await;
        println!("{:.2} times the relay's time", measure(server, players, false).await / bare);
    }
}
