//! The picture of the teacher's table, and where its buttons and rows lie.

use fangkuai_bgi::Color;
use fangkuai_kit::{
    Frame, LINE, Lang, Pen, Phrase, Rect, Screen, Undecodable, phrases, text_width,
};

use super::state::{Command, ListReview};
use crate::list_choices::Separator;
use crate::list_summary::{guess_note, short_reason};
use crate::reader::{Row, one_line};
use crate::view::wrapped;

const GAP: i32 = 2;
const BUTTON_HEIGHT: i32 = 38;
const NUMBER_WIDTH: i32 = 44;

phrases! {
    width 56, size 1, lines 1 {
        PINYIN = "Pinyin", "改拼音";
        WORD = "Word", "改单词";
        pub MEANING = "Meaning", "改释义";
        NEXT_DOUBT = "Doubt", "找疑问";
        STRIKE = "Strike", "划掉";
        RESTORE = "Keep", "保留";
        CANCEL = "Cancel", "取消";
        ACCEPT = "Play", "开始";
    }
    width 112, size 1, lines 1 {
        ENCODING = "Encoding", "编码";
        SEPARATOR = "Separator", "分隔方式";
        WORD_COLUMN = "Words", "单词";
        MEANING_COLUMN = "Meanings", "释义";
        COLUMN = "column {}", "第 {} 列";
        EVERY_CELL = "every cell", "所有单元格";
        NONE = "none", "无";
        TAB = "tab", "制表符";
        SIGN = "the sign {}", "符号 {}";
        GAPS = "wide gaps", "多个空格";
        AT_MEANING = "at a meaning", "释义之前";
        NEXT_LINE = "next line", "释义在下一行";
        CHARACTERS = "each character", "每个汉字";
        COMMAS = "list in a row", "一行多个词条";
        SPACES = "every word", "每个单词";
    }
    width 300, size 1, lines 2 {
        COUNTS = "{} words, {} doubts", "{} 个词，{} 处疑问";
        DOUBT = "Line {}: {}.", "第 {} 行：{}。";
        DOUBT_IN_RECORD = "Entry {}: {}.", "第 {} 条：{}。";
        NOT_IN_ENCODING = "Line {} is not {} text. Change Encoding until it reads well.", "第 {} 行不是 {} 编码。请更改“编码”，直到文字正常。";
        NO_WORD = "There is no word to play. Change Separator or Words.", "没有可练习的单词。请更改“分隔方式”或“单词”。";
        ADVICE = "Check the words. Strike or mend any that are wrong, then play.", "请检查单词。划掉或修改有错的，然后开始。";
    }
}

pub struct Places {
    heading: Rect,
    settings: Rect,
    table: Rect,
    note: Rect,
    actions: Rect,
    row_height: i32,
}

/// The parts of a row.
pub struct Cells {
    pub mark: Rect,
    number: Rect,
    word: Rect,
    pub meaning: Rect,
}

/// Equal buttons that fill an area, in as many rows as it holds.
fn tiles(area: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let across = count as i32 / (area.h / BUTTON_HEIGHT);
    let width = (area.w + GAP) / across;
    (0..count as i32).map(move |nth| {
        let y = area.y + nth / across * (BUTTON_HEIGHT + GAP);
        Rect::new(area.x + nth % across * width, y, width - GAP, BUTTON_HEIGHT)
    })
}

impl Places {
    pub fn of(frame: Frame) -> Places {
        let mut room = frame.stage().inset(if frame.is_phone() { 1 } else { 9 });
        let buttons = if frame == Frame::Upright { 2 * BUTTON_HEIGHT + GAP } else { BUTTON_HEIGHT };
        let heading = room.take_top(if frame.is_phone() { LINE } else { LINE + 8 });
        let settings = room.take_top(buttons);
        let actions = room.take_bottom(buttons);
        let note = room.take_bottom(2 * LINE);
        let row_height = if frame.is_phone() { Frame::TARGET } else { LINE + 2 };
        let table = room.centred(room.w, room.h / row_height * row_height);
        Places { heading, settings, table, note, actions, row_height }
    }

