//! Running a script in place of the window. `docs/scripts.md` has the language.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::files::MIB;
use super::keyboard::Keyboard;
use super::{Arcade, image, signal};
use crate::bgi::{Canvas, HEIGHT, WIDTH};
use crate::kit::Key;
use crate::round::MAX_TICKS;
use crate::shell::Event;

const LINE_LIMIT: u64 = MIB;
const LINES_READ_AHEAD: usize = 64;
/// A script plays minutes in milliseconds, so while it neither waits nor replies it saves by the
/// clock.
const SAVE_EVERY: Duration = Duration::from_secs(1);

#[derive(Debug, PartialEq)]
enum Line<'a> {
    Nothing,
    Press(Vec<Key>),
    Down(Key),
    Up(Key),
    Type(&'a str),
    Click(i32, i32),
    Wait(u32),
    Png(&'a Path),
    State,
}

fn number(word: &str, most: u32) -> Result<u32> {
    let number = word.parse().ok().filter(|&number| number <= most);
    number.with_context(|| format!("expected a number from 0 to {most}, not `{word:.20}`"))
}

fn parse(line: &str) -> Result<Line<'_>> {
    let line = line.trim_start().trim_end_matches(['\r', '\n']);
    ensure!(!line.contains('\r'), "lines end in CR alone; save the script with LF or CRLF");
    let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let words: Vec<&str> = rest.split_whitespace().collect();
    let key = |word: &&str| word.parse::<Key>().map_err(|cause| anyhow!(cause));
    Ok(match (command.to_ascii_lowercase().as_str(), &words[..]) {
        _ if line.is_empty() || line.starts_with('#') => Line::Nothing,
        ("press", [_, ..]) => Line::Press(words.iter().map(key).collect::<Result<_>>()?),
        ("down", [word]) => Line::Down(key(word)?),
        ("up", [word]) => Line::Up(key(word)?),
        ("type", _) => Line::Type(rest),
        ("click", [x, y]) => {
            Line::Click(number(x, WIDTH as u32 - 1)? as i32, number(y, HEIGHT as u32 - 1)? as i32)
        }
        ("wait", [ticks]) => Line::Wait(number(ticks, MAX_TICKS)?),
        ("png", [_, ..]) => Line::Png(Path::new(rest.trim())),
        ("state", []) => Line::State,
        ("press", _) => bail!("`press` takes one key or more"),
        ("down" | "up", _) => bail!("`{command}` takes one key"),
        ("click", _) => bail!("`click` takes two numbers, X and Y"),
        ("wait", _) => bail!("`wait` takes one number, of ticks"),
        ("png", _) => bail!("`png` takes the name of a file"),
        ("state", _) => bail!("`state` takes nothing more"),
        _ => bail!(
            "unknown command {:?}; commands are press, down, up, type, click, wait, png and state",
            format!("{command:.20}")
        ),
    })
}

/// Reads on a thread of its own, so that a signal can end the wait for a line. `None` is the end.
fn read_lines(source: impl Read, lines: &SyncSender<Option<io::Result<Vec<u8>>>>) {
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    let mut text = BufReader::new(text);
    loop {
        let mut line = Vec::new();
        let read = text.by_ref().take(LINE_LIMIT + 1).read_until(b'\n', &mut line);
        let more = matches!(read, Ok(1..));
        let message = read.map(|_| more.then_some(line)).transpose();
        if lines.send(message).is_err() || !more {
            return;
        }
    }
}

struct Runner<'a> {
    arcade: &'a mut Arcade,
    keyboard: Keyboard<Key>,
    saved: Instant,
}

/// Runs the script at `path`, or standard input for `-`, until it ends or the player leaves.
pub fn run(arcade: &mut Arcade, path: &Path) -> Result<()> {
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

    let mut runner = Runner { arcade, keyboard: Keyboard::new(), saved: Instant::now() };
    for number in 1_u64.. {
        let next = lines.try_recv().or_else(|_| {
            runner.save();
            lines.recv()
        })?;
        let Some(line) = next.filter(|_| !signal::is_asked_to_stop()) else { break };
        runner.run_line(line).with_context(|| format!("{name}: line {number}"))?;
        if runner.arcade.is_left() {
            break;
        }
    }
    Ok(())
}

impl Runner<'_> {
    fn run_line(&mut self, line: io::Result<Vec<u8>>) -> Result<()> {
        let line = line?;
        ensure!(line.len() as u64 <= LINE_LIMIT, "longer than the limit of 1 MiB");
        match parse(str::from_utf8(&line).context("not UTF-8 text")?)? {
            Line::Nothing => return Ok(()),
            Line::Png(path) => {
                let mut canvas = Canvas::new();
                self.arcade.shell.draw(&mut canvas);
                return image::write_png(&canvas, path);
            }
            Line::State => {
                self.save();
                return Ok(writeln!(io::stdout(), "{}", self.arcade.shell.state())?);
            }
            Line::Wait(ticks) => {
                let mut ticks = (0..ticks).take_while(|_| !signal::is_asked_to_stop());
                return ticks.try_for_each(|_| self.tick());
            }
            Line::Press(keys) => keys.into_iter().for_each(|key| {
                self.down(key);
                self.keyboard.up(key);
            }),
            Line::Down(key) => self.down(key),
            Line::Up(key) => self.keyboard.up(key),
            Line::Type(text) => text.chars().for_each(|c| self.keyboard.character(c)),
            Line::Click(x, y) => self.keyboard.push(Event::Click(x, y)),
        }
        self.tick()
    }

    fn down(&mut self, key: Key) {
        self.keyboard.down(key, key);
        if let Some(c) = key.character().filter(|_| !self.keyboard.is_down(Key::Ctrl)) {
            let shifted = self.keyboard.is_down(Key::Shift);
            self.keyboard.character(if shifted { c.to_ascii_uppercase() } else { c });
        }
    }

    /// One tick, and one more for each answer that the computer then owes.
    fn tick(&mut self) -> Result<()> {
        self.arcade.tick(&self.keyboard.take_events())?;
        while !signal::is_asked_to_stop() && self.arcade.await_answer() {
            self.arcade.tick(&[])?;
        }
        self.arcade.shell.effects.sounds.clear();
        if self.saved.elapsed() > SAVE_EVERY {
            self.save();
        }
        Ok(())
    }

    fn save(&mut self) {
        self.arcade.autosave();
        self.arcade.flush();
        self.saved = Instant::now();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn case_spaces_and_line_ends_do_not_matter() {
        assert_eq!(
            parse(" \tPRESS  Left\tA \r\n").unwrap(),
            Line::Press(vec![Key::Left, Key::Char('a')])
        );
        assert_eq!(parse("Png  my frame.png \r\n").unwrap(), Line::Png(Path::new("my frame.png")));
        assert_eq!(parse("  #note\r\n").unwrap(), Line::Nothing);
    }

    #[test]
    fn typed_text_keeps_its_case_and_spaces() {
        assert_eq!(parse("type  Ab # \r\n").unwrap(), Line::Type(" Ab # "));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_line_is_a_command_or_a_short_error(line in "(press|down|click|wait|png|)( \\PC{0,2000}){0,3}") {
            prop_assert!(parse(&line).err().is_none_or(|error| error.to_string().len() < 400));
        }
    }
}
