//! Running a program in the window, which stays alive whatever the program does.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use fangkuai_kit::{Event, Key};
use fangkuai_system::terminal::{printable, say, warn};
use fangkuai_window::{Button, Input, Size, Window};

use crate::frame::Frame;
use crate::machine::{MouseButton, Wait};
use crate::process;
use crate::session::{Session, State};

const SAVE_KEY: Key = Key::F(12);
/// How often the keyboard and mouse are read.
const POLL: Duration = Duration::from_millis(4);
/// A frame is shown when the program waits, because it has then finished drawing, but no more
/// often than this.
const FRAME: Duration = Duration::from_millis(15);
/// A program that never waits is shown this often.
const UNFINISHED_FRAME: Duration = Duration::from_millis(50);
const CURSOR_BLINK: Duration = Duration::from_millis(250);
/// A program that looks this often for input and draws nothing is idle, and is made to rest.
const IDLE_LOOKS: u64 = 50;
const VOLUME: u32 = 50;

struct Viewer<'a> {
    session: &'a mut Session,
    source: &'a Path,
    window: Window,
    speaker: fangkuai_window::sound::Speaker,
    title: String,
    /// What the title says after the program's name.
    status: String,
    shown_at: Instant,
    shown_size: (usize, usize),
    /// The machine's count of changes when it was last seen to grow, and its count of looks then.
    seen_changes: u64,
    looks_at_last_change: u64,
    shown_changes: u64,
}

pub fn run(session: &mut Session, source: &Path) -> Result<()> {
    let size = session.machine.screen.size();
    let window = Window::open_blank("fangkuai", size, Size::Fit)
        .map_err(|error| anyhow!("{error:#}; --png OUT draws the picture without a window"))?;
    session.machine.desktop = window.work_area();
    let mut viewer = Viewer {
        session,
        source,
        window,
        speaker: Default::default(),
        title: String::new(),
        status: "F12 saves the picture".into(),
        shown_at: Instant::now(),
        shown_size: size,
        seen_changes: 0,
        looks_at_last_change: 0,
        shown_changes: 0,
    };
    let crash = viewer.run_program()?.map(|cause| format!("the program crashed: {cause}"));
    viewer.session.stop();
    viewer.session.machine.tone = 0;
    viewer.play_tone();
    if let Some(crash) = &crash {
        warn(&format!("{crash}. The window keeps its last picture"));
        viewer.stay(crash.split(". ").next().unwrap_or(crash))?;
    } else if viewer.session.machine.has_unseen_output() {
        viewer.stay("the program has ended")?;
    }
    ensure!(crash.is_none(), "the program crashed");
    Ok(())
}

impl Viewer<'_> {
    /// Runs until the program ends or the window is closed. Returns the cause of a crash.
    fn run_program(&mut self) -> Result<Option<String>> {
        let mut poll_at = Instant::now();
        while self.window.is_open() {
            let state = self.session.serve(poll_at)?;
            self.play_tone();
            let machine = &mut self.session.machine;
            if machine.changes != self.seen_changes {
                self.seen_changes = machine.changes;
                self.looks_at_last_change = machine.looks;
            }
            let rest_until = match state {
                State::Ended(status) => return Ok(process::crash(status)),
                State::Waiting(Wait::Until(due)) => {
                    Some(poll_at.min(Instant::now() + due.saturating_sub(machine.clock.now())))
                }
                State::Waiting(Wait::Key | Wait::Line(_)) => Some(poll_at),
                State::Answered if machine.looks > self.looks_at_last_change + IDLE_LOOKS => {
                    Some(Instant::now() + Duration::from_millis(1))
                }
                State::Running | State::Answered => None,
            };
            let is_whole = rest_until.is_some() || machine.has_flipped_page;
            let has_changed = machine.changes != self.shown_changes;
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
        self.session.machine.show_last_picture();
        self.status = format!("{why}. F12 saves the picture, Esc closes");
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
        self.speaker.tone(self.session.machine.tone, VOLUME);
    }

    fn show(&mut self) -> Result<()> {
        let machine = &mut self.session.machine;
        let Frame { width, height, mut pixels } = machine.live_frame();
        let repeats = machine.row_repeats();
        if repeats > 1 {
            pixels = pixels.chunks(width).flat_map(|row| row.repeat(repeats)).collect();
        }
        let size = (width, height * repeats);
        self.window.present_pixels(&pixels, size)?;
        // The PC's own modes share the first window. One from `initwindow` has its own shape.
        if size != self.shown_size && machine.screen.is_own_window() {
            self.window.set_size(Size::Fit);
            self.shown_size = size;
        }
        self.shown_at = Instant::now();
        self.shown_changes = machine.changes;
        machine.has_flipped_page = false;

        let file_name = self.source.file_name().unwrap_or_default().to_string_lossy();
        let name = if machine.title.is_empty() { &*file_name } else { &machine.title };
        let title = printable(&format!("{name} - {}", self.status));
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        Ok(())
    }

    fn handle(&mut self, input: Input) {
        let machine = &mut self.session.machine;
        let now = machine.clock.now();
        let repeats = machine.row_repeats() as i32;
        let mut click = |button, is_down, (x, y): (i32, i32)| {
            machine.mouse.move_to(x, y / repeats);
            machine.mouse.set_button(button, is_down, now);
        };
        match input {
            Input::Event(Event::Click(x, y)) => click(MouseButton::Left, true, (x, y)),
            Input::Event(Event::ClickEnd(x, y)) => click(MouseButton::Left, false, (x, y)),
            Input::Button(Button::Right, is_down, at) => click(MouseButton::Right, is_down, at),
            Input::Button(_, is_down, at) => click(MouseButton::Middle, is_down, at),
            Input::Event(Event::Pointer(x, y)) => machine.mouse.move_to(x, y / repeats),
            Input::Event(Event::Down(SAVE_KEY)) => self.save(),
            Input::Event(Event::Down(Key::F(11))) | Input::WithAlt(Key::Enter) => {
                self.window.set_full_screen(!self.window.is_full_screen())
            }
            Input::Event(Event::Down(key)) => machine.keyboard.press(key),
            Input::Event(Event::Up(key)) => machine.keyboard.release(key),
            Input::Event(Event::Char(c)) => machine.keyboard.type_character(c),
            Input::Event(Event::FocusLost) => machine.keyboard.release_all(),
            Input::Repeat(key, typed) => machine.keyboard.repeat(key, typed),
            Input::WithAlt(key) => machine.keyboard.press_with_alt(key),
            Input::Paste => {
                let text = self.window.paste().unwrap_or_default().replace("\r\n", "\n");
                machine.keyboard.paste(&text);
            }
            _ => {}
        }
    }

    fn save(&mut self) {
        self.status = match save_under_new_name(&self.session.machine.frame(), self.source) {
            Ok(path) => format!("saved {}", path.display()),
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
