//! The line of keys at the foot of the screen, each of which can be clicked.

use fangkuai_bgi::{Color, HEIGHT};
use fangkuai_kit::{
    Key, Keymap, Lang, PADDING, Pen, Phrase, Rect, STAGE, Screen, phrases, text_width,
};

pub const FOOTER: Rect = Rect::new(0, STAGE.h, STAGE.w, HEIGHT as i32 - STAGE.h);
/// Between a key and its label.
const KEY_GAP: i32 = 6;
/// On each side of a hint.
const MARGIN: i32 = 7;

phrases! {
    width 96, size 1, lines 1 {
        pub CHOOSE = "Choose", "选择";
        pub CHANGE = "Change", "更改";
        pub START = "Start", "开始";
        pub GO_ON = "Go on", "继续";
        pub OPEN = "Open", "打开";
        pub LEAVE = "Leave", "离开";
        pub SOUND = "Sound", "声音";
        pub WATCH = "Watch", "观看回放";
        pub OPTIONS = "Options", "选项";
        pub SETTINGS = "Settings", "设置";
        pub SCORES = "Scores", "排行榜";
        pub PLAYERS = "Players", "玩家";
        pub CLASS = "Class", "班级";
    }
}

pub const UP_DOWN: [Key; 2] = [Key::Up, Key::Down];
pub const LEFT_RIGHT: [Key; 2] = [Key::Left, Key::Right];

/// One key or a pair, and what it does.
#[derive(Clone)]
pub struct Hint {
    pub keys: Vec<Key>,
    pub label: Phrase,
}

impl Hint {
    pub fn new(key: Key, label: Phrase) -> Hint {
        Hint { keys: vec![key], label }
    }

    pub fn pair(keys: [Key; 2], label: Phrase) -> Hint {
        Hint { keys: keys.into(), label }
    }

    /// Its keys' names on screen.
    pub fn names(&self, keymap: &Keymap) -> String {
        self.keys.iter().map(|&key| keymap.key_label(key)).collect()
    }
}

/// The place of each hint that fits.
fn places<'a>(hints: &'a [Hint], keymap: &Keymap, lang: Lang) -> Vec<(&'a Hint, Rect)> {
    let mut room = Rect { x: PADDING - MARGIN, ..FOOTER };
    let place = |hint: &'a Hint| {
        let words = text_width(&hint.names(keymap), 1) + text_width(hint.label.get(lang), 1);
        let width = words + KEY_GAP + 2 * MARGIN;
        (width <= room.w).then(|| (hint, room.take_left(width)))
    };
    hints.iter().filter_map(place).collect()
}

pub fn draw(screen: &mut Screen, hints: &[Hint]) {
    if screen.frame.is_phone() {
        return;
    }
    screen.fill(FOOTER, Color::Black);
    for (hint, mut place) in places(hints, screen.keys, screen.lang) {
        if screen.pointer.is_some_and(|pointer| place.contains(pointer)) {
            screen.fill(place, Color::Blue);
        }
        place.take_left(MARGIN);
        let names = hint.names(screen.keys);
        screen.text(place.take_left(text_width(&names, 1) + KEY_GAP), Pen::YELLOW, names);
        screen.text(place, Pen::new(Color::LightGray), hint.label);
    }
}

/// Draws only the hints that end left of `x`, so that a banner from there on cuts none in two.
pub fn draw_before(screen: &mut Screen, hints: &[Hint], x: i32) {
    let places = places(hints, screen.keys, screen.lang).into_iter();
    let whole = places.filter(|(_, place)| place.right() <= x).map(|(hint, _)| hint.clone());
    draw(screen, &Vec::from_iter(whole));
}

/// The key that a click stands for. The left half of a pair's hint is its first key.
pub fn key_at(hints: &[Hint], keymap: &Keymap, lang: Lang, click: (i32, i32)) -> Option<Key> {
    let (hint, place) = places(hints, keymap, lang).into_iter().find(|(_, p)| p.contains(click))?;
    hint.keys.get((click.0 - place.x) as usize * hint.keys.len() / place.w as usize).copied()
}
