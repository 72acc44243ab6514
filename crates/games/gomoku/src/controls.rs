//! The buttons of every mode, their keys, and the settings.

use fangkuai_gomoku_engine::Point;
use fangkuai_kit::{
    Action, Binding, Button, Controls, DecisionKind, Key, Prefs, Repeat, Seat, Setting, Values,
    phrases, words,
};

use super::notation::Notation;

pub const ARROWS: [Button; 4] = [Button::LEFT, Button::RIGHT, Button::UP, Button::DOWN];
pub const PLACE: Button = Button::new("place");
pub const UNDO: Button = Button::new("undo");
pub const HINT: Button = Button::new("hint");
pub const REVIEW: Button = Button::new("review");
pub const NUMBERS: Button = Button::new("numbers");
pub const SAVE: Button = Button::new("save");
pub const OPEN: Button = Button::new("open");
pub const VARIATIONS: Button = Button::new("variations");
pub const NEW_GAME: Button = Button::new("new-game");
/// Swap2's three choices, the engine's three moves, or the three tools for setting up.
pub const OPTIONS: [Button; 3] = [Button::new("one"), Button::new("two"), Button::new("three")];

pub const BACK: Button = Button::new("back");
pub const FORWARD: Button = Button::new("forward");
pub const START: Button = Button::new("start");
pub const END: Button = Button::new("end");
pub const BRANCH_UP: Button = Button::new("branch-up");
pub const BRANCH_DOWN: Button = Button::new("branch-down");
pub const ENGINE: Button = Button::new("engine");
pub const SET_UP: Button = Button::new("set-up");
pub const DELETE: Button = Button::new("delete");
pub const MAIN_LINE: Button = Button::new("main-line");
pub const RULE: Button = Button::new("rule");
pub const READ: Button = Button::new("read");
pub const COMMENT: Button = Button::new("comment");
pub const TYPE_MOVES: Button = Button::new("type-moves");
pub const PLAY_ON: Button = Button::new("play-on");
pub const SAVE_PSQ: Button = Button::new("save-psq");
pub const SAVE_POSITION: Button = Button::new("save-position");

pub const SOLUTION: Button = Button::new("solution");
pub const NEXT: Button = Button::new("next");

/// A finger moves the cursor to this column and row.
const AIM: DecisionKind<2> = DecisionKind::new("aim");

const REPEAT_DELAY: u32 = 15;
const REPEAT_INTERVAL: u32 = 4;

/// The buttons' names on screen.
pub mod label {
    use fangkuai_kit::phrases;

    phrases! {
        width 56, size 1, lines 1 {
            pub PLACE = "Place", "落子";
            pub UNDO = "Undo", "悔棋";
            pub NUMBERS = "Numbers", "手数";
            pub REVIEW = "Review", "复盘";
            pub SAVE = "Save", "保存";
            pub OPEN = "Open", "打开";
            pub NEW_GAME = "New", "新局";
            pub ENGINE = "Engine", "引擎";
            pub SET_UP = "Set up", "摆子";
            pub DELETE = "Delete", "删除";
            pub MAIN_LINE = "Promote", "设主线";
            pub RULE = "Rule", "规则";
            pub COMMENT = "Comment", "写注释";
            pub TYPE_MOVES = "Type in", "输入";
            pub PLAY_ON = "Play on", "接着下";
            pub RETRY = "Retry", "重下";
            pub NEXT = "Next", "下一题";
        }
        width 96, size 1, lines 1 {
            pub VARIATIONS = "Variations", "研究变化";
            pub TRY_AGAIN = "Try again", "再试一次";
            pub SOLUTION = "Solution", "看答案";
            pub EMPTY_BOARD = "Empty board", "空棋盘";
            pub SWAP2 = "Swap2 choice", "选择黑白";
            pub OPTIONS = "Best moves", "推荐着法";
            pub STEP = "Step", "前后一手";
            pub ENDS = "Start, end", "开局、终局";
            pub BRANCH = "Branch", "切换分支";
            pub READ = "Read comment", "看注释";
            pub SAVE_AS = "Save as", "另存为";
            pub LINE_ENDS = "Ends", "首尾";
            pub SAVE_PSQ = "Save .psq", "保存 .psq";
        }
    }
}

