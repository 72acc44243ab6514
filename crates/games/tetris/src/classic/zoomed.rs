//! The original's window alone, as large as the canvas allows. A phone always shows this.

use fangkuai_bgi::Color;
use fangkuai_kit::{Frame, LINE, Pen, Rect, Screen, Setting, Values, clock, phrases, words};

use super::rules::{COLUMNS, Classic, ROWS};
use super::view::draw_well;

phrases! {
    width 136, size 1, lines 1 {
        LABEL = "Zoom classic", "放大经典方块";
        TAP = "Tap to start", "点一下开始";
        ANY_KEY = "Any key starts", "按任意键开始";
        AGAIN = "{} plays again", "按 {} 再玩一局";
    }
    width 280, size 1, lines 6 {
        ABOUT = "Fills the screen with classic Tetris's own window. Off, it is the original, pixel for pixel.",
            "把经典方块的窗口放大到整个屏幕。关闭时与原版逐像素一致。";
    }
}

pub static ZOOM: Setting = Setting::new("zoom", [LABEL, ABOUT], 0, Values::Switch);

/// The original's title and credits stay in its English.
const TITLE: [&str; 2] = ["Russia", "Tarten"];
const CREDITS: [&str; 2] = ["Gevon.Huang", "(2004-2006)"];

pub struct Layout {
    heading: Rect,
    pub well: Rect,
    numbers: Rect,
}

impl Layout {
    pub fn of(frame: Frame) -> Layout {
        let well = |x, y, cell| Rect::new(x, y, COLUMNS * cell, ROWS * cell);
        let (heading, well, numbers) = match frame {
            // The pause's card takes the left 240 pixels, as beside the original.
            Frame::Desk => {
                (Rect::new(8, 9, 224, 462), well(240, 9, 22), Rect::new(512, 9, 120, 462))
            }
            Frame::Upright => {
                (Rect::new(0, 0, 320, 60), well(0, 60, 20), Rect::new(240, 60, 80, 420))
            }
            Frame::Sideways => {
                (Rect::new(2, 2, 144, 315), well(150, 2, 15), Rect::new(334, 2, 144, 315))
            }
        };
        Layout { heading, well, numbers }
    }
}

pub fn draw(game: &Classic, screen: &mut Screen) {
    let layout = Layout::of(screen.frame);
    heading(screen, layout.heading);
    numbers(game, screen, layout.numbers);
    let is_phone = screen.frame.is_phone();
    if game.ticks == 0 {
        screen.fill(layout.well, Color::DarkGray);
        return screen.text(
            layout.well,
            Pen::WHITE.centred(),
            if is_phone { TAP } else { ANY_KEY },
        );
    }
    draw_well(game, screen, layout.well);
    if game.piece.is_none() {
        let lines = if is_phone { 1 } else { 2 };
        let plate = layout.well.centred(176, lines * LINE + 24);
        let mut room = screen.plate(plate, Color::White);
        let pen = Pen::new(Color::Red).centred();
        screen.text(room.take_top(LINE + 8), pen.size(2), words::GAME_OVER);
        if !is_phone {
            screen.text(room, pen, AGAIN.fill(screen.lang, &[&"R"]));
        }
    }
}

fn heading(screen: &mut Screen, area: Rect) {
    let mut room = screen.panel(area);
    if !screen.frame.is_phone() {
        let height = screen.keys.lines().len() as i32 * LINE;
        screen.key_list(&mut room.take_bottom(height));
    }
    let (title, credits) = if area.w > area.h {
        (vec![TITLE.join(" ")], vec![CREDITS.join(" ")])
    } else {
        (TITLE.map(String::from).to_vec(), CREDITS.map(String::from).to_vec())
    };
    let mut room = room.centred(room.w, title.len() as i32 * (2 * LINE + 6));
    for line in title {
        screen.text(room.take_top(LINE + 6), Pen::WHITE.size(3).centred(), line);
    }
    for line in credits {
        screen.text(room.take_top(LINE), Pen::YELLOW.centred(), line);
    }
}

fn numbers(game: &Classic, screen: &mut Screen, area: Rect) {
    screen.panel(area);
    let mut room = area.centred(area.w - 4, 12 * LINE);
    for (label, value) in [
        (words::TIME, clock(game.ticks, false)),
        (words::SCORE, game.score().to_string()),
        (words::LEVEL, game.level().to_string()),
    ] {
        let mut part = room.take_top(4 * LINE).centred(room.w, 2 * LINE + 2);
        screen.text(part.take_top(LINE), Pen::WHITE.centred(), label);
        screen.text(part, Pen::YELLOW.size(2).centred(), value);
    }
}
