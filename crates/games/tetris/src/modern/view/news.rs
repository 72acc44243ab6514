//! What is announced: each clear as it happens, and the result.

use fangkuai_bgi::Color;
use fangkuai_kit::{
    Button, LINE, Lang, Pen, Phrase, Rect, Screen, TICKS_PER_SECOND, clock, phrases, text_width,
    words,
};

#[cfg(test)]
use super::layout::NEWS;
use super::panels;
use crate::attack::Spin;
use crate::modern::rules::field::Field;
use crate::modern::rules::score::{Clear, LAP};

const NEWS_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// News slides in from this many pixels below, one pixel a tick.
const SLIDE: u32 = 6;
const CARD_WIDTH: i32 = 184;
const FIGURE_ROW: i32 = 2 * LINE + 8;
/// What a card's frame and heading take.
pub const CARD_HEAD: i32 = 44;

phrases! {
    width NEWS.w, size 2, lines 1 {
        BACK_TO_BACK = "Back-to-back", "连续高难消除";
        MINI = "Mini T-spin", "迷你 T 旋";
        PERFECT = "Perfect clear", "全部消除！";
        COMBO = "Combo {}", "{} 连击";
    }
    width 64, size 1, lines 1 {
        T_SPIN = "T-spin", "T 旋";
        SINGLE = "Single", "消一";
        DOUBLE = "Double", "消二";
        TRIPLE = "Triple", "消三";
        FOUR = "Tetris!", "消四！";
        SHORT_BACK_TO_BACK = "B2B", "连续高难";
        SHORT_MINI = "Mini T", "迷你T旋";
        SHORT_PERFECT = "Perfect!", "全消！";
    }
    width CARD_WIDTH - 16, size 2, lines 1 {
        pub FINISHED = "Finished!", "完成！";
        NEW_BEST = "New best!", "新纪录！";
    }
}

const LINE_NAMES: [Phrase; 4] = [SINGLE, DOUBLE, TRIPLE, FOUR];

pub enum Headline {
    Text(String),
    /// How many ticks the player is behind their best. Ahead is negative.
    Behind(i64),
}

/// Ticks behind the best time as seconds: green when ahead, red when behind.
/// The red is readable only on black.
pub fn lead(behind: i64) -> (Color, String) {
    let hundredths = behind.abs() * 100 / i64::from(TICKS_PER_SECOND);
    let (color, sign) = if behind > 0 { (Color::LightRed, '+') } else { (Color::LightGreen, '-') };
    (color, format!("{sign}{}.{:02}", hundredths / 100, hundredths % 100))
}

/// The last piece that scored, for two seconds.
pub fn fresh_clear<R>(field: &Field<R>) -> Option<Clear> {
    field.news.filter(|news| field.ticks - news.tick < NEWS_TICKS).map(|news| news.clear)
}

/// What a piece achieved, a line each. `short` words fit 64 pixels.
pub fn achievements(clear: Clear, short: bool, lang: Lang) -> Vec<(Color, String)> {
    let [back_to_back, mini, perfect] = if short {
        [SHORT_BACK_TO_BACK, SHORT_MINI, SHORT_PERFECT]
    } else {
        [BACK_TO_BACK, MINI, PERFECT]
    };
    let say = |phrase: Phrase| phrase.get(lang).to_owned();
    let mut lines = Vec::new();
    if clear.back_to_back {
        lines.push((Color::LightCyan, say(back_to_back)));
    }
    match clear.spin {
        Spin::None => {}
        Spin::Mini => lines.push((Color::LightMagenta, say(mini))),
        Spin::Full => lines.push((Color::LightMagenta, say(T_SPIN))),
    }
    if clear.lines > 0 {
        lines.push((Color::White, say(LINE_NAMES[clear.lines as usize - 1])));
    }
    if clear.combo > 0 {
        lines.push((Color::LightGreen, COMBO.fill(lang, &[&clear.combo])));
    }
    if clear.perfect {
        lines.push((Color::Yellow, say(perfect)));
    }
    lines
}

