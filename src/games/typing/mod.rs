//! The typing game's three modes: falling letters, the trainer and falling words.

pub mod buttons;
mod classic;
mod list;
mod options;
mod tally;
mod trainer;
mod view;
mod words;

pub use list::{WordList, read_list};
pub use trainer::TrainerSetup;
pub use words::WordsSetup;

use crate::kit::{
    self, Binding, Button, Controls, Countdown, Key, Mode, Ranking, load_setup, phrases,
};

/// The field of the falling letters and the falling words, in cells.
const COLUMNS: usize = 30;
const ROWS: usize = 15;

phrases! {
    width 128, size 1, lines 1 {
        TYPING = "Typing", "打字游戏";
    }
    width 96, size 1, lines 1 {
        TRAINER_TITLE = "Trainer", "指法练习";
        WORDS_TITLE = "Words", "单词雨";
        LET_GO = "Other word", "换个单词";
    }
    width 360, size 1, lines 3 {
        CLASSIC_BLURB =
            "Type each letter before it falls to the floor. Hold Shift for the capitals, which are purple.",
            "在字母落地之前把它打出来。紫色的是大写字母，要按住 Shift 键。";
        TRAINER_BLURB =
            "Type the words with the finger that is shown. When you are quick and sure with your letters, a new one opens.",
            "用提示的手指打出单词。已学的字母打得又快又准，就会解锁一个新字母。";
        WORDS_BLURB =
            "Type each word before it lands: its first letter takes aim. You have three lives, and the words quicken as you do.",
            "在单词落地之前把它打出来，第一个字母用来瞄准。你有三条命，你打得越快，单词落得越快。";
    }
}

const TEXT_ONLY: Controls = Controls {
    name: "typing",
    title: crate::games::typing::TYPING,
    bindings: &[],
    text: true,
    mouse: false,
    quick_restart: false,
};

const TEXT_AND_ERASE: Controls = Controls {
    bindings: &[Binding::new(crate::games::typing::buttons::ERASE, LET_GO, &[Key::Backspace])],
    ..TEXT_ONLY
};

pub const CLASSIC: Mode = Mode {
    game: "typing",
    name: "classic",
    rules: 1,
    title: kit::words::CLASSIC,
    blurb: CLASSIC_BLURB,
    controls: &TEXT_ONLY,
    ranking: Ranking::HighestScore,
    countdown: Countdown::None,
    earlier: &[],
    help: "Falling letters",
    flags: &[],
    remembered: &["level"],
    pausing: crate::kit::Pausing::Hidden,
    original_screen: false,
    setup: load_setup::<classic::ClassicSetup>,
};

pub const TRAINER: Mode = Mode {
    name: "trainer",
    rules: 1,
    title: TRAINER_TITLE,
    help: "Lessons that start from six letters and open more",
    flags: &[&options::WORDS],
    remembered: &[],
    blurb: TRAINER_BLURB,
    setup: load_setup::<TrainerSetup>,
    ..CLASSIC
};

pub const WORDS: Mode = Mode {
    name: "words",
    rules: 1,
    title: WORDS_TITLE,
    help: "Falling words, with three lives",
    flags: &[&options::WORDS],
    remembered: &[],
    blurb: WORDS_BLURB,
    controls: &TEXT_AND_ERASE,
    setup: load_setup::<WordsSetup>,
    ..CLASSIC
};

pub const MODES: &[&Mode] = &[&CLASSIC, &TRAINER, &WORDS];

pub static GAME: crate::kit::GameEntry = crate::kit::GameEntry {
    name: "typing",
    title: TYPING,
    help: "Play the typing game, or learn to touch-type",
    examples: &["typing --mode words --words spelling.txt"],
    modes: MODES,
    controls: &[&TEXT_AND_ERASE],
    settings: &[&options::TARGET, &options::LAYOUT],
    ..crate::kit::GameEntry::EMPTY
};
