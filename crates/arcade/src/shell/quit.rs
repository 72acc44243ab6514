//! The question that keeps one Esc too many from ending the program.

use fangkuai_kit::{Frame, Key, Pen, Rect, Screen, phrases};

use super::footer::Hint;
use super::widgets;

phrases! {
    width 288, size 2, lines 1 {
        QUESTION = "Close the arcade?", "要退出游戏吗？";
    }
    width 130, size 2, lines 1 {
        QUIT = "Close it", "退出";
        STAY = "Stay", "留下";
    }
}

pub fn hints() -> Vec<Hint> {
    vec![Hint::new(Key::Enter, QUIT), Hint::new(Key::Esc, STAY)]
}

/// The card, and its buttons for closing and for staying.
fn layout(frame: Frame) -> (Rect, Vec<Rect>) {
    let (stage, height) = (frame.stage(), widgets::height(frame, 32));
    let card = stage.centred(360.min(stage.w - 16), 60 + height);
    (card, widgets::side_by_side(card.inset(12).take_bottom(height), 2, 12).collect())
}

pub fn is_confirmed_at(frame: Frame, click: (i32, i32)) -> bool {
    layout(frame).1[0].contains(click)
}

pub fn draw(screen: &mut Screen) {
    let (card, buttons) = layout(screen.frame);
    screen.card(card, QUESTION);
    for (area, label) in buttons.into_iter().zip([QUIT, STAY]) {
        widgets::button(screen, area, Pen::WHITE.size(2), label.get(screen.lang));
    }
}
