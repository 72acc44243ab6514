//! The field in which letters and words fall: its size in cells, and the time between two rows.

pub const COLUMNS: usize = 30;
pub const ROWS: usize = 15;
/// The steps in which the way from one row to the next is drawn.
pub const STEPS: i32 = 64;

/// The wait for the next fall, in ticks.
#[derive(Clone, Copy)]
pub struct Fall {
    pub left: u32,
    whole: u32,
}

impl Fall {
    /// `ticks` is at least 1.
    pub const fn after(ticks: u32) -> Fall {
        Fall { left: ticks, whole: ticks }
    }

    /// How many of the `STEPS` to the next row are behind.
    pub fn steps(self) -> i32 {
        STEPS * (self.whole - self.left) as i32 / self.whole as i32
    }
}
