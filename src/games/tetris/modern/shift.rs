//! Held left and right keys: delayed auto shift (DAS) and its repeat rate (ARR).

/// The latest direction repeats. Unlike `kit::Repeat`, the other keeps its charge meanwhile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AutoShift {
    das: u32,
    arr: u32,
    /// Each direction, -1 or 1, with the ticks until it repeats. The latest is last.
    held: Vec<(i32, u32)>,
}

impl AutoShift {
    pub fn new(das: u32, arr: u32) -> AutoShift {
        AutoShift { das, arr, held: Vec::new() }
    }

    /// Takes in a key that went down `charge` ticks ago. Returns whether the press moves the
    /// piece, which it leaves to the repeat if that is due.
    pub fn press(&mut self, dx: i32, charge: u32) -> bool {
        self.held.retain(|held| held.0 != dx);
        self.held.push((dx, self.das.saturating_sub(charge)));
        charge < self.das
    }

    pub fn release(&mut self, dx: i32) {
        // The tap shows for at least a tick before the other direction takes it back.
        if let [(_, due), (latest, _)] = &mut self.held[..]
            && *latest == dx
        {
            *due = (*due).max(self.arr).max(1);
        }
        self.held.retain(|held| held.0 != dx);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// The direction whose repeat is due in this tick.
    pub fn due(&self) -> Option<i32> {
        self.held.last().filter(|held| held.1 == 0).map(|held| held.0)
    }

    pub fn end_tick(&mut self) {
        if let Some((_, due @ 0)) = self.held.last_mut() {
            *due = self.arr;
        }
        self.held.iter_mut().for_each(|(_, due)| *due = due.saturating_sub(1));
    }
}
