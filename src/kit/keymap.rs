//! Which keys press which buttons.

use std::collections::BTreeMap;

use super::{Button, Controls, Key, Phrase};

/// A button, what it does in a mode, and its default keys.
pub struct Binding {
    pub button: Button,
    /// At most 96 pixels. Neighbours with the same label share a line in lists of keys.
    pub label: Phrase,
    pub keys: &'static [Key],
}

impl Binding {
    pub const fn new(button: Button, label: Phrase, keys: &'static [Key]) -> Binding {
        Binding { button, label, keys }
    }
}

/// A mode's bindings, with the player's changes.
#[derive(Default)]
pub struct Keymap(Vec<(&'static Binding, Vec<Key>)>);

impl Keymap {
    /// A key that the player has bound no longer does what it did by default.
    pub fn new(controls: &'static Controls, changes: &BTreeMap<Button, Vec<Key>>) -> Keymap {
        let is_free = |key: &Key| !changes.values().any(|keys| keys.contains(key));
        let keys = |binding: &Binding| match changes.get(&binding.button) {
            Some(keys) => keys.clone(),
            None => binding.keys.iter().copied().filter(is_free).collect(),
        };
        Keymap(controls.bindings.iter().map(|b| (b, keys(b))).collect())
    }

    pub fn button(&self, key: Key) -> Option<Button> {
        let bound = self.0.iter().find(|(_, keys)| keys.contains(&key));
        bound.map(|(binding, _)| binding.button)
    }

    pub fn keys(&self, button: Button) -> &[Key] {
        let bound = self.0.iter().find(|(binding, _)| binding.button == button);
        bound.map_or(&[], |(_, keys)| keys)
    }

    /// The name on screen of a button's first key.
    pub fn label(&self, button: Button) -> String {
        let first = self.keys(button).first();
        first.map(|key| key.label()).unwrap_or_default()
    }

    /// The lines of a list of keys: what is done, and the alternative keys that do it, such as
    /// `↑←↓→` and `WASD`.
    pub fn lines(&self) -> Vec<(Phrase, Vec<String>)> {
        let groups = self.0.chunk_by(|a, b| a.0.label == b.0.label);
        groups
            .map(|group| {
                let alternative = |nth: usize| {
                    let keys = group.iter().filter_map(|(_, keys)| keys.get(nth));
                    let labels: Vec<String> = keys.map(|key| key.label()).collect();
                    let short = labels.iter().all(|label| label.chars().count() == 1);
                    labels.join(if short { "" } else { "/" })
                };
                let alternatives = (0..).map(alternative).take_while(|keys| !keys.is_empty());
                (group[0].0.label, alternatives.collect())
            })
            .collect()
    }
}
