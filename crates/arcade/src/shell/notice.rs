//! Short messages across the top of the screen.

use std::collections::VecDeque;

use fangkuai_bgi::Color;
use fangkuai_kit::{LINE, PADDING, Pen, Rect, STAGE, Screen, TICKS_PER_SECOND, phrases, wrap};

/// A message covers a game's top line of text whole, and none of the line below.
const AREA: Rect = Rect::new(0, 0, STAGE.w, 34);
/// The end of a long path says more than its beginning.
const PATH_CHARACTERS: usize = 72;

phrases! {
    width AREA.w - 2 * PADDING, size 1, lines 1 {
        CANNOT_WRITE = "Cannot save here, so this game may not be kept. Play goes on.",
            "无法保存到这里，本局可能不会保留。游戏继续。";
        UNREADABLE = "This file is damaged, or from a later version. It is left as it is.",
            "此文件已损坏或来自更新的版本，已原样保留。";
        PARTLY_READ = "A line of this file could not be used as it is. The rest counts.",
            "此文件有一行无法照原样使用，其余内容有效。";
        COPIED = "Copied", "已复制";
        SAVED = "Saved as", "已保存为";
        RECORD = "New record!", "新纪录！";
        PLACE = "Number {} of the best ten", "排行榜第 {} 名";
        MUTED = "Sound off", "声音已关";
        UNMUTED = "Sound on", "声音已开";
    }
}

pub enum Notice {
    CannotWrite(String),
    Unreadable(String),
    PartlyRead(String),
    /// Why something that the player asked for was not done.
    Refused(String),
    Saved(String),
    Copied,
    /// A finished round's place among the best ten, from 1.
    Place(usize),
    Muted(bool),
}

impl Notice {
    fn is_warning(&self) -> bool {
        matches!(self, Notice::CannotWrite(_) | Notice::Unreadable(_) | Notice::PartlyRead(_))
    }

    fn seconds(&self) -> u32 {
        match self {
            Notice::Muted(_) | Notice::Copied => 1,
            Notice::Place(_) => 4,
            _ => 8,
        }
    }
}

/// Warnings wait for each other. Anything else gives way to the next message.
#[derive(Default)]
pub struct Notices(VecDeque<(Notice, u32)>);

impl Notices {
    pub fn push(&mut self, notice: Notice) {
        self.keep_warnings_alone();
        let ticks = notice.seconds() * TICKS_PER_SECOND;
        self.0.push_back((notice, ticks));
    }

    /// Any other message belongs to the screen or the round that it came on.
    pub fn keep_warnings_alone(&mut self) {
        self.0.retain(|(notice, _)| notice.is_warning());
    }

    pub fn refusal(&self) -> Option<&str> {
        match self.0.back() {
            Some((Notice::Refused(cause), _)) => Some(cause),
            _ => None,
        }
    }

    /// Returns whether a message went away.
    pub fn tick(&mut self) -> bool {
        let Some((_, ticks)) = self.0.front_mut() else { return false };
        *ticks -= 1;
        *ticks == 0 && self.0.pop_front().is_some()
    }

    pub fn draw(&self, screen: &mut Screen) {
        let Some((notice, _)) = self.0.front() else { return };
        let lang = screen.lang;
        let (words, path) = match notice {
            Notice::CannotWrite(path) => (CANNOT_WRITE.get(lang).into(), Some(path)),
            Notice::Unreadable(path) => (UNREADABLE.get(lang).into(), Some(path)),
            Notice::PartlyRead(path) => (PARTLY_READ.get(lang).into(), Some(path)),
            Notice::Refused(cause) => return refusal(screen, cause),
            Notice::Copied => (COPIED.get(lang).into(), None),
            Notice::Saved(path) => (SAVED.get(lang).into(), Some(path)),
            Notice::Place(1) => (RECORD.get(lang).into(), None),
            Notice::Place(place) => (PLACE.fill(lang, &[place]), None),
            Notice::Muted(muted) => (if *muted { MUTED } else { UNMUTED }.get(lang).into(), None),
        };
        let Some(path) = path else { return banner(screen, words) };
        screen.plate(AREA, if notice.is_warning() { Color::Red } else { Color::Magenta });
        let mut room = AREA.inset(1);
        screen.text(room.take_top(room.h / 2), Pen::YELLOW.centred(), words);
        screen.text(room, Pen::WHITE.centred(), tail(path));
    }
}

pub fn banner(screen: &mut Screen, words: impl AsRef<str>) {
    screen.plate(AREA, Color::Magenta);
    screen.text(AREA, Pen::YELLOW.size(2).centred(), words);
}

fn refusal(screen: &mut Screen, cause: &str) {
    let cause: String = cause.chars().take(400).collect();
    let lines = wrap(&cause, AREA.w - 2 * PADDING, 1).len().max(1) as i32;
    let room = screen.plate(Rect { h: lines * LINE + 2 * PADDING, ..AREA }, Color::Red);
    screen.paragraph(room, Pen::WHITE.centred(), cause);
}

pub fn tail(path: &str) -> String {
    match path.char_indices().rev().nth(PATH_CHARACTERS) {
        Some((at, _)) => format!("..{}", &path[at..]),
        None => path.to_owned(),
    }
}
