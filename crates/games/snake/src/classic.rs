//! The classic mode: the course's game, on its default board or on any other.

use anyhow::Result;
use fangkuai_kit::{
    ArcadeGame, Choice, Countdown, Flags, Keeps, Lang, Mode, Pausing, Ranking, Setup, load_setup,
    phrases, words,
};
use serde::{Deserialize, Serialize};

use super::pace::Delay;
use super::solo::Solo;
use super::{controls, flags};

phrases! {
    width 360, size 1, lines 3 {
        BLURB = "Steer to the fruit and grow. Hit nothing, not even your own tail. Fill the board to win.",
            "吃果子，越长越长。什么都别撞，连自己的尾巴也不行。填满场地就赢了。";
    }
}

pub static MODE: Mode = Mode {
    game: "snake",
    name: "classic",
    rules: 1,
    earlier: &[],
    title: words::CLASSIC,
    blurb: BLURB,
    help: "Grow until the board is full",
    controls: &controls::SOLO,
    flags: &[&flags::BOARD, &flags::DELAY],
    remembered: &["delay"],
    ranking: Ranking::HighestScore,
    countdown: Countdown::Queueing,
    pausing: Pausing::Over,
    keeps: Keeps::Rounds,
    original_screen: false,
    setup: load_setup::<Classic>,
};

#[derive(Default, Serialize, Deserialize)]
struct Classic {
    /// The text of a board other than the default one.
    board: Option<String>,
    delay: Delay,
}

impl Setup for Classic {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(Solo::classic(self.board.as_deref(), self.delay, seed)?))
    }

    fn take_flags(&mut self, given: &Flags) -> Result<Vec<String>> {
        flags::take_delay(given, &mut self.delay)?;
        flags::take_board(given, self, |setup, board| setup.board = Some(board))
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        vec![self.delay.choice(lang).within(|setup: &mut Self| &mut setup.delay)]
    }
}
