//! The PC that a program sees: its screen, keyboard, mouse and clock, and what it is waiting for.

use std::collections::HashMap;
use std::time::Duration;

use fangkuai_bgi::Color;
use fangkuai_bgi::borland::{self, Fonts};

use crate::chinese::ChineseFont;
use crate::clock::Clock;
use crate::console::{Console, Picture};
use crate::dialect::Dialect;
use crate::files::Files;
use crate::images::ImageFile;
use crate::keyboard::Keyboard;
use crate::modes::Mode;
use crate::mouse::Mouse;
use crate::notes::{self, Notes};
use crate::screen::Screen;
use crate::vga::Vga;

pub const TEXT_SCREEN: (usize, usize) = (640, 400);

#[derive(Clone, Copy, PartialEq)]
pub enum Wait {
    Key,
    /// A line of at most this many characters.
    Line(usize),
    Until(Duration),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    Text,
    Graphics,
    /// Text mode with nothing written yet, so the last picture is still shown.
    LastPicture,
}

pub struct Pc {
    pub dialect: Dialect,
    pub screen: Screen,
    pub(crate) console: Console,
    /// A program has it only if its strings are GBK.
    pub chinese: Option<ChineseFont>,
    /// The text that was on the last picture.
    pub(crate) last_console: Option<Console>,
    pub keyboard: Keyboard,
    pub mouse: Mouse,
    pub clock: Clock,
    pub(crate) showing: Showing,
    /// True until `initgraph` is called, or the warning that it is missing has been given.
    pub(crate) expects_initgraph: bool,
    /// The pitch of the speaker in hertz, or 0.
    pub tone: u32,
    pub title: String,
    /// The size that `GetSystemMetrics` gives.
    pub desktop: (usize, usize),
    pub files: Box<dyn Files>,
    pub(crate) vga: Vga,
    /// What the program has written to the ports of the speaker.
    pub(crate) speaker_divisor: u16,
    pub(crate) speaker_gate: u8,
    /// What it has printed, until the host takes it.
    pub printed: Vec<u8>,
    pub(crate) image_files: HashMap<String, ImageFile>,

    /// The bytes that came ahead of the next call.
    pub data: Vec<u8>,
    /// What the last call gave, and how much of its reply has been sent.
    pub(crate) result: i32,
    pub reply: Vec<u8>,
    pub(crate) reply_sent: usize,
    pub(crate) wait: Option<Wait>,
    /// The line that is being typed.
    pub(crate) line: Vec<u8>,
    /// The end of a delay that the program's handlers have interrupted.
    pub(crate) delay_end: Option<Duration>,
    pub notes: Notes,

    /// How often the screen has changed: in all, by the last drawing, and by the last input read.
    pub changes: u64,
    pub(crate) changes_when_drawn: u64,
    pub(crate) changes_when_read: Option<u64>,
    /// How often the program has looked at the keyboard, mouse or clock.
    pub looks: u64,
    pub text_bytes: u64,
    pub delays: Duration,
    pub has_closed_graphics: bool,
    pub has_flipped_page: bool,
}

impl Pc {
    pub fn new(dialect: Dialect, fonts: Fonts, files: Box<dyn Files>) -> Pc {
        Pc {
            dialect,
            screen: Screen::new(dialect, fonts),
            console: Console::new(TEXT_SCREEN, 16),
            chinese: None,
            last_console: None,
            keyboard: Keyboard::default(),
            mouse: Mouse::default(),
            clock: Clock::default(),
            showing: Showing::Text,
            expects_initgraph: true,
            tone: 0,
            title: String::new(),
            desktop: (1366, 768),
            files,
            vga: Vga::new(0x12),
            speaker_divisor: 0,
            speaker_gate: 0,
            printed: Vec::new(),
            image_files: HashMap::new(),
            data: Vec::new(),
            result: 0,
            reply: Vec::new(),
            reply_sent: 0,
            wait: None,
            line: Vec::new(),
            delay_end: None,
            notes: Notes::default(),
            changes: 0,
            changes_when_drawn: 0,
            changes_when_read: None,
            looks: 0,
            text_bytes: 0,
            delays: Duration::ZERO,
            has_closed_graphics: false,
            has_flipped_page: false,
        }
    }

    #[inline]
    pub fn put_pixel(&mut self, x: i32, y: i32, color: i32) {
        self.count_drawing("putpixel");
        match self.dialect {
            Dialect::TurboC | Dialect::Plain => {
                self.screen.put_pixel((x as i16).into(), (y as i16).into(), color)
            }
            Dialect::WinBgim => self.screen.put_pixel(x, y, color),
        }
    }

    /// The answer to the last call, or what it is still waiting for.
    pub fn answer(&mut self) -> Result<i32, Wait> {
        let Some(wait) = self.wait else { return Ok(self.result) };
        let answer = match wait {
            Wait::Key => self.keyboard.read().map(|key| self.count_input(key.into())),
            Wait::Line(room) => self.edit_line(room).map(|length| self.count_input(length)),
            Wait::Until(due) if self.delay_end.is_some() && self.clock.now() >= due => {
                self.delay_end = None;
                Some(0)
            }
            Wait::Until(_) => None,
        };
        let Some(answer) = answer else { return Err(wait) };
        self.wait = None;
        Ok(answer)
    }

