//! Which keys a gamepad's buttons press, on the screen in view.

use fangkuai_arcade::shell::{Play, Shell};
use fangkuai_kit::{Button, Key, Seat};

use super::bindings::{ARROWS, actions, arrows, bound};
use super::pads;

/// Players of falling-block games reach for this on a gamepad's shoulders.
const ON_SHOULDERS: Button = Button::new("hold");

/// The places of a standard gamepad's buttons.
const FACE: [usize; 4] = [0, 1, 2, 3];
const SHOULDERS: [usize; 2] = [4, 5];
const TRIGGERS_AND_STICKS: [usize; 4] = [6, 7, 10, 11];
const SELECT: usize = 8;
const START_BUTTON: usize = 9;
const FIRST_ARROW: usize = 12;

pub type Gamepad = [Option<Key>; 16];

/// One for each seat that people take.
pub fn gamepads(shell: &Shell) -> Vec<Gamepad> {
    let hinted =
        Vec::from_iter(pads::hints(shell).into_iter().filter_map(|hint| match hint.keys[..] {
            [key] => Some(key),
            _ => None,
        }));
    let Some(play) = shell.running_play() else {
        let mut pad = Gamepad::default();
        pad[FIRST_ARROW..].copy_from_slice(&ARROWS.map(|(key, _)| Some(key)));
        let others = hinted.into_iter().filter(|key| ![Key::Enter, Key::Esc].contains(key));
        let keys = [Key::Enter, Key::Esc].into_iter().chain(others);
        fill(&mut pad, keys);
        (pad[START_BUTTON], pad[SELECT]) = (Some(Key::Enter), Some(Key::HELP));
        return vec![pad];
    };
    let is_taken = |seat: &Seat| *seat == Seat::FIRST || arrows(play, *seat) != [None; 4];
    let with_hints = |mut pad: Gamepad| {
        // The first hint pauses or, after the round, starts the next.
        (pad[START_BUTTON], pad[SELECT]) = (hinted.first().copied(), Some(Key::Esc));
        pad
    };
    let seats = [Seat::FIRST, Seat::SECOND].into_iter().filter(is_taken);
    seats.map(|seat| with_hints(seats_gamepad(play, seat))).collect()
}

fn seats_gamepad(play: &Play, seat: Seat) -> Gamepad {
    let mut pad = Gamepad::default();
    pad[FIRST_ARROW..].copy_from_slice(&arrows(play, seat));
    let shoulders = bound(play, ON_SHOULDERS.of(seat)).map(|(key, _)| key);
    for place in SHOULDERS {
        pad[place] = shoulders;
    }
    let mut keys =
        actions(play, seat).into_iter().map(|(key, _)| key).filter(|key| Some(*key) != shoulders);
    // Where Up is no direction, it has the first action, such as the hard drop.
    if pad[FIRST_ARROW].is_none() {
        pad[FIRST_ARROW] = keys.next();
    }
    fill(&mut pad, keys);
    pad
}

/// Gives the keys to the free buttons, the handiest first.
fn fill(pad: &mut Gamepad, keys: impl Iterator<Item = Key>) {
    let places = FACE.into_iter().chain(SHOULDERS).chain(TRIGGERS_AND_STICKS);
    let free = Vec::from_iter(places.filter(|&place| pad[place].is_none()));
    for (place, key) in free.into_iter().zip(keys) {
        pad[place] = Some(key);
    }
}
