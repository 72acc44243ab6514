//! The menu: a tab for each game, its modes, and a moving preview of the chosen one.

use fangkuai_bgi::Color;
use fangkuai_kit::{
    Catalog, Event, Key, LINE, Mode, PADDING, Pen, Phrase, Rect, Screen, cycle, phrases, words,
};

use super::command::{Command, PickFor, ScoreWish};
use super::footer::{
    CHOOSE, CLASS, Hint, LEAVE, LEFT_RIGHT, PLAYERS, SCORES, SETTINGS, SOUND, START, UP_DOWN,
};
use super::list::List;
use super::page::Page;
use super::preview::Preview;
use super::settings::Settings;
use super::widgets::{self, BODY, TAB_HEIGHT};

const TABS: Rect = Rect { y: 60, h: TAB_HEIGHT, ..BODY };
const MODES: Rect = Rect::new(12, 94, 228, 250);
const OTHERS: Rect = Rect::new(12, 350, 228, 104);
const PREVIEW: Rect = Rect::new(246, 94, 382, 250);
const ABOUT: Rect = Rect::new(246, 350, 382, 104);
const PLAYER: Rect = Rect::new(420, 18, 208, 24);
const ROW: i32 = 22;
const OTHERS_ROW: i32 = 24;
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
    width PLAYER.w - PADDING, size 1, lines 1 {
        PLAYING_AS = "Player: {}", "玩家：{}";
        GAME = "Game", "游戏";
    }
    width ABOUT.w - 2 * PADDING, size 1, lines 3 {
        ABOUT_PLAYERS = "Choose who plays. Each player has their own games, progress and keys.",
            "选择谁来玩。每个玩家都有自己的存档、进度和按键。";
        ABOUT_CLASS = "For teachers: how much each player has played, and how far they have come.",
            "给老师看：每个玩家练了多久，学到了哪里。";
        ABOUT_SCORES = "The best ten of every mode, each with its replay.", "每个模式的前十名，都可以观看回放。";
        ABOUT_SETTINGS = "The language, the window, the volume, each game's own settings and every key.",
            "语言、窗口、音量、各游戏的设置和所有按键。";
    }
}

/// What follows the modes: each item's title, what it is for, and its command.
type Other = (Phrase, Phrase, fn() -> Command);
const OTHER_ITEMS: [Other; 4] = [
    (PLAYERS, ABOUT_PLAYERS, || Command::ShowPlayers(PickFor::Managing)),
    (CLASS, ABOUT_CLASS, || Command::ShowClass),
    (SCORES, ABOUT_SCORES, || Command::ShowScores(ScoreWish::default())),
    (SETTINGS, ABOUT_SETTINGS, || Command::ShowSettings),
];

pub struct Menu {
    catalog: Catalog,
    game: usize,
    modes: List,
    others: List,
    /// Whether the chosen row is one of the others, and not a mode.
    among_others: bool,
    /// Of the mode that was chosen last.
    preview: Preview,
    ticks: u32,
}

impl Menu {
    pub fn new(catalog: Catalog) -> Menu {
        let modes = catalog.games[0].modes;
        Menu {
            catalog,
            game: 0,
            modes: List::new(MODES.inset(4), ROW, modes.len()),
            others: List::new(OTHERS.inset(4), OTHERS_ROW, OTHER_ITEMS.len()),
            among_others: false,
            preview: Preview::new(modes[0], 1),
            ticks: 0,
        }
    }

