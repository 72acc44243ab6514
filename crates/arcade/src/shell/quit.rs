//! The question that keeps one Esc too many from ending the program.

use fangkuai_kit::{Key, Pen, Rect, STAGE, Screen, phrases};

use super::footer::Hint;
use super::widgets;

const CARD: Rect = STAGE.centred(360, 92);
const QUIT_BUTTON: Rect = Rect::new(CARD.x + 12, CARD.bottom() - 44, 162, 32);
const STAY_BUTTON: Rect = Rect { x: QUIT_BUTTON.right() + 12, ..QUIT_BUTTON };

phrases! {
    width 340, size 2, lines 1 {
        QUESTION = "Close the arcade?", "要退出游戏吗？";
    }
    width 150, size 2, lines 1 {
        QUIT = "Close it", "退出";
        STAY = "Stay", "留下";
    }
}

pub fn hints() -> Vec<Hint> {
    vec![Hint::new(Key::Enter, QUIT), Hint::new(Key::Esc, STAY)]
}

pub fn is_confirmed_at(click: (i32, i32)) -> bool {
    QUIT_BUTTON.contains(click)
}

pub fn draw(screen: &mut Screen) {
    screen.card(CARD, QUESTION);
    for (area, label) in [(QUIT_BUTTON, QUIT), (STAY_BUTTON, STAY)] {
        widgets::button(screen, area, Pen::WHITE.size(2), label.get(screen.lang));
    }
}
