//! Held left and right keys: delayed auto shift (DAS), its repeat rate (ARR) and the DAS cut.

use super::handling::Handling;
use super::stack::COLUMNS;

/// Times here are in tenths of a tick.
const TICK: i32 = 10;

/// The latest direction repeats. Unlike `kit::Repeat`, the other keeps its charge meanwhile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AutoShift {
    das: i32,
    arr: i32,
    cut: i32,
    /// Each direction, -1 or 1, with the time until it repeats. The latest is last. A repeat that
    /// fell between two ticks is overdue, so its time is negative.
    held: Vec<(i32, i32)>,
}

impl AutoShift {
    pub fn new(handling: &Handling) -> AutoShift {
        let [das, arr, cut] = [handling.das, handling.arr, handling.das_cut].map(|t| t.0 as i32);
        AutoShift { das, arr, cut, held: Vec::new() }
    }

    /// Takes in a key that went down `charge` ticks ago. Returns whether the press moves the
    /// piece, which it leaves to the repeat if that is due.
    pub fn press(&mut self, dx: i32, charge: u16) -> bool {
        let wait = self.das - TICK * i32::from(charge);
        self.held.retain(|held| held.0 != dx);
        self.held.push((dx, wait.max(0)));
        wait > 0
    }

    pub fn release(&mut self, dx: i32) {
        // The tap shows for at least a tick before the other direction takes it back.
        if let [(_, wait), (latest, _)] = &mut self.held[..]
            && *latest == dx
        {
            *wait = (*wait).max(self.arr).max(TICK);
        }
        self.held.retain(|held| held.0 != dx);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// Holds the repeat back for the DAS cut, after a turn or for a new piece.
    pub fn cut(&mut self) {
        if self.cut > 0 {
            self.held.iter_mut().for_each(|(_, wait)| *wait = self.cut.max(*wait));
        }
    }

    /// The columns by which the repeat moves the piece in this tick, negative to the left.
    pub fn due(&self) -> i32 {
        match self.held.last() {
            Some(&(dx, ..=0)) if self.arr == 0 => dx * COLUMNS,
            Some(&(dx, wait @ ..=0)) => dx * (1 - wait / self.arr),
            _ => 0,
        }
    }

    pub fn end_tick(&mut self) {
        let repeats = self.due().abs();
        let Some(((_, wait), earlier)) = self.held.split_last_mut() else { return };
        *wait = (*wait + repeats * self.arr - TICK).max(1 - TICK);
        earlier.iter_mut().for_each(|(_, wait)| *wait = (*wait - TICK).max(0));
    }
}
