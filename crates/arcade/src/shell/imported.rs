//! The screen that says what each player has gained from files of data.

use fangkuai_kit::{Key, Lang, phrases};

use super::command::Command;
use super::footer::START;
use super::picker::{Offer, Picker, Row};
use crate::player::Player;

phrases! {
    width 304, size 2, lines 1 {
        HEADING = "Brought in", "已导入";
    }
    width 160, size 1, lines 1 {
        NOTHING_NEW = "nothing new", "没有新内容";
    }
    width 160, size 1, lines 8 {
        GAINED = "New rounds: {}. Unfinished ones: {}.", "新增对局：{}。未完成的：{}。";
        IS_REMOVED = "This player was removed, and can be brought back under Players.", "此玩家已被移除，可在“玩家”中恢复。";
        NOBODY = "Nobody had played there.", "那里还没有人玩过。";
    }
}

/// What one player has gained.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gain {
    pub player: Player,
    pub is_new: bool,
    /// Those that ended or were given up.
    pub rounds: usize,
    pub unfinished: usize,
}

impl Gain {
    /// Adds the gains of another file to those so far.
    pub fn add_up(sums: &mut Vec<Gain>, more: Vec<Gain>) {
        for gain in more {
            match sums.iter_mut().find(|sum| sum.player.id == gain.player.id) {
                Some(sum) => {
                    sum.rounds += gain.rounds;
                    sum.unfinished += gain.unfinished;
                    sum.player = gain.player;
                }
                None => sums.push(gain),
            }
        }
    }
}

pub fn screen(gains: &[Gain], lang: Lang) -> Picker {
    let row = |gain: &Gain| {
        let mut row = Row { label: gain.player.name.clone(), ..Row::default() };
        row.detail = match gain.rounds + gain.unfinished {
            0 => NOTHING_NEW.get(lang).to_owned(),
            count => format!("+{count}"),
        };
        if gain.player.is_removed {
            row.note = Some(IS_REMOVED.get(lang).to_owned());
        } else {
            row.note = Some(GAINED.fill(lang, &[&gain.rounds, &gain.unfinished]));
            row.offers.push(Offer::new(
                Key::Enter,
                START,
                Command::ChoosePlayer(gain.player.id.clone()),
            ));
        }
        row
    };
    let rows = gains.iter().map(row).collect();
    Picker::new("imported", HEADING.get(lang).to_owned(), NOBODY.get(lang).to_owned(), rows)
}