    /// The next piece of the last call's reply.
    pub fn next_reply(&mut self, room: usize) -> &[u8] {
        let start = self.reply_sent;
        self.reply_sent = self.reply.len().min(start + room);
        &self.reply[start..self.reply_sent]
    }

    /// Takes in the keys that have come. At Enter the line is the reply, and its length is
    /// returned.
    pub(crate) fn edit_line(&mut self, room: usize) -> Option<i32> {
        while let Some(key) = self.keyboard.read() {
            self.looks += 1;
            match key as u8 {
                b'\r' => {
                    self.write(b"\n", Color::LightGray);
                    self.reply = std::mem::take(&mut self.line);
                    self.reply.push(b'\n');
                    return Some(self.reply.len() as i32);
                }
                0x08 if self.line.pop().is_some() => {
                    self.change_text(|console, picture| console.rub_out(picture))
                }
                byte @ (b'\t' | b' '..) if self.line.len() < room => {
                    self.line.push(byte);
                    self.write(&[if byte == b'\t' { b' ' } else { byte }], Color::LightGray);
                }
                _ => {}
            }
        }
        None
    }

    pub fn has_unfinished_line(&self) -> bool {
        !self.line.is_empty()
    }

    /// The colour at a point of the viewport, or black off the screen.
    pub fn pixel(&self, x: i32, y: i32) -> i32 {
        crate::images::color_at(&self.screen, x, y)
    }

    /// The time until the program's `delay` ends.
    pub fn delay_left(&self) -> Duration {
        self.delay_end.unwrap_or_default().saturating_sub(self.clock.now())
    }

    /// Writes to standard output, in `color` if it is over graphics.
    pub fn print(&mut self, text: &[u8], color: Color) {
        self.printed.extend(text);
        self.write(text, color);
    }

    pub(crate) fn write(&mut self, text: &[u8], color: Color) {
        let attribute = match (self.showing, self.dialect) {
            (Showing::Graphics, _) => Some(color as u8),
            (_, Dialect::WinBgim) => Some(self.console.attribute),
            _ => None,
        };
        self.text_bytes += text.len() as u64;
        self.change_text(|console, picture| {
            for &byte in text.iter() {
                console.write(byte, attribute, picture);
            }
        });
    }

    /// Under DOS, text in a graphics mode goes into the picture. WinBGIm's programs were written
    /// for a separate console, so their text only lies over it, and scrolls alone.
    pub(crate) fn change_text(&mut self, change: impl FnOnce(&mut Console, &mut Picture)) {
        if self.showing == Showing::LastPicture {
            self.showing = Showing::Text;
        }
        let shares_picture = self.showing == Showing::Graphics && self.dialect != Dialect::WinBgim;
        let mut picture = if shares_picture { Some(&mut self.screen.canvas) } else { None };
        change(&mut self.console, &mut picture);
        self.changes += 1;
    }

    #[inline]
    pub(crate) fn count_drawing(&mut self, call: &str) {
        if self.showing == Showing::Graphics {
            self.changes += 1;
            self.changes_when_drawn = self.changes;
        } else if self.expects_initgraph {
            self.expects_initgraph = false;
            self.notes.add(notes::BEFORE_INITGRAPH, &[&call]);
        }
    }

    /// Counts a look at the keyboard, mouse or clock, and passes on what it found.
    pub fn count_look(&mut self, found: i32) -> i32 {
        self.looks += 1;
        self.clock.advance(self.clock.look);
        found
    }

    /// Like [`count_look`](Self::count_look), for a poll whose result is 0 unless the user acted.
    pub(crate) fn count_input(&mut self, input: i32) -> i32 {
        if input != 0 {
            self.changes_when_read = Some(self.changes);
        }
        self.count_look(input)
    }

    pub fn inputs(&self) -> i32 {
        self.keyboard.events.wrapping_add(self.mouse.events)
    }

    pub(crate) fn start_graphics(&mut self, mode: Mode) {
        self.screen.set_mode(mode);
        self.vga = Vga::new(0x12);
        let letter_height = match self.screen.size().1 {
            _ if self.screen.is_own_window() => 16,
            200 => 8,
            350 => 14,
            _ => 16,
        };
        self.replace_console(self.screen.size(), letter_height);
        if self.dialect != Dialect::WinBgim {
            // conio.h still believes in the text mode's 25 rows.
            self.console.window.bottom = self.console.window.bottom.min(24);
        }
        self.showing = Showing::Graphics;
        self.expects_initgraph = false;
        self.count_drawing("initgraph");
    }

    pub(crate) fn close_graphics(&mut self) {
        if self.showing == Showing::Graphics {
            self.has_closed_graphics = true;
            self.showing = Showing::LastPicture;
            self.last_console = Some(self.replace_console(TEXT_SCREEN, 16));
        }
    }

    /// Returns the old console, whose attribute stays.
    pub(crate) fn replace_console(
        &mut self,
        size: (usize, usize),
        letter_height: usize,
    ) -> Console {
        let mut console = Console::new(size, letter_height);
        console.attribute = self.console.attribute;
        std::mem::replace(&mut self.console, console)
    }

    /// The bytes that came ahead of a call, as a title or a file's name. A process sends UTF-8.
    pub(crate) fn data_as_text(&self) -> String {
        if self.chinese.is_some() {
            return encoding_rs::GBK.decode_without_bom_handling(&self.data).0.into_owned();
        }
        String::from_utf8(self.data.clone()).unwrap_or_else(|_| borland::text_of(&self.data))
    }
}
