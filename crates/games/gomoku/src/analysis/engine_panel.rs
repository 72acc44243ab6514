//! The engine's panel: its best three moves, and its main line.

use fangkuai_bgi::Color;
use fangkuai_gomoku_engine::{Point, Proof, Variation};
use fangkuai_kit::{Frame, LINE, Lang, Pen, Rect, Screen, phrases, words, wrap};

use super::layout::{Layout, MARGIN};
use super::thinking::Thinking;
use crate::controls::{self, OPTIONS, label};
use crate::widgets::{GOOD, PanelButton, draw_plate, is_hovered};

/// The colours of the three moves, here and on the board.
pub const COLORS: [Color; 3] = [GOOD, Color::LightCyan, Color::LightGray];
const SMALL_LINE: i32 = 12;

phrases! {
    width 80, size 1, lines 1 {
        DEPTH = "Depth {}", "深度 {}";
        DONE = "Done", "已算完";
    }
    width 150, size 1, lines 1 {
        IS_OFF = "The engine is off", "引擎已关闭";
    }
    width 96, size 1, lines 1 {
        WINS_IN = "wins in {}", "{} 步胜";
        LOSES_IN = "loses in {}", "{} 步负";
    }
}

/// The button that switches the engine, on a computer.
pub fn switch(layout: &Layout) -> PanelButton {
    let area = Rect { w: 80, h: 20, ..layout.engine.inset(MARGIN) };
    PanelButton { area, button: controls::ENGINE, label: label::ENGINE }
}

/// Where a computer lists the main line's moves.
fn main_line_area(layout: &Layout) -> Rect {
    let [.., last] = layout.moves;
    Rect { y: last.bottom(), h: 2 * SMALL_LINE, ..last }
}

pub fn lines(thinking: &Thinking) -> &[Variation] {
    let Some(analysis) = &thinking.analysis else { return &[] };
    &analysis.lines[..analysis.lines.len().min(COLORS.len())]
}

/// The line whose row holds this pixel. The main line's text counts as the first row.
pub fn line_at(thinking: &Thinking, pixel: (i32, i32), frame: Frame) -> Option<&Variation> {
    let layout = Layout::of(frame);
    if !frame.is_phone() && main_line_area(&layout).contains(pixel) {
        return lines(thinking).first();
    }
    let rank = layout.moves.iter().position(|area| area.contains(pixel))?;
    lines(thinking).get(rank)
}

fn worth(line: &Variation, lang: Lang) -> String {
    match line.proof {
        Some(Proof::WinsIn(moves)) => WINS_IN.fill(lang, &[&moves]),
        Some(Proof::LosesIn(moves)) => LOSES_IN.fill(lang, &[&moves]),
        None => format!("{}%", line.chance),
    }
}

/// How far the engine has come.
pub fn progress(thinking: &Thinking, lang: Lang) -> String {
    match &thinking.analysis {
        _ if !thinking.is_on => words::OFF.get(lang).to_owned(),
        Some(_) if thinking.is_finished() => DONE.get(lang).to_owned(),
        Some(analysis) => DEPTH.fill(lang, &[&analysis.depth]),
        None => String::new(),
    }
}

pub fn draw(screen: &mut Screen, thinking: &Thinking, name: &dyn Fn(Point) -> String) {
    let layout = Layout::of(screen.frame);
    let is_phone = screen.frame.is_phone();
    for (rank, line) in lines(thinking).iter().enumerate() {
        let mut area = layout.moves[rank];
        // A finger's button is high enough for two lines.
        let mut worth_area = area;
        if is_phone {
            draw_plate(screen, area);
            worth_area = area.centred(area.w - 8, 2 * LINE - 2);
            area = worth_area.take_top(LINE - 1);
        } else if is_hovered(screen, area) {
            screen.fill(area, Color::Blue);
        }
        let swatch = area.take_left(14).centred(14, 14);
        screen.fill(swatch, COLORS[rank]);
        let key = String::from_iter(screen.keys.label(OPTIONS[rank]).chars().take(1));
        screen.text(swatch, Pen::new(Color::Black).centred(), key);
        area.take_left(6);
        screen.text(area, Pen::WHITE, name(line.moves[0]));
        screen.text(worth_area, Pen::YELLOW.right(), worth(line, screen.lang));
    }
    if is_phone {
        if !thinking.is_on {
            screen.text(layout.engine, Pen::WHITE.centred(), IS_OFF);
        }
        return;
    }
    let beside_switch = Rect { h: switch(&layout).area.h, ..layout.engine.inset(MARGIN) };
    screen.text(beside_switch, Pen::WHITE.right(), progress(thinking, screen.lang));
    let main_line = lines(thinking).first().map_or(&[][..], |line| &line.moves);
    let names: Vec<String> = main_line.iter().map(|&point| name(point)).collect();
    let text = names.join(" ");
    let mut room = main_line_area(&layout);
    room.y += 1;
    for text in wrap(&text, room.w, 1).into_iter().take(2) {
        screen.text(room.take_top(SMALL_LINE), Pen::new(Color::LightCyan), text);
    }
}
