//! The menu: every game's modes, with a moving preview and the keys of the chosen one.

use super::chrome::{self, CHOOSE, Hint, LEAVE, SOUND, START};
use super::preview::Preview;
use super::{Command, Event, scores, settings_screen};
use crate::bgi::Color;
use crate::games::GAMES;
use crate::kit::{Key, LINE, Mode, PADDING, Pen, Phrase, Rect, Screen, cycle, phrases, words};

const LIST: Rect = Rect::new(12, 60, 228, 394);
const PREVIEW: Rect = Rect::new(248, 60, 380, 228);
const ABOUT: Rect = Rect::new(248, 294, 380, 160);
const PLAYER: Rect = Rect::new(400, 32, 228, LINE);
const GAME_ROW: i32 = 28;
const INDENT: i32 = 20;
/// The preview is drawn anew ten times a second.
const TICKS_PER_FRAME: u32 = 6;

const LOGO: [&str; 5] = [
    "###  #  #  #  ##  # # # #  #  ###",
    "#   # # ## # #    # # # # # #  # ",
    "##  ### # ## # ## ##  # # ###  # ",
    "#   # # #  # #  # # # # # # #  # ",
    "#   # # #  #  ##  # # ### # # ###",
];
/// Each letter's first column and its colour.
const LETTERS: [(i32, Color); 8] = [
    (0, Color::LightRed),
    (4, Color::Yellow),
    (8, Color::LightGreen),
    (13, Color::LightCyan),
    (18, Color::White),
    (22, Color::LightMagenta),
    (26, Color::Yellow),
    (30, Color::LightRed),
];

phrases! {
    width PLAYER.w, size 1, lines 1 {
        PLAYING_AS = "Player: {}", "玩家：{}";
    }
    width ABOUT.w - 2 * PADDING, size 1, lines 3 {
        ABOUT_SCORES = "The best ten of every mode, each with its replay.", "每个模式的前十名，都可以观看回放。";
        ABOUT_SETTINGS = "Your name, the language, the window's size, the volume and every key.",
            "玩家名、语言、窗口大小、音量和所有按键。";
    }
    width 96, size 1, lines 1 {
        GAME = "Game", "游戏";
    }
}

pub const HINTS: [Hint; 6] = [
    ("↑↓", CHOOSE),
    ("←→", GAME),
    ("Enter", START),
    ("Esc", LEAVE),
    ("F1", words::KEYS),
    ("F2", SOUND),
];

#[derive(Clone, Copy)]
enum Item {
    Mode(&'static Mode),
    Scores,
    Settings,
}

struct Row {
    item: Item,
    area: Rect,
    /// The name of the game, on the first of its modes.
    heading: Option<Phrase>,
}

pub struct Menu {
    rows: Vec<Row>,
    chosen: usize,
    /// Of the mode that was chosen last.
    preview: Preview,
    ticks: u32,
}

impl Menu {
    pub fn new() -> Menu {
        let mut room = LIST.inset(4);
        let mut rows = Vec::new();
        for (name, modes) in GAMES {
            room.take_top(GAME_ROW);
            for (index, &mode) in modes.iter().enumerate() {
                let heading = (index == 0).then_some(name);
                rows.push(Row { item: Item::Mode(mode), area: room.take_top(LINE), heading });
            }
        }
        room.take_top(room.h - 2 * (LINE + 4));
        for item in [Item::Scores, Item::Settings] {
            rows.push(Row { item, area: room.take_top(LINE + 4), heading: None });
        }
        Menu { rows, chosen: 0, preview: Preview::new(GAMES[0].1[0], 1), ticks: 0 }
    }

    pub fn mode(&self) -> Option<&'static Mode> {
        match self.rows[self.chosen].item {
            Item::Mode(mode) => Some(mode),
            _ => None,
        }
    }

    fn choose(&mut self, row: usize) {
        if std::mem::replace(&mut self.chosen, row) != row
            && let Some(mode) = self.mode()
        {
            self.preview = Preview::new(mode, 1);
        }
    }

