//! A class's assignments, and how it has done each.

use anyhow::Result;
use fangkuai_arcade::shell::spreadsheet_csv;
use maud::{Markup, html};
use serde_json::json;

use super::class::{check_confirmed, pupil_link};
use super::layout::{self, Tab, class_path, confirmation, figure, print_button};
use super::new_work::{self, describe, read_terms, terms_fields};
use super::visit::{Page, Visit, download, go_to};
use crate::school::assignments::{self, Assignment};
use crate::school::classes::Class;
use crate::school::pupils::{self, Pupil};
use crate::school::results::{self, Missed, Outcome, Status, mean};
use crate::school::time;

const MISSED_SHOWN: usize = 10;
const LINES_SHOWN: usize = 300;

pub fn list(v: &Visit, class: &Class) -> Page {
    let pupils = v.read(|db| pupils::of(db, class.id))?;
    let mut rows = Vec::new();
    for work in v.read(|db| assignments::of(db, class.id))?.into_iter().rev() {
        let passed = v.read(|db| results::passed_by_pupil(db, work.id))?;
        let own = Vec::from_iter(pupils.iter().filter(|pupil| work.is_for(pupil.id)));
        let done = own.iter().filter(|pupil| passed.get(&pupil.id) >= Some(&work.steps)).count();
        rows.push((work, done, own.len()));
    }
    let title = v.say("Assignments", "作业");
    let body = html! {
        h1 { (title) }
        @if !rows.is_empty() {
            div.table { table {
                thead { tr { th { (v.say("Assignment", "作业")) } th { (v.say("Due", "截止")) } th { (v.say("Done", "完成")) } } }
                tbody {
                    @for (work, done, all) in &rows {
                        tr {
                            th scope="row" { a href={ "/teach/work/" (work.id) } { (work.terms.title) } }
                            td { (v.written_day(&work.terms.due)) }
                            td { progress value=(done) max=(all.max(&1)) aria-hidden="true" {} " " (done) "/" (all) }
                        }
                    }
                }
            } }
        }
        section.screen {
            h2 { (v.say("Set new work", "布置新作业")) }
            ul.tiles.wide {
                @for mode in new_work::modes(v) {
                    li { a.tile href={ (class_path(class.id, "/new-work?mode=")) (mode.id()) } {
                        strong { (mode.title.get(v.lang)) }
                        span.faint { (mode.blurb.get(v.lang)) }
                        @if mode.file_flag().is_some() {
                            span.state { (v.say("Takes your own word list", "可以用你自己的词表")) }
                        }
                    } }
                }
            }
        }
    };
    layout::class_page(v, class, Tab::Work, title, body)
}

fn outcomes(v: &Visit, work: &Assignment) -> Result<Vec<(Pupil, Outcome)>> {
    v.read(|db| {
        let own = pupils::of(db, work.class)?.into_iter().filter(|pupil| work.is_for(pupil.id));
        own.map(|pupil| results::outcome(db, work, pupil.id).map(|outcome| (pupil, outcome)))
            .collect()
    })
}

pub fn status(v: &Visit, work: &Assignment, outcome: &Outcome) -> Markup {
    let is_overdue = work.is_late_on(time::day_of(time::now()));
    let (style, words) = match outcome.status {
        Status::Done => ("working", v.say("Done", "已完成")),
        Status::DoneLate => ("working", v.say("Done late", "已补交")),
        Status::Begun => (if is_overdue { "stuck" } else { "idle" }, v.say("Begun", "已开始")),
        Status::NotBegun => {
            (if is_overdue { "stuck" } else { "away" }, v.say("Not begun", "未开始"))
        }
    };
    html! {
        span class={ "badge " (style) } { (words) }
        @if work.steps > 1 { " " (outcome.passed_steps) "/" (work.steps) }
    }
}

fn missed_most(v: &Visit, title: &str, missed: &[Missed], pupils: usize) -> Markup {
    html! {
        section.panel {
            h2 { (title) }
            @if missed.is_empty() { p.faint { (v.say("None so far.", "暂时没有。")) } }
            ol.missed {
                @for Missed { text, pupils: who, times } in missed.iter().take(MISSED_SHOWN) {
                    li {
                        code { (text) }
                        progress value=(who) max=(pupils) aria-hidden="true" {}
                        span.faint {
                            (v.fill("{} of {} pupils, {}×", "{} / {} 人，{} 次", &[who, &pupils, times]))
                        }
                    }
                }
            }
        }
    }
}

