//! The trainer's pictures: a lesson being typed, and its results.

use fangkuai_bgi::Color;
use fangkuai_kit::{Rect, Screen, clock, phrases, words};

use super::lesson::{Lesson, Material};
use super::progress::{ACCURATE, ORDER, Verdict};
use crate::exercise::desk::{self, HEADING};
use crate::glyph::letter;
use crate::review::Review;
use crate::settings;
use crate::view::{self, ACCURACY, CELL, GAP, PANEL_HEIGHT, WPM, strip, tile};

const LETTER_PITCH: i32 = 22;
const VERDICT: Rect = strip(HEADING.bottom() + GAP, 30);
const RESULTS: Rect = strip(VERDICT.bottom() + GAP, PANEL_HEIGHT);

phrases! {
    width 96, size 1, lines 1 {
        TARGET = "Target", "目标速度";
        LESSON = "Lesson", "课次";
        pub FOCUS = "Focus letter", "重点字母";
        TO_GO = "Keys to go", "还剩字符";
    }
    width VERDICT.w - CELL, size 2, lines 1 {
        OPENED = "Well done! Your new letter is {}", "真棒！解锁了新字母 {}";
        SLOW = "Good! Keep practising {}", "很好！接着练习字母 {}";
        INACCURATE = "Go gently: aim for {}% accuracy", "别着急：正确率要达到 {}%";
        MASTERED = "Every letter is up to speed!", "所有字母都达到目标速度了！";
        PRACTISED = "Lesson finished!", "本课完成！";
        NONE_MISSED = "You missed no word", "一个单词也没有打错";
        MISSED = "To come again: {}", "下次再练：{}";
    }
}

pub fn draw(lesson: &Lesson, screen: &mut Screen) {
    let exercise = &lesson.exercise;
    match lesson.meaning() {
        Some(meaning) => view::meaning(screen, HEADING, meaning),
        None => draw_letters(lesson, screen, lesson.focus()),
    }
    desk::draw(exercise, settings::layout(screen.prefs), screen);
    let focus_or_to_go = match lesson.focus() {
        Some(focus) => (FOCUS, printed(focus).to_string()),
        None => (TO_GO, (exercise.text.len() - exercise.typed).to_string()),
    };
    let figures = [
        (LESSON, lesson.progress.history.lessons.saturating_add(1).to_string()),
        focus_or_to_go,
        (WPM, exercise.wpm().whole().to_string()),
        (TARGET, target(lesson)),
        (ACCURACY, view::percent(&exercise.tally)),
    ];
    view::figures(screen, desk::FIGURES, &figures);
}

/// A letter as its key shows it. In running text a small `l` would look like a one.
fn printed(letter: char) -> char {
    letter.to_ascii_uppercase()
}

fn target(lesson: &Lesson) -> String {
    lesson.progress.target(lesson.target_wpm).map_or("-".into(), |wpm| wpm.to_string())
}

pub fn draw_results(lesson: &Lesson, verdict: Verdict, screen: &mut Screen) {
    let exercise = &lesson.exercise;
    let history = &lesson.progress.history;
    draw_verdict(lesson, verdict, screen);
    // A lesson that counts is already in the history.
    let number = if lesson.counts() { history.lessons } else { history.lessons.saturating_add(1) };
    let figures = [
        (LESSON, number.to_string()),
        (words::TIME, clock(exercise.watch.elapsed(), false)),
        (WPM, exercise.wpm().to_string()),
        (TARGET, target(lesson)),
        (ACCURACY, view::exact_percent(&exercise.tally)),
    ];
    view::figures(screen, RESULTS, &figures);
    let review = Review {
        records: &exercise.records,
        layout: settings::layout(screen.prefs),
        good_wpm: lesson.progress.target(lesson.target_wpm).unwrap_or(1),
        good_wpm_name: TARGET,
        marks: &history.marks,
    };
    review.draw(screen, RESULTS.bottom() + GAP);
}

fn draw_verdict(lesson: &Lesson, verdict: Verdict, screen: &mut Screen) {
    let lang = screen.lang;
    match (&lesson.material, verdict) {
        (Material::Vocabulary(drill), _) => draw_missed(&drill.words(), screen),
        (_, Verdict::Opened(letter) | Verdict::Slow(letter)) => {
            draw_letters(lesson, screen, Some(letter))
        }
        _ => draw_letters(lesson, screen, None),
    }
    let (colors, text) = match verdict {
        Verdict::Opened(letter) => (view::GOOD, OPENED.fill(lang, &[&printed(letter)])),
        Verdict::Slow(letter) => (view::PLAIN, SLOW.fill(lang, &[&printed(letter)])),
        Verdict::Inaccurate => (view::PLAIN, INACCURATE.fill(lang, &[&ACCURATE.whole()])),
        Verdict::Mastered => (view::GOOD, MASTERED.get(lang).into()),
        Verdict::Practised => (view::GOOD, PRACTISED.get(lang).into()),
        Verdict::NotCounted(doubt) => return view::doubt_banner(screen, VERDICT, doubt),
    };
    view::banner(screen, VERDICT, colors, &text);
}

fn draw_missed(words: &[(&str, bool)], screen: &mut Screen) {
    let mut missed = Vec::new();
    for &(word, is_missed) in words {
        if is_missed {
            missed.push(word);
        }
    }
    missed.sort_unstable();
    missed.dedup();
    let text = match missed[..] {
        [] => NONE_MISSED.get(screen.lang).into(),
        _ => MISSED.fill(screen.lang, &[&missed.join(", ")]),
    };
    view::meaning(screen, HEADING, &text);
}

/// The letters in the order in which they open, each open one over a bar of its speed.
fn draw_letters(lesson: &Lesson, screen: &mut Screen, lit: Option<char>) {
    screen.panel(HEADING);
    let has_bars = lesson.focus().is_some();
    let height = if has_bars { CELL + 10 } else { CELL };
    let mut room = HEADING.centred(ORDER.len() as i32 * LETTER_PITCH - 2, height);
    let open = lesson.letters();
    let to_reach = lesson.progress.time_to_reach(lesson.target_wpm);
    for c in ORDER.chars() {
        let mut column = Rect { w: CELL, ..room.take_left(LETTER_PITCH) };
        let cell = column.take_top(CELL);
        if !open.contains(c) {
            screen.clr_fang_kuai(cell.x, cell.y, CELL, Color::Black);
            letter(screen, cell, c, Color::LightGray);
            continue;
        }
        let paper = if lit == Some(c) { Color::Yellow } else { Color::White };
        tile(screen, cell, c, (paper, Color::Black));
        if has_bars {
            let best = lesson.progress.letters.get(&c).map_or(u32::MAX, |times| times.best);
            let color = if best <= to_reach { Color::LightGreen } else { Color::Yellow };
            screen.meter(column.inset(1), to_reach, best, color);
        }
    }
}
