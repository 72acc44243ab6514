//! The menu: a tab for each game, its modes, and a moving preview of the chosen one.

use fangkuai_bgi::Color;
use fangkuai_kit::{
    Catalog, Event, Frame, GameEntry, Key, LINE, Mode, PADDING, Pen, Phrase, Rect, Screen, cycle,
    phrases, shorten, text_width, words,
};

use super::command::{Command, PickFor, ScoreWish};
use super::footer::{
    CHOOSE, CLASS, Hint, LEAVE, LEFT_RIGHT, PLAYERS, SCORES, SETTINGS, SOUND, START, UP_DOWN,
};
use super::list::List;
use super::online::PLAY_ONLINE;
use super::page::Page;
use super::preview::Preview;
use super::settings::Settings;
use super::widgets::{self, Tabs};

const MARK_WIDTH: i32 = 76;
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
    width MARK_WIDTH, size 1, lines 1 {
        FOR_NEWCOMERS = "Try first", "先玩这个";
    }
    width 96, size 1, lines 1 {
        PLAYING_AS = "Player: {}", "玩家：{}";
        GAME = "Game", "游戏";
        ONLINE = "Online", "联机";
    }
    width 366, size 1, lines 3 {
        ABOUT_ONLINE = "Play with friends on other computers and phones, in a room of a fangkuai-server.",
            "在 fangkuai-server 的房间里，和其他电脑、手机上的朋友一起玩。";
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
const OTHER_ITEMS: [Other; 5] = [
    (PLAY_ONLINE, ABOUT_ONLINE, || Command::PlayOnline),
    (PLAYERS, ABOUT_PLAYERS, || Command::ShowPlayers(PickFor::Managing)),
    (CLASS, ABOUT_CLASS, || Command::ShowClass),
    (SCORES, ABOUT_SCORES, || Command::ShowScores(ScoreWish::default())),
    (SETTINGS, ABOUT_SETTINGS, || Command::ShowSettings),
];

struct Layout {
    /// The logo's top left cell.
    logo: Rect,
    /// A button, except on an upright phone, which has only a line for the name.
    player: Rect,
    tabs: Rect,
    modes: Rect,
    mode_columns: usize,
    others: Rect,
    other_columns: usize,
    preview: Rect,
    /// A phone leaves the blurb to the title, since a tap opens that at once.
    about: Option<Rect>,
}

impl Layout {
    fn of(frame: Frame) -> Layout {
        match frame {
            Frame::Desk => Layout {
                logo: Rect::new(12, 5, 10, 10),
                player: Rect::new(372, 18, 256, 24),
                tabs: Rect::new(12, 60, 616, 28),
                modes: Rect::new(12, 94, 228, 226),
                mode_columns: 1,
                others: Rect::new(12, 326, 228, 128),
                other_columns: 1,
                preview: Rect::new(246, 94, 382, 250),
                about: Some(Rect::new(246, 350, 382, 104)),
            },
            Frame::Upright => Layout {
                logo: Rect::new(4, 3, 3, 3),
                player: Rect::new(112, 1, 204, 18),
                tabs: Rect::new(4, 21, 312, Frame::TARGET),
                modes: Rect::new(4, 61, 312, 4 * Frame::TARGET + 2),
                mode_columns: 2,
                others: Rect::new(0, 439, 320, Frame::TARGET + 2),
                other_columns: OTHER_ITEMS.len(),
                preview: Rect::new(4, 214, 312, 222),
                about: None,
            },
            Frame::Sideways => Layout {
                logo: Rect::new(4, 15, 3, 3),
                player: Rect::new(4, 277, 142, Frame::TARGET + 2),
                tabs: Rect::new(110, 4, 366, Frame::TARGET),
                modes: Rect::new(4, 47, 166, 6 * Frame::TARGET + 2),
                mode_columns: 1,
                others: Rect::new(150, 277, 326, Frame::TARGET + 2),
                other_columns: OTHER_ITEMS.len(),
                preview: Rect::new(174, 47, 302, 224),
                about: None,
            },
        }
    }

    fn has_player_button(&self) -> bool {
        self.player.h > LINE
    }
}

pub struct Menu {
    catalog: Catalog,
    can_be_left: bool,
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
    pub fn new(settings: &Settings) -> Menu {
        let first = settings.catalog.games[0];
        let mut menu = Menu {
            catalog: settings.catalog,
            can_be_left: !settings.overrides.stays_open,
            game: 0,
            modes: List::new(0),
            others: List::new(OTHER_ITEMS.len()),
            among_others: false,
            preview: Preview::new(first.modes[last_played(first, settings)], 1),
            ticks: 0,
        };
        menu.fit(settings);
        menu.show_tab(0, settings);
        menu
    }

    fn entry(&self) -> &'static GameEntry {
        self.catalog.games[self.game]
    }

    fn mode(&self) -> &'static Mode {
        self.entry().modes[self.modes.chosen()]
    }

    fn show_game(&mut self, game: usize) {
        self.game = game;
        self.among_others = false;
        self.modes.refill(self.entry().modes.len());
    }

    fn show_tab(&mut self, game: usize, settings: &Settings) {
        self.show_game(game);
        self.modes.choose(last_played(self.entry(), settings));
    }

    fn tabs(&self, settings: &Settings) -> Tabs {
        let frame = settings.overrides.frame;
        let titles: Vec<Phrase> = self.catalog.games.iter().map(|game| game.title).collect();
        Tabs::new(frame, Layout::of(frame).tabs, &titles, settings.lang())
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

    fn follow(&mut self, event: Event, settings: &Settings) -> Option<Command> {
        let (games, layout) = (self.catalog.games.len(), Layout::of(settings.overrides.frame));
        match event {
            Event::Down(Key::Up) => self.step(-1),
            Event::Down(Key::Down) => self.step(1),
            Event::Down(Key::Left) => self.show_tab(cycle(self.game, -1, games), settings),
            Event::Down(Key::Right | Key::Tab) => {
                self.show_tab(cycle(self.game, 1, games), settings)
            }
            Event::Down(Key::Enter | Key::Space) => return Some(self.open()),
            Event::Down(Key::Esc) if self.can_be_left => return Some(Command::Leave),
            Event::Wheel(_) => _ = self.modes.handle(event),
            Event::Click(x, y) if layout.has_player_button() && layout.player.contains((x, y)) => {
                return Some(Command::ShowPlayers(PickFor::Managing));
            }
            Event::Click(x, y) if layout.preview.contains((x, y)) => {
                return Some(Command::Open(self.mode()));
            }
            Event::Click(x, y) if layout.tabs.contains((x, y)) => {
                self.show_tab(self.tabs(settings).at((x, y))?, settings);
            }
            Event::Click(x, y) | Event::Pointer(x, y)
                if layout.modes.contains((x, y)) || layout.others.contains((x, y)) =>
            {
                self.among_others = layout.others.contains((x, y));
                let list = if self.among_others { &mut self.others } else { &mut self.modes };
                return list.handle(event).map(|_| self.open());
            }
            _ => {}
        }
        None
    }

    fn draw_modes(&self, screen: &mut Screen, settings: &Settings) {
        let game = self.entry();
        let is_new = !settings.last_modes.contains_key(game.name);
        let marked = game.newcomer.as_ref().filter(|_| is_new).map(|newcomer| newcomer.mode.name);
        let widest = game.modes.iter().map(|mode| text_width(mode.title.get(screen.lang), 2)).max();
        self.modes.draw_bar(screen);
        for (row, area) in self.modes.rows() {
            let chosen = !self.among_others && row == self.modes.chosen();
            let (mut room, mode) = (widgets::row(screen, area, chosen), game.modes[row]);
            let size = if screen.frame.is_phone() && widest > Some(room.w) { 1 } else { 2 };
            if marked == Some(mode.name) && screen.frame.is_phone() {
                let [upper, lower] = widgets::two_lines(room);
                screen.text(lower, Pen::YELLOW, FOR_NEWCOMERS);
                room = upper;
            } else if marked == Some(mode.name) {
                screen.text(room.take_right(MARK_WIDTH), Pen::YELLOW.right(), FOR_NEWCOMERS);
            }
            screen.text(room, Pen::WHITE.size(size), mode.title.get(screen.lang));
        }
    }

    fn draw_others(&self, screen: &mut Screen) {
        self.others.draw_bar(screen);
        for (row, area) in self.others.rows() {
            let room = widgets::row(screen, area, self.among_others && row == self.others.chosen());
            let (pen, title) = (Pen::new(Color::LightCyan), OTHER_ITEMS[row].0);
            if screen.frame.is_phone() {
                // The longest name is a pixel wider than its column.
                let title = if title == PLAY_ONLINE { ONLINE } else { title };
                screen.text(area.inset(-1), pen.centred(), title);
            } else {
                screen.text(room, pen.size(2), title);
            }
        }
    }

    fn draw_about(&self, screen: &mut Screen, area: Rect) {
        let (other, about_other, _) = OTHER_ITEMS[self.others.chosen()];
        let (title, about) = if self.among_others {
            (other.get(screen.lang).to_owned(), about_other)
        } else {
            (self.catalog.full_title(self.mode(), screen.lang), self.mode().blurb)
        };
        let mut room = screen.panel(area);
        screen.text(room.take_top(LINE), Pen::YELLOW.size(2), title);
        room.take_top(PADDING);
        screen.paragraph(room, Pen::WHITE, about);
    }
}

