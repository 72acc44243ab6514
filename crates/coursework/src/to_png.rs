//! `--png`: running a program without a window, up to the moment of its picture.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use fangkuai_system::files::{self, Durability, MIB};
use fangkuai_system::signal;
use fangkuai_system::terminal::warn;

use crate::machine::{Machine, TICK, Wait};
use crate::process;
use crate::session::{Session, State};

/// The picture is taken once the program's delays add up to more than this.
const LONGEST_DELAYS: Duration = Duration::from_secs(3);
const LONGEST_RUN: Duration = Duration::from_secs(10);
const MOST_LOOKS: u64 = 100_000;
const MOST_TEXT: u64 = MIB;
const PIECE_BYTES: u64 = 4096;

enum End {
    Picture,
    Limit(String),
    Crash(String),
}

pub fn run(session: &mut Session, output: &Path) -> Result<()> {
    let end = run_to_picture(session)?;
    session.stop();
    files::write(output, &session.machine.frame().to_png()?, Durability::Cached)?;
    match end {
        End::Picture => {}
        End::Limit(limit) => {
            warn(&format!("stopped the program at the limit of {limit}; the picture is written"))
        }
        End::Crash(cause) => bail!("the program crashed: {cause}. Its last picture is written"),
    }
    Ok(())
}

fn run_to_picture(session: &mut Session) -> Result<End> {
    let deadline = Instant::now() + LONGEST_RUN;
    let mut keys = Keys::default();
    loop {
        let state = session.serve(Instant::now() + TICK)?;
        let has_handlers = session.has_handlers();
        let machine = &mut session.machine;
        if signal::is_asked_to_stop() {
            bail!("interrupted");
        }
        if machine.has_closed_graphics || machine.delays > LONGEST_DELAYS {
            return Ok(End::Picture);
        }
        match state {
            State::Ended(status) => {
                return Ok(process::crash(status).map_or(End::Picture, End::Crash));
            }
            State::Waiting(Wait::Until(due)) if has_handlers => {
                machine.clock.advance(TICK.min(due - machine.clock.now()))
            }
            State::Waiting(Wait::Until(due)) => machine.clock.advance(due - machine.clock.now()),
            State::Waiting(Wait::Key | Wait::Line(_)) => {
                if !keys.type_next(machine) {
                    return Ok(End::Picture);
                }
            }
            // A loop that calls nothing may be waiting for the timer.
            State::Running if has_handlers => machine.clock.advance(TICK),
            State::Running | State::Answered => {}
        }
        if let Some(limit) = passed_limit(machine, deadline) {
            return Ok(End::Limit(limit));
        }
    }
}

fn passed_limit(machine: &Machine, deadline: Instant) -> Option<String> {
    if machine.text_bytes > MOST_TEXT {
        Some(format!("{} MiB of text", MOST_TEXT / MIB))
    } else if machine.looks > MOST_LOOKS {
        Some(format!("{MOST_LOOKS} looks at the keyboard, mouse or clock"))
    } else if Instant::now() > deadline {
        Some(format!("{} seconds", LONGEST_RUN.as_secs()))
    } else {
        None
    }
}

/// Standard input, which is not touched until the program first waits for a key.
#[derive(Default)]
struct Keys(Option<Receiver<char>>);

impl Keys {
    /// Returns false once no key is left. If one is slow to come, it types nothing this time.
    fn type_next(&mut self, machine: &mut Machine) -> bool {
        match self.0.get_or_insert_with(read_standard_input).recv_timeout(TICK) {
            Ok(c) => machine.keyboard.type_character(c),
            Err(RecvTimeoutError::Timeout) => {}
            // The last line may lack its end.
            Err(RecvTimeoutError::Disconnected) if machine.has_unfinished_line() => {
                machine.keyboard.type_character('\n')
            }
            Err(RecvTimeoutError::Disconnected) => return false,
        }
        true
    }
}

/// The characters of standard input, with `\n` for each line's end. A terminal is not read,
/// since the user cannot see what the program asks.
fn read_standard_input() -> Receiver<char> {
    let (sender, receiver) = mpsc::sync_channel(256);
    if !io::stdin().is_terminal() {
        thread::spawn(move || send_standard_input(&sender));
    }
    receiver
}

/// Sends characters until the input ends or nobody listens. Every character is a key, so a long
/// line is read in pieces and none of it is dropped.
fn send_standard_input(sender: &SyncSender<char>) {
    let mut input = BufReader::new(files::decoding(io::stdin()));
    loop {
        let mut piece = Vec::new();
        let read = input.by_ref().take(PIECE_BYTES).read_until(b'\n', &mut piece);
        if read.is_err() || piece.is_empty() {
            return;
        }
        for c in String::from_utf8_lossy(&piece).replace("\r\n", "\n").chars() {
            if sender.send(c).is_err() {
                return;
            }
        }
    }
}
