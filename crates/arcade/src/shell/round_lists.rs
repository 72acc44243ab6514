//! The lists of a player's rounds: those that are over, and a mode's unfinished ones.

use fangkuai_kit::{ArcadeGame, Keeps, Key, Lang, Mode, clock, phrases};

use super::command::{Command, PickFor};
use super::footer::{OPEN, WATCH};
use super::picker::{Offer, Picker, Row};
use super::players::REMOVE;
use super::settings::Settings;
use crate::player::Player;
use crate::round::Outcome;

const MOVE_KEY: Key = Key::Char('m');
const REMOVE_KEY: Key = Key::Char('x');

phrases! {
    width 96, size 1, lines 1 {
        MOVE = "Not theirs", "转给别人";
    }
    width 304, size 2, lines 1 {
        UNFINISHED = "Unfinished rounds", "未完成的对局";
        BOARDS = "Your boards", "保存的棋盘";
    }
    width 160, size 1, lines 6 {
        NO_ROUNDS = "There are no rounds here.", "这里还没有对局。";
        ABOUT_ROUND = "{}. It took {}, and scored {}.", "{}。用时 {}，得分 {}。";
        ABOUT_UNFINISHED = "Each is kept until you end or remove it.", "每一局都会保留，直到结束或被移除。";
    }
}

/// A round that has ended or was given up.
pub struct PlayedRound {
    pub mode: &'static Mode,
    pub id: String,
    /// Its name in the store.
    pub file: String,
    /// RFC 3339.
    pub date: String,
    pub outcome: Outcome,
}

pub struct UnfinishedRound {
    pub file: String,
    pub date: String,
    pub ticks: u32,
    pub game: Box<dyn ArcadeGame>,
}

/// A date's day, hour and minute.
fn to_the_minute(date: &str) -> String {
    format!("{date:.16}").replace('T', " ")
}

pub fn played(player: &Player, rounds: Vec<PlayedRound>, settings: &Settings) -> Picker {
    let lang = settings.lang();
    let row = |round: PlayedRound| {
        let Outcome { tick, score, .. } = round.outcome;
        let date = to_the_minute(&round.date);
        let moving = Command::ShowPlayers(PickFor::Moving(player.clone(), round.id));
        Row {
            label: settings.catalog.full_title(round.mode, lang),
            detail: date.chars().skip("2026-".len()).collect(),
            note: Some(ABOUT_ROUND.fill(lang, &[&date, &clock(tick, false), &score])),
            picture: None,
            offers: vec![
                Offer::new(Key::Enter, WATCH, Command::Watch(round.file)),
                Offer::new(MOVE_KEY, MOVE, moving),
            ],
        }
    };
    let rows = rounds.into_iter().map(row).collect();
    Picker::new("rounds", player.name.clone(), NO_ROUNDS.get(lang).to_owned(), rows)
}

pub fn unfinished(mode: &Mode, rounds: Vec<UnfinishedRound>, lang: Lang) -> Picker {
    let row = |round: UnfinishedRound| Row {
        label: to_the_minute(&round.date),
        detail: clock(round.ticks, false),
        note: None,
        picture: Some(round.game),
        offers: vec![
            Offer::new(Key::Enter, OPEN, Command::ResumeFile(round.file.clone())),
            Offer::new(REMOVE_KEY, REMOVE, Command::Discard(round.file)),
        ],
    };
    let heading = if mode.keeps == Keeps::Documents { BOARDS } else { UNFINISHED };
    let note = if rounds.is_empty() { NO_ROUNDS } else { ABOUT_UNFINISHED };
    let rows = rounds.into_iter().map(row).collect();
    Picker::new("unfinished", heading.get(lang).to_owned(), note.get(lang).to_owned(), rows)
}
