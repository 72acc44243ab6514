//! Which keys press which buttons.

use std::collections::BTreeMap;

use super::action::Button;
use super::key::Key;
use super::phrase::Phrase;
use super::words;

/// A button, what it does in a mode, and its usual keys.
pub struct Binding {
    pub button: Button,
    /// At most 96 pixels. Neighbours with the same label share a line in lists of keys.
    pub label: Phrase,
    /// None, for a button that only the mouse presses.
    pub keys: &'static [Key],
}

impl Binding {
    pub const fn new(button: Button, label: Phrase, keys: &'static [Key]) -> Binding {
        Binding { button, label, keys }
    }
}

/// A mode's keys. Modes that have the same `name` share the player's bindings.
pub struct Controls {
    /// The table under `[keys]` in the settings file.
    pub name: &'static str,
    /// Its name on the settings screen: at most 160 pixels.
    pub title: Phrase,
    pub bindings: &'static [Binding],
    /// Whether characters arrive, as `Action::Char`.
    pub text: bool,
    pub mouse: bool,
    /// Whether the restart key works in the middle of play.
    pub quick_restart: bool,
}

pub const PAUSE: Button = Button::new("pause");
pub const RESTART: Button = Button::new("restart");

/// The keys that every mode has. Esc pauses whatever else is bound to that.
pub static ARCADE_CONTROLS: Controls = Controls {
    name: "arcade",
    title: words::EVERY_GAME,
    bindings: &[
        Binding::new(PAUSE, words::PAUSE, &[Key::Esc]),
        Binding::new(RESTART, words::AGAIN, &[Key::RESTART]),
    ],
    text: false,
    mouse: false,
    quick_restart: false,
};

/// The buttons of one table whose keys the player has chosen.
pub type KeyChanges = BTreeMap<Button, Vec<Key>>;

/// Keys that bear another sign than their name on the player's keyboard.
pub type KeyMarks = Vec<(Key, char)>;

/// Where a button goes that has lost all its keys, if no other button has left one free.
const SPARE_KEYS: &str = "qefgbvmnjkl1234567890";

/// A mode's bindings and the arcade's, with the player's changes.
#[derive(Default)]
pub struct Keymap {
    /// The mode's bindings, and after them the arcade's.
    bound: Vec<(&'static Binding, Vec<Key>)>,
    /// How many of them are the mode's.
    of_the_mode: usize,
    /// The buttons that lost all their usual keys, and the key that each has instead.
    pub moved: Vec<(Button, Key)>,
    pub marks: KeyMarks,
}

impl Keymap {
    /// A key that the player has bound no longer does what it usually does. A button that would be
    /// left with no key gets one that the change has freed, so that two buttons swap their keys.
    pub fn new(
        controls: &'static Controls,
        changes: &KeyChanges,
        arcade_changes: &KeyChanges,
    ) -> Keymap {
        let own = controls.bindings.iter().map(|binding| (binding, changes));
        let arcade = ARCADE_CONTROLS.bindings.iter().map(|binding| (binding, arcade_changes));
        let wishes: Vec<_> = own.chain(arcade).map(|(b, from)| (b, from.get(&b.button))).collect();
        let mut keymap = Keymap {
            bound: wishes.iter().map(|&(binding, _)| (binding, Vec::new())).collect(),
            of_the_mode: controls.bindings.len(),
            ..Keymap::default()
        };
        // The player's own keys go first, then the usual ones that are still free, then spare ones.
        for (index, (_, chosen)) in wishes.iter().enumerate() {
            for &key in chosen.iter().copied().flatten() {
                keymap.give(index, key);
            }
        }
        for (index, (binding, chosen)) in wishes.iter().enumerate() {
            if chosen.is_none_or(|keys| !keys.is_empty()) && keymap.bound[index].1.is_empty() {
                for &key in binding.keys {
                    keymap.give(index, key);
                }
            }
        }
        for (index, (binding, chosen)) in wishes.iter().enumerate() {
            let wants_keys = !chosen.map_or(binding.keys, Vec::as_slice).is_empty();
            if wants_keys && keymap.bound[index].1.is_empty() {
                keymap.find_another_key(index);
            }
        }
        keymap
    }

    fn owner(&self, key: Key) -> Option<usize> {
        self.bound.iter().position(|(_, keys)| keys.contains(&key))
    }

    fn give(&mut self, index: usize, key: Key) {
        if self.owner(key).is_none() {
            self.bound[index].1.push(key);
        }
    }

    fn find_another_key(&mut self, index: usize) {
        let binding = self.bound[index].0;
        let takers = binding.keys.iter().filter_map(|&key| self.owner(key));
        let freed = takers.chain(0..self.bound.len()).flat_map(|other| self.bound[other].0.keys);
        let free = |key: &Key| key.is_bindable() && self.owner(*key).is_none();
        if let Some(key) = freed.copied().chain(SPARE_KEYS.chars().map(Key::Char)).find(free) {
            self.give(index, key);
            self.moved.push((binding.button, key));
        }
    }

