//! Repeating a held button on the game's own clock.

use super::{Action, Button};

/// Repeats the latest of the buttons that are held. When it is let go, the one before resumes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repeat<B = Button> {
    delay: u32,
    interval: u32,
    held: Vec<B>,
    /// Calls of `tick` up to and with the next repeat.
    due: u32,
}

impl<B: Copy + PartialEq> Repeat<B> {
    /// The first repeat comes `delay` ticks after the press, the others every `interval` ticks.
    pub fn new(delay: u32, interval: u32) -> Self {
        Repeat { delay, interval, held: Vec::new(), due: 0 }
    }

    pub fn press(&mut self, button: B) {
        self.held.retain(|&held| held != button);
        self.held.push(button);
        self.due = self.delay + 1;
    }

    pub fn release(&mut self, button: B) {
        if self.held.last() == Some(&button) {
            self.due = self.delay + 1;
        }
        self.held.retain(|&held| held != button);
    }

    /// The button that repeats in this tick. Call it once a tick, after the tick's actions.
    pub fn tick(&mut self) -> Option<B> {
        let button = *self.held.last()?;
        self.due -= 1;
        (self.due == 0).then(|| {
            self.due = self.interval.max(1);
            button
        })
    }
}

impl Repeat {
    /// Follows an action if it presses or releases one of `buttons`.
    pub fn follow(&mut self, action: Action, buttons: &[Button]) {
        match action {
            Action::Press(b) | Action::Held(b, _) if buttons.contains(&b) => self.press(b),
            Action::Release(b) => self.release(b),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next(repeat: &mut Repeat<char>, ticks: usize) -> String {
        (0..ticks).map(|_| repeat.tick().unwrap_or('.')).collect()
    }

    #[test]
    fn a_held_button_repeats_after_the_delay_and_resumes_after_another() {
        let mut repeat = Repeat::new(3, 2);
        repeat.press('a');
        assert_eq!(next(&mut repeat, 8), "...a.a.a");
        repeat.press('b');
        assert_eq!(next(&mut repeat, 4), "...b");
        repeat.release('b');
        assert_eq!(next(&mut repeat, 4), "...a");
        repeat.release('a');
        assert_eq!(next(&mut repeat, 4), "....");
    }
}
