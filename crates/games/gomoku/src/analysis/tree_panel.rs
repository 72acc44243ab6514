//! The tree's panel. The line on show runs along the middle row, and each step has its
//! alternatives above and below it.

use fangkuai_bgi::Color;
use fangkuai_gomoku_engine::{Point, Stone};
use fangkuai_kit::{Action, Button, Frame, Pen, Phrase, Rect, Screen};

use super::explorer::Explorer;
use super::layout::{Layout, MARGIN};
use crate::controls;
use crate::grid;
use crate::record::tree::{NodeId, ROOT, Step};
use crate::widgets::{GAP, PanelButton, draw_plate, is_hovered};

const COLUMNS: usize = 4;
const COLUMN_WIDTH: i32 = 42;
/// How many alternatives show above the line, and as many below.
const REACH: isize = 2;
const ROW: i32 = 15;
const STEPPERS: [(Button, Phrase); 6] = [
    (controls::START, Phrase::same("◄◄")),
    (controls::BACK, Phrase::same("◄")),
    (controls::FORWARD, Phrase::same("►")),
    (controls::END, Phrase::same("►►")),
    (controls::BRANCH_UP, Phrase::same("↑")),
    (controls::BRANCH_DOWN, Phrase::same("↓")),
];

/// A step of the line, or an alternative to one.
struct Chip {
    area: Rect,
    node: NodeId,
    depth: usize,
    offset: isize,
}

fn steppers(layout: &Layout) -> Vec<PanelButton> {
    let mut room = layout.steppers;
    let mut buttons = Vec::new();
    // A second row takes the buttons that change the branch.
    let (steps, branches) = STEPPERS.split_at(if layout.stepper_rows == 1 { 6 } else { 4 });
    let height = (room.h + GAP) / layout.stepper_rows as i32 - GAP;
    for row in [steps, branches] {
        buttons.extend(PanelButton::row(room.take_top(height), row));
        room.take_top(GAP);
    }
    buttons
}

fn chips(explorer: &Explorer, frame: Frame) -> Vec<Chip> {
    if frame.is_phone() {
        return Vec::new();
    }
    let room = Layout::of(frame).tree.inset(MARGIN);
    let first = explorer.depth.saturating_sub(1).min(explorer.line.len().saturating_sub(COLUMNS));
    let mut chips = Vec::new();
    for column in 0..COLUMNS {
        let depth = first + column;
        let x = room.x - 1 + column as i32 * COLUMN_WIDTH;
        for offset in -REACH..=REACH {
            let Some(node) = explorer.alternative(depth, offset) else { continue };
            let y = room.y + (offset + REACH) as i32 * ROW;
            let area = Rect::new(x, y, COLUMN_WIDTH - 2, ROW - 2);
            chips.push(Chip { area, node, depth, offset });
        }
    }
    chips
}

pub fn click(explorer: &Explorer, pixel: (i32, i32), frame: Frame) -> Option<Action> {
    let chip = chips(explorer, frame).into_iter().find(|chip| chip.area.inset(-1).contains(pixel));
    let going = chip.map(|chip| Explorer::going_to(chip.depth, chip.offset));
    going.or(PanelButton::at(&steppers(&Layout::of(frame)), pixel).map(Action::Press))
}

pub fn draw(screen: &mut Screen, explorer: &Explorer, name: &dyn Fn(Point) -> String) {
    let layout = Layout::of(screen.frame);
    screen.panel(layout.tree);
    let mut chips = chips(explorer, screen.frame);
    // The position on show is drawn last, because its frame overlaps its neighbours.
    chips.sort_by_key(|chip| chip.node == explorer.node());
    for chip in &chips {
        draw_chip(screen, explorer, chip, name);
    }
    for stepper in steppers(&layout) {
        draw_plate(screen, stepper.area);
        screen.text(stepper.area, Pen::YELLOW.centred(), stepper.label);
    }
}

fn draw_chip(
    screen: &mut Screen,
    explorer: &Explorer,
    chip: &Chip,
    name: &dyn Fn(Point) -> String,
) {
    let of_colour = |stone: Stone| (grid::color(stone), grid::color(stone.other()));
    let ((ground, ink), text) = match *explorer.tree.step(chip.node) {
        Step::Place(stone, point) => (of_colour(stone), name(point)),
        Step::Pass(stone) => (of_colour(stone), "-".to_owned()),
        Step::SetUp(_) if chip.node == ROOT => ((Color::LightGray, Color::Black), "0".to_owned()),
        Step::SetUp(_) => {
            let index = explorer.tree.siblings(chip.node).take_while(|&id| id != chip.node).count();
            ((Color::LightGray, Color::Black), format!("#{}", index + 1))
        }
    };
    if chip.offset == 0 {
        screen.fill(chip.area.inset(-1).centred(COLUMN_WIDTH, 3), Color::LightGray);
    }
    screen.fill(chip.area, ground);
    screen.outline(chip.area, Color::LightGray);
    if chip.node == explorer.node() {
        screen.outline(chip.area, Color::Red);
        for margin in -2..0 {
            screen.outline(chip.area.inset(margin), Color::Yellow);
        }
    } else if is_hovered(screen, chip.area) {
        screen.outline(chip.area, Color::Yellow);
    }
    let is_outermost = chip.offset.abs() == REACH;
    let hides_more = is_outermost
        && explorer.alternative(chip.depth, chip.offset + chip.offset.signum()).is_some();
    let more = if hides_more && text.len() < 4 { "+" } else { "" };
    screen.text(Rect { y: chip.area.y + 1, ..chip.area }, Pen::new(ink).centred(), text + more);
}
