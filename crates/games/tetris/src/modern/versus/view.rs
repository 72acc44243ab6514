//! The screen of a match: two sides that look alike, and what is said between games.

use fangkuai_bgi::Color;
use fangkuai_kit::{
    LINE, Lang, PADDING, Pen, Rect, STAGE, Screen, TICKS_PER_SECOND, phrases, words,
};

use super::contest::{Stage, Totals, WINS_NEEDED};
use super::garbage::Garbage;
use super::round::{Opponent, Versus};
use crate::attack::MOST_RISING;
use crate::bot::Fault;
use crate::modern::rules::field::Field;
use crate::modern::rules::stack::{COLUMNS, VISIBLE_ROWS};
use crate::modern::view::news::{self, CARD_HEAD};
use crate::modern::view::{cells, panels};

const CELL: i32 = 16;
const TRAY_CELL: i32 = 13;
const SMALL_CELL: i32 = 10;
const MARGIN: i32 = 6;
const SIDE_WIDTH: i32 = 308;
const TRAY_WIDTH: i32 = 64;
const METER_WIDTH: i32 = 8;
const CARD_WIDTH: i32 = 288;

/// The parts of the first side. The second side's lie further right.
const NAME: Rect = Rect::new(MARGIN, MARGIN, SIDE_WIDTH, 28);
const FIELD: Rect =
    Rect::new(MARGIN + TRAY_WIDTH + METER_WIDTH + 6, 70, COLUMNS * CELL, VISIBLE_ROWS * CELL);
const HOLD: Rect = Rect::new(MARGIN, FIELD.y - 2, TRAY_WIDTH, 66);
const NEWS: Rect = Rect::new(MARGIN, HOLD.bottom() + PADDING, TRAY_WIDTH, 6 * LINE);
const NEXT: Rect = Rect::new(NAME.right() - TRAY_WIDTH, HOLD.y, TRAY_WIDTH, 226);
const FIGURES: Rect =
    Rect::new(MARGIN, FIELD.bottom() + 10, SIDE_WIDTH, 2 * LINE + 2 * PADDING + 2);

phrases! {
    width 128, size 2, lines 1 {
        YOU = "You", "你";
        pub COMPUTER = "Computer", "电脑";
        WON = "Won", "胜";
        LOST = "Lost", "负";
    }
    width 208, size 2, lines 1 {
        PLAYER = "Player {}", "玩家 {}";
        COMPUTER_AT = "Computer {}", "电脑 {} 级";
        OUTSIDE = "Outside bot", "外部程序";
    }
    width 64, size 1, lines 1 {
        WAITING = "Waiting", "待收垃圾";
        ATTACK = "Attack", "攻击";
        SENT = "Sent {}", "攻击 {}";
        PIECES_A_SECOND = "Pieces/s", "每秒块数";
    }
    width 80, size 1, lines 1 {
        ATTACK_A_MINUTE = "Attack/min", "每分钟攻击";
    }
    width CARD_WIDTH - 2 * PADDING, size 2, lines 1 {
        PLAYER_WINS = "Player {} wins!", "玩家 {} 获胜！";
        YOU_LOSE = "You lose", "你输了";
    }
    width CARD_WIDTH - 2 * PADDING, size 1, lines 2 {
        CRASHED = "The bot forfeits: it has crashed or quit.", "对方程序崩溃或退出，判负。";
        STALLED = "The bot forfeits: it did not answer in time.", "对方程序没有按时回答，判负。";
        CHEATED = "The bot forfeits: its move was against the rules.", "对方程序的走法违反规则，判负。";
        UNREADABLE = "The bot forfeits: its answer was not in the protocol.", "对方程序的回答不符合协议，判负。";
    }
}

/// A part of the first side, or its twin on the second.
fn on_side(area: Rect, side: usize) -> Rect {
    Rect { x: area.x + side as i32 * (STAGE.w - 2 * MARGIN - SIDE_WIDTH), ..area }
}

pub fn draw(versus: &Versus, screen: &mut Screen) {
    let contest = &versus.contest;
    for (side, field) in contest.fields.iter().enumerate() {
        let well = on_side(FIELD, side);
        name_and_wins(versus, side, screen);
        cells::field(field, None, screen, well, 2);
        waiting_rows(field, screen, well);
        cells::hold(&field.position, screen, on_side(HOLD, side), TRAY_CELL);
        cells::next(&field.position, screen, on_side(NEXT, side), TRAY_CELL);
        announce(versus, side, screen);
        figures(field.rules.waiting(), contest.totals(side), screen, on_side(FIGURES, side));
        between_games(contest.stage, side, screen, well);
    }
    if let Some(winner) = contest.winner() {
        result(versus, winner, screen);
    }
}

fn name(versus: &Versus, side: usize, lang: Lang) -> String {
    match (versus.opponent, side) {
        (Opponent::Person, _) => PLAYER.fill(lang, &[&(side + 1)]),
        (_, 0) => YOU.get(lang).to_owned(),
        (Opponent::Computer, _) => COMPUTER_AT.fill(lang, &[&versus.level]),
        (Opponent::Outside, _) => OUTSIDE.get(lang).to_owned(),
    }
}

