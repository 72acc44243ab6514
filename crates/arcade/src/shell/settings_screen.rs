//! The screen on which the settings and the keys are changed: a general tab, and one for each game.

use fangkuai_bgi::Color;
use fangkuai_kit::{
    ARCADE_CONTROLS, Binding, Button, Catalog, Controls, Event, Frame, GameEntry, Key, LINE, Lang,
    Mode, PADDING, Pen, Phrase, Rect, Screen, Seat, Setting, cycle, phrases,
};

use super::command::{Command, LineFor};
use super::footer::{CHANGE, CHOOSE, Hint, LEAVE, LEFT_RIGHT, SETTINGS, UP_DOWN};
use super::list::List;
use super::page::Page;
use super::players;
use super::settings::Settings;
use super::settings::general::{ON_PHONE, ON_SCREEN, VOLUME};
use super::try_out::TryOut;
use super::widgets::{self, GAP, Tabs};

const LABEL_WIDTH: i32 = 136;
const TRY_KEY: Key = Key::Char('t');
/// They change the chosen setting while the arrows play.
const LESS_MORE: [Key; 2] = [Key::Char('-'), Key::Char('=')];

phrases! {
    width 112, size 2, lines 1 {
        GENERAL = "General", "通用";
    }
    width 120, size 1, lines 1 {
        NAME = "Name", "玩家名";
        PRESS = "Press a key", "请按键";
        NEXT_TAB = "Next tab", "下一页";
        REBIND = "New key", "改键";
        USUAL = "Usual keys", "恢复默认";
        TRY = "Try it", "试一试";
        STOP_TRYING = "Stop trying", "结束试玩";
        KEYS_OF = "Keys: {}", "按键：{}";
    }
    width 280, size 1, lines 6 {
        ABOUT_NAME = "Give a name to go on as that player. Each has their own saved games, progress and settings.",
            "输入名字，即可换成那个玩家。每个玩家有自己的存档、进度和设置。";
        ABOUT_PHONES_VOLUME = "How loud the games and the menus are.", "游戏和菜单的音量。";
        ABOUT_BINDING = "Enter, then a key, binds it. If that was another action's only key, the two swap. Backspace brings the usual keys back.",
            "按 Enter 再按新键即可更改。如果占用了别的动作唯一的键，两者会互换。按 Backspace 恢复默认。";
    }
}

struct Layout {
    tabs: Rect,
    rows: Rect,
    /// For the advice and, on a computer, a round to try the settings in.
    side: Rect,
}

impl Layout {
    fn of(frame: Frame) -> Layout {
        let mut rows = widgets::body(frame);
        let tabs = rows.take_top(widgets::height(frame, 28));
        rows.take_top(GAP);
        let side = match frame {
            Frame::Desk => rows.take_right(304),
            Frame::Upright => rows.take_bottom(6 * LINE + 2 * PADDING),
            Frame::Sideways => rows.take_right(192),
        };
        if frame == Frame::Upright {
            rows.h -= GAP;
        } else {
            rows.w -= GAP;
        }
        Layout { tabs, rows, side }
    }

    fn try_out(&self) -> Rect {
        Rect { y: self.side.bottom() - 224, h: 224, ..self.side }
    }
}

#[derive(Clone, Copy)]
enum Row {
    Name,
    Setting(&'static Setting),
    Heading(&'static Controls),
    Binding(&'static Controls, &'static Binding),
}

pub struct SettingsScreen {
    catalog: Catalog,
    /// A round that waits behind the screen belongs to its player, who therefore stays.
    is_over_a_round: bool,
    frame: Frame,
    /// 0 is the general one.
    tab: usize,
    rows: Vec<Row>,
    list: List,
    waits_for_key: bool,
    try_out: Option<TryOut>,
}

fn value_area(row: Rect) -> Rect {
    Rect { x: row.x + 6 + LABEL_WIDTH, w: row.w - 8 - LABEL_WIDTH, ..row }
}

/// A binding's label, with its arrow where several share one label.
fn binding_label(controls: &Controls, binding: &Binding, screen: &Screen) -> String {
    let arrows =
        [(Button::LEFT, "←"), (Button::RIGHT, "→"), (Button::UP, "↑"), (Button::DOWN, "↓")];
    let is_shared = controls.bindings.iter().filter(|b| b.label == binding.label).count() > 1;
    let arrow = arrows.iter().find(|arrow| is_shared && arrow.0 == binding.button.of(Seat::FIRST));
    format!("{} {}", binding.label.get(screen.lang), arrow.map_or("", |arrow| arrow.1))
}

impl SettingsScreen {
    /// Opens on the tab of the game that is being played, if one is.
    pub fn new(settings: &Settings, playing: Option<&Mode>) -> SettingsScreen {
        let mut screen = SettingsScreen {
            catalog: settings.catalog,
            is_over_a_round: playing.is_some(),
            frame: settings.overrides.frame,
            tab: 0,
            rows: Vec::new(),
            list: List::new(0),
            waits_for_key: false,
            try_out: None,
        };
        screen.show_game(playing.map(|mode| mode.game), settings);
        screen
    }

    /// The games that have a tab. A phone leaves out those that have nothing but keys.
    fn games(&self) -> Vec<&'static GameEntry> {
        let games = self.catalog.games.iter().copied();
        games.filter(|game| !self.frame.is_phone() || !game.settings.is_empty()).collect()
    }

    fn game(&self) -> Option<&'static GameEntry> {
        self.games().get(self.tab.checked_sub(1)?).copied()
    }

