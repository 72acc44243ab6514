//! The four games and their modes.

pub mod gomoku;
pub mod snake;
pub mod tetris;
pub mod typing;

use crate::kit::{Mode, Phrase, phrases};

phrases! {
    width 128, size 2, lines 1 {
        TETRIS = "Tetris", "俄罗斯方块";
        SNAKE = "Snake", "贪吃蛇";
        TYPING = "Typing", "打字游戏";
        GOMOKU = "Gomoku", "五子棋";
    }
    width 112, size 1, lines 1 {
        CLASSIC_TETRIS = "Classic Tetris", "经典方块";
        MODERN_TETRIS = "Modern Tetris", "现代方块";
        SNAKE_VERSUS = "Snake versus", "贪吃蛇对战";
    }
}

/// Each game's name on screen and its modes, in the menu's order.
pub const GAMES: [(Phrase, &[&Mode]); 4] = [
    (TETRIS, tetris::MODES),
    (SNAKE, snake::MODES),
    (TYPING, typing::MODES),
    (GOMOKU, gomoku::MODES),
];

pub fn modes() -> impl Iterator<Item = &'static Mode> {
    GAMES.into_iter().flat_map(|(_, modes)| modes.iter().copied())
}

pub fn find(game: &str, name: &str) -> Option<&'static Mode> {
    modes().find(|mode| mode.game == game && mode.name == name)
}

/// The game's and the mode's names on screen.
pub fn full_title(mode: &Mode, lang: crate::kit::Lang) -> String {
    let game = GAMES.iter().find(|(_, modes)| modes.iter().any(|m| m.game == mode.game));
    format!("{}: {}", game.map_or("", |game| game.0.get(lang)), mode.title.get(lang))
}
