//! The frame around every page, and the parts that several pages have.

use axum::response::{Html, IntoResponse};
use fangkuai_kit::{Lang, TICKS_PER_SECOND};
use maud::{DOCTYPE, Markup, html};

use super::visit::{Page, Visit};
use crate::qr;
use crate::school::classes::Class;

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Now,
    Work,
    Pupils,
    Cards,
    Settings,
}

pub fn class_path(class: i64, rest: &str) -> String {
    format!("/teach/class/{class}{rest}")
}

fn frame(v: &Visit, title: &str, top: Markup, body: Markup) -> Page {
    let (tag, other, other_name) = match v.lang {
        Lang::En => ("en", "zh", "中文"),
        Lang::Zh => ("zh", "en", "English"),
    };
    let page = html! {
        (DOCTYPE)
        html lang=(tag) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · fangkuai" }
                link rel="icon" href="data:,";
                link rel="stylesheet" href="/teach/style.css";
                script src="/teach/page.js" defer {}
            }
            body {
                a.skip href="#main" { (v.say("Skip to the content", "跳到正文")) }
                header {
                    div.bar {
                        a.brand href="/teach" aria-label="fangkuai" {
                            span.logo { i {} i {} i {} i {} } b { "fangkuai" }
                        }
                        @if let Some(teacher) = &v.teacher {
                            a href="/teach" { (v.say("My classes", "我的班级")) }
                            a href="/teach/account" { (teacher.name) }
                        }
                        form method="post" action="/teach/language" {
                            input type="hidden" name="back" value=(v.path);
                            button.plain name="lang" value=(other) lang=(other) { (other_name) }
                        }
                    }
                    (top)
                }
                main #main { (body) }
            }
        }
    };
    Ok(Html(page.into_string()).into_response())
}

pub fn page(v: &Visit, title: &str, body: Markup) -> Page {
    frame(v, title, html! {}, html! { h1 { (title) } (body) })
}

/// A page with one small panel in its middle.
pub fn notice(v: &Visit, title: &str, body: Markup) -> Page {
    frame(v, title, html! {}, html! { section.panel.narrow { h1 { (title) } (body) } })
}

/// A page under a class's tabs. The body has its own heading.
pub fn class_page(v: &Visit, class: &Class, tab: Tab, title: &str, body: Markup) -> Page {
    let tabs = [
        (Tab::Now, "", v.say("Now", "现在")),
        (Tab::Work, "/work", v.say("Assignments", "作业")),
        (Tab::Pupils, "/pupils", v.say("Pupils", "学生")),
        (Tab::Cards, "/cards", v.say("Cards", "登录卡")),
        (Tab::Settings, "/settings", v.say("Settings", "设置")),
    ];
    let top = html! {
        nav.tabs aria-label=(class.name) {
            strong { (class.name) }
            @for (own, rest, label) in tabs {
                a href=(class_path(class.id, rest)) aria-current=[(own == tab).then_some("page")] {
                    (label)
                }
            }
        }
    };
    frame(v, &format!("{title} · {}", class.name), top, body)
}

/// A form that is one button.
pub fn button(action: &str, style: &str, label: &str) -> Markup {
    html! { form method="post" action=(action) { button class=(style) { (label) } } }
}

/// The script shows it. Without one, the browser's own menu prints.
pub fn print_button(v: &Visit) -> Markup {
    html! { button.main.print type="button" hidden { (v.say("Print", "打印")) } }
}

/// A box that must be ticked, for what cannot be undone.
pub fn confirmation(v: &Visit) -> Markup {
    html! {
        label.check {
            input type="checkbox" name="sure" required;
            (v.say("I know that this cannot be undone", "我知道此操作无法撤销"))
        }
    }
}

pub fn link_with_code(link: &str) -> Markup {
    html! { p.link { a href=(link) { (link) } } div.qr { (qr::svg(link)) } }
}

pub fn figure(value: Option<f64>, unit: &str) -> String {
    value.map_or("–".to_owned(), |value| format!("{:.0}{unit}", value.floor()))
}

/// Rounded up, so that a child who has played is never shown with none.
pub fn minutes(ticks: impl Iterator<Item = u32>) -> u64 {
    ticks.map(u64::from).sum::<u64>().div_ceil(u64::from(60 * TICKS_PER_SECOND))
}

/// The fields in which a class's names are pasted or chosen.
pub fn roster_fields(v: &Visit) -> Markup {
    html! {
        label {
            (v.say("Paste the pupils' names, one a line", "粘贴学生名单，每行一个"))
            textarea name="list" rows="8" {}
        }
        label {
            (v.say("Or choose a CSV file or a spreadsheet", "或选择 CSV 文件、Excel 表格"))
            input type="file" name="file" accept=".csv,.tsv,.txt,.xlsx,.xls,.ods";
        }
        details {
            summary { (v.say("The file's encoding", "文件编码")) }
            select name="encoding" aria-label=(v.say("Encoding", "编码")) {
                @for name in ["UTF-8", "GBK", "Big5", "windows-1252", "windows-1250", "Shift_JIS"] {
                    option { (name) }
                }
            }
        }
    }
}
