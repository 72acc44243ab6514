//! What the screens of play and of analysis share: buttons, colours, and words about the game.

use fangkuai_bgi::Color;
use fangkuai_gomoku_engine::{Foul, Rule, Stone};
use fangkuai_kit::{Button, Frame, Lang, Pen, Phrase, Rect, Screen, phrases, text_width, words};

use super::board::Outcome;

/// The column of panels beside the board.
pub const SIDEBAR: Rect = Rect::new(460, 4, 176, 452);
pub const GOOD: Color = Color::LightGreen;
pub const BAD: Color = Color::LightRed;
/// The pixels between neighbouring buttons.
pub const GAP: i32 = 3;

phrases! {
    width 160, size 2, lines 1 {
        BLACK_TO_MOVE = "Black's go", "轮到黑棋";
        WHITE_TO_MOVE = "White's go", "轮到白棋";
        BLACK_WINS = "Black wins", "黑棋获胜";
        WHITE_WINS = "White wins", "白棋获胜";
    }
    width 72, size 1, lines 1 {
        FREESTYLE = "Freestyle", "无禁手";
        STANDARD = "Standard", "标准";
        RENJU = "Renju", "连珠";
        pub BLACK = "Black", "黑棋";
        pub WHITE = "White", "白棋";
    }
    width 160, size 1, lines 2 {
        OVERLINE = "{} is forbidden: six in a row.", "{} 是禁手：长连。";
        DOUBLE_FOUR = "{} is forbidden: two fours.", "{} 是禁手：四四。";
        DOUBLE_THREE = "{} is forbidden: two open threes.", "{} 是禁手：三三。";
    }
}

pub fn rule_name(rule: Rule) -> Phrase {
    match rule {
        Rule::Freestyle => FREESTYLE,
        Rule::Standard => STANDARD,
        Rule::Renju => RENJU,
    }
}

/// Who has won or is to move, by colour.
pub fn standing(outcome: Option<Outcome>, turn: Stone) -> Phrase {
    match (outcome, turn) {
        (Some(Outcome::Draw), _) => words::DRAW,
        (Some(Outcome::Won(Stone::Black)), _) => BLACK_WINS,
        (Some(Outcome::Won(Stone::White)), _) => WHITE_WINS,
        (None, Stone::Black) => BLACK_TO_MOVE,
        (None, Stone::White) => WHITE_TO_MOVE,
    }
}

pub fn colour_name(stone: Stone) -> Phrase {
    match stone {
        Stone::Black => BLACK,
        Stone::White => WHITE,
    }
}

pub fn why_forbidden(lang: Lang, point_name: &str, foul: Foul) -> String {
    let reason = match foul {
        Foul::Overline => OVERLINE,
        Foul::DoubleFour => DOUBLE_FOUR,
        Foul::DoubleThree => DOUBLE_THREE,
    };
    reason.fill(lang, &[&point_name])
}

/// A button on screen, with its name and its key.
#[derive(Clone, Copy)]
pub struct PanelButton {
    pub area: Rect,
    pub button: Button,
    pub label: Phrase,
}

impl PanelButton {
    /// Buttons of equal width that fill an area.
    pub fn row(area: Rect, buttons: &[(Button, Phrase)]) -> Vec<PanelButton> {
        let edge = |nth: i32| area.x + nth * (area.w + GAP) / buttons.len() as i32;
        let mut row = Vec::new();
        for (nth, &(button, label)) in (0..).zip(buttons) {
            let area = Rect { x: edge(nth), w: edge(nth + 1) - edge(nth) - GAP, ..area };
            row.push(PanelButton { area, button, label });
        }
        row
    }

    pub fn at(buttons: &[PanelButton], pixel: (i32, i32)) -> Option<Button> {
        buttons.iter().find(|button| button.area.contains(pixel)).map(|button| button.button)
    }

    /// Draws the button greyed out, for when it would do nothing.
    pub fn draw_idle(&self, screen: &mut Screen) {
        screen.outline(self.area, Color::LightGray);
        screen.text(self.inside(), Pen::WHITE, self.label);
    }

    fn inside(&self) -> Rect {
        self.area.centred(self.area.w - 8, self.area.h)
    }

    /// Draws the button with its label, and with its key if there is room for that.
    pub fn draw(&self, screen: &mut Screen) {
        draw_plate(screen, self.area);
        if screen.frame.is_phone() {
            return screen.text(self.area, Pen::WHITE.centred(), self.label);
        }
        let inside = self.inside();
        let key = screen.keys.label(self.button);
        screen.text(inside, Pen::WHITE, self.label);
        if text_width(self.label.get(screen.lang), 1) + text_width(&key, 1) + 4 <= inside.w {
            screen.text(inside, Pen::YELLOW.right(), key);
        }
    }
}

/// The pixel under the mouse. A finger hovers over nothing.
pub fn pointer(screen: &Screen) -> Option<(i32, i32)> {
    screen.pointer.filter(|_| screen.frame == Frame::Desk)
}

pub fn is_hovered(screen: &Screen, area: Rect) -> bool {
    pointer(screen).is_some_and(|pixel| area.contains(pixel))
}

/// A button's plate, which lights up under the mouse.
pub fn draw_plate(screen: &mut Screen, area: Rect) {
    screen.target(area);
    screen.plate(area, if is_hovered(screen, area) { Color::LightBlue } else { Color::Blue });
}
