//! A teacher's browser, a pupil's computer and the server's command line, each as bare as can be.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::{Command, Output};
use std::sync::atomic::{AtomicU32, Ordering};

use fangkuai_arcade::player::PlayerId;
use fangkuai_arcade::round::{Phase, Replay, Round};
use fangkuai_catalog::CATALOG;
use fangkuai_class::parts::Joiner;
use fangkuai_class::protocol::{
    Contents, Membership, PATH, Parcel, Pass, Refusal, Request, SentRound, Today, Update, VERSION,
    Verdict, encode,
};
use fangkuai_class::{RoundKey, Stage, Work};
use fangkuai_kit::{Action, Prefs};
use serde_json::Value;
use tungstenite::{Message, WebSocket};

use crate::support::{PATIENCE, Running};

pub const PASSWORD: &str = "chalk and slate";

impl Running {
    pub fn command(&self, arguments: &[&str]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fangkuai-server"));
        command.args(arguments).args(["--data", "data"]).current_dir(self.folder.path());
        command.output().unwrap()
    }

    /// What a command prints, which must succeed.
    pub fn run(&self, arguments: &[&str]) -> String {
        let output = self.command(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Returns the links on the pupils' cards.
    pub fn add_class(&self, class: &str, names: &[&str]) -> Vec<String> {
        std::fs::write(self.folder.path().join("roster.txt"), names.join("\n")).unwrap();
        let table = self.run(&["class", "add", class, "--roster", "roster.txt"]);
        assert!(table.starts_with("name,link\r\n"), "{table}");
        table.lines().skip(1).map(|line| line.rsplit(',').next().unwrap().to_owned()).collect()
    }

    pub fn report(&self, class: &str) -> Value {
        self.run(&["class", "report", class, "--json"]).parse().unwrap()
    }

    /// The path of the link that a command prints.
    pub fn link(&self, arguments: &[&str]) -> String {
        let link = self.run(arguments);
        link[link.find("/teach").unwrap()..].trim().to_owned()
    }
}

#[derive(Clone)]
pub struct Browser {
    pub host: String,
    /// More lines of every request, each with its line end.
    pub headers: String,
    pub cookie: String,
}

pub struct Answer {
    pub status: u16,
    /// With the header.
    pub text: String,
}

impl Answer {
    pub fn header(&self, name: &str) -> &str {
        let head = self.text.split("\r\n\r\n").next().unwrap();
        head.lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
            .unwrap_or_default()
    }

    /// The path that follows this beginning, in a link of the page.
    pub fn link(&self, beginning: &str) -> String {
        let rest = &self.text[self.text.find(beginning).expect(&self.text)..];
        rest[..rest.find(['"', '<']).unwrap()].to_owned()
    }
}

impl Browser {
    pub fn new(server: &Running) -> Browser {
        Browser { host: server.host.clone(), headers: String::new(), cookie: String::new() }
    }

    /// A teacher who has followed this link, and set her password.
    pub fn teacher(server: &Running, path: &str, name: &str) -> Browser {
        let mut browser = Browser::new(server);
        let answer = browser.post(path, &[("name", name), ("new", PASSWORD), ("again", PASSWORD)]);
        browser.keep_cookie(&answer);
        browser
    }

    pub fn keep_cookie(&mut self, answer: &Answer) {
        assert_eq!(answer.status, 303, "{}", answer.text);
        answer.header("set-cookie").split(';').next().unwrap().clone_into(&mut self.cookie);
    }

    pub fn with(&self, headers: &str) -> Browser {
        Browser { headers: headers.to_owned(), ..self.clone() }
    }

    pub fn ask(&self, method: &str, path: &str, fields: &[(&str, &str)]) -> Answer {
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        let Browser { host, headers, cookie } = self;
        let own_host =
            if headers.contains("Host:") { String::new() } else { format!("Host: {host}\r\n") };
        let request = format!(
            "{method} {path} HTTP/1.1\r\n{own_host}{headers}Cookie: {cookie}\r\n\
            Content-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        );
        let mut stream = TcpStream::connect(host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        Answer { status: text[9..12].parse().unwrap(), text }
    }

    pub fn post(&self, path: &str, fields: &[(&str, &str)]) -> Answer {
        self.ask("POST", path, fields)
    }

    /// A page that must be there.
    pub fn get(&self, path: &str) -> Answer {
        let answer = self.ask("GET", path, &[]);
        assert_eq!(answer.status, 200, "{path}: {}", answer.text);
        answer
    }

    /// Sends a form that must be taken, and returns where that leads.
    pub fn send(&self, path: &str, fields: &[(&str, &str)]) -> String {
        let answer = self.post(path, fields);
        assert_eq!(answer.status, 303, "{path}: {}", answer.text);
        answer.header("location").to_owned()
    }

    /// Sets lessons of the course for the first class, and returns the assignment's path.
    pub fn set_lessons(&self, from: &str, to: &str, more: &[(&str, &str)]) -> String {
        let fields = [("mode", "typing-course"), ("from", from), ("to", to), ("due", "2999-01-01")];
        self.send("/teach/class/1/new-work", &[more, &fields].concat())
    }
}

pub struct Computer {
    socket: WebSocket<TcpStream>,
    pub member: Membership,
    /// What the server has of her, and her day as it was last told.
    pub rounds: Vec<RoundKey>,
    pub today: Today,
}

impl Computer {
    /// `None` if the server is not there.
    pub fn greet(host: &str, pass: Pass, member: &Membership) -> Option<Computer> {
        let stream = TcpStream::connect(host).ok()?;
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let (socket, _) = tungstenite::client(format!("ws://{host}{PATH}"), stream).ok()?;
        let mut computer = Computer {
            socket,
            member: member.clone(),
            rounds: Vec::new(),
            today: Today::default(),
        };
        computer.send(&Request::Hello { version: VERSION, pass });
        Some(computer)
    }

    pub fn exchange_card(server: &Running, link: &str) -> Result<Membership, Refusal> {
        let [token, sender, player, name] = Default::default();
        let pass = Pass::Card(link.rsplit('/').next().unwrap().to_owned());
        match Computer::greet(&server.host, pass, &Membership { token, sender, player, name })
            .unwrap()
            .next()
        {
            Some(Update::SignedIn(member)) => Ok(member),
            Some(Update::Refused(refusal)) => Err(refusal),
            other => panic!("{other:?}"),
        }
    }

    pub fn connect(host: &str, member: &Membership) -> Result<Computer, Refusal> {
        let mut computer = Computer::greet(host, Pass::Token(member.token.clone()), member)
            .ok_or(Refusal::Away)?;
        match computer.next() {
            Some(Update::Welcome { rounds, .. }) => computer.rounds = rounds,
            Some(Update::Refused(refusal)) => return Err(refusal),
            _ => return Err(Refusal::Away),
        }
        computer.next().ok_or(Refusal::Away)?;
        Ok(computer)
    }

    pub fn sign_in(server: &Running, link: &str) -> Computer {
        Computer::connect(&server.host, &Computer::exchange_card(server, link).unwrap()).unwrap()
    }

    /// The server may have closed the connection already.
    pub fn send(&mut self, request: &Request) {
        for part in encode(request) {
            let _ = self.socket.send(Message::text(part));
        }
    }

    /// The next message but a heartbeat. `None` at the connection's end.
    pub fn next(&mut self) -> Option<Update> {
        let mut joiner = Joiner::default();
        loop {
            let Message::Text(part) = self.socket.read().ok()? else { return None };
            match joiner.add(&part).map(|text| serde_json::from_str(&text).unwrap()) {
                None | Some(Update::Here) => {}
                Some(Update::Today(today)) => {
                    self.today = today.clone();
                    return Some(Update::Today(today));
                }
                update => return update,
            }
        }
    }

    /// The answer to a request.
    pub fn ask(&mut self, request: &Request) -> Option<Update> {
        self.send(request);
        std::iter::from_fn(|| self.next()).find(|update| !matches!(update, Update::Today(_)))
    }

    pub fn deliver(&mut self, round: SentRound) -> Option<Verdict> {
        let parcel =
            Parcel { sender: self.member.sender.clone(), contents: Contents::Round(round) };
        let Update::Verdict(verdict) = self.ask(&Request::Deliver(parcel))? else { return None };
        Some(verdict)
    }

    /// Plays a round of this work, which the server must keep.
    pub fn play(&mut self, work: &Work, step: u32, slips: &str) {
        let round = as_sent(&played(work, step, slips), &self.member);
        assert_eq!(self.deliver(round), Some(Verdict::Kept));
    }
}

pub fn typing(mode: &str, flags: &[(&str, &str)]) -> Work {
    let flags = flags.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
    Work { game: "typing".into(), mode: mode.into(), flags, ..Work::default() }
}

pub fn lesson(number: u32) -> Work {
    typing("course", &[("lesson", &number.to_string())])
}

/// A finished round, in which a wrong key comes before each of these characters.
pub fn played(work: &Work, step: u32, slips: &str) -> Replay {
    let mode = work.find_mode(CATALOG).unwrap();
    let mut setup = (mode.setup)(None).unwrap();
    setup.take_flags(&work.flags(mode, step).unwrap()).unwrap();
    setup.prepare(&Prefs::default(), &Value::Null).unwrap();
    let mut round = Round::new(mode, setup.as_ref(), 1).unwrap();
    while !round.is_over() {
        let mut actions = round.game_mut().demonstrate();
        if matches!(actions[..], [Action::Char(next)] if slips.contains(next)) {
            actions.insert(0, Action::Char('~'));
        }
        round.tick(actions, &mut Vec::new());
    }
    round.replay(Phase::Over, "Somebody", format!("{:.0}", jiff::Timestamp::now()))
}

/// The same as a new round of this pupil's.
pub fn as_sent(replay: &Replay, member: &Membership) -> SentRound {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let id = format!("20270101T{:012}Z-1", COUNT.fetch_add(1, Ordering::Relaxed));
    let mut replay = replay.clone();
    (replay.end.stamp, replay.end.player_id) =
        (Some(id.clone()), Some(PlayerId(member.player.clone())));
    let key = RoundKey { id, ticks: replay.end.outcome().tick, stage: Stage::Finished };
    SentRound { key, replay: replay.to_string() }
}
