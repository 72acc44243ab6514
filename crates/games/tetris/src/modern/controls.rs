//! The buttons of the modern modes, their keys, and what they do to a field.

use fangkuai_kit::{Action, Binding, Button, Controls, Key, Phrase, Seat, Sound, phrases, words};

use super::rules::field::{Field, ModeRules};
use crate::buttons::{self, DROP};
use crate::control::Control;
use crate::piece::Turn;

pub const CLOCKWISE: Button = Button::new("clockwise");
pub const ANTICLOCKWISE: Button = Button::new("anticlockwise");
pub const HALF_TURN: Button = Button::new("half-turn");
pub const HOLD: Button = Button::new("hold");
pub const UNDO: Button = Button::new("undo");
pub const HINT: Button = Button::new("hint");
pub const GRAVITY: Button = Button::new("gravity");
pub const TYPE_QUEUE: Button = Button::new("queue");
pub const EMPTY_BOARD: Button = Button::new("empty");
pub const EXPORT: Button = Button::new("export");
pub const PREVIOUS_PAGE: Button = Button::new("page-back");
pub const NEXT_PAGE: Button = Button::new("page-on");

const PLAYING: [(Button, Control); 8] = [
    (Button::LEFT, Control::Left),
    (Button::RIGHT, Control::Right),
    (Button::DOWN, Control::SoftDrop),
    (DROP, Control::HardDrop),
    (CLOCKWISE, Control::Turn(Turn::Clockwise)),
    (ANTICLOCKWISE, Control::Turn(Turn::Anticlockwise)),
    (HALF_TURN, Control::Turn(Turn::Half)),
    (HOLD, Control::Hold),
];

phrases! {
    width 112, size 1, lines 1 {
        TITLE = "Modern Tetris", "现代方块";
        TWO_PLAYERS_TITLE = "Tetris for two", "双人方块";
    }
    width 96, size 1, lines 1 {
        SOFT_DROP_LABEL = "Soft drop", "软降";
        HARD_DROP_LABEL = "Hard drop", "硬降";
        CLOCKWISE_LABEL = "Turn right", "顺时针转";
        ANTICLOCKWISE_LABEL = "Turn left", "逆时针转";
        HALF_TURN_LABEL = "Half turn", "转 180 度";
        pub HOLD_LABEL = "Hold", "暂存";
        FIRST_MOVE = "1 Move", "1 移动";
        FIRST_SOFT_DROP = "1 Soft drop", "1 软降";
        FIRST_HARD_DROP = "1 Hard drop", "1 硬降";
        FIRST_CLOCKWISE = "1 Turn right", "1 顺时针转";
        FIRST_ANTICLOCKWISE = "1 Turn left", "1 逆时针转";
        FIRST_HALF_TURN = "1 Half turn", "1 转 180 度";
        FIRST_HOLD = "1 Hold", "1 暂存";
        SECOND_MOVE = "2 Move", "2 移动";
        SECOND_SOFT_DROP = "2 Soft drop", "2 软降";
        SECOND_HARD_DROP = "2 Hard drop", "2 硬降";
        SECOND_CLOCKWISE = "2 Turn right", "2 顺时针转";
        SECOND_ANTICLOCKWISE = "2 Turn left", "2 逆时针转";
        SECOND_HALF_TURN = "2 Half turn", "2 转 180 度";
        SECOND_HOLD = "2 Hold", "2 暂存";
    }
    width 76, size 1, lines 1 {
        pub GRAVITY_LABEL = "Gravity", "重力";
        QUEUE_LABEL = "Queue", "输入序列";
        EMPTY_LABEL = "Wipe", "清空";
        EXPORT_LABEL = "Export", "导出";
        PREVIOUS_PAGE_LABEL = "Page back", "上一页";
        NEXT_PAGE_LABEL = "Next page", "下一页";
    }
}

/// What a touch screen offers besides the arrows.
pub const PAD: [(Button, Phrase); 5] = [
    (DROP, HARD_DROP_LABEL),
    (CLOCKWISE, CLOCKWISE_LABEL),
    (ANTICLOCKWISE, ANTICLOCKWISE_LABEL),
    (HOLD, HOLD_LABEL),
    (HALF_TURN, HALF_TURN_LABEL),
];

