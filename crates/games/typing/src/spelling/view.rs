//! The spelling mode's pictures. While a word is covered, nothing in them depends on its letters or
//! its length, so there is no keyboard that shows the next key.

use fangkuai_bgi::Color;
use fangkuai_kit::{LINE, PADDING, Pen, Phrase, Rect, Screen, phrases};

use super::card::Card;
use super::rules::{Spelling, Step};
use crate::charts::Charts;
use crate::controls::{CHECK, CHECK_WORD};
use crate::exercise::desk::HEADING_HEIGHTS;
use crate::history::History;
use crate::settings;
use crate::text_view::{self, Look, PAPER};
use crate::view::{self, ACCURACY, CELL, FIGURES_HEIGHTS, MESSAGE_HEIGHTS, USUAL, WPM, strip};

const ROW_HEIGHT: i32 = 26;

phrases! {
    width 300, size 1, lines 2 {
        LOOK = "Look well, then cover it: {}", "看清楚，再按 {} 遮住";
        WRITE = "Write the word, then press {}", "写出这个词，再按 {}";
        WRITE_PINYIN = "Write the pinyin, then press {}", "写出拼音（ü 打 v），再按 {}";
        COMPARE = "Not quite. Look, and write it again", "不对。看清楚，再写一遍";
        GO_ON = "We will come back to it. Press {}", "这个词以后再练。请按 {}";
        WAS_RIGHT = "Right! Here is the next one", "对了！下一个";
        LOOK_AGAIN = "{} alone shows the word again", "不写就按 {}，可以再看一遍";
        GIVE_UP = "If you do not know it, press {}", "不会写就直接按 {}";
        RESULT = "{} of {} right at the first try", "一次写对 {} 个，共 {} 个";
        NONE_MISSED = "You missed no word", "一个词也没有写错";
        MISSED = "To come again: {}", "以后再练：{}";
    }
    width 96, size 1, lines 1 {
        THE_WORD = "The word", "正确写法";
        YOU_WROTE = "You wrote", "你写的";
        TO_GO = "To go", "还剩";
        RIGHT = "Right", "写对";
        WRONG = "Missed", "写错";
    }
    width 80, size 1, lines 1 {
        COVER = "Cover", "遮住";
        NEXT = "Next", "下一个";
        SHOW = "Show", "看答案";
    }
}

/// What Enter does now.
pub fn enter_label(spelling: &Spelling) -> Phrase {
    match spelling.step {
        _ if spelling.is_out_of_attempts() => NEXT,
        Step::Look | Step::Compare(..) => COVER,
        Step::Write if spelling.written.is_empty() => SHOW,
        Step::Write => CHECK_WORD,
    }
}

/// On a phone the message, the meaning and the word are in the upper half, since its keyboard
/// covers the lower.
pub fn draw(spelling: &Spelling, screen: &mut Screen) {
    let Some(card) = spelling.card() else { return };
    let (lang, frame) = (screen.lang, screen.frame);
    let mut page = view::page(frame);
    draw_message(spelling, card, screen, strip(&mut page, frame, MESSAGE_HEIGHTS));
    let mut paper = strip(&mut page, frame, [294, 192, 128]);
    if !card.meaning.is_empty() {
        view::meaning(screen, strip(&mut paper, frame, [92, 74, 56]), &card.clue(lang));
    }
    view::framed(screen, paper.inset(1), PAPER, matches!(spelling.step, Step::Compare(..)));
    draw_word(spelling, screen, paper.inset(3));
    draw_marks(spelling, screen, strip(&mut page, frame, [22, 22, 16]));
    let mark = spelling.mark();
    let figures = [
        (TO_GO, spelling.words_left().to_string()),
        (RIGHT, spelling.right().to_string()),
        (WPM, mark.wpm.whole().to_string()),
        (ACCURACY, view::percent(&spelling.tally)),
    ];
    view::figures(screen, strip(&mut page, frame, FIGURES_HEIGHTS), &figures);
    if spelling.step == Step::Write && spelling.written.is_empty() {
        let hint = if spelling.has_look() { LOOK_AGAIN } else { GIVE_UP };
        let text = hint.fill(lang, &[&screen.keys.label(CHECK)]);
        screen.text(page.take_top(LINE), Pen::WHITE.centred(), text);
    }
}

fn draw_message(spelling: &Spelling, card: &Card, screen: &mut Screen, area: Rect) {
    let is_news = |since| view::is_news(since, spelling.now);
    let (colors, phrase) = match spelling.step {
        _ if is_news(spelling.foreign_at) => (view::BAD, view::INPUT_METHOD),
        _ if spelling.is_out_of_attempts() => (view::BAD, GO_ON),
        Step::Compare(..) => (view::BAD, COMPARE),
        _ if is_news(spelling.right_at) && spelling.written.is_empty() => (view::GOOD, WAS_RIGHT),
        Step::Look => (view::PLAIN, LOOK),
        Step::Write if card.pinyin => (view::PLAIN, WRITE_PINYIN),
        Step::Write => (view::PLAIN, WRITE),
    };
    let text = phrase.get(screen.lang).replace("{}", &screen.keys.label(CHECK));
    view::banner(screen, area, colors, &text);
}