    pub fn buttons(&self) -> impl Iterator<Item = (Command, Rect)> + use<> {
        let actions = tiles(self.actions, Command::ALL.len() - Command::SETTINGS);
        Command::ALL.into_iter().zip(tiles(self.settings, Command::SETTINGS).chain(actions))
    }

    pub fn rows_shown(&self) -> usize {
        (self.table.h / self.row_height) as usize
    }

    /// The index and the area of each row on the cursor's page.
    pub fn rows(&self, review: &ListReview) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let first = review.cursor - review.cursor % self.rows_shown();
        let (mut room, height) = (self.table, self.row_height);
        let indices = (first..review.table.rows.len()).take(self.rows_shown());
        indices.map(move |index| (index, room.take_top(height)))
    }

    /// On a narrow screen the meaning stands under its word.
    pub fn cells(&self, mut row: Rect) -> Cells {
        let mark = row.take_left(self.row_height);
        let number = Rect { w: NUMBER_WIDTH - 8, ..row.take_left(NUMBER_WIDTH) };
        let word = if row.h >= 2 * LINE { row.take_top(row.h / 2) } else { row.take_left(240) };
        Cells { mark, number, word, meaning: row }
    }
}

pub fn label(review: &ListReview, command: Command) -> Phrase {
    let is_struck = review.table.rows.get(review.cursor).is_some_and(|row| row.is_struck);
    match command {
        Command::Encoding => ENCODING,
        Command::Separator => SEPARATOR,
        Command::WordColumn => WORD_COLUMN,
        Command::MeaningColumn => MEANING_COLUMN,
        Command::PageUp => Phrase::same("▲"),
        Command::PageDown => Phrase::same("▼"),
        Command::NextDoubt => NEXT_DOUBT,
        Command::Strike if is_struck => RESTORE,
        Command::Strike => STRIKE,
        Command::MendWord if review.table.is_pinyin => PINYIN,
        Command::MendWord => WORD,
        Command::MendMeaning => MEANING,
        Command::Cancel => CANCEL,
        Command::Accept => ACCEPT,
    }
}

/// What a setting's button shows under its label.
pub fn value(review: &ListReview, command: Command, lang: Lang) -> Option<String> {
    let table = &review.table;
    let column = |at: Option<usize>, otherwise: Phrase| match at {
        _ if table.rows.is_empty() => "-".into(),
        Some(at) => COLUMN.fill(lang, &[&(at + 1)]),
        None => otherwise.get(lang).into(),
    };
    Some(match command {
        Command::Encoding => review.encoding().map_or("-", |encoding| encoding.name()).into(),
        Command::Separator => table.separator.map_or("-".into(), |s| separator_name(s, lang)),
        Command::WordColumn => column(table.words, EVERY_CELL),
        Command::MeaningColumn => column(table.meanings, NONE),
        _ => return None,
    })
}

fn separator_name(separator: Separator, lang: Lang) -> String {
    let phrase = match separator {
        Separator::Sign('\t') => TAB,
        Separator::Sign(sign) => return SIGN.fill(lang, &[&sign]),
        Separator::Gaps => GAPS,
        Separator::Meaning => AT_MEANING,
        Separator::NextLine => NEXT_LINE,
        Separator::Nothing => NONE,
        Separator::Commas => COMMAS,
        Separator::Spaces => SPACES,
        Separator::Characters => CHARACTERS,
    };
    phrase.get(lang).into()
}

pub fn draw(review: &ListReview, screen: &mut Screen) {
    let places = Places::of(screen.frame);
    let rows = &review.table.rows;
    let words = rows.iter().filter(|row| !row.is_struck).count();
    let doubts = rows.iter().filter(|row| row.doubt.is_some()).count();
    let counts = COUNTS.fill(screen.lang, &[&words, &doubts]);
    let mut heading = places.heading;
    screen.text(heading.take_right(text_width(&counts, 1) + 8), Pen::WHITE.right(), counts);
    let size = if screen.frame.is_phone() { 1 } else { 2 };
    screen.text(heading, Pen::YELLOW.size(size), review.file.short_name());
    for (command, area) in places.buttons() {
        draw_button(review, command, area, screen);
    }
    screen.fill(places.table, Color::Black);
    for (index, area) in places.rows(review) {
        screen.target(area);
        draw_row(&rows[index], places.cells(area), screen);
        if index == review.cursor {
            screen.outline(area, Color::Yellow);
        }
    }
    let (pen, note) = note(review, screen.lang);
    wrapped(screen, places.note, pen.centred(), &note);
}

