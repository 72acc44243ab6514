//! The screens between a file and its game: what it is, its encoding, and the game's own review.

use encoding_rs::Encoding;
use fangkuai_kit::{
    Event, FileReview, GivenFile, Key, Lang, Mode, Phrase, ReviewStep, Screen, Undecodable, phrases,
};

use super::command::{Command, LineFor};
use super::footer::{Hint, OPEN};
use super::page::Page;
use super::picker::{Offer, Picker, Row};
use super::settings::Settings;

phrases! {
    width 304, size 2, lines 1 {
        WHICH_ENCODING = "Which reads right?", "哪一种读得通？";
        WHICH_MODE = "What is this file?", "这是什么文件？";
    }
    width 160, size 1, lines 8 {
        NO_ENCODING = "This file is not text in any encoding.", "这个文件不是任何编码的文本。";
        ABOUT_MODES = "Several games open files like {}.", "有几个游戏都能打开 {} 这样的文件。";
    }
    width 152, size 1, lines 1 {
        SIMPLIFIED = "Simplified Chinese", "简体中文";
        TRADITIONAL = "Traditional Chinese", "繁体中文";
        JAPANESE = "Japanese", "日文";
        KOREAN = "Korean", "韩文";
        WESTERN = "Western European", "西欧";
        CENTRAL = "Central European", "中欧";
        CYRILLIC = "Cyrillic", "西里尔文";
        GREEK = "Greek", "希腊文";
        TURKISH = "Turkish", "土耳其文";
        VIETNAMESE = "Vietnamese", "越南文";
        UNICODE = "Unicode", "Unicode";
    }
}

static ENCODINGS: [(&Encoding, Phrase); 14] = [
    (encoding_rs::UTF_8, UNICODE),
    (encoding_rs::GBK, SIMPLIFIED),
    (encoding_rs::BIG5, TRADITIONAL),
    (encoding_rs::SHIFT_JIS, JAPANESE),
    (encoding_rs::EUC_JP, JAPANESE),
    (encoding_rs::EUC_KR, KOREAN),
    (encoding_rs::WINDOWS_1252, WESTERN),
    (encoding_rs::MACINTOSH, WESTERN),
    (encoding_rs::WINDOWS_1250, CENTRAL),
    (encoding_rs::WINDOWS_1251, CYRILLIC),
    (encoding_rs::KOI8_R, CYRILLIC),
    (encoding_rs::WINDOWS_1253, GREEK),
    (encoding_rs::WINDOWS_1254, TURKISH),
    (encoding_rs::WINDOWS_1258, VIETNAMESE),
];
/// How much of a file is shown in each encoding, in characters.
const SHOWN: usize = 200;

/// A file's text from shortly before its first character beyond ASCII, if it decodes.
fn shown_in(encoding: &'static Encoding, sample: &[u8]) -> Option<String> {
    let (text, _) = fangkuai_kit::unicode::decode_lossy(sample, encoding);
    // The sample may end within a character.
    let text = text.strip_suffix(char::REPLACEMENT_CHARACTER).unwrap_or(&text);
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return None;
    }
    let first = text.chars().position(|c| !c.is_ascii()).unwrap_or(0);
    let shown = text.chars().skip(first.saturating_sub(16)).take(SHOWN);
    Some(shown.map(|c| if c.is_control() { ' ' } else { c }).collect())
}

/// The encodings in which a file's text decodes, each with how it then reads.
pub fn encodings(mode: Option<&'static Mode>, failure: &Undecodable, lang: Lang) -> Picker {
    let mut rows = Vec::new();
    for &(encoding, script) in ENCODINGS.iter().filter(|(other, _)| *other != failure.encoding) {
        if let Some(shown) = shown_in(encoding, &failure.sample) {
            rows.push(Row {
                label: script.get(lang).to_owned(),
                detail: encoding.name().to_owned(),
                note: Some(shown),
                picture: None,
                offers: vec![Offer::new(Key::Enter, OPEN, Command::UseEncoding(mode, encoding))],
            });
        }
    }
    Picker::new(
        "encoding",
        WHICH_ENCODING.get(lang).to_owned(),
        NO_ENCODING.get(lang).to_owned(),
        rows,
    )
}

/// The modes that could open a file.
pub fn modes(modes: &[&'static Mode], file: &GivenFile, settings: &Settings) -> Picker {
    let lang = settings.lang();
    let row = |&mode: &&'static Mode| Row {
        label: settings.catalog.full_title(mode, lang),
        offers: vec![Offer::new(Key::Enter, OPEN, Command::UseFile(Some(mode), file.clone()))],
        ..Row::default()
    };
    let note = ABOUT_MODES.fill(lang, &[&file.short_name()]);
    Picker::new("file-kind", WHICH_MODE.get(lang).to_owned(), note, modes.iter().map(row).collect())
}

/// A game's own screen for checking a file.
pub struct ReviewPage {
    pub mode: Option<&'static Mode>,
    pub review: Box<dyn FileReview>,
}

impl Page for ReviewPage {
    fn name(&self) -> &'static str {
        "review"
    }

    fn handle(&mut self, event: Event, settings: &mut Settings) -> Option<Command> {
        Some(match self.review.handle(event, settings.overrides.frame)? {
            ReviewStep::TypeLine { label, text } => Command::TypeLine(LineFor::Page, label, text),
            ReviewStep::Accept(file) => Command::UseReviewed(self.mode, file),
            ReviewStep::Cancel => Command::Leave,
        })
    }

    fn take_line(&mut self, line: &str) -> anyhow::Result<()> {
        self.review.take_line(line)
    }

    fn draw(&self, screen: &mut Screen, _: &Settings) {
        self.review.draw(screen);
    }

    fn hints(&self) -> Vec<Hint> {
        self.review.hints().into_iter().map(|(key, label)| Hint::new(key, label)).collect()
    }
}
