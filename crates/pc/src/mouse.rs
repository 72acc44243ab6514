//! The mouse, as the DOS driver and WinBGIm report it.

use std::collections::VecDeque;
use std::time::Duration;

const DOUBLE_CLICK: Duration = Duration::from_millis(400);
/// Windows' number for a move. Down, up and double click of each button follow it.
const WM_MOUSEMOVE: i32 = 0x200;
const KINDS: usize = 10;
const LONGEST_QUEUE: usize = 1000;

type Point = (i32, i32);

#[derive(Clone, Copy)]
pub enum MouseButton {
    Left,
    Right,
    Middle,
}

/// The mouse events of one kind, such as presses of the left button.
#[derive(Default)]
struct EventLog {
    /// The points that WinBGIm has not handed out: only the last, unless it was asked to queue.
    points: VecDeque<Point>,
    is_queued: bool,
    /// For the DOS driver: how many there were since it was asked, and where the last was.
    count: i32,
    last: Point,
}

#[derive(Default)]
pub struct Mouse {
    pub at: Point,
    /// A bit for each button that is down, and for each that went down since the last look.
    held: i32,
    tapped: i32,
    last_press: [Option<Duration>; 3],
    logs: [EventLog; KINDS],
    /// The driver's limits across and down.
    limits: [Option<(i32, i32)>; 2],
    /// Where it was when its motion was last asked for.
    moved_from: Point,
    pub events: i32,
}

impl Mouse {
    /// `kind` is the number of the Windows message, counted from `WM_MOUSEMOVE`.
    fn record(&mut self, kind: usize) {
        let log = &mut self.logs[kind];
        if !log.is_queued || log.points.len() == LONGEST_QUEUE {
            log.points.pop_front();
        }
        log.points.push_back(self.at);
        log.count = log.count.wrapping_add(1);
        log.last = self.at;
        self.events = self.events.wrapping_add(1);
    }

    pub fn move_to(&mut self, x: i32, y: i32) {
        if self.at != (x, y) {
            self.at = (x, y);
            self.record(0);
        }
    }

    pub fn set_button(&mut self, button: MouseButton, is_down: bool, now: Duration) {
        let (index, bit) = (button as usize, 1 << button as i32);
        self.record(3 * index + if is_down { 1 } else { 2 });
        if !is_down {
            self.held &= !bit;
            return;
        }
        self.held |= bit;
        self.tapped |= bit;
        match self.last_press[index].take() {
            Some(last) if now - last < DOUBLE_CLICK => self.record(3 * index + 3),
            _ => self.last_press[index] = Some(now),
        }
    }

    /// The buttons of `mask` that are down. A click between two looks counts as down once.
    pub fn take_buttons(&mut self, mask: i32) -> i32 {
        let buttons = (self.held | self.tapped) & mask;
        self.tapped &= !mask;
        buttons
    }

    fn of_message(&mut self, message: i32) -> Option<&mut EventLog> {
        self.logs.get_mut(usize::try_from(message.checked_sub(WM_MOUSEMOVE)?).ok()?)
    }

    /// Whether an event with this Windows message is waiting to be taken.
    pub fn has_click(&mut self, message: i32) -> bool {
        self.of_message(message).is_some_and(|log| !log.points.is_empty())
    }

    /// Takes the point of the oldest waiting event with this Windows message.
    pub fn take_click(&mut self, message: i32) -> Option<Point> {
        self.of_message(message)?.points.pop_front()
    }

    pub fn set_queued(&mut self, message: i32, is_queued: bool) {
        if let Some(log) = self.of_message(message) {
            log.is_queued = is_queued;
        }
    }

    /// Serves interrupt 0x33. It takes the registers AX to DX and returns their new values, or
    /// `None` for a function that is not supported.
    pub fn call_driver(&mut self, registers: [i32; 4], screen: (usize, usize)) -> Option<[i32; 4]> {
        let [function, button, cx, dx] = registers;
        let limited = |value: i32, limits: Option<(i32, i32)>, side: usize| {
            let (low, high) = limits.unwrap_or((0, side as i32 - 1));
            value.clamp(low, high)
        };
        let limits = self.limits;
        let inside =
            |(x, y): Point| (limited(x, limits[0], screen.0), limited(y, limits[1], screen.1));
        match function {
            0x00 | 0x21 => {
                self.limits = [None; 2];
                return Some([0xFFFF, 3, cx, dx]);
            }
            0x03 => {
                let (x, y) = inside(self.at);
                return Some([function, self.take_buttons(7), x, y]);
            }
            0x04 => self.at = (cx, dx),
            0x05 | 0x06 => {
                let kind = 3 * button.clamp(0, 2) + function - 4;
                let log = &mut self.logs[kind as usize];
                let (x, y) = inside(log.last);
                return Some([self.held, std::mem::take(&mut log.count), x, y]);
            }
            0x07 | 0x08 => self.limits[function as usize - 7] = Some((cx.min(dx), cx.max(dx))),
            0x0B => {
                let from = std::mem::replace(&mut self.moved_from, self.at);
                return Some([function, button, self.at.0 - from.0, self.at.1 - from.1]);
            }
            // The pointer is the system's: always shown, in its own shape and at its own speed.
            0x01 | 0x02 | 0x09 | 0x0A | 0x0F | 0x10 | 0x13 | 0x1A | 0x1D => {}
            _ => return None,
        }
        Some(registers)
    }
}
