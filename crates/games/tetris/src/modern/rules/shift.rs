//! Held left and right keys: delayed auto shift (DAS), its repeat rate (ARR) and the DAS cut.

use super::handling::Handling;
use super::stack::COLUMNS;

/// Times here are in tenths of a tick.
const TICK: i32 = 10;

/// The direction that was pressed last repeats. Unlike in the kit's `Repeat`, the other direction
/// keeps its charge meanwhile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AutoShift {
    das: i32,
    arr: i32,
    cut: i32,
    /// The directions that are held, in the order of their presses.
    held: Vec<HeldKey>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct HeldKey {
    /// -1 for left, or 1 for right.
    dx: i32,
    /// The time until it repeats. This is negative if a repeat fell between two ticks.
    wait: i32,
}

impl AutoShift {
    pub fn new(handling: &Handling) -> AutoShift {
        let [das, arr, cut] = [handling.das, handling.arr, handling.das_cut].map(|t| t.0 as i32);
        AutoShift { das, arr, cut, held: Vec::new() }
    }

    /// Handles a key that went down `charge` ticks ago. Returns whether the press itself moves
    /// the piece. It does not if the key is fully charged, since the repeat then moves it.
    pub fn press(&mut self, dx: i32, charge: u16) -> bool {
        let wait = self.das - TICK * i32::from(charge);
        self.held.retain(|held| held.dx != dx);
        self.held.push(HeldKey { dx, wait: wait.max(0) });
        wait > 0
    }

    pub fn release(&mut self, dx: i32) {
        // The tap shows for at least a tick before the other direction takes it back.
        if let [earlier, latest] = &mut self.held[..]
            && latest.dx == dx
        {
            earlier.wait = earlier.wait.max(self.arr).max(TICK);
        }
        self.held.retain(|held| held.dx != dx);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// Holds the repeat back for the DAS cut, after a turn or for a new piece.
    pub fn cut(&mut self) {
        if self.cut > 0 {
            for held in &mut self.held {
                held.wait = held.wait.max(self.cut);
            }
        }
    }

    /// The columns by which the repeat moves the piece in this tick, negative to the left.
    pub fn due(&self) -> i32 {
        let Some(&HeldKey { dx, wait }) = self.held.last() else { return 0 };
        if wait > 0 {
            0
        } else if self.arr == 0 {
            dx * COLUMNS
        } else {
            let overdue_repeats = -wait / self.arr;
            dx * (1 + overdue_repeats)
        }
    }

    pub fn end_tick(&mut self) {
        let repeats = self.due().abs();
        let Some((latest, earlier)) = self.held.split_last_mut() else { return };
        latest.wait = (latest.wait + repeats * self.arr - TICK).max(1 - TICK);
        for held in earlier {
            held.wait = (held.wait - TICK).max(0);
        }
    }
}
