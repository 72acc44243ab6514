//! A class's table of pupils and its settings, and changes to either.

use anyhow::Result;
use fangkuai_arcade::shell::PlayerReport;
use maud::{Markup, html};
use serde_json::Value;

use super::home::roster_of;
use super::layout::{self, Tab, button, class_path, confirmation, roster_fields};
use super::visit::{Page, Visit, download, go_to};
use crate::race;
use crate::school::classes::{self, Class, plain_name};
use crate::school::pupils::{self, Pupil};
use crate::school::{fault, progress, teachers};

pub fn cell(value: &Value) -> String {
    match value {
        Value::Null => "–".to_owned(),
        Value::Number(number) => layout::figure(number.as_f64(), ""),
        other => PlayerReport::show(other),
    }
}

pub fn pupil_link(pupil: &Pupil) -> Markup {
    html! { a href={ "/teach/pupil/" (pupil.id) } { (pupil.name) } }
}

pub fn pupils(v: &Visit, class: &Class) -> Page {
    let school = &v.app.school;
    let (removed, present): (Vec<_>, Vec<_>) =
        v.read(|db| pupils::ever_in(db, class.id))?.into_iter().partition(|pupil| pupil.is_removed);
    let reports: Result<Vec<_>> =
        present.iter().map(|pupil| progress::report_on(school, pupil)).collect();
    let title = v.say("Pupils", "学生");
    let body = html! {
        div.heading {
            h1 { (title) }
            a.button href=(class_path(class.id, "/report.csv")) {
                (v.say("CSV for Excel", "导出 Excel（CSV）"))
            }
            a.button href=(class_path(class.id, "/reports")) {
                (v.say("A report for each child", "每人一份报告"))
            }
        }
        div.table tabindex="0" role="region" aria-label=(title) { table {
            thead { tr {
                th { (v.say("Name", "姓名")) }
                th { (v.say("Last played", "最近练习")) }
                th.number { (v.say("Minutes", "分钟")) }
                @for column in PlayerReport::columns(school.catalog) {
                    th.number { (column.title.get(v.lang)) }
                }
            } }
            tbody {
                @for (pupil, report) in present.iter().zip(reports?) {
                    tr {
                        th scope="row" { (pupil_link(pupil)) }
                        td {
                            (report.last_played.as_ref().map_or("–".to_owned(), |date| v.written_day(date)))
                        }
                        td.number { (report.minutes) }
                        @for value in &report.cells { td.number { (cell(value)) } }
                    }
                }
            }
        } }
        @if !removed.is_empty() {
            p.screen { (v.say("Removed: ", "已移除：")) @for pupil in &removed { (pupil_link(pupil)) " " } }
        }
        details.panel.half.screen {
            summary { (v.say("Add pupils", "添加学生")) }
            form.fields method="post" enctype="multipart/form-data" {
                (roster_fields(v))
                button.main { (v.say("Add them", "添加")) }
            }
        }
    };
    layout::class_page(v, class, Tab::Pupils, title, body)
}

pub fn add_pupils(v: &Visit, class: &Class) -> Page {
    let names = roster_of(v)?;
    let known = v.write(|db| pupils::add(db, class.id, &names))?;
    let list = class_path(class.id, "/pupils");
    if known.is_empty() {
        return go_to(&list);
    }
    let body = html! {
        p { (v.fill(
            "The class has these names already, so they were not added again: {}.",
            "班里已有这些名字，所以没有重复添加：{}。",
            &[&known.join(", ")],
        )) }
        p { (v.say(
            "For another child of the same name, add an initial or a number.",
            "如果是另一个同名的孩子，请在名字后加一个字母或数字。",
        )) }
        a.button.main href=(list) { (v.say("Pupils", "学生")) }
    };
    layout::notice(
        v,
        &v.fill("Pupils added: {}", "已添加 {} 人", &[&(names.len() - known.len())]),
        body,
    )
}

pub fn csv(v: &Visit, class: &Class) -> Page {
    let school = &v.app.school;
    let table = PlayerReport::to_csv(&progress::report(school, class.id)?, school.catalog)?;
    download(&format!("{}.csv", class.name), "text/csv; charset=utf-8", table)
}

pub fn settings(v: &Visit, class: &Class) -> Page {
    let teachers = v.read(|db| teachers::of_class(db, class.id))?;
    let title = v.say("Settings", "设置");
    let body = html! {
        h1 { (title) }
        div.columns {
            section.panel {
                h2 { (v.say("Teachers", "任课老师")) }
                @for teacher in &teachers {
                    form.row method="post" action=(class_path(class.id, "/teachers")) {
                        span { (teacher.name) }
                        @if teachers.len() > 1 {
                            button name="remove" value=(teacher.id) { (v.say("Remove", "移除")) }
                        }
                    }
                }
                (button(&class_path(class.id, "/invite"), "main", v.say("Add a second teacher", "添加一位老师")))
            }
            section.panel {
                h2 { (v.say("Name", "名称")) }
                form.fields method="post" action=(class_path(class.id, "/rename")) {
                    label {
                        (v.say("The class's name", "班级名称")) input name="name" value=(class.name) required;
                    }
                    button { (v.say("Rename", "改名")) }
                }
            }
            section.panel {
                h2 { (v.say("At the end of the year", "学年结束时")) }
                form.fields method="post" action=(class_path(class.id, "/erase")) {
                    p { (v.say("Deletes the class, its pupils and all their work.", "删除班级、全部学生和他们的全部记录。")) }
                    (confirmation(v))
                    button.danger { (v.say("Delete the class", "删除班级")) }
                }
            }
        }
    };
    layout::class_page(v, class, Tab::Settings, title, body)
}

