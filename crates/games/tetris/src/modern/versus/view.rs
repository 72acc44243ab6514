//! The screen of a match: two sides that look alike, and what is said between games.

use fangkuai_bgi::Color;
use fangkuai_kit::{
    Frame, LINE, Pen, Rect, Screen, Seat, TICKS_PER_SECOND, phrases, shorten, text_width, words,
};

use super::contest::{RESULT_TICKS, Stage, Totals, WINS_NEEDED};
use super::garbage::Garbage;
use super::round::{Opponent, Versus};
use super::{layout, side};
use crate::bot::Fault;
use crate::modern::rules::field::Field;
use crate::modern::view::news::{self, CARD_HEAD};
use crate::modern::view::well::WellView;
use crate::modern::view::{cells, panels};

/// The size of the cell that marks a win.
const CELL: i32 = 16;
const CARD_WIDTH: i32 = 288;
/// On the desk, the result lies below the coming pieces.
const CARD_TOP: i32 = 298;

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
        SHORT_COMPUTER_AT = "Level {}", "{} 级";
        OUTSIDE = "Outside bot", "外部程序";
    }
    width 64, size 1, lines 1 {
        SHORT_OUTSIDE = "Bot", "外部程序";
        WAITING = "Waiting", "待收垃圾";
        ATTACK = "Attack", "攻击";
        SENT = "Sent {}", "攻击 {}";
        PIECES_A_SECOND = "Pieces/s", "每秒块数";
    }
    width 80, size 1, lines 1 {
        ATTACK_A_MINUTE = "Attack/min", "每分钟攻击";
    }
    width CARD_WIDTH - 16, size 2, lines 1 {
        WINS = "{} wins!", "{} 获胜！";
        YOU_LOSE = "You lose", "你输了";
    }
    width CARD_WIDTH - 16, size 1, lines 2 {
        CRASHED = "The bot forfeits: it has crashed or quit.", "对方程序崩溃或退出，判负。";
        STALLED = "The bot forfeits: it did not answer in time.", "对方程序没有按时回答，判负。";
        CHEATED = "The bot forfeits: its move was against the rules.", "对方程序的走法违反规则，判负。";
        UNREADABLE = "The bot forfeits: its answer was not in the protocol.", "对方程序的回答不符合协议，判负。";
    }
}

pub fn draw(versus: &Versus, screen: &mut Screen) {
    let contest = &versus.contest;
    let view = WellView { rows_above: 2, ..well_view(contest.stage, screen) };
    for (index, field) in contest.fields.iter().enumerate() {
        let layout = layout::of(screen.frame, index);
        name_and_wins(versus, index, screen, layout.name);
        side::draw(field, view, screen, layout.well);
        if let Some([hold, next]) = layout.trays {
            cells::hold(&field.position, screen, hold, layout.tray_cell);
            cells::next(&field.position, screen, next, layout.tray_cell);
        }
        if let Some(area) = layout.news {
            announce(field, screen, area);
        }
        if let Some(area) = layout.figures {
            figures(field.rules.waiting(), contest.totals(index), screen, area);
        }
        between_games(contest.stage, index, screen, layout.well);
    }
    if let Some(winner) = contest.winner() {
        result(versus, winner, screen);
    }
}

/// The fields get no ticks after a game, and their last effects must still run out.
fn well_view(stage: Stage, screen: &Screen) -> WellView {
    let stopped_for = match stage {
        Stage::Playing | Stage::Countdown(_) => 0,
        Stage::Result { ticks_left, .. } => RESULT_TICKS - ticks_left,
        Stage::Over { .. } => screen.since_end(),
    };
    WellView { stopped_for, ..WellView::default() }
}

/// What a side is called, within `width` pixels at size 1.
fn name(versus: &Versus, side: usize, screen: &Screen, width: i32) -> String {
    let lang = screen.lang;
    let [usual, short] = match (versus.opponent, side) {
        (Opponent::Person, _) => {
            return match screen.name_of(Seat(side as u8)) {
                Some(name) => shorten(name, width),
                None => PLAYER.fill(lang, &[&(side + 1)]),
            };
        }
        (_, 0) => return YOU.get(lang).to_owned(),
        (Opponent::Computer, _) => {
            [COMPUTER_AT, SHORT_COMPUTER_AT].map(|name| name.fill(lang, &[&versus.level]))
        }
        (Opponent::Outside, _) => [OUTSIDE, SHORT_OUTSIDE].map(|name| name.get(lang).to_owned()),
    };
    if text_width(&usual, 1) <= width { usual } else { short }
}

/// A cell lights up for each game won.
fn name_and_wins(versus: &Versus, side: usize, screen: &mut Screen, area: Rect) {
    let inside = screen.panel(area);
    let width = WINS_NEEDED as i32 * (CELL + 4) - 4;
    let (label, pen, mut wins) = if area.h > 2 * LINE {
        let mut room = area.inset(1);
        (room.take_top(LINE + 2), Pen::WHITE.centred(), room.centred(width, CELL))
    } else {
        let mut room = Rect { y: area.y + 1, h: area.h, ..inside };
        let wins = Rect { y: area.y + 6, h: CELL, ..room.take_right(width) };
        (Rect { w: room.w - 4, ..room }, Pen::WHITE, wins)
    };
    screen.text(label, pen.size(2), name(versus, side, screen, label.w));
    for win in 0..WINS_NEEDED {
        let cell = Rect { w: CELL, ..wins.take_left(CELL + 4) };
        let is_won = win < versus.contest.wins[side];
        screen.fill(cell, if is_won { Color::Yellow } else { Color::Black });
        screen.outline(cell, Color::White);
    }
}

/// Where not all lines fit, the last ones stay.
pub fn announce(field: &Field<Garbage>, screen: &mut Screen, mut room: Rect) {
    let Some(clear) = news::fresh_clear(field) else { return };
    let mut lines = news::achievements(clear, true, screen.lang);
    if field.rules.last_attack > 0 {
        lines.push((Color::Yellow, SENT.fill(screen.lang, &[&field.rules.last_attack])));
    }
    let too_many = lines.len().saturating_sub((room.h / LINE) as usize);
    for (color, text) in lines.into_iter().skip(too_many) {
        screen.text(room.take_top(LINE), Pen::new(color).centred(), text);
    }
}

/// Four columns, each with its value under its label.
pub fn figures(waiting: u32, totals: Totals, screen: &mut Screen, area: Rect) {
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
            (field.w.min(128), word.get(screen.lang).to_owned())
        }
    };
    let room = screen.plate(field.centred(width, 40), Color::Blue);
    screen.text(room, Pen::YELLOW.size(2).centred(), text);
}

fn result(versus: &Versus, winner: usize, screen: &mut Screen) {
    let heading = match (versus.opponent, winner) {
        (Opponent::Person, _) => WINS.fill(screen.lang, &[&name(versus, winner, screen, 200)]),
        (_, 0) => words::YOU_WIN.get(screen.lang).to_owned(),
        _ => YOU_LOSE.get(screen.lang).to_owned(),
    };
    let mut area = screen.stage().centred(CARD_WIDTH, CARD_HEAD + 2 * LINE + 4);
    if screen.frame == Frame::Desk {
        area.y = CARD_TOP;
    }
    let room = screen.card(area, heading);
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
    let view = well_view(versus.contest.stage, screen);
    let mut room = area;
    for field in &versus.contest.fields {
        side::draw(field, view, screen, side::well_in(room.take_left(area.w / 2), 0));
    }
}
