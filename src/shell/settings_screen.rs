//! The screen on which the settings and the keys are changed.

use std::ops::RangeInclusive;

use super::chrome::{self, CHANGE, CHOOSE, Hint, LEAVE};
use super::settings::{Language, all_controls};
use super::{Command, Event, Overrides, Settings};
use crate::bgi::Color;
use crate::kit::{
    Binding, Button, Controls, Handling, Key, LINE, Lang, Layout, PADDING, Pen, Phrase, Prefs,
    Rect, Screen, cycle, cycle_among, phrases, words,
};

const GENERAL: Rect = Rect::new(12, 56, 304, 336);
const KEYS: Rect = Rect::new(324, 56, 304, 336);
const ADVICE: Rect = Rect::new(12, 400, 616, 2 * LINE + 2 * PADDING + 2);

phrases! {
    width 200, size 3, lines 1 {
        pub SETTINGS = "Settings", "设置";
    }
    width GENERAL.w / 2 - 12, size 1, lines 1 {
        NAME = "Name", "玩家名";
        LANGUAGE = "Language", "语言";
        SCALE = "Window size", "窗口大小";
        VOLUME = "Volume", "音量";
        DAS = "Tetris DAS", "方块 DAS";
        ARR = "Tetris ARR", "方块 ARR";
        SOFT_DROP = "Tetris soft drop", "方块软降";
        PATTERNS = "Tetris patterns", "方块花纹";
        TARGET = "Typing target", "目标速度";
        LAYOUT = "Keyboard", "键盘布局";
    }
    width GENERAL.w / 2 - 40, size 1, lines 1 {
        AUTO = "Automatic", "自动";
        ENGLISH = "English", "English";
        CHINESE = "Chinese", "中文";
        ON = "On", "开";
        OFF = "Off", "关";
        INSTANT = "Instant", "瞬间";
        TICKS = "{} ticks", "{} 帧";
        WPM = "{} WPM", "{} 词/分";
        PRESS = "Press a key", "请按键";
    }
    width ADVICE.w - 2 * PADDING, size 1, lines 2 {
        ABOUT_NAME = "Enter edits the name. Scores carry it, and each name has its own saved games and progress.",
            "按 Enter 修改。成绩会记下玩家名，每个玩家有自己的存档和进度。";
        ABOUT_LANGUAGE = "Automatic follows the system.", "自动：跟随系统语言。";
        ABOUT_SCALE = "Automatic is the largest that fits the screen.", "自动：屏幕放得下的最大尺寸。";
        ABOUT_VOLUME = "F2 mutes at any time.", "随时可按 F2 静音。";
        ABOUT_DAS = "How long a direction is held before it repeats in modern Tetris. A tick is 1/60 s.",
            "现代模式中，按住方向键多久后开始连续移动。一帧是 1/60 秒。";
        ABOUT_ARR = "The time between repeats. Instant slides to the obstacle at once.",
            "连续移动的间隔。瞬间：直接滑到障碍处。";
        ABOUT_SOFT_DROP = "How many times faster a piece falls while Down is held.", "按住下键时，方块下落快多少倍。";
        ABOUT_PATTERNS = "Gives each piece its own pattern, for those who cannot tell the colours apart.",
            "给每种方块不同的花纹，方便色盲玩家。";
        ABOUT_TARGET = "The speed that opens the next letter in the typing trainer.", "打字训练中，达到这个速度才会解锁新字母。";
        ABOUT_LAYOUT = "The keyboard that the typing trainer shows.", "打字训练中显示的键盘。";
        ABOUT_CONTROLS = "Whose keys are shown below.", "选择要设置哪个游戏的按键。";
        ABOUT_BINDING = "Enter, then a key, binds it. Backspace brings the usual keys back.",
            "按 Enter 再按新键即可更改。按 Backspace 恢复默认。";
    }
}

pub const HINTS: [Hint; 3] = [("↑↓", CHOOSE), ("←→ Enter", CHANGE), ("Esc", LEAVE)];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Name,
    Language,
    Scale,
    Volume,
    Das,
    Arr,
    SoftDrop,
    Patterns,
    Target,
    Layout,
    Controls,
}

/// The rows before the bindings: the field, its label and its advice.
const FIELDS: [(Field, Phrase, Phrase); 11] = [
    (Field::Name, NAME, ABOUT_NAME),
    (Field::Language, LANGUAGE, ABOUT_LANGUAGE),
    (Field::Scale, SCALE, ABOUT_SCALE),
    (Field::Volume, VOLUME, ABOUT_VOLUME),
    (Field::Das, DAS, ABOUT_DAS),
    (Field::Arr, ARR, ABOUT_ARR),
    (Field::SoftDrop, SOFT_DROP, ABOUT_SOFT_DROP),
    (Field::Patterns, PATTERNS, ABOUT_PATTERNS),
    (Field::Target, TARGET, ABOUT_TARGET),
    (Field::Layout, LAYOUT, ABOUT_LAYOUT),
    (Field::Controls, words::KEYS, ABOUT_CONTROLS),
];

