//! The page of keys that F1 shows.

use fangkuai_bgi::Color;
use fangkuai_kit::{Key, LINE, Mode, PADDING, Pen, Rect, Screen, phrases, words};

use super::footer::{Hint, SOUND};
use super::settings::general::FULL_SCREEN;
use super::widgets::{self, BODY, GAP};

pub const FULL_SCREEN_KEY: Key = Key::F(11);

phrases! {
    width BODY.w, size 1, lines 1 {
        WHEN = "Most keys on the right work while paused, and after a round.", "右边的按键大多在暂停时和一局结束后使用。";
    }
    width 96, size 1, lines 1 {
        pub CLOSE = "Close", "关闭";
        HELP = "Help", "帮助";
    }
    width 296, size 1, lines 3 {
        BY_TOUCH = "Tap what you want. The buttons beside the picture show what else can be done.",
            "点击你想要的项目。画面旁边的按钮显示其他可用的操作。";
    }
}

/// The mode's blurb and keys, if one is being played, and the keys of the screen around it.
pub fn draw(screen: &mut Screen, mode: Option<&Mode>, mut hints: Vec<Hint>) {
    if screen.frame.is_phone() {
        return draw_without_keys(screen, mode);
    }
    widgets::heading(screen, words::KEYS.get(screen.lang));
    hints.retain(|hint| !hint.keys.contains(&Key::HELP) && !hint.keys.contains(&Key::MUTE));
    hints.extend([Hint::new(Key::MUTE, SOUND), Hint::new(FULL_SCREEN_KEY, FULL_SCREEN.label)]);
    let shells: Vec<_> = hints.iter().map(|h| (h.label, vec![h.names(screen.keys)])).collect();
    let mut body = BODY;
    if let Some(mode) = mode {
        let room = screen.panel(body.take_top(3 * LINE + 2 * PADDING));
        screen.paragraph(room, Pen::WHITE.centred(), mode.blurb);
        body.take_top(GAP);
        body.h -= LINE;
        if !screen.keys.lines().is_empty() {
            screen.text(Rect { y: body.bottom(), h: LINE, ..body }, Pen::WHITE.centred(), WHEN);
        }
    }
    let games = mode.map_or(Vec::new(), |_| screen.keys.lines());
    let lists: Vec<_> = [games, shells].into_iter().filter(|lines| !lines.is_empty()).collect();
    let width = (BODY.w - GAP) / 2;
    let all = body.centred(lists.len() as i32 * (width + GAP) - GAP, 0);
    for (x, lines) in (all.x..).step_by((width + GAP) as usize).zip(lists) {
        let room = screen.panel(Rect::new(x, body.y, width, body.h));
        widgets::key_columns(screen, room, &lines);
    }
}

fn draw_without_keys(screen: &mut Screen, mode: Option<&Mode>) {
    widgets::heading(screen, HELP.get(screen.lang));
    let mut room = screen.panel(widgets::body(screen.frame));
    if let Some(mode) = mode {
        screen.paragraph(room.take_top(6 * LINE), Pen::WHITE, mode.blurb);
    }
    screen.paragraph(room, Pen::new(Color::LightCyan), BY_TOUCH);
}
