//! Running a program in the window, which stays alive whatever the program does.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use fangkuai_kit::{Event, Key, Lang};
use fangkuai_pc::{Frame, MouseButton};
use fangkuai_system::terminal::{printable, say};
use fangkuai_window::{Button, Input, Size, Window};

use crate::running::{Running, State};
use crate::words;

const SAVE_KEY: Key = Key::F(12);
/// How often the keyboard and mouse are read.
const POLL: Duration = Duration::from_millis(4);
/// A frame is shown when the program waits, because it has then finished drawing, but no more
/// often than this.
const FRAME: Duration = Duration::from_millis(15);
/// A program that never waits is shown this often.
const UNFINISHED_FRAME: Duration = Duration::from_millis(50);
const CURSOR_BLINK: Duration = Duration::from_millis(250);
/// A delay of this length looks like a dead program, so the title says what it is.
const LONG_WAIT: Duration = Duration::from_secs(3);
const SLOWEST: f64 = 1.0 / 64.0;
const FASTEST: f64 = 4096.0;
const VOLUME: u32 = 50;

struct Viewer<'a> {
    program: &'a mut dyn Running,
    source: &'a Path,
    lang: Lang,
    window: Window,
    speaker: fangkuai_window::sound::Speaker,
    title: String,
    /// What the title says after the program's name.
    status: String,
    shown_at: Instant,
    shown_size: (usize, usize),
    /// The PC's count of changes when it was last shown.
    shown_changes: u64,
    has_told_of_wait: bool,
}

pub fn run(program: &mut dyn Running, source: &Path, lang: Lang) -> Result<()> {
    let size = program.pc().screen.size();
    let window = Window::open_blank("fangkuai", size, Size::Fit)
        .map_err(|error| anyhow!("{error:#}; --png OUT draws the picture without a window"))?;
    program.pc().desktop = window.work_area();
    let mut viewer = Viewer {
        program,
        source,
        lang,
        window,
        speaker: Default::default(),
        title: String::new(),
        status: words::SAVE_KEY.get(lang).into(),
        shown_at: Instant::now(),
        shown_size: size,
        has_told_of_wait: false,
        shown_changes: 0,
    };
    let crash = viewer.run_program()?;
    viewer.program.stop();
    viewer.program.pc().tone = 0;
    viewer.play_tone();
    if let Some(crash) = &crash {
        say(crash);
        viewer.stay(crash.lines().next().unwrap_or(crash))?;
    } else if viewer.program.pc().has_unseen_output() {
        viewer.stay(words::ENDED.get(lang))?;
    }
    ensure!(crash.is_none(), words::CRASHED.get(lang));
    Ok(())
}

