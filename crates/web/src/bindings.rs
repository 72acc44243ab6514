//! The keys that the player has for a round's buttons, which touch buttons and gamepads press.

use fangkuai_arcade::shell::Play;
use fangkuai_kit::{Button, Key, Phrase, Seat};

/// In the order of a standard gamepad's buttons 12 to 15.
pub const ARROWS: [(Key, Button); 4] = [
    (Key::Up, Button::UP),
    (Key::Down, Button::DOWN),
    (Key::Left, Button::LEFT),
    (Key::Right, Button::RIGHT),
];

/// A key, and what it does.
pub type Offer = (Key, Phrase);

pub fn bound(play: &Play, button: Button) -> Option<Offer> {
    let (binding, keys) = play.keymap().bindings().iter().find(|(b, _)| b.button == button)?;
    Some((*keys.first()?, binding.label))
}

pub fn arrows(play: &Play, seat: Seat) -> [Option<Key>; 4] {
    ARROWS.map(|(_, button)| bound(play, button.of(seat)).map(|(key, _)| key))
}

/// A seat's buttons that are no directions. An Up that does something else, such as turning,
/// comes first.
pub fn actions(play: &Play, seat: Seat) -> Vec<Offer> {
    let sideways = bound(play, Button::LEFT.of(seat)).map(|(_, label)| label);
    let turn = bound(play, Button::UP.of(seat)).filter(|(_, label)| Some(*label) != sideways);
    let buttons = play.keymap().bindings().iter().map(|(binding, _)| binding.button);
    let is_action = |button: &Button| {
        button.seat() == seat && ARROWS.iter().all(|(_, arrow)| arrow.of(seat) != *button)
    };
    turn.into_iter().chain(buttons.filter(is_action).filter_map(|b| bound(play, b))).collect()
}

/// The key that the player has for this arrow's direction.
pub fn key_for_arrow(play: &Play, arrow: Key) -> Option<Key> {
    let (_, button) = ARROWS.iter().find(|(key, _)| *key == arrow)?;
    bound(play, *button).map(|(key, _)| key)
}