    fn games_modes(&self) -> &'static [&'static Mode] {
        self.catalog.games[self.game].modes
    }

    fn mode(&self) -> &'static Mode {
        self.games_modes()[self.modes.chosen()]
    }

    fn show_game(&mut self, game: usize) {
        self.game = game;
        self.among_others = false;
        self.modes = List::new(MODES.inset(4), ROW, self.games_modes().len());
    }

    /// Up and Down go through the modes of all games, and then through the other items.
    fn step(&mut self, step: i32) {
        let counts = || self.catalog.games.iter().map(|game| game.modes.len());
        let all_modes = counts().sum::<usize>();
        let now = if self.among_others {
            all_modes + self.others.chosen()
        } else {
            counts().take(self.game).sum::<usize>() + self.modes.chosen()
        };
        let mut next = cycle(now, step, all_modes + OTHER_ITEMS.len());
        for (game, entry) in self.catalog.games.iter().enumerate() {
            if next < entry.modes.len() {
                if game != self.game {
                    self.show_game(game);
                }
                self.among_others = false;
                return self.modes.choose(next);
            }
            next -= entry.modes.len();
        }
        self.among_others = true;
        self.others.choose(next);
    }

    fn open(&self) -> Command {
        if self.among_others {
            OTHER_ITEMS[self.others.chosen()].2()
        } else {
            Command::Open(self.mode())
        }
    }

    fn follow(&mut self, event: Event) -> Option<Command> {
        let games = self.catalog.games.len();
        match event {
            Event::Down(Key::Up) => self.step(-1),
            Event::Down(Key::Down) => self.step(1),
            Event::Down(Key::Left) => self.show_game(cycle(self.game, -1, games)),
            Event::Down(Key::Right | Key::Tab) => self.show_game(cycle(self.game, 1, games)),
            Event::Down(Key::Enter | Key::Space) => return Some(self.open()),
            Event::Down(Key::Esc) => return Some(Command::Leave),
            Event::Wheel(_) => _ = self.modes.handle(event),
            Event::Click(x, y) if PLAYER.contains((x, y)) => {
                return Some(Command::ShowPlayers(PickFor::Managing));
            }
            Event::Click(x, y) if PREVIEW.contains((x, y)) => {
                return Some(Command::Open(self.mode()));
            }
            Event::Click(x, y) if TABS.contains((x, y)) => {
                self.show_game(widgets::tab_at(TABS, games, (x, y))?);
            }
            Event::Click(x, y) | Event::Pointer(x, y) if x < MODES.right() && y > MODES.y => {
                self.among_others = y >= OTHERS.y;
                let list = if self.among_others { &mut self.others } else { &mut self.modes };
                return list.handle(event).map(|_| self.open());
            }
            _ => {}
        }
        None
    }

    fn draw_lists(&self, screen: &mut Screen) {
        screen.panel(MODES);
        self.modes.draw_bar(screen);
        for (row, area) in self.modes.rows() {
            let chosen = !self.among_others && row == self.modes.chosen();
            let (room, title) = (widgets::row(screen, area, chosen), self.games_modes()[row].title);
            screen.text(room, Pen::WHITE.size(2), title.get(screen.lang));
        }
        screen.panel(OTHERS);
        for (row, area) in self.others.rows() {
            let room = widgets::row(screen, area, self.among_others && row == self.others.chosen());
            screen.text(room, Pen::new(Color::LightCyan).size(2), OTHER_ITEMS[row].0);
        }
    }
}

impl Page for Menu {
    fn name(&self) -> &'static str {
        "menu"
    }

    fn handle(&mut self, event: Event, _: &mut Settings) -> Option<Command> {
        let before = (self.game, self.modes.chosen());
        let command = self.follow(event);
        if (self.game, self.modes.chosen()) != before {
            self.preview = Preview::new(self.mode(), 1);
        }
        command
    }

    fn tick(&mut self) -> bool {
        self.preview.tick();
        self.ticks = (self.ticks + 1) % TICKS_PER_FRAME;
        self.ticks == 0
    }

    fn draw(&self, screen: &mut Screen, settings: &Settings) {
        screen.plate(PREVIEW, Color::Black);
        self.preview.draw(screen, PREVIEW.centred(300, 220));
        draw_logo(screen);
        let playing_as = PLAYING_AS.fill(screen.lang, &[&settings.player()]);
        widgets::button(screen, PLAYER, Pen::WHITE, &playing_as);
        let titles: Vec<Phrase> = self.catalog.games.iter().map(|game| game.title).collect();
        widgets::tabs(screen, TABS, &titles, self.game);
        self.draw_lists(screen);

        let (other, about_other, _) = OTHER_ITEMS[self.others.chosen()];
        let (title, about) = if self.among_others {
            (other.get(screen.lang).to_owned(), about_other)
        } else {
            (self.catalog.full_title(self.mode(), screen.lang), self.mode().blurb)
        };
        let mut room = screen.panel(ABOUT);
        screen.text(room.take_top(LINE), Pen::YELLOW.size(2), title);
        room.take_top(PADDING);
        screen.paragraph(room, Pen::WHITE, about);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Hint::pair(UP_DOWN, CHOOSE),
            Hint::pair(LEFT_RIGHT, GAME),
            Hint::new(Key::Enter, START),
            Hint::new(Key::Esc, LEAVE),
            Hint::new(Key::HELP, words::KEYS),
            Hint::new(Key::MUTE, SOUND),
        ]
    }
}

fn draw_logo(screen: &mut Screen) {
    const CELL: i32 = 10;
    for (row, line) in (0..).zip(LOGO) {
        for (column, _) in (0..).zip(line.bytes()).filter(|&(_, mark)| mark == b'#') {
            let letter = LETTERS.iter().rfind(|letter| letter.0 <= column).unwrap_or(&LETTERS[0]);
            screen.fang_kuai(BODY.x + column * CELL, 5 + row * CELL, CELL, letter.1);
        }
    }
}
