//! The screen on which players are chosen, added and renamed.

use fangkuai_bgi::Color;
use fangkuai_kit::{Event, Key, Pen, Rect, Screen, phrases};

use super::command::{Command, LineFor};
use super::footer::{CHOOSE, Hint, LEAVE, PLAYERS, UP_DOWN};
use super::list::List;
use super::page::Page;
use super::settings::{Settings, is_same_player};
use super::widgets::{self, BODY};

const PANEL: Rect = Rect { w: 360, ..BODY };
const SIDE: Rect = Rect { x: PANEL.right() + widgets::GAP, w: BODY.w - 366, ..BODY };
const ADD_BUTTON: Rect = Rect::new(SIDE.x + 8, SIDE.bottom() - 80, SIDE.w - 16, 32);
const RENAME_BUTTON: Rect = Rect { y: ADD_BUTTON.y + 40, ..ADD_BUTTON };
const ADD_KEY: Key = Key::Char('n');
const RENAME_KEY: Key = Key::Char('r');

phrases! {
    width 96, size 1, lines 1 {
        PLAY_AS = "Play as", "选这个玩家";
        ADD = "New player", "新玩家";
        RENAME = "Rename", "改名";
        PLAYING = "playing", "当前";
    }
    width 400, size 2, lines 1 {
        pub NAME = "The player's name", "玩家的名字";
        RENAME_PLAYER = "Rename {}", "给 {} 改名";
    }
    width SIDE.w - 16, size 1, lines 10 {
        ABOUT = "Each player has their own unfinished games, progress, language and keys. A new name keeps all of that, and the scores too.",
            "每个玩家都有自己的存档、进度、语言和按键。改名之后，这些和成绩都会保留。";
    }
}

pub struct PlayerScreen {
    names: Vec<String>,
    list: List,
}

impl PlayerScreen {
    /// Opens on the current player, who is among the names.
    pub fn new(names: Vec<String>, current: &str) -> PlayerScreen {
        let mut list = List::new(PANEL.inset(4), 25, names.len());
        list.choose(names.iter().position(|name| is_same_player(name, current)).unwrap_or(0));
        PlayerScreen { names, list }
    }
}

impl Page for PlayerScreen {
    fn name(&self) -> &'static str {
        "players"
    }

    fn handle(&mut self, event: Event, _: &mut Settings) -> Option<Command> {
        // The choice does not follow the mouse, which crosses other names on its way to a button.
        let clicked = !matches!(event, Event::Pointer(..)) && self.list.handle(event).is_some();
        let name = self.names[self.list.chosen()].clone();
        let on = |area: Rect| matches!(event, Event::Click(x, y) if area.contains((x, y)));
        match event {
            Event::Down(Key::Esc) => Some(Command::Leave),
            _ if clicked || event == Event::Down(Key::Enter) => Some(Command::ChoosePlayer(name)),
            _ if on(ADD_BUTTON) || event == Event::Down(ADD_KEY) => {
                Some(Command::TypeLine(LineFor::NewPlayer, NAME, String::new()))
            }
            _ if on(RENAME_BUTTON) || event == Event::Down(RENAME_KEY) => {
                Some(Command::TypeLine(LineFor::Rename(name.clone()), NAME, name))
            }
            _ => None,
        }
    }

    fn draw(&self, screen: &mut Screen, settings: &Settings) {
        widgets::heading(screen, PLAYERS.get(screen.lang));
        screen.panel(PANEL);
        self.list.draw_bar(screen);
        for (row, area) in self.list.rows() {
            let mut room = widgets::row(screen, area, row == self.list.chosen());
            screen.text(room.take_left(room.w - 64), Pen::WHITE.size(2), &self.names[row]);
            if is_same_player(&self.names[row], settings.player()) {
                screen.text(room, Pen::new(Color::LightCyan).right(), PLAYING);
            }
        }
        let room = screen.panel(SIDE);
        screen.paragraph(room, Pen::WHITE, ABOUT);
        widgets::button(screen, ADD_BUTTON, Pen::WHITE, ADD.get(screen.lang));
        let rename = RENAME_PLAYER.fill(screen.lang, &[&self.names[self.list.chosen()]]);
        widgets::button(screen, RENAME_BUTTON, Pen::WHITE, &rename);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Hint::pair(UP_DOWN, CHOOSE),
            Hint::new(Key::Enter, PLAY_AS),
            Hint::new(ADD_KEY, ADD),
            Hint::new(RENAME_KEY, RENAME),
            Hint::new(Key::Esc, LEAVE),
        ]
    }
}
