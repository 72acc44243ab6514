//! Which keys a touch screen's buttons and a gamepad's press, on the screen in view.
//!
//! Both follow from a mode's bindings and from the footer's hints, so a new mode has them too.

use fangkuai_arcade::round::Phase;
use fangkuai_arcade::shell::{Hint, LEAVE, Play, START, Shell};
use fangkuai_kit::{Button, Key, Lang, Phrase, RESTART, Seat, words};
use serde::Serialize;

/// In the order of a standard gamepad's buttons 12 to 15.
const ARROWS: [(Key, Button); 4] = [
    (Key::Up, Button::UP),
    (Key::Down, Button::DOWN),
    (Key::Left, Button::LEFT),
    (Key::Right, Button::RIGHT),
];
/// So many of a mode's buttons lie under the right thumb.
const UNDER_THUMB: usize = 5;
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

/// Where on the page a button lies.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Group {
    Hints,
    Extras,
    Left,
    Right,
}

#[derive(Serialize)]
pub struct TouchButton {
    key: Key,
    label: String,
    group: Group,
    /// The arrow that it shows in place of its label.
    direction: Option<Key>,
}

/// A key, and what it does.
type Offer = (Key, Phrase);

fn bound(play: &Play, button: Button) -> Option<Offer> {
    let (binding, keys) = play.keymap().bindings().iter().find(|(b, _)| b.button == button)?;
    Some((*keys.first()?, binding.label))
}

fn arrows(play: &Play, seat: Seat) -> [Option<Key>; 4] {
    ARROWS.map(|(_, button)| bound(play, button.of(seat)).map(|(key, _)| key))
}

/// A seat's buttons that are no directions. An Up that does something else, such as turning,
/// comes first.
fn actions(play: &Play, seat: Seat) -> Vec<Offer> {
    let sideways = bound(play, Button::LEFT.of(seat)).map(|(_, label)| label);
    let turn = bound(play, Button::UP.of(seat)).filter(|(_, label)| Some(*label) != sideways);
    let buttons = play.keymap().bindings().iter().map(|(binding, _)| binding.button);
    let is_action = |button: &Button| {
        button.seat() == seat && ARROWS.iter().all(|(_, arrow)| arrow.of(seat) != *button)
    };
    turn.into_iter().chain(buttons.filter(is_action).filter_map(|b| bound(play, b))).collect()
}

pub fn first_action(play: &Play) -> Option<Key> {
    actions(play, Seat::FIRST).first().map(|(key, _)| *key)
}

/// The key that the player has for this arrow's direction.
pub fn key_for_arrow(play: &Play, arrow: Key) -> Option<Key> {
    let (_, button) = ARROWS.iter().find(|(key, _)| *key == arrow)?;
    bound(play, *button).map(|(key, _)| key)
}

/// The footer's hints, with those of the pause's card, and those that the original screen lacks.
fn hints(shell: &Shell) -> Vec<Hint> {
    let mut hints = shell.hints();
    if let Some(play) = shell.play().filter(|_| !shell.has_dialog()) {
        let restart = play.keymap().keys(RESTART).first().copied().unwrap_or(Key::RESTART);
        let leave = Hint::new(Key::Esc, LEAVE);
        hints.extend(match (play.phase(), shell.running_play()) {
            (Phase::Over, _) => vec![Hint::new(restart, words::AGAIN), leave],
            (_, Some(_)) => vec![Hint::new(Key::Esc, words::PAUSE)],
            (Phase::Title, None) => {
                [play.card_hints(), vec![Hint::new(Key::Enter, START), leave]].concat()
            }
            (_, None) => play.card_hints(),
        });
    }
    let mut seen = Vec::new();
    hints.retain(|hint| {
        let is_new = !seen.contains(&hint.label);
        seen.push(hint.label);
        is_new && hint.keys != [Key::HELP] || shell.has_dialog()
    });
    hints.retain(|hint| !shell.shows("menu") || shell.has_dialog() || hint.keys != [Key::Esc]);
    hints
}

pub fn touch_buttons(shell: &Shell, lang: Lang) -> Vec<TouchButton> {
    let mut buttons = Vec::new();
    let mut add = |group, key, label: String, direction| {
        buttons.push(TouchButton { key, label, group, direction });
    };
    let play = shell.running_play();
    let mut crosses = vec![(Group::Left, ARROWS.map(|(key, _)| Some(key)))];
    if let Some(play) = play {
        crosses[0].1 = arrows(play, Seat::FIRST);
        let second = arrows(play, Seat::SECOND);
        // A second player fits on the screen if arrows are all that they need.
        let is_shared = second[0].is_some() && actions(play, Seat::SECOND).is_empty();
        if is_shared {
            crosses.push((Group::Right, second));
        }
        let actions = actions(play, Seat::FIRST);
        let (near, far) =
            actions.split_at(if is_shared { 0 } else { UNDER_THUMB.min(actions.len()) });
        for (group, offers) in [
            (Group::Right, Vec::from_iter(near.iter().rev())),
            (Group::Extras, Vec::from_iter(far)),
        ] {
            for (key, label) in offers {
                add(group, *key, label.get(lang).into(), None);
            }
        }
    }
    for (group, keys) in crosses {
        for (key, (arrow, _)) in keys.into_iter().zip(ARROWS) {
            if let Some(key) = key {
                add(group, key, arrow.to_string(), Some(arrow));
            }
        }
    }
    let mut hints = hints(shell);
    // The most used button lies lowest.
    hints.sort_by_key(|hint| hint.keys == [Key::Enter] && play.is_none());
    for Hint { keys, label } in hints {
        let label = label.get(lang);
        match keys[..] {
            [key @ (Key::Enter | Key::Esc | Key::Space)] if play.is_none() => {
                add(Group::Right, key, label.into(), None)
            }
            [key] => add(Group::Hints, key, label.into(), None),
            [back, on] if ARROWS.iter().all(|(arrow, _)| *arrow != back) => {
                add(Group::Extras, back, format!("- {label}"), None);
                add(Group::Extras, on, format!("+ {label}"), None);
            }
            _ => {}
        }
    }
    buttons
}

/// One for each seat that people take.
pub fn gamepads(shell: &Shell) -> Vec<Gamepad> {
    let hinted = Vec::from_iter(hints(shell).into_iter().filter_map(|hint| match hint.keys[..] {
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
