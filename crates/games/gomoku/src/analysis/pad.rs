//! The analysis board's buttons on a touch screen.

use fangkuai_kit::{Button, Phrase, phrases};

use super::view::{CLEAR, FINISH, PASS_THE_TURN, View};
use crate::controls::{self, OPTIONS, label};
use crate::widgets::{BLACK, WHITE};

phrases! {
    width 96, size 1, lines 1 {
        BACK = "Move back", "后退一手";
        FORWARD = "Next move", "前进一手";
        ENGINE_ON = "Engine on", "打开引擎";
        ENGINE_OFF = "Engine off", "关闭引擎";
        SAVE_SGF = "Save .sgf", "保存 .sgf";
        COPY = "Copy moves", "复制着法";
    }
}

/// The first buttons never change places, since they are tapped many times in a row.
pub fn buttons(view: &View) -> Vec<(Button, Phrase)> {
    let explorer = view.explorer;
    if explorer.brush.is_some() {
        return vec![
            (controls::PLACE, label::PLACE),
            (controls::SET_UP, FINISH),
            (OPTIONS[0], BLACK),
            (OPTIONS[1], WHITE),
            (OPTIONS[2], PASS_THE_TURN),
            (controls::DELETE, CLEAR),
        ];
    }
    let (tree, shown) = (&explorer.tree, &explorer.shown);
    let is_variation = explorer.line[..=explorer.depth]
        .windows(2)
        .any(|pair| tree.first_child(pair[0]) != Some(pair[1]));
    let all = [
        (true, controls::PLACE, label::PLACE),
        (true, controls::BACK, BACK),
        (true, controls::FORWARD, FORWARD),
        (true, controls::ENGINE, if view.thinking.is_on { ENGINE_OFF } else { ENGINE_ON }),
        (shown.is_game && shown.outcome.is_none(), controls::PLAY_ON, label::PLAY_ON),
        (!view.comment(1).is_empty(), controls::READ, label::READ),
        (is_variation, controls::MAIN_LINE, label::MAIN_LINE),
        (true, controls::SET_UP, label::SET_UP),
        (true, controls::NUMBERS, label::NUMBERS),
        (true, controls::RULE, label::RULE),
        (true, controls::COMMENT, label::COMMENT),
        (true, controls::TYPE_MOVES, label::TYPE_MOVES),
        (true, controls::OPEN, label::OPEN),
        (true, controls::SAVE, SAVE_SGF),
        (shown.is_game, controls::SAVE_PSQ, label::SAVE_PSQ),
        (shown.is_game, controls::SAVE_POSITION, COPY),
        (explorer.depth > 0, controls::DELETE, label::DELETE),
    ];
    all.into_iter()
        .filter(|&(applies, ..)| applies)
        .map(|(_, button, name)| (button, name))
        .collect()
}
