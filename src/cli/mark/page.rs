//! The results as one HTML file, which has no script and loads nothing.

use std::collections::BTreeMap;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use fangkuai_kit::{Lang, Phrase};
use fangkuai_system::terminal::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::plan::{Miss, Plan, Program};
use super::tree::{File, Gap};
use super::trial::{Excerpt, LONGEST_TEXT, Outcome, Status};
use super::words;

/// A page that begins with this is our own, and may be replaced.
pub const SIGNATURE: &str = r#"<meta name="generator" content="fangkuai mark">"#;
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const MOST_LISTED: usize = 200;

/// One row of the list, and its section.
struct Entry<'a> {
    name: String,
    status: Status,
    note: Option<String>,
    outcome: Option<&'a Outcome>,
    /// The files whose text is shown.
    sources: Vec<&'a File>,
    unused: &'a [&'a File],
    /// The files that are only named.
    listed: &'a [&'a File],
}

pub struct Report<'a> {
    title: String,
    entries: Vec<Entry<'a>>,
    strays: &'a [&'a File],
    lang: Lang,
}

impl<'a> Entry<'a> {
    fn new(path: &Path, status: Status, note: Option<String>) -> Entry<'a> {
        Entry {
            name: name(path),
            status,
            note,
            outcome: None,
            sources: Vec::new(),
            unused: &[],
            listed: &[],
        }
    }

    fn of_program(program: &'a Program, outcome: &'a Outcome, lang: Lang) -> Entry<'a> {
        let note = match outcome.status {
            Status::Stopped => Some(words::WHY_STOPPED.get(lang).to_owned()),
            Status::NeedsCompiler => Some(words::WHY_COMPILER.get(lang).to_owned()),
            _ => None,
        };
        Entry {
            outcome: Some(outcome),
            sources: [&program.sources[..], &program.included[..]].concat(),
            unused: &program.unused,
            ..Entry::new(&program.sources[0].path, outcome.status, note)
        }
    }

    fn of_miss(miss: &'a Miss, lang: Lang) -> Entry<'a> {
        let say = |phrase: Phrase| Some(phrase.get(lang).to_owned());
        match miss {
            Miss::NoMain(file) => Entry {
                sources: vec![file],
                ..Entry::new(&file.path, Status::NoProgram, say(words::NO_MAIN))
            },
            Miss::NoSource(folder, listed) => {
                Entry { listed, ..Entry::new(folder, Status::NoProgram, say(words::NO_SOURCE)) }
            }
            Miss::Unread(path, gap) => {
                let note = match gap {
                    Gap::Link => say(words::IS_A_LINK),
                    Gap::OtherArchive => say(words::OTHER_ARCHIVE),
                    Gap::Error(error) => Some(words::UNREADABLE.fill(lang, &[&printable(error)])),
                };
                Entry::new(path, Status::Failed, note)
            }
        }
    }
}

