//! The screens on which players are chosen, added, renamed, merged and removed.

use fangkuai_kit::{Key, Lang, Phrase, phrases};

use super::command::{Command, LineFor, PickFor};
use super::footer::PLAYERS;
use super::picker::{Offer, Picker, Row};
use super::settings::Settings;
use crate::player::{Player, PlayerChange};

const ADD_KEY: Key = Key::Char('n');
const RENAME_KEY: Key = Key::Char('r');
const MERGE_KEY: Key = Key::Char('m');
const ROUNDS_KEY: Key = Key::Char('l');
const REMOVE_KEY: Key = Key::Char('x');

phrases! {
    width 96, size 1, lines 1 {
        PLAY_AS = "Play as", "选这个玩家";
        ADD = "New player", "新玩家";
        RENAME = "Rename", "改名";
        MERGE = "Merge", "合并";
        ROUNDS = "Rounds", "对局";
        pub REMOVE = "Remove", "移除";
        RESTORE = "Bring back", "恢复";
        TAKE = "This one", "选这个";
        PLAYING = "playing", "当前";
        REMOVED = "removed", "已移除";
        GUEST = "A guest", "访客";
    }
    width 400, size 2, lines 1 {
        pub NAME = "The player's name", "玩家的名字";
        NAMES = "A name, or a pasted list", "输入名字，或粘贴名单";
    }
    width 304, size 2, lines 1 {
        WHO = "Who is playing?", "谁来玩？";
        WHO_IN_SEAT = "Who is player {}?", "玩家 {} 是谁？";
        MERGE_INTO = "Merge into whom?", "合并到谁？";
        WHOSE = "Who played it?", "这局是谁玩的？";
        TAKEN = "That name is taken", "这个名字已有人用";
    }
    width 160, size 1, lines 10 {
        ABOUT = "Each player has their own games, progress, language and keys. Removing one deletes nothing.",
            "每个玩家都有自己的存档、进度、语言和按键。移除不会删除任何东西。";
        ABOUT_WHO = "Choose your name, so that what you play counts for you.", "请选择你的名字，成绩才会记在你名下。";
        ABOUT_SEAT = "Each person's points count for them.", "每个人的得分记在各自名下。";
        ABOUT_MERGE = "All that {} has played goes to the one you choose. This cannot be undone.",
            "{} 的全部记录将归到所选玩家名下。此操作无法撤销。";
        ABOUT_CONFIRM = "{} and {} become one player. This cannot be undone.", "{} 和 {} 将成为同一个玩家。此操作无法撤销。";
        ABOUT_MOVE = "The round, its score and its progress go to the one you choose.", "这一局的成绩和进度将归到所选玩家名下。";
        ABOUT_TAKEN = "There is a player named {} already. Is that you?", "已经有一个叫 {} 的玩家了。是你吗？";
    }
    width 264, size 1, lines 1 {
        IT_IS_ME = "Yes, I am {}", "是的，我就是 {}";
        SOMEONE_ELSE = "No, I will add to my name", "不是，我换个名字";
    }
}

fn new_player() -> Offer {
    Offer::new(ADD_KEY, ADD, Command::TypeLine(LineFor::NewPlayer, NAMES, String::new()))
}

fn on_enter(label: Phrase, command: Command) -> Vec<Offer> {
    vec![Offer::new(Key::Enter, label, command)]
}

fn managing(player: &Player) -> Vec<Offer> {
    let set_removed =
        |removed| Command::ChangePlayers(PlayerChange::SetRemoved(player.id.clone(), removed));
    if player.is_removed {
        return on_enter(RESTORE, set_removed(false));
    }
    let rename = Command::TypeLine(LineFor::Rename(player.id.clone()), NAME, player.name.clone());
    vec![
        Offer::new(Key::Enter, PLAY_AS, Command::ChoosePlayer(player.id.clone())),
        Offer::new(RENAME_KEY, RENAME, rename),
        Offer::new(ROUNDS_KEY, ROUNDS, Command::ShowRounds(player.clone())),
        Offer::new(MERGE_KEY, MERGE, Command::ShowPlayers(PickFor::Merging(player.clone()))),
        Offer::new(REMOVE_KEY, REMOVE, set_removed(true)),
    ]
}

