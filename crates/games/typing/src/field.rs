//! The picture of the field in which letters and words fall, with their gliding and bursting.

use fangkuai_bgi::{Color, Fill};
use fangkuai_kit::{Frame, LINE, PADDING, Pen, Phrase, Rect, Screen, phrases, words};

use super::grid::{COLUMNS, Fall, ROWS, STEPS};
use super::view::{self, CELL, PANEL_HEIGHT, PREVIEW_CELL};

/// From this row down, what falls is in danger.
pub const DANGER_ROW: usize = ROWS - 3;
/// How many ticks the sparks of a hit fly.
const BURST_TICKS: u32 = 24;
/// Each spark's speed, in eighths of a cell for eight ticks.
const SPARKS: [(i32, i32); 8] =
    [(-9, -7), (0, -12), (9, -8), (-13, -1), (13, -2), (-6, 5), (7, 4), (3, -6)];
/// A run of right keys or words is named from this length on.
const RUN_NAMED: u32 = 5;

phrases! {
    width 300, size 2, lines 1 {
        IN_A_ROW = "{} in a row!", "连续 {} 个！";
    }
}

/// Where the parts of a falling mode lie. On a phone the message and the field are in the upper
/// half, since its keyboard covers the lower.
pub struct Places {
    pub message: Rect,
    pub field: Field,
    pub figures: Rect,
    pub notes: Rect,
}

impl Places {
    pub fn of(frame: Frame) -> Places {
        let (message, field, figures, notes) = match frame {
            Frame::Desk => (
                Rect::new(19, 8, 602, 30),
                Field::new(20, 44, CELL, CELL),
                Rect::new(19, 360, 602, PANEL_HEIGHT),
                Rect::new(19, 418, 602, 36),
            ),
            Frame::Upright => (
                Rect::new(9, 2, 302, 38),
                Field::new(10, 43, 10, 13),
                Rect::new(9, 254, 302, 140),
                Rect::new(9, 400, 302, 74),
            ),
            Frame::Sideways => (
                Rect::new(340, 2, 136, 162),
                Field::new(5, 3, 11, 10),
                Rect::new(4, 170, 472, 104),
                Rect::new(4, 280, 472, 36),
            ),
        };
        Places { message, field, figures, notes }
    }
}

#[derive(Clone, Copy)]
pub struct Field {
    area: Rect,
    cell: Rect,
}

impl Field {
    const fn new(x: i32, y: i32, w: i32, h: i32) -> Field {
        Field {
            area: Rect::new(x, y, COLUMNS as i32 * w, ROWS as i32 * h),
            cell: Rect::new(x, y, w, h),
        }
    }

    /// Draws the empty field of a preview, in the middle of `area`.
    pub fn preview(screen: &mut Screen, area: Rect) -> Field {
        screen.fill(area, Color::Black);
        let room = area.centred(COLUMNS as i32 * PREVIEW_CELL, ROWS as i32 * PREVIEW_CELL);
        screen.fill(room, Color::DarkGray);
        let floor = Rect { y: room.bottom(), h: PREVIEW_CELL / 2, ..room };
        screen.shade(floor, Fill::Slash, Color::Yellow);
        Field::new(room.x, room.y, PREVIEW_CELL, PREVIEW_CELL)
    }

    /// Draws the empty field with its danger line and floor.
    pub fn draw(self, screen: &mut Screen, missed: bool) {
        let Field { area, cell } = self;
        view::framed(screen, area, Color::DarkGray, missed);
        for column in 0..COLUMNS as i32 {
            let x = area.x + column * cell.w + cell.w / 4;
            let y = area.y + DANGER_ROW as i32 * cell.h - 1;
            screen.fill(Rect::new(x, y, cell.w / 2, 1), Color::LightRed);
        }
        let floor = Rect::new(area.x - 1, area.bottom(), area.w + 2, 10);
        screen.shade(floor, Fill::Slash, Color::Yellow);
        screen.outline(floor, Color::White);
    }

    /// Where a tile is drawn. With effects it glides at an even speed, and touches the floor in
    /// the tick in which it lands.
    pub fn tile_at(self, screen: &Screen, column: usize, row: usize, fall: Fall) -> Rect {
        let Field { area, cell } = self;
        let down = if screen.has_effects() {
            (area.h - cell.h) * (row as i32 * STEPS + fall.steps()) / (ROWS as i32 * STEPS)
        } else {
            row as i32 * cell.h
        };
        Rect { x: area.x + column as i32 * cell.w, y: area.y + down, ..cell }
    }

    /// Marks tiles that are near the floor: red around them, and all the way down.
    pub fn warn(self, screen: &mut Screen, tiles: Rect) {
        screen.fill(Rect { h: self.area.bottom() - tiles.y, ..tiles }, Color::Red);
        screen.outline(tiles.inset(-1), Color::LightRed);
    }

    /// What is left of a tile that was hit `age` ticks ago. It is drawn under the other tiles.
    pub fn burst(self, screen: &mut Screen, tile: Rect, age: u32) {
        if age >= BURST_TICKS {
            return;
        }
        let age = age as i32;
        if !screen.has_effects() {
            return screen.outline(tile.inset(1), Color::LightGreen);
        }
        let color = [Color::White, Color::Yellow, Color::LightGreen][(age as usize / 4).min(2)];
        let side = 1 + tile.w * (BURST_TICKS as i32 - age) / (3 * BURST_TICKS as i32);
        let middle = tile.centred(side, side);
        // The sparks of neighbouring tiles are mirrored, so that a word's do not fly in step.
        let mirror = if tile.x / tile.w % 2 == 0 { 1 } else { -1 };
        for (right, down) in SPARKS {
            let x = middle.x + mirror * right * (age + 2) * tile.w / 128;
            let y = middle.y + (down * (age + 2) + age * age / 3) * tile.w / 128;
            if self.area.contains((x, y)) && self.area.contains((x + side, y + side)) {
                screen.fill(Rect { x, y, ..middle }, color);
            }
        }
    }

    /// The card that lies over the field when the game is over.
    pub fn results(self, screen: &mut Screen, lines: &[(Phrase, String)]) {
        let step = if screen.frame == Frame::Sideways { LINE } else { LINE + 6 };
        let card = self.area.centred(340.min(self.area.w - 10), 48 + step * lines.len() as i32);
        let top = (card.y - self.cell.h).max(self.area.y - 2);
        let mut room = screen.card(Rect { y: top, ..card }, words::GAME_OVER);
        for (label, value) in lines {
            let mut line = room.take_top(step).centred(room.w - 2 * PADDING, step);
            screen.text(line.take_left(150), Pen::WHITE.size(2), label.get(screen.lang));
            screen.text(line, Pen::YELLOW.size(2).right(), value);
        }
    }
}

/// The message about a run of this length, if it is long enough for one.
pub fn run_message(screen: &Screen, run: u32) -> Option<String> {
    (screen.has_effects() && run >= RUN_NAMED).then(|| IN_A_ROW.fill(screen.lang, &[&run]))
}