    /// Goes to the first mode of the next game in one direction.
    fn skip(&mut self, step: i32) {
        let count = self.rows.len();
        let mut rows = (1..=count as i32).map(|n| cycle(self.chosen, n * step, count));
        if let Some(row) = rows.find(|&row| self.rows[row].heading.is_some()) {
            self.choose(row);
        }
    }

    /// The row at a pixel. A game's name stands for its first mode.
    fn row_at(&self, x: i32, y: i32) -> Option<usize> {
        self.rows.iter().position(|row| {
            let above = if row.heading.is_some() { GAME_ROW } else { 0 };
            Rect { y: row.area.y - above, h: row.area.h + above, ..row.area }.contains((x, y))
        })
    }

    fn open(&self) -> Command {
        match self.rows[self.chosen].item {
            Item::Mode(mode) => Command::Open(mode),
            Item::Scores => Command::ShowScores,
            Item::Settings => Command::ShowSettings,
        }
    }

    pub fn handle(&mut self, event: Event) -> Option<Command> {
        match event {
            Event::Down(Key::Up) => self.choose(cycle(self.chosen, -1, self.rows.len())),
            Event::Down(Key::Down) => self.choose(cycle(self.chosen, 1, self.rows.len())),
            Event::Down(Key::Left) => self.skip(-1),
            Event::Down(Key::Right) => self.skip(1),
            Event::Down(Key::Enter | Key::Space) => return Some(self.open()),
            Event::Down(Key::Esc) => return Some(Command::Leave),
            Event::Pointer(x, y) => self.choose(self.row_at(x, y)?),
            Event::Click(x, y) => {
                if !PREVIEW.contains((x, y)) {
                    self.choose(self.row_at(x, y)?);
                }
                return Some(self.open());
            }
            _ => {}
        }
        None
    }

    /// Returns whether it is time for the preview's next frame.
    pub fn tick(&mut self) -> bool {
        self.preview.tick();
        self.ticks = (self.ticks + 1) % TICKS_PER_FRAME;
        self.ticks == 0
    }

    pub fn draw(&self, screen: &mut Screen, player: &str) {
        screen.plate(PREVIEW, Color::Black);
        self.preview.draw(screen, PREVIEW.centred(300, 220));
        draw_logo(screen);
        screen.text(PLAYER, Pen::WHITE.right(), PLAYING_AS.fill(screen.lang, &[&player]));
        self.draw_list(screen);

        screen.panel(ABOUT);
        let mut room = ABOUT.inset(PADDING);
        let blurb = match self.rows[self.chosen].item {
            Item::Mode(mode) => mode.blurb,
            Item::Scores => ABOUT_SCORES,
            Item::Settings => ABOUT_SETTINGS,
        };
        screen.paragraph(room.take_top(3 * LINE), Pen::new(Color::Black), blurb);
        chrome::key_columns(screen, room);
        chrome::footer(screen, &HINTS);
    }

    fn draw_list(&self, screen: &mut Screen) {
        screen.panel(LIST);
        for (index, row) in self.rows.iter().enumerate() {
            let chosen = index == self.chosen;
            let mut room = chrome::row(screen, row.area, chosen);
            if let Some(name) = row.heading {
                let area = Rect { y: room.y - LINE - 2, ..room };
                screen.text(area, Pen::YELLOW.size(2), name);
            }
            let (title, pen) = match row.item {
                Item::Mode(mode) => (mode.title, Pen::WHITE),
                Item::Scores => (scores::SCORES, Pen::YELLOW.size(2)),
                Item::Settings => (settings_screen::SETTINGS, Pen::YELLOW.size(2)),
            };
            if matches!(row.item, Item::Mode(_)) {
                screen.text(room.take_left(INDENT), Pen::YELLOW, if chosen { "►" } else { "" });
            }
            screen.text(room, pen, title);
        }
    }
}

fn draw_logo(screen: &mut Screen) {
    const CELL: i32 = 10;
    for (row, line) in (0..).zip(LOGO) {
        for (column, _) in (0..).zip(line.bytes()).filter(|&(_, mark)| mark == b'#') {
            let letter = LETTERS.iter().rfind(|letter| letter.0 <= column).unwrap_or(&LETTERS[0]);
            screen.fang_kuai(LIST.x + column * CELL, 5 + row * CELL, CELL, letter.1);
        }
    }
}
