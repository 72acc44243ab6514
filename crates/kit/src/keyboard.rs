//! Which keys are down, so that the system's own key repeat never reaches a game.

use crate::{Event, Key};

/// Turns reports about physical keys of type `P` into events, in their order.
pub struct Keyboard<P> {
    held: Vec<(P, Key)>,
    /// Whether the last report was the system repeating a key, whose character follows.
    repeated: bool,
    events: Vec<Event>,
}

impl<P> Default for Keyboard<P> {
    fn default() -> Self {
        Keyboard { held: Vec::new(), repeated: false, events: Vec::new() }
    }
}

impl<P: Copy + PartialEq> Keyboard<P> {
    pub fn new() -> Self {
        Keyboard::default()
    }

    pub fn is_down(&self, key: Key) -> bool {
        self.held.iter().any(|held| held.1 == key)
    }

    pub fn down(&mut self, physical: P, key: Key) {
        self.repeated = self.held.contains(&(physical, key));
        if !self.repeated {
            self.held.push((physical, key));
            self.events.push(Event::Down(key));
        }
    }

    pub fn up(&mut self, physical: P) {
        self.repeated = false;
        if let Some(index) = self.held.iter().position(|held| held.0 == physical) {
            self.events.push(Event::Up(self.held.remove(index).1));
        }
    }

    pub fn character(&mut self, c: char) {
        if !std::mem::take(&mut self.repeated) && !c.is_control() {
            self.events.push(Event::Char(c));
        }
    }

    /// Keys that are let go in another window are never reported, so all count as released.
    pub fn lose_focus(&mut self) {
        self.held.clear();
        self.events.push(Event::FocusLost);
    }

    /// Adds an event of the mouse.
    pub fn push(&mut self, event: Event) {
        self.events.push(event);
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.repeated = false;
        std::mem::take(&mut self.events)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: Key = Key::Char('a');

    #[test]
    fn the_systems_repeats_and_their_characters_are_dropped() {
        let mut keyboard = Keyboard::new();
        for _ in 0..3 {
            keyboard.down(1, A);
            keyboard.character('a');
        }
        keyboard.character('я');
        keyboard.up(1);
        let expected = [Event::Down(A), Event::Char('a'), Event::Char('я'), Event::Up(A)];
        assert_eq!(keyboard.take_events(), expected);
    }

    #[test]
    fn a_key_let_go_out_of_focus_can_be_pressed_again() {
        let mut keyboard = Keyboard::new();
        keyboard.down(1, A);
        keyboard.lose_focus();
        keyboard.down(1, A);
        assert_eq!(keyboard.take_events(), [Event::Down(A), Event::FocusLost, Event::Down(A)]);
    }
}
