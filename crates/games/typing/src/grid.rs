//! The size of the field in which letters and words fall, in cells.

pub const COLUMNS: usize = 30;
pub const ROWS: usize = 15;