/// The word, what is being written in its place, or a wrong attempt above the word.
fn draw_word(spelling: &Spelling, screen: &mut Screen, area: Rect) {
    let word = spelling.shown_word().unwrap_or_default().chars();
    match &spelling.step {
        Step::Look => draw_row(screen, area, word.map(|c| (c, Look::Ahead))),
        Step::Write => {
            let written = spelling.written.iter().map(|&c| (c, Look::Ahead));
            draw_row(screen, area, written.chain([(' ', Look::Cursor)]));
        }
        Step::Compare(written, marking) => {
            let mut room = area.centred(area.w, area.h.min(2 * (LINE + ROW_HEIGHT + PADDING)));
            let upper = labelled(screen, room.take_top(room.h / 2), YOU_WROTE);
            let keys = written.iter().zip(&marking.written);
            let look = |is_right| if is_right { Look::Ahead } else { Look::Wrong };
            draw_row(screen, upper, keys.map(|(&c, &is_right)| (c, look(is_right))));
            let lower = labelled(screen, room, THE_WORD);
            let look = |key: &Option<_>| if key.is_some() { Look::Right } else { Look::Cursor };
            draw_row(screen, lower, word.zip(marking.word.iter().map(look)));
        }
    }
}

/// Draws a row's label if there is room for one, and returns the rest of the area.
fn labelled(screen: &mut Screen, mut area: Rect, label: Phrase) -> Rect {
    if area.h >= LINE + ROW_HEIGHT {
        screen.text(area.take_top(LINE), Pen::new(Color::LightGray).centred(), label);
    }
    area
}

fn draw_row(screen: &mut Screen, area: Rect, letters: impl Iterator<Item = (char, Look)>) {
    let letters: Vec<(char, Look)> = letters.collect();
    let count = letters.len().max(1) as i32;
    let width = CELL.min(area.w / count);
    let mut row = area.centred(width * count, ROW_HEIGHT);
    for (c, look) in letters {
        text_view::draw_letter(screen, row.take_left(width), c, look);
    }
}

/// A box for each word of the round, which is coloured by its first try.
fn draw_marks(spelling: &Spelling, screen: &mut Screen, area: Rect) {
    let count = spelling.cards.len() as i32;
    let pitch = (area.h + 2).min(area.w / count);
    let mut row = area.centred(pitch * count, area.h);
    for index in 0..spelling.cards.len() {
        let color = match spelling.first_tries.get(index) {
            _ if spelling.current() == Some(index) => Color::Yellow,
            Some(true) => Color::LightGreen,
            Some(false) => Color::LightRed,
            None => Color::Black,
        };
        screen.plate(row.take_left(pitch).inset(1), color);
    }
}

/// `history` has this round in it, if it counts.
pub fn draw_results(spelling: &Spelling, history: &History, screen: &mut Screen) {
    let (lang, frame) = (screen.lang, screen.frame);
    let mut page = view::page(frame);
    let right = view::counted(screen, spelling.right());
    let result = RESULT.fill(lang, &[&right, &spelling.cards.len()]);
    let message = strip(&mut page, frame, MESSAGE_HEIGHTS);
    match spelling.doubt() {
        Some(doubt) => view::doubt_banner(screen, message, doubt),
        None => view::banner(screen, message, view::GOOD, &result),
    }
    let missed: Vec<String> = spelling.missed().map(Card::name).collect();
    let text = match missed[..] {
        [] => NONE_MISSED.get(lang).into(),
        _ => MISSED.fill(lang, &[&missed.join(", ")]),
    };
    view::meaning(screen, strip(&mut page, frame, HEADING_HEIGHTS), &text);
    let mark = spelling.mark();
    let figures = [
        (RIGHT, right),
        (WRONG, missed.len().to_string()),
        (WPM, view::counted(screen, mark.wpm)),
        (ACCURACY, view::counted(screen, view::exact_percent(&spelling.tally))),
    ];
    view::figures(screen, strip(&mut page, frame, FIGURES_HEIGHTS), &figures);
    let charts = Charts {
        records: &spelling.records,
        layout: settings::layout(screen.prefs),
        good_wpm: history.usual_speed().unwrap_or(mark.wpm).whole(),
        good_wpm_name: USUAL,
        marks: &history.marks,
    };
    charts.draw(screen, page);
}

pub fn draw_preview(spelling: &Spelling, screen: &mut Screen, area: Rect) {
    screen.fill(area, PAPER);
    let mut room = area.inset(PADDING);
    let top = room.take_top(3 * LINE + 2);
    if let Some(card) = spelling.card().filter(|card| !card.meaning.is_empty()) {
        view::meaning(screen, top, &card.clue(screen.lang));
    }
    draw_marks(spelling, screen, room.take_bottom(LINE));
    draw_word(spelling, screen, room);
}