    fn tab_count(&self) -> usize {
        self.games().len() + 1
    }

    fn tabs(&self, lang: Lang) -> Tabs {
        let games = self.games().into_iter().map(|game| game.title);
        let titles: Vec<Phrase> = [GENERAL].into_iter().chain(games).collect();
        Tabs::new(self.frame, Layout::of(self.frame).tabs, &titles, lang)
    }

    /// Shows the tab of the game of this name, or else the general one.
    fn show_game(&mut self, name: Option<&str>, settings: &Settings) {
        let game = self.games().iter().position(|game| Some(game.name) == name);
        self.show_tab(game.map_or(0, |game| game + 1), settings);
    }

    fn show_tab(&mut self, tab: usize, settings: &Settings) {
        self.tab = tab;
        let (game, is_phone) = (self.game(), self.frame.is_phone());
        let (values, tables): (&[&Setting], &[&Controls]) = match game {
            Some(game) if is_phone => (game.settings, &[]),
            Some(game) => (game.settings, game.controls),
            None if is_phone => (&ON_PHONE, &[]),
            None => (&ON_SCREEN, &[&ARCADE_CONTROLS]),
        };
        self.rows.clear();
        if game.is_none() && !self.is_over_a_round {
            self.rows.push(Row::Name);
        }
        self.rows.extend(values.iter().map(|&setting| Row::Setting(setting)));
        for &controls in tables.iter().filter(|controls| !controls.bindings.is_empty()) {
            self.rows.push(Row::Heading(controls));
            self.rows.extend(controls.bindings.iter().map(|b| Row::Binding(controls, b)));
        }
        self.list.refill(self.rows.len());
        self.list.place(self.frame, Layout::of(self.frame).rows.inset(4), 23);
        let try_out = game.and_then(|game| game.try_out).filter(|_| !is_phone);
        self.try_out = try_out.map(|mode| TryOut::new(mode, settings));
        if matches!(self.row(), Some(Row::Heading(_))) {
            self.list.choose(1);
        }
    }

    fn row(&self) -> Option<Row> {
        self.rows.get(self.list.chosen()).copied()
    }

    /// Passes over headings, and goes on to the next tab at the end of this one.
    fn step(&mut self, step: i32, settings: &Settings) {
        match self.list.chosen().checked_add_signed(step as isize).filter(|&r| r < self.rows.len())
        {
            Some(row) => self.list.choose(row),
            None => {
                self.show_tab(cycle(self.tab, step, self.tab_count()), settings);
                if step < 0 {
                    self.list.choose(usize::MAX);
                }
            }
        }
        if matches!(self.row(), Some(Row::Heading(_))) {
            self.step(step, settings);
        }
    }

    fn change(&mut self, step: i32, settings: &mut Settings) -> Option<Command> {
        let Row::Setting(setting) = self.row()? else { return None };
        let value = setting.step(settings.prefs_in_force().get(setting), step);
        Some(Command::SaveSetting(settings.set(setting, value)))
    }

    fn open(&mut self, step: i32, settings: &mut Settings) -> Option<Command> {
        match self.row()? {
            Row::Name => {
                return Some(Command::TypeLine(LineFor::NewPlayer, players::NAME, String::new()));
            }
            Row::Setting(_) => return self.change(step, settings),
            Row::Binding(..) => self.waits_for_key = true,
            Row::Heading(_) => {}
        }
        None
    }

