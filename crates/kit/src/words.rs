//! Phrases that several games use.

use crate::phrases;

phrases! {
    width 64, size 1, lines 1 {
        pub SCORE = "Score", "得分";
        pub LEVEL = "Level", "等级";
        pub TIME = "Time", "时间";
        pub KEYS = "Keys", "按键";
        pub MOVE = "Move", "移动";
        pub UNDO = "Undo", "撤销";
        pub HINT = "Hint", "提示";
        pub CLASSIC = "Classic", "经典";
    }
    width 112, size 1, lines 1 {
        pub PAUSE = "Pause", "暂停";
        pub AGAIN = "Start again", "重新开始";
        pub EVERY_GAME = "Every game", "所有游戏";
        pub ON = "On", "开";
        pub OFF = "Off", "关";
    }
    width 160, size 2, lines 1 {
        pub GAME_OVER = "Game over!", "游戏结束！";
        pub YOU_WIN = "You win!", "你赢了！";
        pub DRAW = "A draw", "平局";
    }
}
