//! The screen on which the settings and the keys are changed: a general tab, and one for each game.

use fangkuai_bgi::Color;
use fangkuai_kit::{
    ARCADE_CONTROLS, Binding, Button, Catalog, Controls, Event, Key, LINE, Mode, Pen, Phrase, Rect,
    Screen, Seat, Setting, cycle, phrases,
};

use super::command::{Command, LineFor};
use super::footer::{CHANGE, CHOOSE, Hint, LEAVE, LEFT_RIGHT, SETTINGS, UP_DOWN};
use super::list::List;
use super::page::Page;
use super::players;
use super::settings::Settings;
use super::settings::general::ON_SCREEN;
use super::try_out::TryOut;
use super::widgets::{self, BODY, GAP, TAB_HEIGHT};

const TABS: Rect = Rect { h: TAB_HEIGHT, ..BODY };
const ROWS: Rect = Rect::new(BODY.x, TABS.bottom() + GAP, 306, BODY.h - TAB_HEIGHT - GAP);
const ADVICE: Rect = Rect::new(ROWS.right() + GAP, ROWS.y, 304, 150);
const TRY_OUT: Rect = Rect { y: ADVICE.bottom() + GAP, h: ROWS.h - ADVICE.h - GAP, ..ADVICE };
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
        ABOUT_NAME = "Enter, and then a name, goes on as that player. Each has their own saved games, progress and keys.",
            "按 Enter 再输入名字，即可换成那个玩家。每个玩家有自己的存档、进度和按键。";
        ABOUT_BINDING = "Enter, then a key, binds it. If that was another action's only key, the two swap. Backspace brings the usual keys back.",
            "按 Enter 再按新键即可更改。如果占用了别的动作唯一的键，两者会互换。按 Backspace 恢复默认。";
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
        let catalog = settings.catalog;
        let game = catalog.games.iter().position(|g| Some(g.name) == playing.map(|mode| mode.game));
        let mut screen = SettingsScreen {
            catalog,
            is_over_a_round: playing.is_some(),
            tab: 0,
            rows: Vec::new(),
            list: List::new(ROWS, LINE, 0),
            waits_for_key: false,
            try_out: None,
        };
        screen.show_tab(game.map_or(0, |game| game + 1), settings);
        screen
    }

    fn tab_count(&self) -> usize {
        self.catalog.games.len() + 1
    }

    fn show_tab(&mut self, tab: usize, settings: &Settings) {
        let game = tab.checked_sub(1).map(|game| self.catalog.games[game]);
        let general = [&ARCADE_CONTROLS];
        let (values, tables) =
            game.map_or((&ON_SCREEN[..], &general[..]), |g| (g.settings, g.controls));
        self.rows.clear();
        if game.is_none() && !self.is_over_a_round {
            self.rows.push(Row::Name);
        }
        self.rows.extend(values.iter().map(|&setting| Row::Setting(setting)));
        for &controls in tables.iter().filter(|controls| !controls.bindings.is_empty()) {
            self.rows.push(Row::Heading(controls));
            self.rows.extend(controls.bindings.iter().map(|b| Row::Binding(controls, b)));
        }
        self.tab = tab;
        self.list = List::new(ROWS.inset(4), 23, self.rows.len());
        self.try_out = game.and_then(|game| game.try_out).map(|mode| TryOut::new(mode, settings));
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
        let value = setting.step(settings.prefs.get(setting), step);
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
            Event::Click(x, y) if TRY_OUT.contains((x, y)) => {
                self.try_out.as_mut()?.is_playing = true
            }
            Event::Click(x, y) if TABS.contains((x, y)) => {
                self.show_tab(widgets::tab_at(TABS, self.tab_count(), (x, y))?, settings);
            }
            Event::Click(x, _) => {
                let value = value_area(self.list.handle(event)?);
                if x >= value.x {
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
            Row::Name => {
                screen.text(label, Pen::WHITE, NAME);
                screen.text(value, Pen::YELLOW.centred(), settings.player());
            }
            Row::Setting(setting) => {
                screen.text(label, Pen::WHITE, setting.label.get(lang));
                widgets::value(screen, value, &setting.show(settings.prefs.get(setting), lang));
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
        let games = self.catalog.games.iter().map(|game| game.title);
        let titles: Vec<Phrase> = [GENERAL].into_iter().chain(games).collect();
        widgets::tabs(screen, TABS, &titles, self.tab);
        screen.panel(ROWS);
        self.list.draw_bar(screen);
        for (index, area) in self.list.rows() {
            self.draw_row(screen, index, area, settings);
        }

        let height = if self.try_out.is_some() { ADVICE.h } else { ROWS.h };
        let room = screen.plate(Rect { h: height, ..ADVICE }, Color::DarkGray);
        match self.row() {
            Some(Row::Name) => screen.paragraph(room, Pen::WHITE, ABOUT_NAME),
            Some(Row::Setting(setting)) => screen.paragraph(room, Pen::WHITE, setting.about),
            _ => screen.paragraph(room, Pen::WHITE, ABOUT_BINDING),
        }
        if let Some(try_out) = &self.try_out {
            try_out.draw(screen, TRY_OUT);
        }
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