    /// Gives the chosen button this key alone, or with `None` its usual keys.
    fn bind(&mut self, key: Option<Key>, settings: &mut Settings) -> Option<Command> {
        self.waits_for_key = false;
        let Row::Binding(controls, binding) = self.row()? else { return None };
        let (mut changes, before) = (settings.key_changes(controls), settings.keymap(controls));
        let wanted = key.as_ref().map_or(binding.keys, std::slice::from_ref);
        changes.remove(&binding.button);
        changes.retain(|_, keys| {
            keys.retain(|other| !wanted.contains(other));
            !keys.is_empty()
        });
        if let Some(key) = key {
            changes.insert(binding.button, vec![key]);
        }
        // A button that loses its only key gets the key that this one gave up. That is written
        // down too, so that the file says what the screen shows.
        let loser = key.and_then(|key| before.button(key).filter(|&b| before.keys(b) == [key]));
        let freed = before.keys(binding.button).iter().find(|&&old| Some(old) != key);
        if let (Some(loser), Some(&freed)) = (loser, freed)
            && loser != binding.button
        {
            changes.insert(loser, vec![freed]);
        }
        Some(Command::SaveSetting(settings.set_keys(controls, changes)))
    }

    fn browse(&mut self, event: Event, settings: &mut Settings) -> Option<Command> {
        let layout = Layout::of(self.frame);
        match event {
            Event::Down(Key::Esc) => return Some(Command::Leave),
            Event::Down(Key::Up) => self.step(-1, settings),
            Event::Down(Key::Down) => self.step(1, settings),
            Event::Down(Key::Tab) => self.show_tab(cycle(self.tab, 1, self.tab_count()), settings),
            Event::Down(Key::Left) => return self.change(-1, settings),
            Event::Down(Key::Right) => return self.change(1, settings),
            Event::Down(Key::Enter) => return self.open(1, settings),
            Event::Down(Key::Backspace) => return self.bind(None, settings),
            Event::Down(TRY_KEY) => self.try_out.as_mut()?.is_playing = true,
            Event::Click(x, y) if self.try_out.is_some() && layout.try_out().contains((x, y)) => {
                self.try_out.as_mut()?.is_playing = true
            }
            Event::Click(x, y) if layout.tabs.contains((x, y)) => {
                self.show_tab(self.tabs(settings.lang()).at((x, y))?, settings);
            }
            Event::Click(x, _) => {
                let row = self.list.handle(event)?;
                let value = if self.frame.is_phone() { row } else { value_area(row) };
                // A tap on the middle of a setting only chooses it, so that its advice can be read.
                let is_only_chosen = self.frame.is_phone()
                    && matches!(self.row(), Some(Row::Setting(_)))
                    && (2 * (x - row.x) - row.w).abs() < row.w / 3;
                if x >= value.x && !is_only_chosen {
                    return self.open(widgets::step_of_click(value, x), settings);
                }
            }
            // The choice does not follow the mouse, which crosses other rows on its way to a hint.
            Event::Pointer(..) => {}
            _ => _ = self.list.handle(event),
        }
        None
    }

    fn is_trying(&self) -> bool {
        self.try_out.as_ref().is_some_and(|try_out| try_out.is_playing)
    }

    fn draw_row(&self, screen: &mut Screen, index: usize, area: Rect, settings: &Settings) {
        let (chosen, value) = (index == self.list.chosen(), value_area(area));
        let room = widgets::row(screen, area, chosen);
        let (label, lang) = (Rect { w: LABEL_WIDTH, ..room }, screen.lang);
        match self.rows[index] {
            Row::Name if self.frame.is_phone() => {
                let [upper, lower] = widgets::two_lines(room);
                screen.text(upper, Pen::WHITE.centred(), NAME);
                screen.name(lower, Pen::YELLOW.centred(), settings.player());
            }
            Row::Setting(setting) if self.frame.is_phone() => {
                let value = setting.show(screen.prefs.get(setting), lang);
                widgets::choice(screen, room, setting.label.get(lang), &value);
            }
            Row::Name => {
                screen.text(label, Pen::WHITE, NAME);
                screen.name(value, Pen::YELLOW.centred(), settings.player());
            }
            Row::Setting(setting) => {
                screen.text(label, Pen::WHITE, setting.label.get(lang));
                widgets::value(screen, value, &setting.show(screen.prefs.get(setting), lang));
            }
            Row::Heading(controls) => {
                screen.fill(area.inset(1), Color::Blue);
                let title = KEYS_OF.fill(lang, &[&controls.title.get(lang)]);
                screen.text(room, Pen::new(Color::LightCyan), title);
            }
            Row::Binding(controls, binding) => {
                screen.text(label, Pen::WHITE, binding_label(controls, binding, screen));
                let keymap = settings.keymap(controls);
                let keys = keymap.keys(binding.button).iter().map(|&key| keymap.key_label(key));
                if chosen && self.waits_for_key {
                    screen.text(value, Pen::new(Color::LightCyan).centred(), PRESS);
                } else {
                    screen.text(value, Pen::YELLOW.centred(), Vec::from_iter(keys).join(" "));
                }
            }
        }
    }
}