pub fn page(v: &Visit, class: &Class, work: Assignment) -> Page {
    let (rows, set) = (outcomes(v, &work)?, v.read(|db| assignments::work(db, work.id))?);
    let pupils = Vec::from_iter(rows.iter().map(|(pupil, _)| pupil.clone()));
    let [words, keys] = v.read(|db| results::missed(db, work.id, &pupils))?;
    let done = rows
        .iter()
        .filter(|(_, own)| matches!(own.status, Status::Done | Status::DoneLate))
        .count();
    let action = |rest: &str| format!("/teach/work/{}/{rest}", work.id);
    let body = html! {
        div.heading {
            h1 { (work.terms.title) }
            a.button href=(action("results.csv")) { (v.say("CSV for Excel", "导出 Excel（CSV）")) }
            (print_button(v))
        }
        p { (class.name) " · " (describe(v, &set)) " · " (v.fill(
            "due {}",
            "{}截止",
            &[&v.written_day(&work.terms.due)],
        )) }
        ul.counts {
            li.working { b { (done) "/" (rows.len()) } " " (v.say("done", "已完成")) }
            li { b { (figure(mean(rows.iter().filter_map(|(_, own)| own.speed)), "")) } " " (v.say("words a minute", "词/分")) }
            li { b { (figure(mean(rows.iter().filter_map(|(_, own)| own.accuracy)), "%")) } " " (v.say("right keys", "正确率")) }
        }
        div.columns {
            (missed_most(v, v.say("Words missed most", "错得最多的单词"), &words, rows.len()))
            (missed_most(v, v.say("Keys missed most", "错得最多的键"), &keys, rows.len()))
        }
        div.table tabindex="0" role="region" aria-label=(v.say("Pupils", "学生")) { table {
            thead { tr {
                th { (v.say("Name", "姓名")) }
                th { (v.say("Status", "状态")) }
                th.number { (v.say("Tries", "次数")) }
                th.number { (v.say("Words/min", "词/分")) } th.number { (v.say("Right", "正确率")) }
                th { (v.say("Last try", "最近一次")) }
            } }
            tbody {
                @for (pupil, own) in &rows {
                    tr {
                        th scope="row" { (pupil_link(pupil)) }
                        td { (status(v, &work, own)) }
                        td.number { (own.tries) }
                        td.number { (figure(own.speed, "")) }
                        td.number { (figure(own.accuracy, "%")) }
                        td { @if let Some(last) = &own.last { a href={ "/teach/round/" (last.id) } { "▶\u{fe0e} " (v.moment(last.at)) } } }
                    }
                }
            }
        } }
        @if let Some(file) = &set.file {
            details.panel.screen {
                summary { (v.say("The list", "词表")) }
                pre { @for line in file.text.lines().filter(|line| !line.starts_with("#fangkuai")).take(LINES_SHOWN) { (line) "\n" } }
            }
        }
        details.panel.screen {
            summary { (v.say("Change or delete it", "修改或删除")) }
            div.columns {
                form.fields method="post" action=(action("change")) {
                    (terms_fields(v, class, &work.terms)?)
                    button.main { (v.say("Save", "保存")) }
                }
                form.fields method="post" action=(action("erase")) {
                    p { (v.say("The pupils' rounds and progress stay.", "学生的练习记录和进度会保留。")) }
                    (confirmation(v))
                    button.danger { (v.say("Delete the assignment", "删除作业")) }
                }
            }
        }
    };
    layout::class_page(v, class, Tab::Work, &work.terms.title, body)
}

pub fn csv(v: &Visit, _: &Class, work: Assignment) -> Page {
    let hundredths = |value: Option<f64>| value.map(|value| (value * 100.0).round() / 100.0);
    let rows = outcomes(v, &work)?.into_iter().map(|(pupil, own)| {
        let status = match own.status {
            Status::Done => "done",
            Status::DoneLate => "late",
            Status::Begun => "begun",
            Status::NotBegun => "not begun",
        };
        let last = own.last.map(|last| time::day_of(last.at).to_string());
        let figures = [
            json!(own.passed_steps),
            json!(own.tries),
            json!(hundredths(own.speed)),
            json!(hundredths(own.accuracy)),
        ];
        [&[json!(pupil.name), json!(status)], &figures[..], &[json!(last)]].concat()
    });
    let table = spreadsheet_csv(
        &["player", "status", "steps_passed", "tries", "wpm", "accuracy", "last_try"],
        rows,
    )?;
    download(&format!("{}.csv", work.terms.title), "text/csv; charset=utf-8", table)
}

pub fn change(v: &Visit, class: &Class, work: Assignment) -> Page {
    let terms = read_terms(v, &work.terms.title)?;
    v.write(|db| assignments::set_terms(db, work.id, &terms))?;
    v.app.live.changed(class.id);
    go_to(&format!("/teach/work/{}", work.id))
}

pub fn erase(v: &Visit, class: &Class, work: Assignment) -> Page {
    check_confirmed(v)?;
    v.write(|db| assignments::delete(db, work.id))?;
    v.app.live.changed(class.id);
    go_to(&class_path(class.id, "/work"))
}