/// The buttons that play, the tools of practice, and its two for the pages of a fumen.
static BINDINGS: [Binding; 16] = [
    Binding::new(Button::LEFT, words::MOVE, &[Key::Left]),
    Binding::new(Button::RIGHT, words::MOVE, &[Key::Right]),
    Binding::new(Button::DOWN, SOFT_DROP_LABEL, &[Key::Down]),
    Binding::new(DROP, HARD_DROP_LABEL, &[Key::Space]),
    Binding::new(CLOCKWISE, CLOCKWISE_LABEL, &[Key::Up, Key::Char('x')]),
    Binding::new(ANTICLOCKWISE, ANTICLOCKWISE_LABEL, &[Key::Char('z'), Key::Ctrl]),
    Binding::new(HALF_TURN, HALF_TURN_LABEL, &[Key::Char('a')]),
    Binding::new(HOLD, HOLD_LABEL, &[Key::Char('c'), Key::Shift]),
    Binding::new(UNDO, words::UNDO, &[Key::Char('u'), Key::Backspace]),
    Binding::new(HINT, words::HINT, &[Key::Tab]),
    Binding::new(GRAVITY, GRAVITY_LABEL, &[Key::Char('g')]),
    Binding::new(TYPE_QUEUE, QUEUE_LABEL, &[Key::Char('q')]),
    Binding::new(EMPTY_BOARD, EMPTY_LABEL, &[Key::Char('w')]),
    Binding::new(EXPORT, EXPORT_LABEL, &[Key::Char('e')]),
    Binding::new(PREVIOUS_PAGE, PREVIOUS_PAGE_LABEL, &[Key::Char(',')]),
    Binding::new(NEXT_PAGE, NEXT_PAGE_LABEL, &[Key::Char('.')]),
];

pub static TOOLS_AND_PAGES: &[Binding] = BINDINGS.split_at(PLAYING.len()).1;
/// How many of those are tools.
pub const TOOLS: usize = 6;

pub static WITH_TOOLS: Controls = Controls {
    name: "modern-tetris",
    title: TITLE,
    bindings: &BINDINGS,
    text: false,
    mouse: true,
    quick_restart: true,
};

pub static ONE_PLAYER: Controls =
    Controls { bindings: BINDINGS.split_at(PLAYING.len()).0, mouse: false, ..WITH_TOOLS };

/// The first player has the left of the keyboard. R is among those keys, so it does not restart.
pub static TWO_PLAYERS: Controls = Controls {
    name: "tetris-versus",
    title: TWO_PLAYERS_TITLE,
    bindings: &[
        Binding::new(Button::LEFT, FIRST_MOVE, &[Key::Char('a')]),
        Binding::new(Button::RIGHT, FIRST_MOVE, &[Key::Char('d')]),
        Binding::new(Button::DOWN, FIRST_SOFT_DROP, &[Key::Char('s')]),
        Binding::new(DROP, FIRST_HARD_DROP, &[Key::Char('w')]),
        Binding::new(CLOCKWISE, FIRST_CLOCKWISE, &[Key::Char('g')]),
        Binding::new(ANTICLOCKWISE, FIRST_ANTICLOCKWISE, &[Key::Char('f')]),
        Binding::new(HALF_TURN, FIRST_HALF_TURN, &[Key::Char('b')]),
        Binding::new(HOLD, FIRST_HOLD, &[Key::Char('c')]),
        Binding::new(Button::LEFT.of(Seat::SECOND), SECOND_MOVE, &[Key::Left]),
        Binding::new(Button::RIGHT.of(Seat::SECOND), SECOND_MOVE, &[Key::Right]),
        Binding::new(Button::DOWN.of(Seat::SECOND), SECOND_SOFT_DROP, &[Key::Down]),
        Binding::new(DROP.of(Seat::SECOND), SECOND_HARD_DROP, &[Key::Up]),
        Binding::new(CLOCKWISE.of(Seat::SECOND), SECOND_CLOCKWISE, &[Key::Char('l')]),
        Binding::new(ANTICLOCKWISE.of(Seat::SECOND), SECOND_ANTICLOCKWISE, &[Key::Char('k')]),
        Binding::new(HALF_TURN.of(Seat::SECOND), SECOND_HALF_TURN, &[Key::Char('o')]),
        Binding::new(HOLD.of(Seat::SECOND), SECOND_HOLD, &[Key::Char('m')]),
    ],
    text: false,
    mouse: false,
    quick_restart: false,
};

/// What a button of this seat does to its field, if anything.
fn control_of(button: Button, seat: Seat) -> Option<Control> {
    let &(_, control) = PLAYING.iter().find(|(own, _)| own.of(seat) == button)?;
    Some(control)
}

/// A seat's key going down and up.
pub fn tap(control: Control, seat: Seat) -> [Action; 2] {
    let found = PLAYING.iter().find(|&&(_, other)| other == control);
    let (button, _) = found.expect("every control has a button");
    buttons::tap(button.of(seat))
}

/// Passes an action to a seat's field, if it is one of that seat's keys.
pub fn steer<R: ModeRules>(
    field: &mut Field<R>,
    seat: Seat,
    action: Action,
    sounds: &mut Vec<Sound>,
) {
    let (Action::Press(button) | Action::Held(button, _) | Action::Release(button)) = action else {
        return;
    };
    let Some(control) = control_of(button, seat) else { return };
    match action {
        // Turning and holding can begin in the countdown. Dropping would be an accident.
        Action::Held(..) if control == Control::HardDrop => {}
        Action::Held(_, charge) => field.press(control, charge, sounds),
        Action::Press(_) => field.press(control, 0, sounds),
        _ => field.release(control),
    }
}
