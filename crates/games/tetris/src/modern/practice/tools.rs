//! Practice's buttons on the screen: its tools, and those that turn a fumen's pages.

use fangkuai_bgi::Color;
use fangkuai_kit::{Binding, Frame, LINE, PADDING, Pen, Rect, Screen};

use super::round::Practice;
use crate::modern::controls::{GRAVITY, HINT, NEXT_PAGE, PREVIOUS_PAGE, TOOLS, TOOLS_AND_PAGES};
use crate::modern::view::layout::Layout;

const GAP: i32 = 4;
const PHONE_GAP: i32 = 2;

pub fn has_pages(practice: &Practice) -> bool {
    practice.book().is_some_and(|open| open.book.pages > 1)
}

/// Every button that is shown, with its place. On the desk, the pages' panel takes the place of
/// the list of keys.
pub fn places(practice: &Practice, frame: Frame) -> Vec<(&'static Binding, Rect)> {
    let layout = Layout::with_tools(frame);
    let Some(room) = layout.record else { return Vec::new() };
    let count = if has_pages(practice) { TOOLS_AND_PAGES.len() } else { TOOLS };
    let areas = match layout.keys {
        Some(panel) => {
            let mut areas = grid(room.inset(GAP + 1), 1, TOOLS as i32, GAP);
            areas.extend(grid(panel.inset(PADDING).take_bottom(2 * LINE + 4), 2, 1, GAP));
            areas
        }
        None if room.w > room.h => grid(room, count as i32 / 2, 2, PHONE_GAP),
        None => grid(room, 1, count as i32, PHONE_GAP),
    };
    TOOLS_AND_PAGES[..count].iter().zip(areas).collect()
}

/// Equal parts of `room`, row by row.
fn grid(room: Rect, columns: i32, rows: i32, gap: i32) -> Vec<Rect> {
    let (across, down) = ((room.w + gap) / columns, (room.h + gap) / rows);
    let part = |index| {
        let (x, y) = (room.x + index % columns * across, room.y + index / columns * down);
        Rect::new(x, y, across - gap, down - gap)
    };
    (0..columns * rows).map(part).collect()
}

/// A tool that is switched on is lit. On the desk each shows its key.
pub fn draw(practice: &Practice, screen: &mut Screen) {
    for (tool, area) in places(practice, screen.frame) {
        let lit = [Color::LightCyan, Color::Black, Color::Blue];
        let [ground, label, key] = match tool.button {
            HINT if practice.shows_hint => lit,
            GRAVITY if practice.field.rules.gravity => lit,
            PREVIOUS_PAGE | NEXT_PAGE if practice.page_after(tool.button).is_none() => {
                [Color::DarkGray, Color::White, Color::White]
            }
            _ => [Color::Black, Color::White, Color::Yellow],
        };
        screen.target(area);
        screen.fill(area, ground);
        if screen.frame.is_phone() {
            screen.outline(area, Color::White);
            screen.text(area, Pen::new(label).centred(), tool.label);
            continue;
        }
        if screen.pointer.is_some_and(|pixel| area.contains(pixel)) {
            screen.outline(area, Color::Yellow);
        }
        let mut room = area.centred(area.w, 2 * LINE - 2);
        screen.text(room.take_top(LINE), Pen::new(label).centred(), tool.label);
        screen.text(room, Pen::new(key).centred(), screen.keys.label(tool.button));
    }
}
