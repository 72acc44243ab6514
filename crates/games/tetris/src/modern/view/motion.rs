//! The effects in a well, drawn from the ticks since its last piece locked.
//!
//! The rules have already moved on. Rows reach their true places within a fifth of a second, and
//! the piece in play and its ghost are drawn over everything here.

use fangkuai_bgi::{Color, Fill};
use fangkuai_kit::{Rect, Screen};

use super::cells::{look, overlap};
use crate::attack::Spin;
use crate::modern::rules::landing::Landing;
use crate::modern::rules::stack::{COLUMNS, HIDDEN_ROWS};

/// Cleared rows are wiped away, and then the rows above them fall.
const WIPE_TICKS: i32 = 7;
const FALL_TICKS: i32 = 5;
const RISE_TICKS: i32 = 10;
const TRAIL_TICKS: i32 = 10;
const LOCK_TICKS: i32 = 8;
const RING_TICKS: i32 = 16;
/// The sparks last longest.
pub const SPARK_TICKS: i32 = 28;

/// The pixels of a well's cells.
#[derive(Clone, Copy)]
pub struct Grid {
    pub area: Rect,
    pub size: i32,
}

impl Grid {
    pub fn of(area: Rect) -> Grid {
        Grid { area, size: area.w / COLUMNS }
    }

    pub fn cell(self, (x, y): (i32, i32)) -> Rect {
        let Grid { area, size } = self;
        Rect::new(area.x + x * size, area.y + (y - HIDDEN_ROWS) * size, size, size)
    }

    /// The width of a line that suits these cells.
    pub fn stroke(self) -> i32 {
        ((self.size + 4) / 10).max(1)
    }

    fn fill(self, screen: &mut Screen, area: Rect, color: Color) {
        screen.fill(overlap(area, self.area), color);
    }

    fn ring(self, screen: &mut Screen, area: Rect, color: Color) {
        let width = self.stroke();
        let mut rest = area;
        let sides = [
            rest.take_top(width),
            rest.take_bottom(width),
            rest.take_left(width),
            rest.take_right(width),
        ];
        for side in sides {
            self.fill(screen, side, color);
        }
    }
}

/// A landing, some ticks later.
pub struct Motion<'a> {
    pub landing: &'a Landing,
    pub age: i32,
    /// Whether cleared rows may turn white. They are grey if another clear has just flashed.
    pub flashes: bool,
    pub grid: Grid,
}

