//! Practice's screen, and what the mouse does on it.

use fangkuai_bgi::Color;
use fangkuai_kit::{Action, Button, LINE, Mouse, Pen, Rect, Screen, phrases, words};

use super::edit::Edit;
use super::round::{Brush, Practice};
use crate::buttons::DROP;
use crate::modern::controls::{ANTICLOCKWISE, CLOCKWISE, GRAVITY, HINT, TOOLS, UNDO};
use crate::modern::rules::finesse::Stroke;
use crate::modern::rules::stack::HIDDEN_ROWS;
use crate::modern::view::layout::{CELL, FIELD, RECORD};
use crate::modern::view::news::{self, Footnote, Verdict};
use crate::modern::view::panels::{self, Figures};
use crate::modern::view::{self, Extras};

const TOOL_GAP: i32 = 4;

phrases! {
    width 76, size 1, lines 1 {
        pub TITLE = "Practice", "练习";
    }
    width 160, size 1, lines 1 {
        SHORTER_WAY = "A shorter way", "更省的按法";
    }
}

pub fn draw(practice: &Practice, screen: &mut Screen) {
    let field = &practice.field;
    let way = field.position.shorter_way.map_or("-".into(), |way| spell(way, screen));
    let large = [panels::score(field), panels::lines(field), (SHORTER_WAY, way)];
    let figures = Figures::new(large, panels::chain(field));
    view::draw(field, screen, Extras { title: TITLE, figures, lap: None, hint: practice.hint() });
    draw_tools(practice, screen);
    if field.is_over() {
        let footnote = Some(Footnote::Key(words::UNDO, UNDO));
        let verdict = Verdict { footnote, ..Verdict::of_score(field, words::GAME_OVER) };
        news::verdict(verdict, screen, FIELD);
    } else if let Some(pixel) = screen.pointer
        && FIELD.contains(pixel)
    {
        let (x, y) = cell_at(pixel);
        screen.outline(Rect::new(FIELD.x + x * CELL, FIELD.y + y * CELL, CELL, CELL), Color::White);
    }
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

fn tool_area(index: usize) -> Rect {
    let room = RECORD.inset(TOOL_GAP + 1);
    let step = (room.h + TOOL_GAP) / TOOLS.len() as i32;
    Rect { y: room.y + index as i32 * step, h: step - TOOL_GAP, ..room }
}

/// Each tool is a button with its key. One that is switched on is lit.
fn draw_tools(practice: &Practice, screen: &mut Screen) {
    for (index, tool) in TOOLS.iter().enumerate() {
        let area = tool_area(index);
        let is_on = match tool.button {
            HINT => practice.shows_hint,
            GRAVITY => practice.field.rules.gravity,
            _ => false,
        };
        let [ground, label, key] = if is_on {
            [Color::LightCyan, Color::Black, Color::Blue]
        } else {
            [Color::Black, Color::White, Color::Yellow]
        };
        screen.fill(area, ground);
        if screen.pointer.is_some_and(|pixel| area.contains(pixel)) {
            screen.outline(area, Color::Yellow);
        }
        let mut room = area.centred(area.w, 2 * LINE - 2);
        screen.text(room.take_top(LINE), Pen::new(label).centred(), tool.label);
        screen.text(room, Pen::new(key).centred(), screen.keys.label(tool.button));
    }
}

/// The column and the row of the field at a pixel, or the nearest.
fn cell_at((x, y): (i32, i32)) -> (i32, i32) {
    let (x, y) = (x.clamp(FIELD.x, FIELD.right() - 1), y.clamp(FIELD.y, FIELD.bottom() - 1));
    ((x - FIELD.x) / CELL, (y - FIELD.y) / CELL)
}

/// A press on a tool uses it. One on the field fills an empty cell or empties a filled one, and a
/// drag does the same to every cell on its way.
pub fn mouse(practice: &mut Practice, mouse: Mouse, pixel: (i32, i32)) -> Vec<Action> {
    let cell @ (x, y) = cell_at(pixel);
    match (mouse, practice.brush.take()) {
        (Mouse::Press, _) if FIELD.contains(pixel) => {
            let fills = !practice.field.position.stack.well().is_solid((x, y + HIDDEN_ROWS));
            practice.brush = Some(Brush { cell, fills });
            Edit::Paint { cell, filled: fills, dragged: false }.actions()
        }
        (Mouse::Press, _) => {
            match (0..TOOLS.len()).find(|&index| tool_area(index).contains(pixel)) {
                Some(index) => vec![Action::Press(TOOLS[index].button)],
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
