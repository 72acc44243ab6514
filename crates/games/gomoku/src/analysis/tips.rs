//! What each button of the analysis board does, shown while the mouse is on it.

use fangkuai_kit::{Button, Phrase, phrases};

use crate::controls;

phrases! {
    width 164, size 1, lines 2 {
        RULE = "Change to the next rule.", "换成下一种规则。";
        ENGINE = "Switch the engine off or on.", "关闭或打开引擎。";
        SET_UP = "Add and remove stones by hand.", "随意添加或取下棋子。";
        DELETE = "Delete this move and what follows.", "删除这一手及后续着法。";
        MAIN_LINE = "Make this line the main line.", "把这个变化设为主线。";
        NUMBERS = "Show or hide the move numbers.", "显示或隐藏手数。";
        COMMENT = "Write a comment on this move.", "给这一手写注释。";
        TYPE_MOVES = "Type moves, such as h8i9j10.", "输入着法，如 h8i9j10。";
        PLAY_ON = "Play the computer from here.", "从这里起与电脑对弈。";
        OPEN = "Open a game or a library.", "打开棋谱或开局库。";
        SAVE = "Save all variations as SGF.", "把全部变化保存为 SGF。";
        SAVE_PSQ = "Save these moves for Piskvork.", "把这些着法保存为 .psq。";
        SAVE_POSITION = "Save and copy these moves as text.", "把这些着法保存为文本并复制。";
    }
}

pub fn about(button: Button) -> Option<Phrase> {
    Some(match button {
        controls::RULE => RULE,
        controls::ENGINE => ENGINE,
        controls::SET_UP => SET_UP,
        controls::DELETE => DELETE,
        controls::MAIN_LINE => MAIN_LINE,
        controls::NUMBERS => NUMBERS,
        controls::COMMENT => COMMENT,
        controls::TYPE_MOVES => TYPE_MOVES,
        controls::PLAY_ON => PLAY_ON,
        controls::OPEN => OPEN,
        controls::SAVE => SAVE,
        controls::SAVE_PSQ => SAVE_PSQ,
        controls::SAVE_POSITION => SAVE_POSITION,
        _ => return None,
    })
}
