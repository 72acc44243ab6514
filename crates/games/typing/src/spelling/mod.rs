//! Spelling: the word is hidden while it is written, and missed words come again on later days.

mod card;
mod marking;
mod progress;
mod round;
mod rules;
mod setup;
#[cfg(test)]
mod tests;
mod view;

use fangkuai_kit::{Keeps, Mode, Ranking, load_setup, phrases};

pub use self::progress::Progress;
use self::setup::{PROMPT, SpellingSetup};
use crate::chosen_list::{COLUMN, ENCODING, SEPARATOR, WORDS};
use crate::controls::{EVERY_BUTTON, TYPING_MODE};

phrases! {
    width 112, size 1, lines 1 {
        TITLE = "Spelling", "默写";
    }
    width 360, size 1, lines 3 {
        BLURB =
            "Look at the word, cover it and write it, or write it from its meaning. Words that you miss come again on later days.",
            "先看单词，遮住后默写，或者只看释义默写。写错的词过几天还会再出现。";
    }
}

pub static MODE: Mode = Mode {
    name: "spelling",
    title: TITLE,
    blurb: BLURB,
    help: "Look, cover and write each word, or write it from its meaning",
    controls: &EVERY_BUTTON,
    flags: &[&PROMPT, &WORDS, &ENCODING, &SEPARATOR, &COLUMN],
    remembered: &["prompt"],
    ranking: Ranking::Unranked,
    keeps: Keeps::Progress,
    setup: load_setup::<SpellingSetup>,
    ..TYPING_MODE
};