impl Motion<'_> {
    /// How many pixels below its true place a row of the stack is drawn. Above is negative.
    pub fn row_offset(&self, row: i32) -> i32 {
        let Landing { cleared, risen, .. } = self.landing;
        let mut fallen = 0;
        for &gone in cleared.iter().rev() {
            if gone >= row + risen - fallen {
                fallen += 1;
            }
        }
        // A fall speeds up, and a rise slows down.
        let falling = self.ticks_after_wipe().min(FALL_TICKS);
        let to_fall = fallen * self.grid.size * (FALL_TICKS.pow(2) - falling.pow(2));
        let rising = RISE_TICKS - self.ticks_after_wipe().min(RISE_TICKS);
        let to_rise = risen * self.grid.size * rising.pow(2);
        to_rise / RISE_TICKS.pow(2) - to_fall / FALL_TICKS.pow(2)
    }

    fn ticks_after_wipe(&self) -> i32 {
        if self.landing.cleared.is_empty() { self.age } else { (self.age - WIPE_TICKS).max(0) }
    }

    pub fn draw_under_stack(&self, screen: &mut Screen) {
        self.trail(screen);
        self.sparks(screen);
    }

    pub fn draw_over_stack(&self, screen: &mut Screen) {
        self.wipe(screen);
        self.lock(screen);
        self.rings(screen);
    }

    /// A streak over each column of a dropped piece, which shortens and narrows.
    fn trail(&self, screen: &mut Screen) {
        let Landing { piece, dropped, .. } = *self.landing;
        let left = TRAIL_TICKS - self.age;
        if left <= 0 {
            return;
        }
        let cells = piece.cells();
        let length = dropped * self.grid.size * left / TRAIL_TICKS;
        for (x, y) in cells.into_iter().filter(|&(x, y)| !cells.contains(&(x, y - 1))) {
            let top = self.grid.cell((x, y));
            let mut streak = Rect { y: top.y - length, h: length, ..top }
                .centred(top.w * (left + 2) / (TRAIL_TICKS + 4), length);
            for pattern in [Fill::WideDot, Fill::CloseDot, Fill::Interleave] {
                let part = overlap(streak.take_top(length / 3), self.grid.area);
                screen.shade(part, pattern, look(Some(piece.kind)).color);
            }
        }
    }

    /// Cleared rows part in the middle.
    fn wipe(&self, screen: &mut Screen) {
        if self.age >= WIPE_TICKS {
            return;
        }
        let color = if self.flashes { Color::White } else { Color::DarkGray };
        let half = self.grid.area.w / 2;
        let width = half - half * self.age.pow(2) / WIPE_TICKS.pow(2);
        for &y in &self.landing.cleared {
            let mut row = Rect { w: self.grid.area.w, ..self.grid.cell((0, y)) };
            self.grid.fill(screen, row.take_left(width), color);
            self.grid.fill(screen, row.take_right(width), color);
        }
    }

    /// Sparks leap from cleared rows. A combo throws more of them.
    fn sparks(&self, screen: &mut Screen) {
        let Landing { cleared, clear, .. } = self.landing;
        let color = if clear.spin != Spin::None {
            Color::LightMagenta
        } else if clear.lines == 4 || clear.perfect {
            Color::Yellow
        } else if clear.combo > 0 {
            Color::LightGreen
        } else {
            Color::LightCyan
        };
        let (age, size) = (self.age, self.grid.size);
        let side = 1 + size * (SPARK_TICKS - age) / (4 * SPARK_TICKS);
        for &y in cleared {
            for spark in 0..COLUMNS * (1 + clear.combo.min(3) as i32) {
                // Speeds in 40ths of a cell a tick, scattered by the spark's number and row.
                let across = (spark * 7 + y * 3) % 9 - 4;
                let up = 10 + (spark * 5 + y * 7) % 13;
                let mut place = self.grid.cell((spark % COLUMNS, y)).centred(side, side);
                place.x += across * age * size / 40;
                place.y -= (up * age - age * age / 3) * size / 40;
                self.grid.fill(screen, place, color);
            }
        }
    }

    /// A white square closes in each cell of a piece that has cleared nothing.
    fn lock(&self, screen: &mut Screen) {
        let Landing { piece, cleared, risen, .. } = self.landing;
        if self.age >= LOCK_TICKS || !cleared.is_empty() {
            return;
        }
        for (x, y) in piece.cells() {
            let mut cell = self.grid.cell((x, y - risen));
            cell.y += self.row_offset(y - risen);
            let margin = self.grid.size * self.age / (2 * LOCK_TICKS);
            self.grid.ring(screen, cell.inset(margin), Color::White);
        }
    }

    /// Rings spread from a spin, and from a perfect clear.
    fn rings(&self, screen: &mut Screen) {
        let Landing { piece, clear, .. } = self.landing;
        let (color, cells) = match clear.spin {
            _ if clear.perfect => (Color::Yellow, 16),
            Spin::Full => (Color::LightMagenta, 4),
            Spin::Mini => (Color::LightMagenta, 2),
            Spin::None => return,
        };
        if self.age < RING_TICKS {
            let middle = self.grid.cell((piece.x + 1, piece.y + 1));
            let reach = cells * self.grid.size * (self.age + 2) / RING_TICKS;
            self.grid.ring(screen, middle.inset(-reach), color);
            self.grid.ring(screen, middle.inset(-reach / 2), color);
        }
    }
}