/// `lap` takes the place of the points of a clear that completed ten more lines.
pub fn announce<R>(field: &Field<R>, lap: Option<Headline>, screen: &mut Screen, area: Rect) {
    let Some(clear) = fresh_clear(field) else { return };
    let is_phone = screen.frame.is_phone();
    let lines = achievements(clear, is_phone, screen.lang);
    let mut room = area.centred(area.w, (lines.len() as i32 + 1) * LINE);
    room.y += slide(field, screen).min(area.bottom() - room.bottom());
    let pen = |color| {
        let pen = Pen::new(color).size(2);
        if is_phone { pen.centred() } else { pen.right() }
    };
    for (color, text) in lines {
        screen.text(room.take_top(LINE), pen(color), text);
    }
    let completes_lap = field.position.tally.lines % LAP < clear.lines;
    let headline = if completes_lap { lap } else { None };
    match headline {
        Some(Headline::Text(text)) => screen.text(room, pen(Color::Yellow), text),
        Some(Headline::Behind(ticks)) => {
            let (_, text) = lead(ticks);
            let width = (text_width(&text, 2) + 8).min(room.w);
            let spare = if is_phone { (room.w - width) / 2 } else { room.w - width };
            draw_lead(ticks, screen, Rect::new(room.x + spare, room.y + 1, width, LINE + 2));
        }
        None => screen.text(room, pen(Color::LightGray), format!("+{}", clear.points)),
    }
}

/// How far below its place the news still is.
fn slide<R>(field: &Field<R>, screen: &Screen) -> i32 {
    match field.news {
        Some(news) if screen.has_effects() && field.position.falling.is_some() => {
            SLIDE.saturating_sub(field.ticks - news.tick) as i32
        }
        _ => 0,
    }
}

fn draw_lead(behind: i64, screen: &mut Screen, area: Rect) {
    let (color, text) = lead(behind);
    screen.fill(area, Color::Black);
    screen.text(Rect { y: area.y + 1, ..area }, Pen::new(color).size(2).centred(), text);
}

/// The card on the field of a round that is over.
pub struct Verdict {
    pub heading: Phrase,
    pub figures: [(Phrase, Amount); 2],
    pub footnote: Option<Footnote>,
}

/// A result, which counts up when the card appears.
pub enum Amount {
    Count(u64),
    Ticks(u32),
}

pub enum Footnote {
    /// How many ticks the player is behind their best.
    Behind(i64),
    /// What can be done now, and by which button.
    Key(Phrase, Button),
}

impl Verdict {
    pub fn of_score<R>(field: &Field<R>, heading: Phrase) -> Verdict {
        let tally = &field.position.tally;
        let lines = (panels::LINES, Amount::Count(tally.lines.into()));
        let figures = [lines, (words::SCORE, Amount::Count(tally.points))];
        Verdict { heading, figures, footnote: None }
    }

    pub fn of_race(
        (label, done): (Phrase, u32),
        ticks: u32,
        finished: bool,
        best: Option<u32>,
    ) -> Verdict {
        let behind = best.filter(|_| finished).map(|best| i64::from(ticks) - i64::from(best));
        let heading = match behind {
            _ if !finished => words::GAME_OVER,
            Some(0..) => FINISHED,
            _ => NEW_BEST,
        };
        let figures = [(label, Amount::Count(done.into())), (words::TIME, Amount::Ticks(ticks))];
        Verdict { heading, figures, footnote: behind.map(Footnote::Behind) }
    }
}

pub fn verdict(verdict: Verdict, screen: &mut Screen, field: Rect) {
    let footnote_height = if verdict.footnote.is_some() { LINE + 4 } else { -4 };
    let height = CARD_HEAD + 2 * FIGURE_ROW + footnote_height;
    let mut room = screen.card(field.centred(CARD_WIDTH, height), verdict.heading);
    for (label, amount) in verdict.figures {
        let value = match amount {
            Amount::Count(count) => screen.count_up(count).to_string(),
            Amount::Ticks(ticks) => clock(screen.count_up(ticks.into()) as u32, true),
        };
        panels::centred_figure((label, value), screen, room.take_top(FIGURE_ROW));
    }
    match verdict.footnote {
        Some(Footnote::Behind(ticks)) => draw_lead(ticks, screen, room),
        Some(Footnote::Key(label, button)) => {
            screen.entry(&mut room, label, screen.keys.label(button))
        }
        None => {}
    }
}