    fn pressed(&self, key: Key) -> Option<usize> {
        let either_side = |(_, keys): &(_, Vec<Key>)| keys.iter().any(|bound| bound.matches(key));
        self.owner(key).or_else(|| self.bound.iter().position(either_side))
    }

    /// The mode's button that a key presses.
    pub fn button(&self, key: Key) -> Option<Button> {
        let index = self.pressed(key).filter(|&index| index < self.of_the_mode)?;
        Some(self.bound[index].0.button)
    }

    /// Whether a key presses this button, which may be [`PAUSE`] or [`RESTART`].
    pub fn presses(&self, key: Key, button: Button) -> bool {
        self.pressed(key).is_some_and(|index| self.bound[index].0.button == button)
    }

    pub fn keys(&self, button: Button) -> &[Key] {
        let bound = self.bound.iter().find(|(binding, _)| binding.button == button);
        bound.map_or(&[], |(_, keys)| keys)
    }

    /// The mode's bindings, each with its keys.
    pub fn bindings(&self) -> &[(&'static Binding, Vec<Key>)] {
        &self.bound[..self.of_the_mode]
    }

    /// A key's name on screen, as the player's keyboard has it.
    pub fn key_label(&self, key: Key) -> String {
        let mark = self.marks.iter().find(|(marked, _)| *marked == key);
        mark.map_or_else(|| key.label(), |(_, mark)| mark.to_string())
    }

    /// The name on screen of a button's first key.
    pub fn label(&self, button: Button) -> String {
        self.keys(button).first().map(|&key| self.key_label(key)).unwrap_or_default()
    }

    /// The lines of a list of keys: what is done, and the alternative keys that do it, such as
    /// `↑←↓→` and `WASD`.
    pub fn lines(&self) -> Vec<(Phrase, Vec<String>)> {
        let line = |group: &[(&Binding, Vec<Key>)]| {
            let alternative = |nth: usize| {
                let keys = group.iter().filter_map(|(_, keys)| keys.get(nth));
                let labels: Vec<String> = keys.map(|&key| self.key_label(key)).collect();
                let short = labels.iter().all(|label| label.chars().count() == 1);
                labels.join(if short { "" } else { "/" })
            };
            let alternatives = (0..).map(alternative).take_while(|keys| !keys.is_empty());
            (group[0].0.label, alternatives.collect::<Vec<_>>())
        };
        let groups = self.bindings().chunk_by(|a, b| a.0.label == b.0.label);
        groups.map(line).filter(|(_, alternatives)| !alternatives.is_empty()).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const JUMP: Button = Button::new("jump");
    const DUCK: Button = Button::new("duck");
    static CONTROLS: Controls = Controls {
        name: "test",
        bindings: &[
            Binding::new(JUMP, words::MOVE, &[Key::Space]),
            Binding::new(DUCK, words::HINT, &[Key::Char('c'), Key::Shift]),
        ],
        ..ARCADE_CONTROLS
    };

    fn with(own: &[(Button, Key)], arcade: &[(Button, Key)]) -> Keymap {
        let table =
            |changes: &[(Button, Key)]| changes.iter().map(|&(b, k)| (b, vec![k])).collect();
        Keymap::new(&CONTROLS, &table(own), &table(arcade))
    }

    #[test]
    fn a_button_whose_key_is_taken_gets_the_one_that_was_left_free() {
        assert_eq!(with(&[(DUCK, Key::Space)], &[]).moved, [(JUMP, Key::Char('c'))]);
        assert_eq!(with(&[(JUMP, Key::RESTART)], &[]).moved, [(RESTART, Key::Space)]);
        assert_eq!(with(&[], &[(RESTART, Key::Space)]).moved, [(JUMP, Key::RESTART)]);
    }

    #[test]
    fn one_shift_key_can_be_bound_apart_from_the_other() {
        let keymap = with(&[(JUMP, Key::RightShift)], &[]);
        let buttons = [Key::LeftShift, Key::RightShift].map(|key| keymap.button(key));
        assert_eq!(buttons, [Some(DUCK), Some(JUMP)]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_button_keeps_a_key_that_presses_it(picks in [0..6_usize, 0..6, 0..6, 0..6]) {
            let keys = [Key::Space, Key::Char('c'), Key::Shift, Key::RESTART, Key::Char('q')];
            let buttons = [JUMP, DUCK, PAUSE, RESTART];
            let change = |nth: usize| Some((buttons[nth], *keys.get(picks[nth])?));
            let [own, arcade] = [0..2, 2..4].map(|nths| Vec::from_iter(nths.filter_map(change)));
            let keymap = with(&own, &arcade);
            for button in buttons {
                prop_assert!(keymap.presses(keymap.keys(button)[0], button));
            }
        }
    }
}
