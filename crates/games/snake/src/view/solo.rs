//! The panels and the results of the classic mode and of the levels.

use fangkuai_kit::{LINE, PADDING, Pen, Rect, Screen, clock, phrases, words};

use super::field;
use super::panels::{self, FIELD, FRUIT, MIDDLE, SAMPLE, UPPER, YOU};
use super::sprites;
use crate::arena::Side;
use crate::solo::{End, LevelRules, Solo};

phrases! {
    width 64, size 1, lines 1 {
        LENGTH = "Length", "长度";
        RIVAL = "Rival", "对手";
        WALL = "Wall", "墙";
        DEAD = "Crashed", "撞毁";
    }
    width panels::PANEL_TEXT, size 1, lines 1 {
        FIRST_TO = "First to {} wins", "先吃到 {} 个获胜";
        LEVEL = "Level {}", "第 {} 关";
    }
    width panels::CARD_TEXT, size 2, lines 1 {
        CLEARED = "Level cleared!", "过关！";
        ALL_CLEARED = "All levels cleared!", "全部通关！";
    }
    width panels::CARD_TEXT, size 1, lines 1 {
        FILLED = "The board is full.", "场地填满了。";
        CRASHED = "You crashed.", "你撞上了。";
        BEATEN = "A rival ate its fill first.", "对手先吃够了果子。";
        FIGURES = "Score {}   Length {}   Time {}", "得分 {}  长度 {}  时间 {}";
        NOT_RANKED = "The autopilot helped: not ranked.", "用过自动驾驶，不计入排行。";
        NOT_PASSED = "Only your own steering opens levels.", "自己操作过关，才能打开下一关。";
    }
}

const LEGEND_LINE: i32 = 32;

pub fn draw(screen: &mut Screen, game: &Solo) {
    let heads = field::draw(screen, FIELD, &game.arena, 0);
    let mut room = screen.panel(UPPER);
    screen.figure(&mut room, words::SCORE, game.score);
    screen.figure(&mut room, LENGTH, game.player().length);
    screen.figure(&mut room, words::TIME, clock(game.ticks, false));
    panels::delay_entry(screen, room, game.pace.delay);
    let mut room = screen.panel(MIDDLE);
    match game.level_rules {
        Some(rules) => race(screen, &mut room, game, rules),
        None => legend(screen, &mut room),
    }
    let mut room = panels::key_panel(screen, game.on_autopilot);
    screen.key_list(&mut room);
    if let Some(end) = game.end {
        results(screen, game, end, &heads);
    }
}

/// What each shape on the field is.
fn legend(screen: &mut Screen, room: &mut Rect) {
    let mut line =
        |screen: &mut Screen, label| panels::caption(screen, room.take_top(LEGEND_LINE), label);
    let middle = |first: Rect| Rect { x: first.x + SAMPLE, ..first };
    let first = line(screen, YOU);
    sprites::sample(screen, first, Side::First);
    let first = line(screen, FRUIT);
    sprites::fruit(screen, middle(first));
    let first = line(screen, WALL);
    sprites::wall(screen, middle(first));
    for (label, side) in [(RIVAL, Side::Rival), (DEAD, Side::Nobody)] {
        let first = line(screen, label);
        sprites::sample(screen, first, side);
    }
}

/// The level, and how near the player and the leading rival are to its goal.
fn race(screen: &mut Screen, room: &mut Rect, game: &Solo, rules: LevelRules) {
    let number = LEVEL.fill(screen.lang, &[&rules.level]);
    screen.text(room.take_top(LINE + 2), Pen::YELLOW.size(2).centred(), number);
    screen.text(room.take_top(LINE + 2), Pen::WHITE.centred(), rules.name);
    let own_label = if game.rival_eaten().is_some() { YOU } else { FRUIT };
    room.take_top(PADDING - 2);
    panels::fruit_meter(screen, room, own_label, (game.player().eaten, rules.goal), Side::First);
    if let Some(eaten) = game.rival_eaten() {
        room.take_top(PADDING - 2);
        panels::fruit_meter(screen, room, RIVAL, (eaten, rules.goal), Side::Rival);
    }
    room.take_top(PADDING + 2);
    if game.rival_eaten().is_some() {
        screen.text(room.take_top(LINE), Pen::WHITE, FIRST_TO.fill(screen.lang, &[&rules.goal]));
    } else if let Some(tip) = rules.tip {
        screen.paragraph(*room, Pen::WHITE, tip);
    }
}

fn results(screen: &mut Screen, game: &Solo, end: End, heads: &[i32]) {
    let (heading, cause) = match (end, game.level_rules) {
        (End::Crashed, _) => (words::GAME_OVER, Some(CRASHED)),
        (End::Beaten, _) => (words::GAME_OVER, Some(BEATEN)),
        (End::Won, None) => (words::YOU_WIN, Some(FILLED)),
        (End::Won, Some(rules)) if rules.is_last => (ALL_CLEARED, None),
        (End::Won, Some(_)) => (CLEARED, None),
    };
    let is_level_won = game.level_rules.is_some() && end == End::Won;
    let mut lines = Vec::new();
    if let Some(cause) = cause {
        lines.push(cause.get(screen.lang).to_owned());
    }
    let time = clock(game.ticks, false);
    lines.push(FIGURES.fill(screen.lang, &[&game.score, &game.player().length, &time]));
    if game.was_helped {
        let note = if is_level_won { NOT_PASSED } else { NOT_RANKED };
        lines.push(note.get(screen.lang).to_owned());
    }
    panels::card(screen, heads, heading, &lines);
}