impl Viewer<'_> {
    /// Runs until the program ends or the window is closed. Returns the message of a crash.
    fn run_program(&mut self) -> Result<Option<String>> {
        let mut poll_at = Instant::now();
        while self.window.is_open() {
            let state = self.program.advance(poll_at)?;
            self.play_tone();
            let pc = self.program.pc();
            let rest_until = match state {
                State::Ended => return Ok(None),
                State::Crashed(message) => return Ok(Some(message)),
                State::Sleeps(time) => Some(poll_at.min(Instant::now() + time)),
                State::WaitsForKey => Some(poll_at),
                State::Running => None,
            };
            let is_whole = rest_until.is_some() || pc.has_flipped_page;
            let has_changed = pc.changes != self.shown_changes;
            let period = match (has_changed, is_whole) {
                (true, true) => FRAME,
                (true, false) => UNFINISHED_FRAME,
                (false, _) => CURSOR_BLINK,
            };
            if self.shown_at.elapsed() >= period {
                self.show()?;
            }
            if rest_until.is_some() || Instant::now() >= poll_at {
                self.window.wait_until(rest_until.unwrap_or(poll_at))?;
                for input in self.window.take_inputs() {
                    self.handle(input);
                }
                poll_at = Instant::now() + POLL;
            }
        }
        Ok(None)
    }

    /// Keeps the last picture until the user leaves.
    fn stay(&mut self, why: &str) -> Result<()> {
        self.program.pc().show_last_picture();
        self.status = words::STAYS.fill(self.lang, &[&why]);
        while self.window.is_open() {
            self.show()?;
            self.window.wait_until(Instant::now() + UNFINISHED_FRAME)?;
            for input in self.window.take_inputs() {
                match input {
                    Input::Event(Event::Down(Key::Esc | Key::Enter)) => return Ok(()),
                    _ => self.handle(input),
                }
            }
        }
        Ok(())
    }

    fn play_tone(&mut self) {
        self.speaker.tone(self.program.pc().tone, VOLUME);
    }

    fn show(&mut self) -> Result<()> {
        let pc = self.program.pc();
        let Frame { width, height, mut pixels } = pc.live_frame();
        let repeats = pc.row_repeats();
        if repeats > 1 {
            pixels = pixels.chunks(width).flat_map(|row| row.repeat(repeats)).collect();
        }
        let size = (width, height * repeats);
        self.window.present_pixels(&pixels, size)?;
        // The PC's own modes share the first window. One from `initwindow` has its own shape.
        if size != self.shown_size && pc.screen.is_own_window() {
            self.window.set_size(Size::Fit);
            self.shown_size = size;
        }
        self.shown_at = Instant::now();
        self.shown_changes = pc.changes;
        pc.has_flipped_page = false;

        let title = pc.title.clone();
        let status = self.long_wait().unwrap_or_else(|| self.status.clone());
        let file_name = self.source.file_name().unwrap_or_default().to_string_lossy();
        let name = if title.is_empty() { &*file_name } else { &title };
        let title = printable(&format!("{name} - {status}"));
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        Ok(())
    }

    /// What the title says while the program is in a long delay.
    fn long_wait(&mut self) -> Option<String> {
        let left = self.program.pc().delay_left().div_f64(*self.program.speed()?);
        if left < LONG_WAIT {
            return None;
        }
        let text = words::LONG_DELAY.fill(self.lang, &[&left.as_secs()]);
        if !std::mem::replace(&mut self.has_told_of_wait, true) {
            words::warn(self.lang, &words::SPEED_FLAG.fill(self.lang, &[&text]));
        }
        Some(text)
    }

    fn change_speed(&mut self, factor: f64) {
        if let Some(speed) = self.program.speed() {
            *speed = (*speed * factor).clamp(SLOWEST, FASTEST);
            self.status = words::SPEED.fill(self.lang, &[speed]);
        }
    }

    fn handle(&mut self, input: Input) {
        let pc = self.program.pc();
        let now = pc.clock.now();
        let repeats = pc.row_repeats() as i32;
        let mut click = |button, is_down, (x, y): (i32, i32)| {
            pc.mouse.move_to(x, y / repeats);
            pc.mouse.set_button(button, is_down, now);
        };
        match input {
            Input::Event(Event::Click(x, y)) => click(MouseButton::Left, true, (x, y)),
            Input::Event(Event::ClickEnd(x, y)) => click(MouseButton::Left, false, (x, y)),
            Input::Button(Button::Right, is_down, at) => click(MouseButton::Right, is_down, at),
            Input::Button(_, is_down, at) => click(MouseButton::Middle, is_down, at),
            Input::Event(Event::Pointer(x, y)) => pc.mouse.move_to(x, y / repeats),
            Input::Event(Event::Down(SAVE_KEY)) => self.save(),
            Input::Event(Event::Down(Key::F(11))) | Input::WithAlt(Key::Enter) => {
                self.window.set_full_screen(!self.window.is_full_screen())
            }
            Input::WithAlt(Key::Up) => self.change_speed(2.0),
            Input::WithAlt(Key::Down) => self.change_speed(0.5),
            Input::Event(Event::Down(key)) => pc.keyboard.press(key),
            Input::Event(Event::Up(key)) => pc.keyboard.release(key),
            Input::Event(Event::Char(c)) => pc.keyboard.type_character(c),
            Input::Event(Event::FocusLost) => pc.keyboard.release_all(),
            Input::Repeat(key, typed) => pc.keyboard.repeat(key, typed),
            Input::WithAlt(key) => pc.keyboard.press_with_alt(key),
            Input::Paste => {
                let text = self.window.paste().unwrap_or_default().replace("\r\n", "\n");
                pc.keyboard.paste(&text);
            }
            _ => {}
        }
    }

    fn save(&mut self) {
        self.status = match save_under_new_name(&self.program.pc().frame(), self.source) {
            Ok(path) => words::SAVED.fill(self.lang, &[&path.display()]),
            Err(error) => format!("{error:#}"),
        };
        say(&self.status);
    }
}

/// Writes `house.png` in the current folder, or `house-2.png` if that is taken, and so on.
fn save_under_new_name(frame: &Frame, source: &Path) -> Result<PathBuf> {
    let png = frame.to_png()?;
    let mut number = 1;
    loop {
        let mut name = source.file_stem().unwrap_or_default().to_owned();
        name.push(if number == 1 { ".png".into() } else { format!("-{number}.png") });
        match File::create_new(&name).and_then(|mut file| file.write_all(&png)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            written => {
                written.with_context(|| format!("cannot write {}", name.display()))?;
                return Ok(name.into());
            }
        }
    }
}
