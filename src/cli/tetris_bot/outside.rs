//! Another program as the opponent in versus, spoken to in the Tetris Bot Protocol.

use std::io::{self, BufReader};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use fangkuai_tetris::bot::protocol::{FromBot, SEVEN_BAG, Start, ToBot};
use fangkuai_tetris::bot::{Fault, Reply, Situation};

use super::messages::{MessageReader, write_message};

/// How long a bot may think about a piece before it is asked.
const THINKING: Duration = Duration::from_millis(100);
/// How long it may take to answer.
const PATIENCE: Duration = Duration::from_secs(5);
/// How often a bot that has no move yet is asked.
const ATTEMPTS: usize = 10;
/// With more rows than these, a bot that has no legal move has topped out and not cheated.
const SAFE_ROWS: usize = 16;
/// How many messages may wait in each direction.
const BACKLOG: usize = 64;

/// Keeps the program running. Dropping it ends the program, even while a question waits for it.
pub struct Running(#[expect(dead_code, reason = "it is only held")] Arc<Mutex<Process>>);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

impl Process {
    fn end(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The connection to a bot. Each pipe has its own thread, so that a bot that neither reads nor
/// writes cannot block the game.
struct Link {
    to_bot: SyncSender<ToBot>,
    from_bot: Receiver<Result<FromBot>>,
    greeted: bool,
}

pub struct OutsideBot {
    program: String,
    arguments: Vec<String>,
    process: Weak<Mutex<Process>>,
    /// `None` after a fault. The next question then starts the program again.
    link: Option<Link>,
}

impl OutsideBot {
    /// Starts a command line, which is split into words as a shell would but runs in none.
    pub fn start(command: &str) -> Result<(OutsideBot, Running)> {
        let words = if Path::new(command).is_file() {
            vec![command.to_owned()]
        } else if cfg!(windows) {
            // On Windows a backslash is part of a path, and must not act as an escape.
            split(&command.replace('\\', "\\\\"))?
        } else {
            split(command)?
        };
        let (program, arguments) = words.split_first().context("the command is empty")?;
        let (process, link) =
            spawn(program, arguments).with_context(|| format!("cannot start {program:?}"))?;
        let process = Arc::new(Mutex::new(process));
        let bot = OutsideBot {
            program: program.clone(),
            arguments: arguments.to_vec(),
            process: Arc::downgrade(&process),
            link: Some(link),
        };
        Ok((bot, Running(process)))
    }

    pub fn reply(&mut self, situation: &Situation) -> Reply {
        match self.ask(situation) {
            Ok(reply) => reply,
            Err(fault) => {
                // A stalled program may be keeping a processor busy.
                if let Some(process) = self.process.upgrade()
                    && let Ok(mut process) = process.lock()
                {
                    process.end();
                }
                Reply::Forfeit(fault)
            }
        }
    }

    /// The link is kept only if the bot answers without a fault.
    fn ask(&mut self, situation: &Situation) -> Result<Reply, Fault> {
        let mut link = match self.link.take() {
            Some(link) => link,
            None => self.restart()?,
        };
        let reply = link.ask(situation)?;
        self.link = Some(link);
        Ok(reply)
    }

    fn restart(&self) -> Result<Link, Fault> {
        let slot = self.process.upgrade().ok_or(Fault::Crashed)?;
        let (process, link) = spawn(&self.program, &self.arguments).or(Err(Fault::Crashed))?;
        *slot.lock().or(Err(Fault::Crashed))? = process;
        Ok(link)
    }
}

fn split(command: &str) -> Result<Vec<String>> {
    shlex::split(command).context("a quotation mark is not closed")
}

fn spawn(program: &str, arguments: &[String]) -> io::Result<(Process, Link)> {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn()?;
    let mut input = child.stdin.take().expect("standard input is piped");
    let output = child.stdout.take().expect("standard output is piped");
    let mut errors = child.stderr.take().expect("standard error is piped");
    let (to_bot, outgoing) = mpsc::sync_channel::<ToBot>(BACKLOG);
    let (incoming, from_bot) = mpsc::sync_channel(BACKLOG);
    thread::spawn(move || {
        for message in outgoing {
            // A bot that has stopped reading is noticed when its answer does not come.
            let _ = write_message(&mut input, &message);
        }
    });
    thread::spawn(move || forward_messages(output, &incoming));
    // The bot gets a pipe and not our own standard error, which its children could keep open.
    thread::spawn(move || io::copy(&mut errors, &mut io::stderr()));
    Ok((Process(child), Link { to_bot, from_bot, greeted: false }))
}

/// Passes on the bot's messages, up to the end of its output or the first unreadable line.
fn forward_messages(output: ChildStdout, incoming: &SyncSender<Result<FromBot>>) {
    let mut messages = MessageReader::new(BufReader::new(output));
    while let Some(message) = messages.read::<FromBot>().transpose() {
        let is_unreadable = message.is_err();
        if incoming.send(message).is_err() || is_unreadable {
            break;
        }
    }
}

impl Link {
    /// Every piece is a game of its own to the bot, since the protocol cannot tell it of garbage.
    fn ask(&mut self, situation: &Situation) -> Result<Reply, Fault> {
        if !self.greeted {
            self.greeted = true;
            self.expect(|message| matches!(message, FromBot::Info(_)).then_some(()))?;
            self.send(ToBot::Rules { randomizer: SEVEN_BAG.into() })?;
            self.expect(|message| (message == FromBot::Ready).then_some(()))?;
        }
        self.send(ToBot::Start(Start::of(situation)))?;
        let mut moves = Vec::new();
        for _ in 0..ATTEMPTS {
            thread::sleep(THINKING);
            self.send(ToBot::Suggest)?;
            moves = self.expect(|message| match message {
                FromBot::Suggestion { moves } => Some(moves),
                _ => None,
            })?;
            if !moves.is_empty() {
                break;
            }
        }
        self.send(ToBot::Stop)?;
        let resigns = moves.is_empty() || situation.rows.len() > SAFE_ROWS;
        match situation.first_legal(moves.into_iter().map(Into::into)) {
            Some(placement) => Ok(Reply::Place(placement)),
            None if resigns => Ok(Reply::ToppedOut),
            None => Err(Fault::Cheated),
        }
    }

    fn send(&self, message: ToBot) -> Result<(), Fault> {
        self.to_bot.try_send(message).or(Err(Fault::Stalled))
    }

    /// Waits for the message that `wanted` takes, and skips others.
    fn expect<T>(&self, wanted: impl Fn(FromBot) -> Option<T>) -> Result<T, Fault> {
        let deadline = Instant::now() + PATIENCE;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            let message = match self.from_bot.recv_timeout(left) {
                Ok(Ok(FromBot::Error) | Err(_)) => return Err(Fault::Unreadable),
                Ok(Ok(message)) => message,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Crashed),
            };
            if let Some(found) = wanted(message) {
                return Ok(found);
            }
        }
        Err(Fault::Stalled)
    }
}
