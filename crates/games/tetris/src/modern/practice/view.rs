//! Practice's screen, and what the mouse or a finger does on it.

use fangkuai_bgi::Color;
use fangkuai_kit::{Action, Button, Frame, LINE, Mouse, Pen, Rect, Screen, phrases, words};

use super::edit::Edit;
use super::history::OpenBook;
use super::round::{Brush, Practice};
use super::tools;
use crate::buttons::DROP;
use crate::modern::controls::{ANTICLOCKWISE, CLOCKWISE, UNDO};
use crate::modern::rules::finesse::Stroke;
use crate::modern::rules::stack::{COLUMNS, HIDDEN_ROWS};
use crate::modern::view::layout::Layout;
use crate::modern::view::news::{self, Footnote, Verdict};
use crate::modern::view::panels::{self, Figure, Figures};
use crate::modern::view::{self, Extras};

phrases! {
    width 76, size 1, lines 1 {
        pub TITLE = "Practice", "练习";
        PAGE = "Page", "页码";
    }
    width 160, size 1, lines 1 {
        SHORTER_WAY = "A shorter way", "更省的按法";
    }
}

pub fn draw(practice: &Practice, screen: &mut Screen) {
    let field = &practice.field;
    let layout = Layout::with_tools(screen.frame);
    let is_phone = screen.frame.is_phone();
    let pages = practice.book().filter(|_| tools::has_pages(practice));
    let third = match pages {
        _ if !is_phone => {
            (SHORTER_WAY, field.position.shorter_way.map_or("-".into(), |way| spell(way, screen)))
        }
        Some(open) => page_number(open),
        None => (panels::PIECES, field.position.tally.pieces().to_string()),
    };
    let large = [panels::score(field), panels::lines(field), third];
    let figures = Figures::new(large, panels::chain(field));
    let hint = practice.hint().or_else(|| practice.place_on_page());
    view::draw(field, screen, layout, Extras { title: TITLE, figures, lap: None, hint });
    if let Some(open) = practice.book()
        && news::fresh_clear(field).is_none()
    {
        let room = Rect { x: layout.news.x + 6, w: layout.news.w - 6, ..layout.news };
        screen.paragraph(room, Pen::WHITE, open.page.comment.replace(char::is_control, " "));
    }
    if let (Some(area), Some(open)) = (layout.keys, pages) {
        let mut room = screen.panel(area);
        room.take_top(LINE);
        panels::centred_figure(page_number(open), screen, room);
    }
    if let Some(area) = layout.record.filter(|_| !is_phone) {
        screen.panel(area);
    }
    tools::draw(practice, screen);
    let well = layout.well;
    if field.is_over() {
        let footnote = (!is_phone).then_some(Footnote::Key(words::UNDO, UNDO));
        let verdict = Verdict { footnote, ..Verdict::of_score(field, words::GAME_OVER) };
        news::verdict(verdict, screen, well);
    } else if let Some(pixel) = screen.pointer.filter(|&pixel| well.contains(pixel) && !is_phone) {
        let (x, y) = cell_at(pixel, well);
        let size = well.w / COLUMNS;
        screen.outline(Rect::new(well.x + x * size, well.y + y * size, size, size), Color::White);
    }
}

fn page_number(open: &OpenBook) -> Figure {
    (PAGE, format!("{}/{}", open.index + 1, open.book.pages))
}

/// Writes a way with the player's own keys. A bar stands for the wall that a held key slides to.
fn spell(way: &[Stroke], screen: &Screen) -> String {
    let key = |button| screen.keys.label(button);
    let strokes = way.iter().map(|stroke| match stroke {
        Stroke::TapLeft => key(Button::LEFT),
        Stroke::TapRight => key(Button::RIGHT),
        Stroke::HoldLeft => format!("│{}", key(Button::LEFT)),
        Stroke::HoldRight => format!("{}│", key(Button::RIGHT)),
        Stroke::Clockwise => key(CLOCKWISE),
        Stroke::Anticlockwise => key(ANTICLOCKWISE),
    });
    if way.is_empty() { key(DROP) } else { strokes.collect::<Vec<_>>().join(" ") }
}

/// The column and the row of the field at a pixel, or the nearest.
fn cell_at((x, y): (i32, i32), well: Rect) -> (i32, i32) {
    let (x, y) = (x.clamp(well.x, well.right() - 1), y.clamp(well.y, well.bottom() - 1));
    let size = well.w / COLUMNS;
    ((x - well.x) / size, (y - well.y) / size)
}

/// A press on a tool uses it. One on the field fills an empty cell or empties a filled one, and a
/// drag does the same to every cell on its way.
pub fn mouse(
    practice: &mut Practice,
    mouse: Mouse,
    pixel: (i32, i32),
    frame: Frame,
) -> Vec<Action> {
    let well = Layout::with_tools(frame).well;
    let cell @ (x, y) = cell_at(pixel, well);
    match (mouse, practice.brush.take()) {
        (Mouse::Press, _) if well.contains(pixel) => {
            let fills = !practice.field.position.stack.well().is_solid((x, y + HIDDEN_ROWS));
            practice.brush = Some(Brush { cell, fills });
            Edit::Paint { cell, filled: fills, dragged: false }.actions()
        }
        (Mouse::Press, _) => {
            match tools::places(practice, frame).iter().find(|(_, area)| area.contains(pixel)) {
                Some((tool, _)) => vec![Action::Press(tool.button)],
                None => Vec::new(),
            }
        }
        (Mouse::Drag, Some(brush)) => {
            practice.brush = Some(Brush { cell, ..brush });
            let paint = |cell| Edit::Paint { cell, filled: brush.fills, dragged: true }.actions();
            cells_on_the_way(brush.cell, cell).flat_map(paint).collect()
        }
        (Mouse::Drag | Mouse::Release, _) => Vec::new(),
    }
}

/// The straight line of cells after `from`, up to and with `to`.
fn cells_on_the_way(from: (i32, i32), to: (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    let (from_x, from_y) = from;
    let (to_x, to_y) = to;
    let steps = (to_x - from_x).abs().max((to_y - from_y).abs());
    // Interpolates, and rounds to the nearest cell.
    let along = move |from: i32, to: i32, step| {
        (2 * (from * (steps - step) + to * step) + steps) / (2 * steps)
    };
    (1..=steps).map(move |step| (along(from_x, to_x, step), along(from_y, to_y, step)))
}