fn draw_button(review: &ListReview, command: Command, area: Rect, screen: &mut Screen) {
    let lang = screen.lang;
    screen.target(area);
    let is_main = command == Command::Accept;
    screen.plate(area, if is_main { Color::Yellow } else { Color::Green });
    let ink = Pen::new(if is_main { Color::Black } else { Color::White }).centred();
    let label = label(review, command).get(lang);
    let key = (!screen.frame.is_phone()).then(|| screen.keys.key_label(command.key()));
    let (upper, lower) = match (value(review, command, lang), key) {
        (Some(value), Some(key)) => (format!("{label} ({key})"), value),
        (Some(lower), None) | (None, Some(lower)) => (label.into(), lower),
        (None, None) => return screen.text(area, ink, label),
    };
    let mut room = area.inset(1);
    screen.text(room.take_top(LINE), ink, upper);
    screen.text(room, if is_main { ink } else { Pen::YELLOW.centred() }, lower);
}

/// A box is ticked for a row that is played, and has a question mark for one in doubt.
fn draw_row(row: &Row, cells: Cells, screen: &mut Screen) {
    let (paper, sign) = match (row.doubt, row.is_struck) {
        (Some(_), _) => (Color::Yellow, "?"),
        (None, false) => (Color::LightGreen, "√"),
        (None, true) => (Color::LightGray, "x"),
    };
    screen.fill(cells.mark.centred(14, 14), paper);
    screen.text(cells.mark, Pen::new(Color::Black).centred(), sign);
    screen.text(cells.number, Pen::new(Color::LightGray).right(), row.line.to_string());
    let word = one_line(&row.word.chars().take(80).collect::<String>());
    let meaning: String = row.meaning.chars().take(80).collect();
    let [word_ink, meaning_ink] =
        if row.is_struck { [Color::LightGray; 2] } else { [Color::White, Color::LightCyan] };
    screen.text(cells.word, Pen::new(word_ink), &word);
    screen.text(cells.meaning, Pen::new(meaning_ink), meaning);
    if row.is_struck {
        let width = text_width(&word, 1).min(cells.word.w);
        screen.fill(Rect { w: width, ..cells.word }.centred(width, 1), Color::LightRed);
    }
}

/// An error, or a doubt about the whole list.
pub fn about_the_list(review: &ListReview, lang: Lang) -> Option<String> {
    if let Some(error) = &review.error {
        return Some(match error.downcast_ref::<Undecodable>() {
            Some(cause) => NOT_IN_ENCODING.fill(lang, &[&cause.line, &cause.encoding.name()]),
            None => format!("{error:#}"),
        });
    }
    if review.table.rows.iter().all(|row| row.is_struck) {
        return Some(NO_WORD.get(lang).into());
    }
    review.table.guess.map(|guess| guess_note(guess, lang))
}

/// The most urgent thing to say: an error, the chosen row's doubt, or one about the whole list.
fn note(review: &ListReview, lang: Lang) -> (Pen, String) {
    let table = &review.table;
    if review.error.is_none()
        && let Some(Row { line, doubt: Some(reason), .. }) = table.rows.get(review.cursor)
    {
        let phrase = if table.counts_records { DOUBT_IN_RECORD } else { DOUBT };
        return (Pen::YELLOW, phrase.fill(lang, &[line, &short_reason(*reason).get(lang)]));
    }
    match about_the_list(review, lang) {
        Some(text) => (Pen::YELLOW, text),
        None => (Pen::WHITE, ADVICE.get(lang).into()),
    }
}
