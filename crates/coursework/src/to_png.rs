//! `--png`: running a program without a window, up to the moment of its picture.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use fangkuai_pc::{Frame, Pc, TICK};
use fangkuai_system::files::{self, Durability, MIB};
use fangkuai_system::signal;
use fangkuai_system::terminal::say;

use crate::request::Request;
use crate::running::{Running, State};
use crate::words::{self, warn};

/// After `closegraph` the picture is taken, but the program goes on, since it may save a file.
const LONGEST_EPILOGUE: Duration = Duration::from_secs(2);
const MOST_LOOKS: u64 = 100_000;
const MOST_TEXT: u64 = MIB;
const PIECE_BYTES: u64 = 4096;

enum End {
    Picture,
    Cut,
    Limit(String),
    Crash(String),
}

pub fn run(program: &mut dyn Running, output: &Path, request: &Request) -> Result<()> {
    let mut closed = None;
    let end = run_to_end(program, request, &mut closed);
    program.stop();
    let (end, is_whole) = (end?, closed.is_some());
    let frame = closed.unwrap_or_else(|| program.pc().frame());
    files::write(output, &frame.to_png()?, Durability::Cached)?;
    let lang = request.lang;
    match end {
        End::Crash(message) => {
            say(&message);
            bail!(words::CRASHED_WITH_PICTURE.get(lang));
        }
        End::Cut if !is_whole => {
            warn(lang, &words::CUT.fill(lang, &[&request.longest_delays.as_secs_f64()]))
        }
        End::Limit(limit) if !is_whole => warn(lang, &words::STOPPED.fill(lang, &[&limit])),
        _ => {}
    }
    Ok(())
}

/// `closed` gets the picture when the program closes its graphics.
fn run_to_end(
    program: &mut dyn Running,
    request: &Request,
    closed: &mut Option<Frame>,
) -> Result<End> {
    let (mut start, mut allowed) = (Instant::now(), request.longest_run);
    let mut keys = Keys::default();
    loop {
        let state = program.advance(Instant::now() + TICK)?;
        let pc = program.pc();
        if signal::is_asked_to_stop() {
            bail!("interrupted");
        }
        if pc.has_closed_graphics && closed.is_none() {
            *closed = Some(pc.frame());
            (start, allowed) = (Instant::now(), LONGEST_EPILOGUE);
        }
        match state {
            State::Crashed(message) => return Ok(End::Crash(message)),
            State::Ended => return Ok(End::Picture),
            _ if pc.delays > request.longest_delays && closed.is_none() => return Ok(End::Cut),
            State::WaitsForKey if !keys.type_next(pc) => return Ok(End::Picture),
            _ => {}
        }
        if let Some(limit) = passed_limit(pc, start.elapsed() > allowed, request) {
            return Ok(End::Limit(limit));
        }
    }
}

fn passed_limit(pc: &Pc, is_late: bool, request: &Request) -> Option<String> {
    if pc.text_bytes > MOST_TEXT {
        Some(words::MEBIBYTES_OF_TEXT.fill(request.lang, &[&(MOST_TEXT / MIB)]))
    } else if pc.looks > MOST_LOOKS {
        Some(words::LOOKS.fill(request.lang, &[&MOST_LOOKS]))
    } else if is_late {
        Some(words::SECONDS.fill(request.lang, &[&request.longest_run.as_secs_f64()]))
    } else {
        None
    }
}

/// Standard input, which is not touched until the program first waits for a key.
#[derive(Default)]
struct Keys(Option<Receiver<char>>);

impl Keys {
    /// Returns false once no key is left. If one is slow to come, it types nothing this time.
    fn type_next(&mut self, pc: &mut Pc) -> bool {
        match self.0.get_or_insert_with(read_standard_input).recv_timeout(TICK) {
            Ok(c) => pc.keyboard.type_character(c),
            Err(RecvTimeoutError::Timeout) => {}
            // The last line may lack its end.
            Err(RecvTimeoutError::Disconnected) if pc.has_unfinished_line() => {
                pc.keyboard.type_character('\n')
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