fn row(player: &Player, purpose: &PickFor, settings: &Settings) -> Row {
    let lang = settings.lang();
    let id = player.id.clone();
    let mut note = None;
    let offers = match purpose {
        PickFor::Managing => managing(player),
        PickFor::Playing => on_enter(PLAY_AS, Command::ChoosePlayer(id)),
        PickFor::Merging(from) => {
            note = Some(ABOUT_CONFIRM.fill(lang, &[&from.name, &player.name]));
            let merge = PlayerChange::Merge { from: from.id.clone(), into: id };
            on_enter(MERGE, Command::ChangePlayers(merge))
        }
        PickFor::Moving(from, round) => {
            let moving =
                PlayerChange::MoveRound { round: round.clone(), from: from.id.clone(), to: id };
            on_enter(TAKE, Command::ChangePlayers(moving))
        }
        PickFor::MovingLast => on_enter(TAKE, Command::MoveLastRound(id)),
        PickFor::Seat(seat) => on_enter(TAKE, Command::Seat(*seat, Some(player.clone()))),
    };
    let detail = if player.is_removed {
        REMOVED.get(lang)
    } else if player.id == settings.player.id {
        PLAYING.get(lang)
    } else {
        ""
    };
    Row { label: player.name.clone(), detail: detail.to_owned(), note, offers, picture: None }
}

/// The players, for one purpose. It opens on the one who is playing.
pub fn screen(mut players: Vec<Player>, purpose: &PickFor, settings: &Settings) -> Picker {
    let lang = settings.lang();
    players.retain(|player| match purpose {
        PickFor::Managing => true,
        _ if player.is_removed => false,
        PickFor::Merging(from) | PickFor::Moving(from, _) => player.id != from.id,
        PickFor::MovingLast | PickFor::Seat(_) => player.id != settings.player.id,
        PickFor::Playing => true,
    });
    players.sort_by_key(|player| player.is_removed);
    let mut rows: Vec<Row> = players.iter().map(|player| row(player, purpose, settings)).collect();
    let said = |phrase: Phrase| phrase.get(lang).to_owned();
    let (name, heading, note) = match purpose {
        PickFor::Managing => ("players", said(PLAYERS), said(ABOUT)),
        PickFor::Playing => ("who", said(WHO), said(ABOUT_WHO)),
        PickFor::Merging(from) => {
            ("merge", said(MERGE_INTO), ABOUT_MERGE.fill(lang, &[&from.name]))
        }
        PickFor::Moving(..) | PickFor::MovingLast => ("move", said(WHOSE), said(ABOUT_MOVE)),
        PickFor::Seat(seat) => {
            let offers = on_enter(TAKE, Command::Seat(*seat, None));
            rows.push(Row { label: said(GUEST), offers, ..Row::default() });
            ("seat", WHO_IN_SEAT.fill(lang, &[&(seat + 1)]), said(ABOUT_SEAT))
        }
    };
    let playing = players.iter().position(|player| player.id == settings.player.id);
    let picker = Picker::new(name, heading, note, rows).opening_on(playing.unwrap_or(0));
    match purpose {
        PickFor::Managing | PickFor::Playing | PickFor::Seat(_) => picker.offering(new_player()),
        _ => picker,
    }
}

/// The question for someone who has typed the name of a player who is there already.
pub fn name_taken(player: &Player, lang: Lang) -> Picker {
    let retype = Command::TypeLine(LineFor::NewPlayer, NAME, format!("{} ", player.name));
    let rows = vec![
        Row {
            label: SOMEONE_ELSE.get(lang).to_owned(),
            offers: on_enter(TAKE, retype),
            ..Row::default()
        },
        Row {
            label: IT_IS_ME.fill(lang, &[&player.name]),
            offers: on_enter(PLAY_AS, Command::ChoosePlayer(player.id.clone())),
            ..Row::default()
        },
    ];
    Picker::new(
        "name-taken",
        TAKEN.get(lang).to_owned(),
        ABOUT_TAKEN.fill(lang, &[&player.name]),
        rows,
    )
}