phrases! {
    width 128, size 2, lines 1 {
        pub GOMOKU = "Gomoku", "五子棋";
    }
    width 144, size 1, lines 1 {
        ANALYSIS_KEYS = "Gomoku analysis", "五子棋研究";
        PROBLEM_KEYS = "Gomoku puzzles", "五子棋习题";
        COACH_LABEL = "Coach", "教练";
        COORDINATES_LABEL = "Coordinates", "坐标";
        BY_MODE = "By mode", "随模式";
        LETTERS = "h8", "h8";
        TWO_NUMBERS = "8,8", "8,8";
    }
    width 280, size 1, lines 6 {
        COACH_ABOUT = "For beginners: fours and open threes get rings during a game of Gomoku, and the panel says what to do. It starts with the next game, which does not rank.",
            "给初学者：下五子棋时圈出四和活三，并提醒你该怎么办。从下一局起生效，这样的对局不计入排行榜。";
        COORDINATES_ABOUT = "How Gomoku names a point. h8 counts rows from the bottom, as clubs do, and 8,8 from the top. By mode, only the classic game has 8,8.",
            "五子棋的点如何称呼。h8 从下往上数行，8,8 从上往下数。随模式时，只有经典模式用 8,8。";
    }
}

pub static IN_PLAY: Controls = Controls {
    name: "gomoku",
    title: GOMOKU,
    bindings: &[
        Binding::new(Button::UP, words::MOVE, &[Key::Up]),
        Binding::new(Button::LEFT, words::MOVE, &[Key::Left]),
        Binding::new(Button::DOWN, words::MOVE, &[Key::Down]),
        Binding::new(Button::RIGHT, words::MOVE, &[Key::Right]),
        Binding::new(PLACE, label::PLACE, &[Key::Enter, Key::Space]),
        Binding::new(UNDO, label::UNDO, &[Key::Char('u'), Key::Backspace]),
        Binding::new(HINT, words::HINT, &[Key::Char('h')]),
        Binding::new(REVIEW, label::REVIEW, &[Key::Char('a')]),
        Binding::new(VARIATIONS, label::VARIATIONS, &[Key::Char('b')]),
        Binding::new(NUMBERS, label::NUMBERS, &[Key::Char('n')]),
        Binding::new(SAVE, label::SAVE_PSQ, &[Key::Char('s')]),
        Binding::new(OPEN, label::OPEN, &[Key::Char('o')]),
        Binding::new(NEW_GAME, label::EMPTY_BOARD, &[Key::Char('e')]),
        Binding::new(OPTIONS[0], label::SWAP2, &[Key::Char('1')]),
        Binding::new(OPTIONS[1], label::SWAP2, &[Key::Char('2')]),
        Binding::new(OPTIONS[2], label::SWAP2, &[Key::Char('3')]),
    ],
    text: false,
    mouse: true,
    quick_restart: false,
};

pub static IN_ANALYSIS: Controls = Controls {
    name: "gomoku-analysis",
    title: ANALYSIS_KEYS,
    bindings: &[
        Binding::new(Button::UP, words::MOVE, &[Key::Up]),
        Binding::new(Button::LEFT, words::MOVE, &[Key::Left]),
        Binding::new(Button::DOWN, words::MOVE, &[Key::Down]),
        Binding::new(Button::RIGHT, words::MOVE, &[Key::Right]),
        Binding::new(PLACE, label::PLACE, &[Key::Enter, Key::Space]),
        Binding::new(BACK, label::STEP, &[Key::Char('z'), Key::Backspace, Key::Char('u')]),
        Binding::new(FORWARD, label::STEP, &[Key::Char('x')]),
        Binding::new(START, label::LINE_ENDS, &[Key::Home]),
        Binding::new(END, label::LINE_ENDS, &[Key::End]),
        Binding::new(BRANCH_UP, label::BRANCH, &[Key::Char('k'), Key::PageUp]),
        Binding::new(BRANCH_DOWN, label::BRANCH, &[Key::Char('j'), Key::PageDown]),
        Binding::new(OPTIONS[0], label::OPTIONS, &[Key::Char('1')]),
        Binding::new(OPTIONS[1], label::OPTIONS, &[Key::Char('2')]),
        Binding::new(OPTIONS[2], label::OPTIONS, &[Key::Char('3')]),
        Binding::new(ENGINE, label::ENGINE, &[Key::Char('h')]),
        Binding::new(SET_UP, label::SET_UP, &[Key::Char('e')]),
        Binding::new(DELETE, label::DELETE, &[Key::Char('d'), Key::Delete]),
        Binding::new(MAIN_LINE, label::MAIN_LINE, &[Key::Char('m')]),
        Binding::new(NUMBERS, label::NUMBERS, &[Key::Char('n')]),
        Binding::new(RULE, label::RULE, &[Key::Char('l')]),
        Binding::new(READ, label::READ, &[Key::Char('c')]),
        Binding::new(COMMENT, label::COMMENT, &[Key::Char('w')]),
        Binding::new(TYPE_MOVES, label::TYPE_MOVES, &[Key::Char('i')]),
        Binding::new(PLAY_ON, label::PLAY_ON, &[Key::Char('g')]),
        Binding::new(OPEN, label::OPEN, &[Key::Char('o')]),
        Binding::new(SAVE, label::SAVE_AS, &[Key::Char('s')]),
        Binding::new(SAVE_PSQ, label::SAVE_AS, &[Key::Char('q')]),
        Binding::new(SAVE_POSITION, label::SAVE_AS, &[Key::Char('p')]),
    ],
    ..IN_PLAY
};