impl<'a> Report<'a> {
    /// `outcomes` has one for each of the plan's programs.
    pub fn new(folder: &str, plan: &'a Plan, outcomes: &'a [Outcome], lang: Lang) -> Report<'a> {
        let ran = plan.programs.iter().zip(outcomes);
        let mut entries =
            Vec::from_iter(ran.map(|(p, outcome)| Entry::of_program(p, outcome, lang)));
        entries.extend(plan.misses.iter().map(|miss| Entry::of_miss(miss, lang)));
        entries.sort_by_cached_key(|entry| (sort_key(&entry.name), entry.name.clone()));
        let title = words::TITLE.fill(lang, &[&printable(folder)]);
        Report { title, entries, strays: &plan.strays, lang }
    }

    /// The counts, on one line.
    pub fn summary(&self) -> String {
        let mut counts = vec![self.count(words::ALL, self.entries.len())];
        counts.extend(self.counts().into_iter().map(|(status, n)| self.count(label(status), n)));
        counts.join("  ")
    }

    pub fn html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang=(words::TAG.get(self.lang)) {
                head {
                    meta charset="utf-8";
                    (PreEscaped(SIGNATURE))
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    h1 id="list" { (self.title) }
                    (self.list())
                    @for (number, entry) in (1..).zip(&self.entries) { (self.section(number, entry)) }
                    @if !self.strays.is_empty() {
                        section { h2 { (words::STRAYS.get(self.lang)) } (self.names(self.strays)) }
                    }
                }
            }
        };
        page.into_string() + "\n"
    }

    fn counts(&self) -> BTreeMap<Status, usize> {
        let mut counts = BTreeMap::new();
        for entry in &self.entries {
            *counts.entry(entry.status).or_default() += 1;
        }
        counts
    }

    fn count(&self, label: Phrase, count: usize) -> String {
        words::COUNT.fill(self.lang, &[&label.get(self.lang), &count])
    }

    fn list(&self) -> Markup {
        html! {
            p {
                (self.count(words::ALL, self.entries.len()))
                @for (status, count) in self.counts() {
                    " " (badge(status, &self.count(label(status), count)))
                }
            }
            table {
                thead { tr {
                    th { "#" }
                    th { (words::SUBMISSION.get(self.lang)) }
                    th { (words::STATUS.get(self.lang)) }
                } }
                @for (number, entry) in (1..).zip(&self.entries) {
                    tr {
                        td { (number) }
                        td { a href={ "#s" (number) } { (entry.name) } }
                        td { (badge(entry.status, label(entry.status).get(self.lang))) }
                    }
                }
            }
        }
    }

    fn section(&self, number: usize, entry: &Entry) -> Markup {
        html! {
            "\n"
            section id={ "s" (number) } {
                h2 {
                    (number) ". " (entry.name) " "
                    (badge(entry.status, label(entry.status).get(self.lang)))
                }
                @if let Some(note) = &entry.note { p { (note) } }
                @if let Some(outcome) = entry.outcome { (self.result(&entry.name, outcome)) }
                @if !entry.listed.is_empty() { (self.names(entry.listed)) }
                @for file in &entry.sources { (self.source(words::SOURCE, file)) }
                @for file in entry.unused { (self.source(words::UNUSED, file)) }
                a.back href="#list" { (words::TO_THE_LIST.get(self.lang)) }
            }
        }
    }

    fn source(&self, heading: Phrase, file: &File) -> Markup {
        html! {
            details {
                summary { (heading.fill(self.lang, &[&name(&file.path)])) }
                (self.text(&numbered(Excerpt::of(&file.stored))))
            }
        }
    }

    fn result(&self, name: &str, outcome: &Outcome) -> Markup {
        let texts = [(words::PRINTED, &outcome.printed), (words::MESSAGES, &outcome.messages)];
        html! {
            div.result {
                @if let Some(picture) = &outcome.picture {
                    img alt=(words::PICTURE.fill(self.lang, &[&name]))
                        src={ "data:image/png;base64," (BASE64_STANDARD.encode(picture)) };
                }
                div {
                    @for (heading, excerpt) in texts {
                        @if !excerpt.text.trim().is_empty() {
                            h3 { (heading.get(self.lang)) } (self.text(excerpt))
                        }
                    }
                }
            }
        }
    }

    fn text(&self, excerpt: &Excerpt) -> Markup {
        html! {
            // A browser drops the first line break of a `pre`, so this one saves the text's own.
            pre tabindex="0" { "\n" (visible(&excerpt.text)) }
            @if excerpt.is_cut { p { (words::IS_CUT.fill(self.lang, &[&(LONGEST_TEXT >> 10)])) } }
        }
    }

    fn names(&self, files: &[&File]) -> Markup {
        html! {
            ul {
                @for file in files.iter().take(MOST_LISTED) { li { (name(&file.path)) } }
                @if files.len() > MOST_LISTED {
                    li { (words::MORE.fill(self.lang, &[&(files.len() - MOST_LISTED)])) }
                }
            }
        }
    }
}

fn label(status: Status) -> Phrase {
    match status {
        Status::Ran => words::RAN,
        Status::Stopped => words::STOPPED,
        Status::Crashed => words::CRASHED,
        Status::NotBuilt => words::NOT_BUILT,
        Status::NeedsCompiler => words::NEEDS_COMPILER,
        Status::NoProgram => words::NO_PROGRAM,
        Status::Failed => words::FAILED,
    }
}

fn badge(status: Status, text: &str) -> Markup {
    let class = match status {
        Status::Ran => "good",
        Status::Crashed | Status::NotBuilt => "bad",
        _ => "unsure",
    };
    html! { span class={ "status " (class) } { (text) } }
}

/// A path with `/` on every system.
fn name(path: &Path) -> String {
    Vec::from_iter(path.iter().map(|part| printable(&part.to_string_lossy()))).join("/")
}

/// Sorts without regard to case, and `lab2` before `lab10`.
fn sort_key(name: &str) -> Vec<u8> {
    let mut key = Vec::new();
    let name = name.to_lowercase().replace('/', "\0");
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + 24_usize.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    key
}

/// The text with its control characters written out, but for tabs and line breaks.
fn visible(text: &str) -> String {
    let line = |line: &str| Vec::from_iter(line.split('\t').map(printable)).join("\t");
    Vec::from_iter(text.lines().map(line)).join("\n")
}

/// Messages name lines, so the source shows their numbers.
fn numbered(source: Excerpt) -> Excerpt {
    let lines = (1..).zip(source.text.lines()).map(|(at, line)| format!("{at:>5}   {line}\n"));
    Excerpt { text: lines.collect(), is_cut: source.is_cut }
}
