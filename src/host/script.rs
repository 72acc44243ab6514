//! Running a script from a file or a pipe, in place of the window.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use fangkuai_arcade::Arcade;
use fangkuai_arcade::script::{Output, ScriptPlayer};
use fangkuai_arcade::shell::RoomScreen;
use fangkuai_kit::{FileKind, Lang, TICKS_PER_SECOND};
use fangkuai_system::files::{self, MIB};
use fangkuai_system::lines::{Line, LineReader};
use fangkuai_system::{png, signal};

const LINE_LIMIT: usize = MIB as usize;
const LINES_READ_AHEAD: usize = 64;
/// A script plays minutes in milliseconds, so autosaves go by real time. It also saves before it
/// waits for a line or prints a state.
const SAVE_EVERY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// Sends the lines of `source`, and `None` at its end. This runs on a thread of its own, so that a
/// signal can end the wait for a line.
fn read_lines(source: impl Read, lines: &SyncSender<Option<io::Result<Line>>>) {
    let mut reader = LineReader::new(BufReader::new(files::decoding(source)), LINE_LIMIT);
    loop {
        let next = reader.next_line().transpose();
        // An error or a line that is too long ends the script, so nothing after it is read.
        let is_last = !matches!(next, Some(Ok(Line { is_too_long: false, .. })));
        if lines.send(next).is_err() || is_last {
            return;
        }
    }
}

struct Runner<'a> {
    arcade: &'a mut Arcade,
    player: ScriptPlayer,
    /// The script's own file and the others that were read, which no picture may replace.
    inputs: &'a [&'a Path],
    saved: Instant,
    /// When the next tick is due, in a room.
    due: Instant,
}

fn room(arcade: &Arcade) -> Option<&RoomScreen> {
    arcade.shell.page::<RoomScreen>().filter(|room| room.refusal().is_none())
}

/// Runs the script at `path`, or standard input for `-`, until it ends or the player leaves.
pub fn run(arcade: &mut Arcade, path: &Path, inputs: &[&Path]) -> Result<()> {
    let (name, source): (_, Box<dyn Read + Send>) = if path == Path::new("-") {
        ("standard input".to_owned(), Box::new(io::stdin()))
    } else {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        (path.display().to_string(), Box::new(file))
    };
    let (sender, lines) = mpsc::sync_channel(LINES_READ_AHEAD);
    let waker = sender.clone();
    // If the channel is full, nothing is waiting on it.
    signal::catch(move || _ = waker.try_send(None))?;
    thread::spawn(move || read_lines(source, &sender));

    let mut runner = Runner {
        arcade,
        inputs,
        player: ScriptPlayer::default(),
        saved: Instant::now(),
        due: Instant::now(),
    };
    for number in 1_u64.. {
        let next = runner.next_line(&lines)?;
        let Some(line) = next else { break };
        if signal::is_asked_to_stop() {
            break;
        }
        runner.run_line(line).with_context(|| format!("{name}: line {number}"))?;
        if runner.arcade.is_left() {
            break;
        }
    }
    Ok(())
}

impl Runner<'_> {
    /// A room's time goes on while the script waits for a line, and no line is played before the
    /// room has been entered. A refusal ends the script.
    fn next_line(
        &mut self,
        lines: &Receiver<Option<io::Result<Line>>>,
    ) -> Result<Option<io::Result<Line>>> {
        loop {
            if let Some(room) = self.arcade.shell.room()
                && let Some(refusal) = room.refusal()
            {
                bail!("{}: {}", room.link(), refusal.phrase().get(Lang::En));
            }
            if signal::is_asked_to_stop() {
                return Ok(None);
            }
            if room(self.arcade).is_none_or(RoomScreen::has_entered)
                && !self.arcade.is_signing_in()
                && let Ok(next) = lines.try_recv()
            {
                return Ok(next);
            }
            if room(self.arcade).is_none() {
                self.save()?;
                if !self.arcade.has_class() {
                    return Ok(lines.recv()?);
                }
                // The class's server is listened to while the script waits.
                match lines.recv_timeout(6 * TICK) {
                    Err(RecvTimeoutError::Timeout) => continue,
                    next => return Ok(next?),
                }
            }
            self.play_line("wait 1")?;
        }
    }

    fn run_line(&mut self, line: io::Result<Line>) -> Result<()> {
        let line = line?;
        ensure!(!line.is_too_long, "longer than the limit of 1 MiB");
        self.play_line(str::from_utf8(&line.bytes).context("not UTF-8 text")?)
    }

    fn play_line(&mut self, line: &str) -> Result<()> {
        let mut between = |arcade: &mut Arcade| {
            if self.saved.elapsed() > SAVE_EVERY {
                arcade.autosave();
                self.saved = Instant::now();
            }
            if room(arcade).is_some() {
                // After a stall, a few ticks are made up and the rest are dropped.
                self.due = (self.due + TICK).max(Instant::now() - 6 * TICK);
                thread::sleep(self.due.saturating_duration_since(Instant::now()));
            }
            !signal::is_asked_to_stop()
        };
        match self.player.play_line(self.arcade, line, &mut between)? {
            Output::Nothing => Ok(()),
            Output::Png(name) => {
                files::check_output(Path::new(name), FileKind::Picture, self.inputs)?;
                let mut canvas = self.arcade.shell.frame().canvas();
                self.arcade.shell.draw(&mut canvas);
                png::write(&canvas, Path::new(name))
            }
            Output::State => {
                self.save()?;
                Ok(writeln!(io::stdout(), "{}", self.arcade.shell.state())?)
            }
        }
    }

    fn save(&mut self) -> Result<()> {
        self.arcade.settle()?;
        self.arcade.autosave();
        self.saved = Instant::now();
        self.arcade.settle()?;
        self.arcade.await_class()
    }
}
