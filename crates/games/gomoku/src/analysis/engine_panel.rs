//! The engine's panel: its best three moves, and its main line.

use fangkuai_bgi::Color;
use fangkuai_gomoku_engine::{Point, Proof, Variation};
use fangkuai_kit::{Lang, Pen, Rect, Screen, phrases, words, wrap};

use super::thinking::Thinking;
use crate::controls::{self, OPTIONS, label};
use crate::widgets::{GOOD, PanelButton, SIDEBAR, is_hovered};

pub const PANEL: Rect = Rect { y: 62, h: 112, ..SIDEBAR };
pub const ROOM: Rect = PANEL.inset(6);
pub const SWITCH: PanelButton = PanelButton {
    area: Rect { w: 80, h: 20, ..ROOM },
    button: controls::ENGINE,
    label: label::ENGINE,
};
/// The colours of the three moves, here and on the board.
pub const COLORS: [Color; 3] = [GOOD, Color::LightCyan, Color::LightGray];
const ROW: i32 = 18;
const SMALL_LINE: i32 = 12;

phrases! {
    width 80, size 1, lines 1 {
        DEPTH = "Depth {}", "深度 {}";
        DONE = "Done", "已算完";
    }
    width 96, size 1, lines 1 {
        WINS_IN = "wins in {}", "{} 步胜";
        LOSES_IN = "loses in {}", "{} 步负";
    }
}

fn row(rank: usize) -> Rect {
    Rect { y: SWITCH.area.bottom() + 2 + rank as i32 * ROW, h: ROW, ..ROOM }
}

pub fn lines(thinking: &Thinking) -> &[Variation] {
    let Some(analysis) = &thinking.analysis else { return &[] };
    &analysis.lines[..analysis.lines.len().min(COLORS.len())]
}

/// The line whose row holds this pixel. The main line's text counts as the first row.
pub fn line_at(thinking: &Thinking, pixel: (i32, i32)) -> Option<&Variation> {
    let below = Rect { y: row(COLORS.len()).y, h: 2 * SMALL_LINE, ..ROOM };
    if below.contains(pixel) {
        return lines(thinking).first();
    }
    let rank = (0..COLORS.len()).find(|&rank| row(rank).contains(pixel))?;
    lines(thinking).get(rank)
}

fn worth(line: &Variation, lang: Lang) -> String {
    match line.proof {
        Some(Proof::WinsIn(moves)) => WINS_IN.fill(lang, &[&moves]),
        Some(Proof::LosesIn(moves)) => LOSES_IN.fill(lang, &[&moves]),
        None => format!("{}%", line.chance),
    }
}

pub fn draw(screen: &mut Screen, thinking: &Thinking, name: &dyn Fn(Point) -> String) {
    let progress = match &thinking.analysis {
        _ if !thinking.is_on => words::OFF.get(screen.lang).to_owned(),
        Some(_) if thinking.is_finished() => DONE.get(screen.lang).to_owned(),
        Some(analysis) => DEPTH.fill(screen.lang, &[&analysis.depth]),
        None => String::new(),
    };
    screen.text(Rect { h: SWITCH.area.h, ..ROOM }, Pen::WHITE.right(), progress);
    for (rank, line) in lines(thinking).iter().enumerate() {
        let mut area = row(rank);
        if is_hovered(screen, area) {
            screen.fill(area, Color::Blue);
        }
        let swatch = area.take_left(14).centred(14, 14);
        screen.fill(swatch, COLORS[rank]);
        let key = String::from_iter(screen.keys.label(OPTIONS[rank]).chars().take(1));
        screen.text(swatch, Pen::new(Color::Black).centred(), key);
        area.take_left(6);
        screen.text(area, Pen::WHITE, name(line.moves[0]));
        screen.text(area, Pen::YELLOW.right(), worth(line, screen.lang));
    }
    let main_line = lines(thinking).first().map_or(&[][..], |line| &line.moves);
    let names: Vec<String> = main_line.iter().map(|&point| name(point)).collect();
    let text = names.join(" ");
    let mut room = Rect { y: row(COLORS.len()).y + 1, ..ROOM };
    for text in wrap(&text, room.w, 1).into_iter().take(2) {
        screen.text(room.take_top(SMALL_LINE), Pen::new(Color::LightCyan), text);
    }
}
