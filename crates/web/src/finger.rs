//! A finger on the frame: a tap is a click, a swipe is an arrow, and on a board it may drag.

use fangkuai_arcade::shell::Shell;
use fangkuai_kit::{Event, Key};

use super::bindings::key_for_arrow;
use super::messages::{Act, Touch};

/// The pixels that a finger travels for each press of an arrow, or notch of the wheel.
const STRIDE: i32 = 24;
/// The pixels that a tap may slip before it counts as a drag.
const SLIP: i32 = 6;

type Point = (i32, i32);

#[derive(Clone, Copy, Default)]
pub enum Finger {
    /// Lifted, or with nothing more to do until it is.
    #[default]
    Idle,
    /// Where it came down.
    Resting(Point),
    /// Where its present stride began.
    Swiping(Point),
    Dragging,
}

fn distance(from: Point, to: Point) -> i32 {
    (to.0 - from.0).abs().max((to.1 - from.1).abs())
}

impl Finger {
    pub fn events(&mut self, Touch { act, x, y }: Touch, shell: &mut Shell) -> Vec<Event> {
        let has_board = shell.running_play().is_some_and(|play| play.round().controls().mouse);
        let (next, events) = match (act, *self) {
            (Act::Press, _) => (Finger::Resting((x, y)), Vec::new()),
            (Act::Move, Finger::Resting(from)) if has_board && distance(from, (x, y)) > SLIP => {
                if shell.tap(from.0, from.1) {
                    (Finger::Idle, Vec::new())
                } else {
                    (Finger::Dragging, vec![Event::Click(from.0, from.1), Event::Pointer(x, y)])
                }
            }
            (Act::Move, Finger::Resting(from) | Finger::Swiping(from))
                if distance(from, (x, y)) >= STRIDE =>
            {
                (Finger::Swiping((x, y)), swipe(from, (x, y), shell))
            }
            (Act::Move, Finger::Dragging) => (Finger::Dragging, vec![Event::Pointer(x, y)]),
            (Act::Move, same) => (same, Vec::new()),
            (Act::Release, Finger::Resting((x, y))) => (Finger::Idle, tap((x, y), shell)),
            (Act::Release, Finger::Dragging) => (Finger::Idle, vec![Event::ClickEnd(x, y), LIFT]),
            (Act::Release, _) => (Finger::Idle, Vec::new()),
        };
        *self = next;
        events
    }
}

/// A lifted finger points at nothing, so no row stays lit where it was.
const LIFT: Event = Event::Pointer(-1, -1);

fn tap((x, y): Point, shell: &mut Shell) -> Vec<Event> {
    if shell.tap(x, y) { Vec::new() } else { vec![Event::Click(x, y), Event::ClickEnd(x, y), LIFT] }
}

fn swipe(from: Point, to: Point, shell: &Shell) -> Vec<Event> {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let arrow = match (across.abs() > down.abs(), across > 0, down > 0) {
        (true, false, _) => Key::Left,
        (true, true, _) => Key::Right,
        (false, _, false) => Key::Up,
        (false, _, true) => Key::Down,
    };
    match shell.running_play() {
        Some(play) => match key_for_arrow(play, arrow) {
            Some(key) => vec![Event::Down(key), Event::Up(key)],
            None => Vec::new(),
        },
        None if matches!(arrow, Key::Up | Key::Down) => vec![Event::Wheel(-down.signum())],
        None => Vec::new(),
    }
}