/// The keys that lessons and puzzles share, and then these.
macro_rules! problem_keys {
    ($($more:expr),*) => {
        Controls {
            name: "gomoku-puzzles",
            title: PROBLEM_KEYS,
            bindings: &[
                Binding::new(Button::UP, words::MOVE, &[Key::Up]),
                Binding::new(Button::LEFT, words::MOVE, &[Key::Left]),
                Binding::new(Button::DOWN, words::MOVE, &[Key::Down]),
                Binding::new(Button::RIGHT, words::MOVE, &[Key::Right]),
                Binding::new(PLACE, label::PLACE, &[Key::Enter, Key::Space]),
                Binding::new(HINT, words::HINT, &[Key::Char('h')]),
                Binding::new(UNDO, label::TRY_AGAIN, &[Key::Char('u'), Key::Backspace]),
                Binding::new(NEXT, label::NEXT, &[Key::Char('n')]),
                Binding::new(VARIATIONS, label::VARIATIONS, &[Key::Char('b')]),
                $($more),*
            ],
            ..IN_PLAY
        }
    };
}

const TAKE_BLACK: Binding = Binding::new(OPTIONS[0], label::SWAP2, &[Key::Char('1')]);
const TAKE_WHITE: Binding = Binding::new(OPTIONS[1], label::SWAP2, &[Key::Char('2')]);
const GIVE_UP: Binding = Binding::new(SOLUTION, label::SOLUTION, &[Key::Char('s')]);
const OPEN_BOOK: Binding = Binding::new(OPEN, label::OPEN, &[Key::Char('o')]);

pub static IN_PROBLEMS: Controls = problem_keys![GIVE_UP, OPEN_BOOK, TAKE_BLACK, TAKE_WHITE];
pub static IN_LESSONS: Controls = problem_keys![TAKE_BLACK, TAKE_WHITE];
pub static IN_PUZZLES: Controls = problem_keys![GIVE_UP, OPEN_BOOK];

pub static COACH: Setting = Setting::new("coach", [COACH_LABEL, COACH_ABOUT], 0, Values::Switch);

pub static COORDINATES: Setting = Setting::new(
    "coordinates",
    [COORDINATES_LABEL, COORDINATES_ABOUT],
    0,
    Values::OneOf(&[("auto", BY_MODE), ("h8", LETTERS), ("numbers", TWO_NUMBERS)]),
);

/// How the player wants points named, in a mode whose own way is `usual`.
pub fn notation(prefs: &Prefs, usual: Notation) -> Notation {
    // The value is an index into the setting's words.
    match prefs.get(&COORDINATES) {
        1 => Notation::Letters,
        2 => Notation::Numbers,
        _ => usual,
    }
}

pub fn key_repeat() -> Repeat {
    Repeat::new(REPEAT_DELAY, REPEAT_INTERVAL)
}

/// Where the cursor is after a button, which may be an arrow.
pub fn moved_cursor((x, y): (u8, u8), button: Button, size: u8) -> (u8, u8) {
    match button {
        Button::LEFT => (x.saturating_sub(1), y),
        Button::RIGHT => ((x + 1).min(size - 1), y),
        Button::UP => (x, y.saturating_sub(1)),
        Button::DOWN => (x, (y + 1).min(size - 1)),
        _ => (x, y),
    }
}

/// The point to which an action moves the cursor, if it aims at one of this board.
pub fn aimed_point(action: Action, size: u8) -> Option<Point> {
    let (_, [x, y]) = AIM.read(action)?;
    let index = |number: i16| u8::try_from(number).ok().filter(|&index| index < size);
    index(x).zip(index(y))
}

/// Points are too small to hit at once, so a first tap aims the cursor and a second one plays.
#[derive(Clone, Copy, Default)]
pub struct Finger {
    last_tapped: Option<Point>,
}

impl Finger {
    pub fn tap(&mut self, point: Point, cursor: Point) -> Action {
        let (x, y) = point;
        if self.last_tapped.take() == Some(point) && cursor == point {
            return Action::Point(x, y);
        }
        self.last_tapped = Some(point);
        AIM.by(Seat::FIRST, [x.into(), y.into()])
    }
}