#[derive(Default)]
enum Editing {
    #[default]
    Nothing,
    Name(String),
    Key,
}

#[derive(Default)]
pub struct SettingsScreen {
    row: usize,
    /// Which controls the right panel shows.
    controls: usize,
    editing: Editing,
}

fn row_area(row: usize) -> Rect {
    let (panel, index, height) = match row.checked_sub(FIELDS.len() - 1) {
        None => (GENERAL, row, 32),
        Some(index) => (KEYS, index, 24),
    };
    Rect::new(panel.x + 4, panel.y + PADDING + index as i32 * height, panel.w - 8, height)
}

fn nudge(value: &mut u32, step: i32, range: RangeInclusive<u32>) {
    *value = value.saturating_add_signed(step).clamp(*range.start(), *range.end());
}

impl SettingsScreen {
    fn controls(&self) -> &'static Controls {
        all_controls()[self.controls].controls
    }

    fn binding(&self) -> Option<&'static Binding> {
        self.controls().bindings.get(self.row.checked_sub(FIELDS.len())?)
    }

    pub fn handle(
        &mut self,
        event: Event,
        settings: &mut Settings,
        overrides: &mut Overrides,
    ) -> Option<Command> {
        let before = settings.clone();
        match (&mut self.editing, event) {
            (Editing::Nothing, Event::Down(Key::Esc)) => return Some(Command::Leave),
            (Editing::Nothing, _) => self.browse(event, settings, overrides),
            (_, Event::Down(Key::Esc)) => self.editing = Editing::Nothing,
            (Editing::Name(name), Event::Char(c)) if !c.is_control() => {
                name.extend((name.chars().count() < Settings::NAME_LENGTH).then_some(c));
            }
            (Editing::Name(name), Event::Down(Key::Backspace)) => _ = name.pop(),
            (Editing::Name(name), Event::Down(Key::Enter) | Event::Click(..)) => {
                if !name.trim().is_empty() {
                    settings.name = name.trim().to_owned();
                }
                self.editing = Editing::Nothing;
            }
            (Editing::Key, Event::Down(key)) if key.is_bindable() => self.bind(settings, Some(key)),
            _ => {}
        }
        (*settings != before).then_some(Command::SaveSettings)
    }

    fn browse(&mut self, event: Event, settings: &mut Settings, overrides: &mut Overrides) {
        let rows = FIELDS.len() + self.controls().bindings.len();
        match event {
            Event::Down(Key::Up) => self.row = cycle(self.row, -1, rows),
            Event::Down(Key::Down) => self.row = cycle(self.row, 1, rows),
            Event::Down(Key::Left) => self.change(-1, settings, overrides),
            Event::Down(Key::Right) => self.change(1, settings, overrides),
            Event::Down(Key::Enter) => self.open(1, settings, overrides),
            Event::Down(Key::Backspace) => self.bind(settings, None),
            Event::Click(x, y) => {
                let Some(row) = (0..rows).find(|&row| row_area(row).contains((x, y))) else {
                    return;
                };
                self.row = row;
                if let Some(step) = chrome::step_of_click(row_area(row), x) {
                    self.open(step, settings, overrides);
                }
            }
            _ => {}
        }
    }

    fn open(&mut self, step: i32, settings: &mut Settings, overrides: &mut Overrides) {
        match FIELDS.get(self.row) {
            Some((Field::Name, ..)) => self.editing = Editing::Name(String::new()),
            Some(_) => self.change(step, settings, overrides),
            None => self.editing = Editing::Key,
        }
    }

    /// A change made here takes over from the flag that overrode the file.
    fn change(&mut self, step: i32, settings: &mut Settings, overrides: &mut Overrides) {
        match FIELDS.get(self.row).map(|row| row.0) {
            None | Some(Field::Name) => {}
            Some(Field::Language) => {
                overrides.lang = None;
                settings.language = cycle_among(
                    settings.language,
                    step,
                    &[Language::Auto, Language::En, Language::Zh],
                );
            }
            Some(Field::Scale) => {
                overrides.scale = None;
                nudge(&mut settings.scale, step, Settings::SCALE);
            }
            Some(Field::Volume) => nudge(&mut settings.volume, 10 * step, Settings::VOLUME),
            Some(Field::Das) => nudge(&mut settings.das, step, Handling::DAS),
            Some(Field::Arr) => nudge(&mut settings.arr, step, Handling::ARR),
            Some(Field::SoftDrop) => nudge(&mut settings.soft_drop, step, Handling::SOFT_DROP),
            Some(Field::Patterns) => settings.patterns ^= true,
            Some(Field::Target) => nudge(&mut settings.target_wpm, 5 * step, Prefs::TARGET_WPM),
            Some(Field::Layout) => {
                settings.layout = cycle_among(settings.layout, step, &Layout::ALL)
            }
            Some(Field::Controls) => {
                self.controls = cycle(self.controls, step, all_controls().len())
            }
        }
    }

    /// Gives the chosen button this key alone, or with `None` its usual keys.
    fn bind(&mut self, settings: &mut Settings, key: Option<Key>) {
        self.editing = Editing::Nothing;
        let Some(binding) = self.binding() else { return };
        let changes = settings.keys.entry(self.controls().name.to_owned()).or_default();
        changes.remove(&binding.button);
        changes.retain(|_, keys| {
            keys.retain(|&other| Some(other) != key);
            !keys.is_empty()
        });
        changes.extend(key.map(|key| (binding.button, vec![key])));
        settings.keys.retain(|_, changes| !changes.is_empty());
    }

    fn value(&self, field: Field, settings: &Settings, lang: Lang) -> String {
        let say = |phrase: Phrase| phrase.get(lang).to_owned();
        match field {
            Field::Name => match &self.editing {
                Editing::Name(name) => format!("{name}_"),
                _ => settings.name.clone(),
            },
            Field::Language => say([AUTO, ENGLISH, CHINESE][settings.language as usize]),
            Field::Scale if settings.scale == 0 => say(AUTO),
            Field::Scale => format!("{}x", settings.scale),
            Field::Volume => format!("{}%", settings.volume),
            Field::Das => TICKS.fill(lang, &[&settings.das]),
            Field::Arr if settings.arr == 0 => say(INSTANT),
            Field::Arr => TICKS.fill(lang, &[&settings.arr]),
            Field::SoftDrop if settings.soft_drop == 0 => say(INSTANT),
            Field::SoftDrop => format!("{}x", settings.soft_drop),
            Field::Patterns => say(if settings.patterns { ON } else { OFF }),
            Field::Target => WPM.fill(lang, &[&settings.target_wpm]),
            Field::Layout => settings.layout.name().to_owned(),
            Field::Controls => say(self.controls().title),
        }
    }

    pub fn draw(&self, screen: &mut Screen, settings: &Settings) {
        chrome::heading(screen, SETTINGS);
        screen.panel(GENERAL);
        screen.panel(KEYS);
        for (row, &(field, label, _)) in FIELDS.iter().enumerate() {
            let value = self.value(field, settings, screen.lang);
            if field == Field::Name {
                let mut room = chrome::row(screen, row_area(row), row == self.row);
                screen.text(room.take_left(room.w / 2), Pen::WHITE, label);
                screen.text(room, Pen::YELLOW.centred(), value);
            } else {
                chrome::choice(screen, row_area(row), row == self.row, label, &value);
            }
        }
        self.draw_bindings(screen, settings);
        let room = screen.plate(ADVICE, Color::DarkGray);
        screen.paragraph(room, Pen::WHITE, FIELDS.get(self.row).map_or(ABOUT_BINDING, |row| row.2));
        chrome::footer(screen, &HINTS);
    }

    fn draw_bindings(&self, screen: &mut Screen, settings: &Settings) {
        let keymap = settings.keymap(self.controls());
        for (row, binding) in (FIELDS.len()..).zip(self.controls().bindings) {
            let mut room = chrome::row(screen, row_area(row), row == self.row);
            let arrow = match binding.button {
                Button::Left | Button::Left2 => "←",
                Button::Right | Button::Right2 => "→",
                Button::Up | Button::Up2 => "↑",
                Button::Down | Button::Down2 => "↓",
                _ => "",
            };
            let label = format!("{} {arrow}", binding.label.get(screen.lang));
            screen.text(room.take_left(room.w / 2), Pen::WHITE, label);
            let keys: Vec<_> = keymap.keys(binding.button).iter().map(|key| key.label()).collect();
            if row == self.row && matches!(self.editing, Editing::Key) {
                screen.text(room, Pen::new(Color::LightCyan).centred(), PRESS);
            } else {
                screen.text(room, Pen::YELLOW.centred(), keys.join(" "));
            }
        }
    }
}
