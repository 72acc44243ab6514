//! The players' clocks, and their time control: minutes for the game, and seconds for each turn.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, bail};
use fangkuai_kit::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

use super::opening::Player;

const MAX_MINUTES: u32 = 180;
const MAX_INCREMENT: u32 = 180;

/// Written as `5+3`, or as `5` without an increment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TimeControl {
    minutes: u32,
    increment_seconds: u32,
}

impl TimeControl {
    /// What the title offers.
    pub const CHOICES: [Option<TimeControl>; 7] = [
        None,
        Self::of(1, 1),
        Self::of(3, 2),
        Self::of(5, 3),
        Self::of(10, 5),
        Self::of(20, 10),
        Self::of(60, 30),
    ];

    const fn of(minutes: u32, increment_seconds: u32) -> Option<TimeControl> {
        Some(TimeControl { minutes, increment_seconds })
    }

    pub fn minutes_and_seconds(self) -> [u32; 2] {
        [self.minutes, self.increment_seconds]
    }
}

/// The ticks that each player has left.
#[derive(Clone)]
pub struct Clocks {
    left: [u32; 2],
    increment: u32,
    /// The value of `left` at the start of each turn, including the current one, for undo.
    earlier: Vec<[u32; 2]>,
}

impl Clocks {
    pub fn new(control: TimeControl) -> Clocks {
        let left = [control.minutes * 60 * TICKS_PER_SECOND; 2];
        Clocks {
            left,
            increment: control.increment_seconds * TICKS_PER_SECOND,
            earlier: vec![left],
        }
    }

    pub fn left(&self, player: Player) -> u32 {
        self.left[player as usize]
    }

    /// Returns whether the player's time is up.
    pub fn tick(&mut self, player: Player) -> bool {
        self.left[player as usize] = self.left(player).saturating_sub(1);
        self.left(player) == 0
    }

    /// Notes a stone or a choice. The increment comes when the turn passes to the other player.
    pub fn acted(&mut self, player: Player, next: Player) {
        if player != next {
            self.left[player as usize] += self.increment;
        }
        self.earlier.push(self.left);
    }

    /// Sets both clocks back to the start of the previous turn.
    pub fn take_back(&mut self) {
        if self.earlier.len() > 1 {
            self.earlier.pop();
        }
        self.left = self.earlier[self.earlier.len() - 1];
    }
}

impl FromStr for TimeControl {
    type Err = Error;

    fn from_str(text: &str) -> Result<TimeControl> {
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let minutes = minutes.trim().parse().ok().filter(|n| (1..=MAX_MINUTES).contains(n));
        let seconds = seconds.trim().parse().ok().filter(|&n| n <= MAX_INCREMENT);
        let (Some(minutes), Some(increment_seconds)) = (minutes, seconds) else {
            bail!(
                "expected 1 to {MAX_MINUTES} minutes and up to {MAX_INCREMENT} seconds a move, \
                 such as 5+3"
            );
        };
        Ok(TimeControl { minutes, increment_seconds })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}+{}", self.minutes, self.increment_seconds)
    }
}

impl TryFrom<String> for TimeControl {
    type Error = Error;

    fn try_from(text: String) -> Result<TimeControl> {
        text.parse()
    }
}

impl From<TimeControl> for String {
    fn from(control: TimeControl) -> String {
        control.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_control_is_minutes_and_seconds_within_limits() {
        assert_eq!(" 5 + 3".parse().ok(), TimeControl::of(5, 3));
        assert_eq!("10".parse().ok(), TimeControl::of(10, 0));
        for bad in ["", "0", "181", "5+", "5+181", "-1", "1.5", "5+3+1"] {
            assert!(bad.parse::<TimeControl>().is_err(), "{bad}");
        }
    }
}
