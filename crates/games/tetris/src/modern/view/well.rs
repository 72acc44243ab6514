//! One field's well with its effects, in any rectangle and at any size of cell.

use fangkuai_bgi::{Color, Fill};
use fangkuai_kit::{Rect, Screen, TICKS_PER_SECOND};

use super::cells::{ORANGE, block, block_within, look};
use super::motion::{Grid, Motion, SPARK_TICKS};
use crate::modern::rules::field::Field;
use crate::modern::rules::stack::{COLUMNS, HIDDEN_ROWS, ROWS};
use crate::piece::Piece;

/// The width of the frame, which lies outside the well's rectangle.
pub const BORDER: i32 = 2;
/// How long the frame lights up after a clear.
const FLASH_TICKS: u32 = 10;
/// A grey band of this many rows runs up a stack that has topped out.
const BAND_ROWS: i32 = 8;

/// How a well is shown.
#[derive(Clone, Copy, Default)]
pub struct WellView {
    /// How many rows above the field are drawn too.
    pub rows_above: i32,
    /// A place that is marked under the piece and its ghost.
    pub hint: Option<Piece>,
    /// For how many ticks the field has had none of its own, so that its effects can run out.
    pub stopped_for: u32,
}

impl WellView {
    /// For a field that stops when its round does.
    pub fn of_round<R>(field: &Field<R>, screen: &Screen) -> WellView {
        let stopped_for = if field.position.falling.is_none() { screen.since_end() } else { 0 };
        WellView { stopped_for, ..WellView::default() }
    }

    /// `area` is 10 cells wide and 20 high.
    pub fn draw<R>(self, field: &Field<R>, screen: &mut Screen, area: Rect) {
        screen.canvas.set_ega_color(Color::Brown, ORANGE);
        let grid = Grid::of(area);
        let motion = self.motion(field, grid).filter(|_| screen.has_effects());
        screen.fill(area.inset(-BORDER), self.frame_color(field));
        ground(field, screen, grid);
        if let Some(motion) = &motion {
            motion.draw_under_stack(screen);
        }
        self.stack(field, motion.as_ref(), screen, grid);
        if let Some(motion) = &motion {
            motion.draw_over_stack(screen);
        }
        self.piece(field, screen, grid);
    }

    pub fn frame_color<R>(self, field: &Field<R>) -> Color {
        if field.flashed_at.is_some_and(|tick| self.ticks_since(tick, field) < FLASH_TICKS) {
            Color::Yellow
        } else if field.is_in_danger() {
            Color::LightRed
        } else {
            Color::White
        }
    }

    fn ticks_since<R>(self, tick: u32, field: &Field<R>) -> u32 {
        (field.ticks + self.stopped_for).saturating_sub(tick)
    }

    fn motion<R>(self, field: &Field<R>, grid: Grid) -> Option<Motion<'_>> {
        let landing = field.landing.as_ref()?;
        let age = self.ticks_since(landing.tick, field);
        if age >= SPARK_TICKS as u32 {
            return None;
        }
        let flashes = field.flashed_at == Some(landing.tick);
        Some(Motion { landing, age: age as i32, flashes, grid })
    }

    fn stack<R>(self, field: &Field<R>, motion: Option<&Motion>, screen: &mut Screen, grid: Grid) {
        let stack = &field.position.stack;
        let above = self.rows_above * grid.size;
        let bounds = Rect { y: grid.area.y - above, h: grid.area.h + above, ..grid.area };
        let has_topped_out = field.position.falling.is_none() && field.is_in_danger();
        let band_top = ROWS - self.stopped_for as i32 * 2 / 3;
        for y in ROWS - stack.height()..ROWS {
            let offset = motion.map_or(0, |motion| motion.row_offset(y));
            let is_in_band = (band_top..band_top + BAND_ROWS).contains(&y);
            for x in (0..COLUMNS).filter(|&x| stack.well().is_solid((x, y))) {
                let mut look = look(stack.kind_at((x, y)));
                if has_topped_out && is_in_band && screen.has_effects() {
                    look.color = Color::DarkGray;
                }
                let cell = grid.cell((x, y));
                block_within(screen, Rect { y: cell.y + offset, ..cell }, look, bounds);
            }
        }
    }

    fn piece<R>(self, field: &Field<R>, screen: &mut Screen, grid: Grid) {
        let Some(piece) = field.position.piece() else { return };
        let first_row = HIDDEN_ROWS - self.rows_above;
        let places = |piece: Piece| {
            piece.cells().into_iter().filter(|&(_, y)| y >= first_row).map(|cell| grid.cell(cell))
        };
        let look = look(Some(piece.kind));
        for cell in self.hint.into_iter().flat_map(places) {
            screen.shade(cell, Fill::Interleave, look.color);
            screen.outline(cell, Color::White);
        }
        for cell in places(piece.landed(field.position.stack.well())) {
            for margin in (1..=grid.stroke()).filter(|margin| 2 * margin < grid.size) {
                screen.outline(cell.inset(margin), look.color);
            }
        }
        for cell in places(piece) {
            block(screen, cell, look);
        }
    }
}

/// A dot marks each empty cell. In danger the dots are red, and swell in a slow wave.
fn ground<R>(field: &Field<R>, screen: &mut Screen, grid: Grid) {
    screen.fill(grid.area, Color::Black);
    let warns = screen.has_effects() && field.is_in_danger() && field.position.falling.is_some();
    let period = TICKS_PER_SECOND as i32;
    for y in HIDDEN_ROWS..ROWS {
        let (mut side, mut color) = (grid.stroke(), Color::DarkGray);
        if warns {
            let phase = ((field.ticks % TICKS_PER_SECOND) as i32 + 3 * y) % period;
            side += grid.size * (phase - period / 2).abs() / (2 * period);
            color = Color::Red;
        }
        for x in 0..COLUMNS {
            screen.fill(grid.cell((x, y)).centred(side, side), color);
        }
    }
}
