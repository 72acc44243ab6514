//! What lies over a game: its title card, the countdown and the pause card.

use super::chrome::{self, AGAIN, LEAVE};
use crate::bgi::Color;
use crate::games;
use crate::kit::{Choice, LINE, Mode, PADDING, Pen, Rect, STAGE, Screen, phrases};

const TITLE_WIDTH: i32 = 400;
const ROW: i32 = LINE + 4;
const BUTTON_HEIGHT: i32 = 30;
/// The card's heading and blurb.
const TITLE_HEAD: i32 = PADDING + 28 + 3 * LINE;
const TITLE_TOP: i32 = 84;
const BESIDE_THE_WELL: Rect = Rect { w: 240, ..STAGE };

phrases! {
    width TITLE_WIDTH - 4 * PADDING, size 2, lines 1 {
        START = "Press Enter to start", "按 Enter 开始";
    }
    width 160, size 2, lines 1 {
        PAUSED = "Paused", "已暂停";
    }
    width 112, size 1, lines 1 {
        GO_ON = "Go on", "继续";
        pub OPTIONS = "Options", "选项";
    }
}

/// Where the title shows a choice.
pub fn choice_area(index: usize) -> Rect {
    let x = (STAGE.w - TITLE_WIDTH) / 2 + PADDING;
    Rect::new(x, TITLE_TOP + TITLE_HEAD + index as i32 * ROW, TITLE_WIDTH - 2 * PADDING, ROW)
}

pub fn title(screen: &mut Screen, mode: &Mode, choices: &[Choice], chosen: usize) {
    let (choices_height, keys_height) =
        (choices.len() as i32 * ROW, chrome::key_columns_height(screen));
    let height = TITLE_HEAD + choices_height + keys_height + BUTTON_HEIGHT + 3 * PADDING;
    let area = Rect { y: TITLE_TOP, ..STAGE.centred(TITLE_WIDTH, height) };
    let mut room = screen.card(area, games::full_title(mode, screen.lang));
    screen.paragraph(room.take_top(3 * LINE), Pen::WHITE.centred(), mode.blurb);
    for (index, choice) in choices.iter().enumerate() {
        chrome::choice(screen, choice_area(index), index == chosen, choice.label, &choice.value);
    }
    room.take_top(choices_height + PADDING);
    chrome::key_columns(screen, room.take_top(keys_height + PADDING));
    screen.panel(room);
    screen.text(room, Pen::WHITE.size(2).centred(), START);
}

pub fn countdown(screen: &mut Screen, count: u32) {
    let area = STAGE.centred(56, 56);
    screen.plate(area, Color::Blue);
    screen.text(
        Rect { x: area.x + 2, y: area.y + 2, ..area },
        Pen::YELLOW.size(4).centred(),
        count.to_string(),
    );
}

/// The original's screen has no countdown, so there the card stands beside the well.
pub fn pause(screen: &mut Screen, mode: &Mode, has_choices: bool) {
    let within = if mode.original_screen { BESIDE_THE_WELL } else { STAGE };
    let lines = [("Enter", GO_ON), ("R", AGAIN), ("T", OPTIONS), ("Esc", LEAVE)];
    let lines: Vec<_> = lines.into_iter().filter(|line| has_choices || line.1 != OPTIONS).collect();
    let mut room = screen.card(within.centred(200, 44 + lines.len() as i32 * LINE), PAUSED);
    for (key, label) in lines {
        screen.entry(&mut room, label, key);
    }
}