impl Page for SettingsScreen {
    fn name(&self) -> &'static str {
        "settings"
    }

    fn fit(&mut self, settings: &Settings) {
        if self.frame != settings.overrides.frame {
            let game = self.game().map(|game| game.name);
            self.frame = settings.overrides.frame;
            self.waits_for_key = false;
            self.show_game(game, settings);
        }
    }

    fn choice(&self) -> (usize, usize) {
        (self.tab, self.list.chosen())
    }

    fn handle(&mut self, event: Event, settings: &mut Settings) -> Option<Command> {
        let command = match event {
            Event::Down(Key::Esc) | Event::Click(..) if self.waits_for_key => {
                self.waits_for_key = false;
                None
            }
            Event::Down(key) if self.waits_for_key && key.is_bindable() => {
                self.bind(Some(key), settings)
            }
            _ if self.waits_for_key => None,
            Event::Down(key) if self.is_trying() && LESS_MORE.contains(&key) => {
                self.change(if key == LESS_MORE[0] { -1 } else { 1 }, settings)
            }
            Event::Down(_) | Event::Up(_) | Event::FocusLost if self.is_trying() => {
                self.try_out.as_mut()?.handle(event);
                None
            }
            _ => self.browse(event, settings),
        };
        if let (Some(try_out), Some(Command::SaveSetting(_))) = (&mut self.try_out, &command) {
            try_out.follow(settings);
        }
        command
    }

    fn tick(&mut self) -> bool {
        self.try_out.as_mut().is_some_and(TryOut::tick)
    }

    fn takes_raw_keys(&self) -> bool {
        self.waits_for_key || self.is_trying()
    }

    fn draw(&self, screen: &mut Screen, settings: &Settings) {
        widgets::heading(screen, SETTINGS.get(screen.lang));
        let layout = Layout::of(self.frame);
        self.tabs(screen.lang).draw(screen, self.tab);
        screen.panel(layout.rows);
        self.list.draw_bar(screen);
        for (index, area) in self.list.rows() {
            self.draw_row(screen, index, area, settings);
        }

        let mut side = layout.side;
        if let Some(try_out) = &self.try_out {
            try_out.draw(screen, layout.try_out());
            side.h -= layout.try_out().h + GAP;
        }
        let advice = match self.row() {
            Some(Row::Name) => ABOUT_NAME,
            Some(Row::Setting(setting)) if self.frame.is_phone() && setting.name == VOLUME.name => {
                ABOUT_PHONES_VOLUME
            }
            Some(Row::Setting(setting)) => setting.about,
            _ => ABOUT_BINDING,
        };
        let room = screen.plate(side, Color::DarkGray);
        screen.paragraph(room, Pen::WHITE, advice);
    }

    fn hints(&self) -> Vec<Hint> {
        if self.is_trying() {
            return vec![Hint::pair(LESS_MORE, CHANGE), Hint::new(Key::Esc, STOP_TRYING)];
        }
        let mut hints = vec![Hint::pair(UP_DOWN, CHOOSE), Hint::new(Key::Tab, NEXT_TAB)];
        hints.push(Hint::new(Key::Esc, LEAVE));
        match self.row() {
            Some(Row::Binding(..)) => {
                hints.extend([Hint::new(Key::Enter, REBIND), Hint::new(Key::Backspace, USUAL)]);
            }
            Some(Row::Name) => hints.push(Hint::new(Key::Enter, CHANGE)),
            _ => hints.push(Hint::pair(LEFT_RIGHT, CHANGE)),
        }
        if self.try_out.is_some() {
            hints.push(Hint::new(TRY_KEY, TRY));
        }
        hints
    }
}
