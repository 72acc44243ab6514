//! A finger on the frame: a tap is a click, a swipe an arrow, and a point of a board takes two taps.

use fangkuai_arcade::shell::Shell;
use fangkuai_kit::{Action, Event, Key, Mouse};

use super::messages::{Act, Touch};

/// The pixels that a finger travels for each press of an arrow, or notch of the wheel.
const STRIDE: i32 = 28;

#[derive(Default)]
pub struct Finger {
    /// Where its present stride began, and whether there has been one before.
    down: Option<((i32, i32), bool)>,
    /// The point that waits for its second tap, and the pixel of the first.
    aimed: Option<(Action, (i32, i32))>,
}

fn click((x, y): (i32, i32)) -> Vec<Event> {
    vec![Event::Click(x, y), Event::ClickEnd(x, y)]
}

/// The point of a board that a click would play.
fn point_at(shell: &Shell, (x, y): (i32, i32)) -> Option<Action> {
    let mut game = shell.running_play()?.round().game().snapshot();
    let editor = game.editor()?;
    let actions = [Mouse::Press, Mouse::Release]
        .map(|mouse| editor.mouse(mouse, x, y, fangkuai_kit::Frame::Desk));
    actions.into_iter().flatten().find(|action| matches!(action, Action::Point(..)))
}

impl Finger {
    pub fn events(&mut self, Touch { act, x, y }: Touch, shell: &Shell) -> Vec<Event> {
        let has_board = shell.running_play().is_some_and(|play| play.round().controls().mouse);
        match (act, self.down) {
            (Act::Press, _) => {
                self.down = Some(((x, y), false));
                vec![Event::Pointer(x, y)]
            }
            (Act::Move, Some(_)) if has_board => vec![Event::Pointer(x, y)],
            (Act::Move, Some((from, _))) => self.swipe(from, (x, y), shell),
            (Act::Release, Some((_, has_swiped))) => {
                self.down = None;
                if has_swiped { Vec::new() } else { self.tap((x, y), shell) }
            }
            (_, None) => Vec::new(),
        }
    }

    fn swipe(&mut self, from: (i32, i32), to: (i32, i32), shell: &Shell) -> Vec<Event> {
        let (across, down) = (to.0 - from.0, to.1 - from.1);
        if across.abs().max(down.abs()) < STRIDE {
            return Vec::new();
        }
        self.down = Some((to, true));
        let key = match (across.abs() > down.abs(), across > 0, down > 0) {
            (true, false, _) => Key::Left,
            (true, true, _) => Key::Right,
            (false, _, false) => Key::Up,
            (false, _, true) => Key::Down,
        };
        match shell.running_play() {
            Some(play) => {
                let key = super::pads::key_for_arrow(play, key);
                key.into_iter().flat_map(|key| [Event::Down(key), Event::Up(key)]).collect()
            }
            None if matches!(key, Key::Up | Key::Down) => vec![Event::Wheel(-down.signum())],
            None => Vec::new(),
        }
    }

    fn tap(&mut self, at: (i32, i32), shell: &Shell) -> Vec<Event> {
        let before = self.aimed.take().map(|(point, _)| point);
        match point_at(shell, at) {
            Some(point) if Some(point) != before => {
                self.aimed = Some((point, at));
                vec![Event::Pointer(at.0, at.1)]
            }
            _ => click(at),
        }
    }

    /// What a button of the pad does in place of its key: the first of a game's buttons plays the
    /// point that a tap has aimed at. Any button ends the aim.
    pub fn confirmed_by(&mut self, key: Key, shell: &Shell) -> Option<Vec<Event>> {
        let (_, at) = self.aimed.take()?;
        (super::pads::first_action(shell.running_play()?) == Some(key)).then(|| click(at))
    }
}
