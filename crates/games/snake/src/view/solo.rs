//! The panels and the results of the classic mode and of the levels.

use fangkuai_kit::{LINE, PADDING, Pen, Phrase, Rect, Screen, clock, phrases, words};

use super::camera::Camera;
use super::field;
use super::panels::{self, FRUIT, Layout, SAMPLE, YOU};
use super::sprites::{self, Brush};
use crate::cell::{Food, Side};
use crate::solo::{End, LevelRules, STAR_LENGTHS, Solo};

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
        ALL_CLEARED = "All levels done!", "全部通关！";
    }
    width panels::CARD_TEXT, size 1, lines 1 {
        FILLED = "The board is full.", "场地填满了。";
        CRASHED = "You crashed.", "你撞上了。";
        BEATEN = "A rival ate its fill first.", "对手先吃够了果子。";
        FIGURES = "Score {}   Length {}   Time {}", "得分 {}  长度 {}  时间 {}";
        LONGER = "The next star is at length {}.", "长度达到 {}，再得一颗星。";
        FASTER = "Play faster for more stars.", "速度更快，星星更多。";
        NOT_RANKED = "The autopilot helped: not ranked.", "用过自动驾驶，不计入排行。";
        NOT_PASSED = "Only your own steering opens levels.", "自己操作过关，才能打开下一关。";
    }
}

pub fn draw(screen: &mut Screen, game: &Solo) {
    let layout = Layout::of(screen.frame);
    let camera = draw_field(screen, layout.field, game);
    let mut room = screen.panel(layout.upper);
    screen.figure(&mut room, words::SCORE, game.score);
    screen.figure(&mut room, LENGTH, game.player().length);
    screen.figure(&mut room, words::TIME, clock(game.ticks, false));
    panels::delay_entry(screen, room, game.pace.delay);
    let mut room = screen.panel(layout.middle);
    match game.level_rules {
        Some(rules) => race(screen, &mut room, game, rules),
        None => legend(screen, &mut room),
    }
    if let Some(mut room) = panels::key_panel(screen, game.on_autopilot) {
        screen.key_list(&mut room);
    }
    if let Some(end) = game.end {
        let head = camera.square(game.player().snake.head);
        results(screen, game, end, &[head.y + head.h / 2]);
    }
}

pub fn draw_field(screen: &mut Screen, area: Rect, game: &Solo) -> Camera {
    let motion = field::motion_now(screen, &game.motion, game.end.is_some());
    field::draw(screen, area, &game.arena, game.player().snake.head, &motion)
}

/// What each of the five shapes on the field is.
fn legend(screen: &mut Screen, room: &mut Rect) {
    let pitch = (room.h - SAMPLE - 4) / 4;
    let mut line = |screen: &mut Screen, label: Phrase| {
        panels::caption(screen, room.take_top(pitch), label.get(screen.lang))
    };
    let middle = |first: Rect| Rect { x: first.x + SAMPLE, ..first };
    let first = line(screen, YOU);
    sprites::sample(screen, first, Side::First);
    let square = middle(line(screen, FRUIT));
    Brush::new(screen, square).food(square, Food::Fruit);
    let square = middle(line(screen, WALL));
    Brush::new(screen, square).wall(square);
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
    let score = screen.count_up(game.score.into());
    lines.push(FIGURES.fill(screen.lang, &[&score, &game.player().length, &time]));
    if let Some(stars) = game.stars().filter(|&stars| stars < panels::STARS) {
        let advice = if is_level_won { FASTER } else { LONGER };
        lines.push(advice.fill(screen.lang, &[&STAR_LENGTHS[stars]]));
    }
    if game.was_helped {
        let note = if is_level_won { NOT_PASSED } else { NOT_RANKED };
        lines.push(note.get(screen.lang).to_owned());
    }
    panels::card(screen, heads, heading.get(screen.lang), game.stars(), &lines);
}
