//! How large a board's cells are on screen, and which of them are in view.

use fangkuai_kit::Rect;

use crate::cell::Place;

/// The sizes of a cell in pixels. A board that would need smaller ones scrolls.
const SMALLEST: i32 = 8;
const LARGEST: i32 = 56;
const SCROLLING: i32 = 16;

/// The size of cell at which a whole board fits in `area`, within a frame.
pub fn fitting_size(area: Rect, (columns, rows): (i32, i32)) -> Option<i32> {
    let room = area.inset(1);
    let size = (room.w / columns).min(room.h / rows);
    (size >= SMALLEST).then_some(size.min(LARGEST))
}

/// The cells in view, and where they are on the canvas.
#[derive(Clone, Copy)]
pub struct Camera {
    pub size: i32,
    pub window: Rect,
    pub scrolls: bool,
    /// The board's pixel that is in the window's top left corner.
    left: i32,
    top: i32,
}

impl Camera {
    pub fn new(area: Rect, (columns, rows): (i32, i32), focus: Place) -> Camera {
        let fitting = fitting_size(area, (columns, rows));
        let size = fitting.unwrap_or(SCROLLING);
        let span = |pixels: i32, cells: i32, focus: i32| {
            let shown = (pixels / size).min(cells);
            ((focus - shown / 2).clamp(0, cells - shown) * size, shown * size)
        };
        let (top, h) = span(area.h - 2, rows, focus.row);
        let (left, w) = span(area.w - 2, columns, focus.column);
        Camera { size, window: area.centred(w, h), scrolls: fitting.is_none(), left, top }
    }

    /// This view, held back by `lag` pixels on its way from the view of one step earlier.
    pub fn trailing(self, earlier: Camera, lag: i32) -> Camera {
        Camera {
            left: self.left + (earlier.left - self.left).signum() * lag,
            top: self.top + (earlier.top - self.top).signum() * lag,
            ..self
        }
    }

    /// The first and the last cell of which some part is in view.
    fn corners(&self) -> (Place, Place) {
        let at = |x: i32, y: i32| Place { row: y / self.size, column: x / self.size };
        (at(self.left, self.top), at(self.left + self.window.w - 1, self.top + self.window.h - 1))
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        let (first, last) = self.corners();
        (first.row..=last.row).flat_map(move |row| {
            (first.column..=last.column).map(move |column| Place { row, column })
        })
    }

    pub fn shows(&self, place: Place) -> bool {
        let (first, last) = self.corners();
        (first.row..=last.row).contains(&place.row)
            && (first.column..=last.column).contains(&place.column)
    }

    pub fn square(&self, place: Place) -> Rect {
        let x = self.window.x + place.column * self.size - self.left;
        let y = self.window.y + place.row * self.size - self.top;
        Rect::new(x, y, self.size, self.size)
    }

    /// An area, moved as little as puts it within the window. In a tiny window it may stick out.
    pub fn pull_in(&self, area: Rect) -> Rect {
        let x = area.x.min(self.window.right() - area.w).max(self.window.x);
        let y = area.y.min(self.window.bottom() - area.h).max(self.window.y);
        Rect { x, y, ..area }
    }
}

#[cfg(test)]
mod tests {
    use fangkuai_kit::Frame;

    use super::*;
    use crate::view::panels::Layout;

    #[test]
    fn the_focus_is_in_view_and_the_view_within_the_field_on_any_board() {
        for (rows, columns) in [(1, 1), (18, 20), (55, 57), (56, 57), (3, 100_000), (100_000, 3)] {
            for (row, column) in [(0, 0), (rows / 2, columns / 2), (rows - 1, columns - 1)] {
                for field in Frame::ALL.map(|frame| Layout::of(frame).field) {
                    let focus = Place { row, column };
                    let camera = Camera::new(field, (columns, rows), focus);
                    let Rect { x, y, w, h } = camera.window;
                    assert!(camera.places().any(|place| place == focus), "{focus:?}");
                    assert!(field.contains((x - 1, y - 1)) && field.contains((x + w, y + h)));
                }
            }
        }
    }
}