/// A cell lights up for each game won.
fn name_and_wins(versus: &Versus, side: usize, screen: &mut Screen) {
    let area = on_side(NAME, side);
    let room = Rect { y: area.y + 1, h: area.h, ..screen.panel(area) };
    screen.text(room, Pen::WHITE.size(2), name(versus, side, screen.lang));
    for win in 0..WINS_NEEDED {
        let x = room.right() - (WINS_NEEDED - win) as i32 * (CELL + 4) + 4;
        let y = area.y + 6;
        if win < versus.contest.wins[side] {
            screen.fang_kuai(x, y, CELL, Color::Yellow);
        } else {
            screen.clr_fang_kuai(x, y, CELL, Color::Black);
        }
        screen.outline(Rect::new(x, y, CELL, CELL), Color::White);
    }
}

/// A column beside the field, as high as the waiting garbage. Red rows rise after the next piece.
fn waiting_rows(side: &Field<Garbage>, screen: &mut Screen, field: Rect) {
    let size = field.w / COLUMNS;
    let x = field.x - 2 - METER_WIDTH;
    screen.fill(
        Rect::new(x - 2, field.y - 2, METER_WIDTH + 2, field.h + 4),
        cells::frame_color(side),
    );
    screen.fill(Rect::new(x, field.y, METER_WIDTH, field.h), Color::Black);
    for row in 1..=side.rules.waiting().min(VISIBLE_ROWS as u32) {
        let color = if row <= MOST_RISING { Color::LightRed } else { Color::Yellow };
        let y = field.bottom() - row as i32 * size;
        screen.fill(Rect::new(x, y, METER_WIDTH, size).inset(1), color);
    }
}

fn announce(versus: &Versus, side: usize, screen: &mut Screen) {
    let field = &versus.contest.fields[side];
    let Some(clear) = news::fresh_clear(field) else { return };
    let mut lines = news::achievements(clear, true, screen.lang);
    if field.rules.last_attack > 0 {
        lines.push((Color::Yellow, SENT.fill(screen.lang, &[&field.rules.last_attack])));
    }
    let mut room = on_side(NEWS, side);
    for (color, text) in lines {
        screen.text(room.take_top(LINE), Pen::new(color).centred(), text);
    }
}

/// Four columns, each with its value under its label.
fn figures(waiting: u32, totals: Totals, screen: &mut Screen, area: Rect) {
    let attack_times_minute = u64::from(totals.attack) * u64::from(60 * TICKS_PER_SECOND);
    let columns = [
        (75, WAITING, waiting.to_string()),
        (63, ATTACK, totals.attack.to_string()),
        (93, ATTACK_A_MINUTE, panels::rate(attack_times_minute, totals.ticks, 1)),
        (77, PIECES_A_SECOND, panels::pieces_a_second(totals.pieces, totals.ticks)),
    ];
    let mut room = Rect { x: area.x, ..screen.panel(area) };
    for (width, label, value) in columns {
        let column = room.take_left(width);
        screen.fill(Rect { x: column.x, w: 1, ..area }, Color::White);
        panels::centred_figure((label, value), screen, column);
    }
}

fn between_games(stage: Stage, side: usize, screen: &mut Screen, field: Rect) {
    let (width, text) = match stage {
        Stage::Playing | Stage::Over { .. } => return,
        Stage::Countdown(count_in) => (40, count_in.number().to_string()),
        Stage::Result { winner, .. } => {
            let word = match winner {
                None => words::DRAW,
                Some(winner) if winner == side => WON,
                Some(_) => LOST,
            };
            (128, word.get(screen.lang).to_owned())
        }
    };
    let room = screen.plate(field.centred(width, 40), Color::Blue);
    screen.text(room, Pen::YELLOW.size(2).centred(), text);
}

fn result(versus: &Versus, winner: usize, screen: &mut Screen) {
    let heading = match (versus.opponent, winner) {
        (Opponent::Person, _) => PLAYER_WINS.fill(screen.lang, &[&(winner + 1)]),
        (_, 0) => words::YOU_WIN.get(screen.lang).to_owned(),
        _ => YOU_LOSE.get(screen.lang).to_owned(),
    };
    let area = STAGE.centred(CARD_WIDTH, CARD_HEAD + 2 * LINE + 4);
    let room = screen.card(Rect { y: NEXT.bottom() + 4, ..area }, heading);
    let [first, second] = versus.contest.wins;
    let why = match versus.contest.forfeit {
        None => {
            return screen.text(room, Pen::WHITE.size(4).centred(), format!("{first}:{second}"));
        }
        Some(Fault::Crashed) => CRASHED,
        Some(Fault::Stalled) => STALLED,
        Some(Fault::Cheated) => CHEATED,
        Some(Fault::Unreadable) => UNREADABLE,
    };
    screen.paragraph(room, Pen::WHITE.centred(), why);
}

pub fn draw_preview(versus: &Versus, screen: &mut Screen, area: Rect) {
    for (side, field) in (0..).zip(&versus.contest.fields) {
        let half =
            Rect::new(area.x + side * area.w / 2 + METER_WIDTH / 2, area.y, area.w / 2, area.h);
        let well = half.centred(COLUMNS * SMALL_CELL, VISIBLE_ROWS * SMALL_CELL);
        cells::field(field, None, screen, well, 0);
        waiting_rows(field, screen, well);
    }
}
