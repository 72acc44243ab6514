//! The panels and the results of the classic mode and of the levels.

use super::super::arena::Side;
use super::super::controls::AUTOPILOT;
use super::super::levels;
use super::super::solo::{End, Quest, Solo};
use super::sprites::{self, FLOOR};
use super::{FIELD, FRUIT, METER, MIDDLE, UPPER, field};
use crate::bgi::Color;
use crate::kit::{LINE, Pen, Phrase, Rect, Screen, clock, phrases, words};

phrases! {
    width 64, size 1, lines 1 {
        LENGTH = "Length", "长度";
        YOU = "You", "你";
        RIVAL = "Rival", "对手";
        WALL = "Wall", "墙";
        DEAD = "Crashed", "撞毁";
    }
    width super::PANEL_TEXT, size 1, lines 1 {
        LEVEL = "Level {}", "第 {} 关";
    }
    width super::CARD_TEXT, size 2, lines 1 {
        CLEARED = "Level cleared!", "过关！";
        ALL_CLEARED = "All levels cleared!", "全部通关！";
    }
    width super::CARD_TEXT, size 1, lines 1 {
        FILLED = "The board is full.", "场地填满了。";
        CRASHED = "You crashed.", "你撞上了。";
        BEATEN = "A rival ate its fill first.", "对手先吃够了果子。";
        FIGURES = "Score {}   Length {}   Time {}", "得分 {}  长度 {}  时间 {}";
        NOT_RANKED = "The autopilot helped: not ranked.", "用过自动驾驶，不计入排行。";
        NOT_PASSED = "Only your own steering opens levels.", "自己操作过关，才能打开下一关。";
    }
}

const SAMPLE: i32 = 16;
const LEGEND_LINE: i32 = 24;

pub fn draw(screen: &mut Screen, game: &Solo) {
    let heads = field::draw(screen, FIELD, &game.arena, 0);
    let mut room = screen.panel(UPPER);
    screen.figure(&mut room, words::SCORE, game.score);
    screen.figure(&mut room, LENGTH, game.player().length);
    screen.figure(&mut room, words::TIME, clock(game.ticks, false));
    super::delay_entry(screen, &mut room, game.pace.delay);
    let mut room = screen.panel(MIDDLE);
    match game.quest {
        Some(quest) => race(screen, &mut room, game, quest),
        None => legend(screen, &mut room),
    }
    if game.on_autopilot {
        let sign = Rect { y: room.bottom() - LINE - 4, h: LINE + 4, ..room };
        screen.plate(sign, Color::Red);
        screen.text(sign, Pen::YELLOW.centred(), AUTOPILOT);
    }
    super::key_panel(screen);
    if let Some(end) = game.end {
        results(screen, game, end, &heads);
    }
}

/// What each shape on the field is.
fn legend(screen: &mut Screen, room: &mut Rect) {
    let mut line = |screen: &mut Screen, label: Phrase| {
        let mut area = room.take_top(LEGEND_LINE);
        let tile = area.take_left(3 * SAMPLE + 4).centred(3 * SAMPLE + 4, SAMPLE + 4);
        screen.fill(tile, FLOOR);
        screen.text(area, Pen::WHITE.right(), label);
        Rect { w: SAMPLE, ..tile.inset(2) }
    };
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
fn race(screen: &mut Screen, room: &mut Rect, game: &Solo, quest: Quest) {
    let number = LEVEL.fill(screen.lang, &[&quest.level]);
    screen.text(room.take_top(LINE + 2), Pen::YELLOW.size(2).centred(), number);
    screen.text(room.take_top(LINE + 2), Pen::WHITE.centred(), levels::name(quest.level));
    let own_label = if game.rival_eaten().is_some() { YOU } else { FRUIT };
    let rival = game.rival_eaten().map(|eaten| (RIVAL, eaten, Side::Rival));
    for (label, eaten, side) in
        [(own_label, game.player().eaten, Side::First)].into_iter().chain(rival)
    {
        room.take_top(METER);
        screen.entry(room, label, format!("{eaten}/{}", quest.goal));
        screen.meter(room.take_top(METER), eaten, quest.goal, sprites::color(side));
    }
    if let Some(tip) = levels::tip(quest.level).filter(|_| rival.is_none() && !game.on_autopilot) {
        room.take_top(METER);
        screen.paragraph(*room, Pen::WHITE, tip);
    }
}

fn results(screen: &mut Screen, game: &Solo, end: End, heads: &[i32]) {
    let (heading, cause) = match (end, game.quest) {
        (End::Crashed, _) => (words::GAME_OVER, Some(CRASHED)),
        (End::Beaten, _) => (words::GAME_OVER, Some(BEATEN)),
        (End::Won, None) => (words::YOU_WIN, Some(FILLED)),
        (End::Won, Some(quest)) if quest.level == levels::COUNT => (ALL_CLEARED, None),
        (End::Won, Some(_)) => (CLEARED, None),
    };
    let is_level_won = game.quest.is_some() && end == End::Won;
    let note = game.was_helped.then_some(if is_level_won { NOT_PASSED } else { NOT_RANKED });
    let say = |phrase: Option<Phrase>| phrase.map(|phrase| phrase.get(screen.lang).to_owned());
    let time = clock(game.ticks, false);
    let figures = FIGURES.fill(screen.lang, &[&game.score, &game.player().length, &time]);
    let lines: Vec<_> = [say(cause), Some(figures), say(note)].into_iter().flatten().collect();
    super::card(screen, heads, heading, &lines);
}