/// The row of the mode that the player played last, or else the first.
fn last_played(game: &GameEntry, settings: &Settings) -> usize {
    let last = settings.last_modes.get(game.name).map(String::as_str);
    game.modes.iter().position(|mode| Some(mode.name) == last).unwrap_or(0)
}

impl Page for Menu {
    fn name(&self) -> &'static str {
        "menu"
    }

    fn fit(&mut self, settings: &Settings) {
        let frame = settings.overrides.frame;
        let (layout, margin) = (Layout::of(frame), if frame.is_phone() { 1 } else { 4 });
        self.modes.place_in_columns(frame, layout.modes.inset(margin), 22, layout.mode_columns);
        self.others.place_in_columns(frame, layout.others.inset(margin), 24, layout.other_columns);
    }

    fn choice(&self) -> (usize, usize) {
        if self.among_others {
            (self.catalog.games.len(), self.others.chosen())
        } else {
            (self.game, self.modes.chosen())
        }
    }

    fn handle(&mut self, event: Event, settings: &mut Settings) -> Option<Command> {
        let before = (self.game, self.modes.chosen());
        let command = self.follow(event, settings);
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
        let layout = Layout::of(screen.frame);
        screen.plate(layout.preview, Color::Black);
        self.preview.draw(screen, layout.preview.centred(300, 220));
        draw_logo(screen, layout.logo);
        let label_width = text_width(&PLAYING_AS.fill(screen.lang, &[&""]), 1);
        let name = shorten(settings.player(), layout.player.w - PADDING - label_width);
        let playing_as = PLAYING_AS.fill(screen.lang, &[&name]);
        if layout.has_player_button() {
            widgets::button(screen, layout.player, Pen::WHITE, &playing_as);
        } else {
            screen.text(layout.player, Pen::WHITE.right(), playing_as);
        }
        self.tabs(settings).draw(screen, self.game);
        screen.panel(layout.modes);
        self.draw_modes(screen, settings);
        screen.panel(layout.others);
        self.draw_others(screen);
        if let Some(area) = layout.about {
            self.draw_about(screen, area);
        }
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints = vec![
            Hint::pair(UP_DOWN, CHOOSE),
            Hint::pair(LEFT_RIGHT, GAME),
            Hint::new(Key::Enter, START),
        ];
        if self.can_be_left {
            hints.push(Hint::new(Key::Esc, LEAVE));
        }
        hints.extend([Hint::new(Key::HELP, words::KEYS), Hint::new(Key::MUTE, SOUND)]);
        hints
    }
}

fn draw_logo(screen: &mut Screen, first: Rect) {
    for (row, line) in (0..).zip(LOGO) {
        for (column, _) in (0..).zip(line.bytes()).filter(|&(_, mark)| mark == b'#') {
            let letter = LETTERS.iter().rfind(|letter| letter.0 <= column).unwrap_or(&LETTERS[0]);
            let cell = Rect { x: first.x + column * first.w, y: first.y + row * first.h, ..first };
            // A phone's cells are too small for a border.
            screen.fill(if screen.frame.is_phone() { cell } else { cell.inset(1) }, letter.1);
        }
    }
}