pub fn rename(v: &Visit, class: &Class) -> Page {
    let name = plain_name(v.form.text("name"))?;
    v.write(|db| classes::rename(db, class.id, &name, v.teacher_id()))?;
    go_to(&class_path(class.id, "/settings"))
}

pub fn remove_teacher(v: &Visit, class: &Class) -> Page {
    let teacher = v.form.number("remove").unwrap_or(0);
    v.write(|db| classes::remove_teacher(db, class.id, teacher))?;
    go_to(&if teacher == v.teacher_id() {
        "/teach".to_owned()
    } else {
        class_path(class.id, "/settings")
    })
}

pub fn check_confirmed(v: &Visit) -> Result<()> {
    if v.form.has("sure") {
        Ok(())
    } else {
        Err(fault("Tick the box first.", "请先勾选确认框。", &[]))
    }
}

pub fn erase(v: &Visit, class: &Class) -> Page {
    check_confirmed(v)?;
    v.app.school.erase(|db| classes::erase(db, class.id))?;
    race::end(&v.app, class.id);
    go_to("/teach")
}

/// The forms on a pupil's page that change her.
pub fn pupil_forms(v: &Visit, pupil: &Pupil) -> Result<Markup> {
    let own = v.read(|db| classes::of(db, Some(v.teacher_id())))?;
    let action = |rest: &str| format!("/teach/pupil/{}/{rest}", pupil.id);
    Ok(html! {
        div.columns {
            form.panel.fields method="post" action=(action("change")) {
                h3 { (v.say("Rename or move", "改名或转班")) }
                label {
                    (v.say("Name", "姓名")) input name="name" value=(pupil.name) required maxlength="40";
                }
                label {
                    (v.say("Class", "班级"))
                    select name="class" {
                        @for class in &own {
                            option value=(class.id) selected[class.id == pupil.class] { (class.name) }
                        }
                    }
                }
                button { (v.say("Save", "保存")) }
            }
            form.panel.fields method="post" action=(action("card")) {
                h3 { (v.say("A lost card", "登录卡丢了")) }
                p { (v.say("The old card stops working. All the work stays.", "旧卡将失效，练习记录全部保留。")) }
                button { (v.say("Replace the card", "换一张新卡")) }
            }
            form.panel.fields method="post" action=(action("merge")) {
                h3 { (v.say("One child, entered twice", "同一个孩子登记了两次")) }
                label {
                    (v.say("Give all this work to", "把这里的全部记录归给"))
                    select name="into" required {
                        option value="" { "–" }
                        @for class in &own {
                            optgroup label=(class.name) {
                                @for other in v.read(|db| pupils::of(db, class.id))? {
                                    @if other.id != pupil.id { option value=(other.id) { (other.name) } }
                                }
                            }
                        }
                    }
                }
                (confirmation(v))
                button { (v.say("Merge", "合并")) }
            }
            div.panel.fields {
                h3 { (v.say("A child who has left", "学生离开了")) }
                form method="post" action=(action("change")) {
                    @if pupil.is_removed {
                        button.main name="removed" value="no" { (v.say("Bring back", "恢复")) }
                    } @else {
                        button name="removed" value="yes" {
                            (v.say("Remove, but keep the work", "移除，但保留记录"))
                        }
                    }
                }
                form.fields method="post" action=(action("erase")) {
                    (confirmation(v))
                    button.danger { (v.say("Remove for good, with all data", "永久删除，连同全部数据")) }
                }
            }
        }
    })
}

fn own_class(v: &Visit, id: i64) -> Result<i64> {
    let class = v.read(|db| classes::taught(db, v.teacher_id(), id))?;
    class
        .map(|class| class.id)
        .ok_or_else(|| fault("Choose among your own classes.", "请在你自己的班级里选择。", &[]))
}

pub fn change_pupil(v: &Visit, class: &Class, mut pupil: Pupil) -> Page {
    if v.form.has("removed") {
        pupil.is_removed = v.form.text("removed") == "yes";
    } else {
        pupil.name = plain_name(v.form.text("name"))?;
        pupil.class = own_class(v, v.form.number("class").unwrap_or(class.id))?;
    }
    v.write(|db| pupils::update(db, &pupil))?;
    v.app.live.changed(class.id);
    go_to(&format!("/teach/pupil/{}", pupil.id))
}

pub fn merge_pupil(v: &Visit, class: &Class, pupil: Pupil) -> Page {
    check_confirmed(v)?;
    let into = v.read(|db| pupils::get(db, v.form.number("into").unwrap_or(0)))?;
    let (into, its_class) =
        into.filter(|into| into.id != pupil.id).map_or((0, 0), |into| (into.id, into.class));
    own_class(v, its_class)?;
    v.app.school.erase(|db| pupils::merge(db, pupil.id, into))?;
    v.app.live.changed(class.id);
    v.app.live.changed(its_class);
    go_to(&format!("/teach/pupil/{into}"))
}

pub fn erase_pupil(v: &Visit, class: &Class, pupil: Pupil) -> Page {
    check_confirmed(v)?;
    v.app.school.erase(|db| pupils::erase(db, pupil.id))?;
    v.app.live.changed(class.id);
    go_to(&class_path(class.id, "/pupils"))
}
