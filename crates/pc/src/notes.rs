//! Warnings about calls that the PC cannot carry out as they were meant.

use std::fmt::Display;

use fangkuai_kit::{Lang, Phrase};

const MOST_NOTES: usize = 20;

pub const BEFORE_INITGRAPH: Phrase = Phrase {
    en: "{} was called before initgraph, so it shows nothing",
    zh: "{} 是在 initgraph 之前调用的，所以不会显示",
};
pub const NO_DRIVER: Phrase = Phrase {
    en: "there is no {} driver here; the screen is a VGA of 640 by 480",
    zh: "这里没有 {} 驱动程序；屏幕是 640×480 的 VGA",
};
pub const UNKNOWN_FONT: Phrase = Phrase {
    en: "installuserfont knows only Borland's ten fonts, not {}",
    zh: "installuserfont 只认识 Borland 的十种字体，不认识 {}",
};
pub const WINDOW_SIZE: Phrase = Phrase {
    en: "a window is from {} to {} pixels a side, so this one is {} by {}",
    zh: "窗口的边长只能是 {} 到 {} 像素，所以这个窗口是 {}×{}",
};
pub const UNREADABLE_IMAGE: Phrase =
    Phrase { en: "readimagefile: {}: cannot read it", zh: "readimagefile：无法读取 {}" };
pub const NOT_AN_IMAGE: Phrase = Phrase {
    en: "readimagefile: {}: not a BMP or JPEG of up to {} pixels a side",
    zh: "readimagefile：{} 不是边长在 {} 像素以内的 BMP 或 JPEG 图片",
};
pub const PORT_WRITTEN: Phrase = Phrase {
    en: "writing to the hardware port {} has no effect here",
    zh: "写硬件端口 {} 在这里不起作用",
};
pub const PORT_READ: Phrase = Phrase {
    en: "reading the hardware port {} gives 0 here",
    zh: "读硬件端口 {} 在这里只会得到 0",
};
pub const INTERRUPT: Phrase = Phrase {
    en: "interrupt {} with AX = {} has no effect here",
    zh: "中断 {}（AX = {}）在这里不起作用",
};
pub const SKIPPED: Phrase =
    Phrase { en: "`{}` does nothing here", zh: "`{}` 在这里不起作用" };

/// A warning in both languages.
#[derive(Clone, PartialEq)]
pub struct Note {
    pub english: String,
    pub chinese: String,
}

#[derive(Default)]
pub struct Notes {
    given: Vec<Note>,
    /// How many of them the host has taken.
    taken: usize,
}

impl Notes {
    /// Queues a warning for the user, unless the same one was given before.
    pub(crate) fn add(&mut self, phrase: Phrase, values: &[&dyn Display]) {
        let note =
            Note { english: phrase.fill(Lang::En, values), chinese: phrase.fill(Lang::Zh, values) };
        if self.given.len() < MOST_NOTES && !self.given.contains(&note) {
            self.given.push(note);
        }
    }

    /// The warnings since the last time.
    pub fn take(&mut self) -> Vec<Note> {
        let first = std::mem::replace(&mut self.taken, self.given.len());
        self.given[first..].to_vec()
    }
}
