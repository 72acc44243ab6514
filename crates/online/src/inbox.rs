//! Attacks on their way to a field that has a clock of its own.

use std::collections::VecDeque;

use crate::pace::WINDOW;

/// After so many of the field's ticks an attack arrives, whether or not its player admits to having
/// seen it. Matches are replayed by this number, so it is frozen.
const LONGEST_WAY: u32 = 100;
// An honest client never plays further than its window without seeing what was sent to it.
const _: () = assert!(LONGEST_WAY > WINDOW);

/// An attack arrives in the tick in which the field's player first saw it, so that it never changes
/// what that player has already played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inbox<T> {
    /// Each with the field's tick at which it arrives at the latest.
    under_way: VecDeque<(T, u32)>,
    arrived: i16,
}

impl<T> Default for Inbox<T> {
    fn default() -> Inbox<T> {
        Inbox { under_way: VecDeque::new(), arrived: 0 }
    }
}

impl<T> Inbox<T> {
    /// How many attacks have been sent, for [`Match::attacks_on`](crate::Match::attacks_on).
    pub fn sent(&self) -> i16 {
        self.arrived + self.under_way.len() as i16
    }

    /// Sends an attack to a field that has played so many ticks.
    pub fn send(&mut self, attack: T, field_ticks: u32) {
        if self.sent() < i16::MAX {
            self.under_way.push_back((attack, field_ticks + LONGEST_WAY));
        }
    }

    /// The next attack that arrives now. Ask until there is none, before each of the field's ticks.
    pub fn take(&mut self, seen: i16, field_ticks: u32) -> Option<T> {
        let &(_, latest) = self.under_way.front()?;
        if self.arrived >= seen && field_ticks < latest {
            return None;
        }
        self.arrived += 1;
        self.under_way.pop_front().map(|(attack, _)| attack)
    }
}
