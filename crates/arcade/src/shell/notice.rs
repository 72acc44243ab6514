//! Short messages across the top of the screen.

use std::collections::VecDeque;

use fangkuai_bgi::Color;
use fangkuai_kit::{LINE, PADDING, Pen, Rect, Screen, TICKS_PER_SECOND, phrases, text_width, wrap};

use super::record;

/// A message covers a game's top line of text whole, and none of the line below.
const HEIGHT: i32 = 34;

phrases! {
    width 624, size 1, lines 1 {
        CANNOT_WRITE = "Cannot save here, so this game may not be kept. Play goes on.",
            "无法保存到这里，本局可能不会保留。游戏继续。";
        UNREADABLE = "This file is damaged, or from a later version. It is left as it is.",
            "此文件已损坏或来自更新的版本，已原样保留。";
        PARTLY_READ = "A line of this file could not be used as it is. The rest counts.",
            "此文件有一行无法照原样使用，其余内容有效。";
        COPIED = "Copied", "已复制";
        SAVED = "Saved as", "已保存为";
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

    /// Takes a refusal away, since the player has gone on to something else.
    pub fn forget_refusal(&mut self) {
        self.0.retain(|(notice, _)| !matches!(notice, Notice::Refused(_)));
    }

    /// Whether a place among the best ten is shown, or waits for a warning to go.
    pub fn has_place(&self) -> bool {
        matches!(self.0.back(), Some((Notice::Place(_), _)))
    }

    /// Whether a place among the best ten is being shown.
    pub fn shows_place(&self) -> bool {
        matches!(self.0.front(), Some((Notice::Place(_), _)))
    }

    /// Returns whether the picture may have changed.
    pub fn tick(&mut self) -> bool {
        let Some((_, ticks)) = self.0.front_mut() else { return false };
        *ticks -= 1;
        (*ticks == 0 && self.0.pop_front().is_some()) || self.shows_place()
    }

    /// `banner` is where a place among the best ten is shown.
    pub fn draw(&self, screen: &mut Screen, banner: Rect) {
        let Some((notice, ticks_left)) = self.0.front() else { return };
        let (words, path) = match notice {
            Notice::CannotWrite(path) => (CANNOT_WRITE, Some(path)),
            Notice::Unreadable(path) => (UNREADABLE, Some(path)),
            Notice::PartlyRead(path) => (PARTLY_READ, Some(path)),
            Notice::Refused(cause) => return refusal(screen, cause),
            Notice::Copied => (COPIED, None),
            Notice::Saved(path) => (SAVED, Some(path)),
            Notice::Place(place) => {
                let age = notice.seconds() * TICKS_PER_SECOND - ticks_left;
                return record::draw(screen, banner, *place, age);
            }
            Notice::Muted(muted) => (if *muted { MUTED } else { UNMUTED }, None),
        };
        let (words, area) = (words.get(screen.lang), Rect { h: HEIGHT, ..screen.stage() });
        let ground = if notice.is_warning() { Color::Red } else { Color::Magenta };
        let Some(path) = path else {
            screen.plate(area, ground);
            return screen.text(area, Pen::YELLOW.size(2).centred(), words);
        };
        let (width, line_height) = (area.w - 2 * PADDING, HEIGHT / 2 - 1);
        let lines = wrap(words, width, 1);
        let area = Rect { h: (lines.len() as i32 + 1) * line_height + 2, ..area };
        screen.plate(area, ground);
        let mut room = area.inset(1);
        for line in lines {
            screen.text(room.take_top(line_height), Pen::YELLOW.centred(), line);
        }
        screen.text(room, Pen::WHITE.centred(), tail(path, width));
    }
}

fn refusal(screen: &mut Screen, cause: &str) {
    let (cause, stage) = (String::from_iter(cause.chars().take(400)), screen.stage());
    let lines = wrap(&cause, stage.w - 2 * PADDING, 1).len().max(1) as i32;
    let area = Rect { h: (lines * LINE + 2 * PADDING).min(stage.h), ..stage };
    let room = screen.plate(area, Color::Red);
    screen.paragraph(room, Pen::WHITE.centred(), cause);
}

/// As much of a path's end as fits this width. The end says more than the beginning.
pub fn tail(path: &str, width: i32) -> String {
    if text_width(path, 1) <= width {
        return path.to_owned();
    }
    let ends = path.char_indices().rev().map(|(at, _)| format!("..{}", &path[at..]));
    ends.take_while(|end| text_width(end, 1) <= width).last().unwrap_or_default()
}
