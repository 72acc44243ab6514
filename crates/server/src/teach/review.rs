//! Checking an assignment's file. It is the game's own review, shown as a form.

use anyhow::{Context, Result};
use fangkuai_class::{Work, WorkFile};
use fangkuai_kit::{
    Correction, Event, FileReview, Frame, GivenFile, Key, Prefs, ReviewStep, Sheet,
};
use maud::{Markup, html};
use serde_json::Value;

use super::layout::{self, Tab, class_path};
use super::visit::{Page, Visit, go_to};
use crate::school::assignments::{self, Terms};
use crate::school::classes::Class;
use crate::school::drafts::{self, Draft, Plan, Step};
use crate::school::fault;

const ROWS_A_PAGE: usize = 200;

fn take_step(review: &mut dyn FileReview, step: &Step, v: &Visit) -> Result<()> {
    match step {
        Step::Row(row, correction) => review.correct_row(*row, correction)?,
        Step::Setting(index) => {
            let (.., key) =
                *review.sheet(v.lang).settings.get(*index).context("there is no such setting")?;
            review.handle(Event::Down(key), Frame::Desk);
        }
    }
    Ok(())
}

/// The review, with all that she has done in it.
fn open(v: &Visit, plan: &Plan, bytes: &[u8]) -> Result<Box<dyn FileReview>> {
    let mode = plan.work.find_mode(v.app.school.catalog)?;
    let (_, accepted) = mode.file_flag().context("this mode takes no file")?;
    let file = GivenFile::new(&plan.file_name, bytes.to_vec());
    file.check_size(accepted.limit)?;
    let mut review = accepted.review.context("this mode's files cannot be checked")?(&file)?;
    for step in &plan.steps {
        take_step(review.as_mut(), step, v)?;
    }
    Ok(review)
}

pub fn begin(v: &Visit, class: &Class, plan: &Plan, bytes: &[u8]) -> Page {
    open(v, plan, bytes)?;
    go_to(&format!("/teach/draft/{}", v.write(|db| drafts::add(db, class.id, plan, bytes))?))
}

/// Sets the work, once it is known that a pupil can play it. `draft` is what it was made from.
pub fn set(v: &Visit, class: &Class, terms: &Terms, work: &Work, draft: Option<i64>) -> Page {
    let mode = work.find_mode(v.app.school.catalog)?;
    let mut setup = (mode.setup)(None)?;
    setup.take_flags(&work.flags(mode, *work.steps().start())?)?;
    setup.prepare(&Prefs::default(), &Value::Null)?;
    setup.open(0)?;
    let id = v.write(|db| match draft {
        Some(draft) if !drafts::delete(db, draft)? => Ok(None),
        _ => assignments::add(db, class.id, terms, work).map(Some),
    })?;
    v.app.live.changed(class.id);
    go_to(&id.map_or(class_path(class.id, "/work"), |id| format!("/teach/work/{id}")))
}

fn table(v: &Visit, sheet: &Sheet, first: usize) -> Markup {
    html! {
        div.table { table.sheet {
            thead { tr {
                th { (v.say("Keep", "保留")) }
                th.number { (v.say("Line", "行")) }
                @for column in &sheet.columns { th { (column.get(v.lang)) } }
                th { (v.say("Doubt", "疑问")) }
            } }
            tbody {
                @for (index, row) in sheet.rows.iter().enumerate().skip(first).take(ROWS_A_PAGE) {
                    @let place = v.fill("line {}", "第 {} 行", &[&row.line]);
                    tr.doubt[row.doubt.is_some()] {
                        td { input type="checkbox" name={ "keep-" (index) } checked[!row.is_struck]
                            aria-label={ (v.say("Keep", "保留")) ", " (place) }; }
                        td.number { (row.line) }
                        @for (column, (text, title)) in row.cells.iter().zip(&sheet.columns).enumerate() {
                            td { input name={ "cell-" (index) "-" (column) } value=(text) autocapitalize="off"
                                spellcheck="false" aria-label={ (title.get(v.lang)) ", " (place) }; }
                        }
                        td { @if let Some(doubt) = row.doubt { (doubt.get(v.lang)) } }
                    }
                }
            }
        } }
    }
}

pub fn page(v: &Visit, class: &Class, draft: Draft) -> Page {
    let sheet = open(v, &draft.plan, &draft.file)?.sheet(v.lang);
    let pages = sheet.rows.len().div_ceil(ROWS_A_PAGE).max(1);
    let shown = v.form.number::<usize>("page").unwrap_or(0).min(pages - 1);
    let kept = sheet.rows.iter().filter(|row| !row.is_struck).count();
    let doubts =
        Vec::from_iter((0..sheet.rows.len()).filter(|&row| sheet.rows[row].doubt.is_some()));
    let later_doubt = doubts.iter().map(|row| row / ROWS_A_PAGE).find(|&page| page > shown);
    let title = v.say("Check the list", "检查词表");
    let body = html! {
        h1 { (title) }
        form.fields method="post" {
            input type="hidden" name="page" value=(shown);
            input type="hidden" name="steps" value=(draft.plan.steps.len());
            div.row {
                // Enter in a cell presses the first button, and must not set the work.
                button name="show" value=(shown) { (v.say("Check again", "重新检查")) }
                button.main name="accept" { (v.say("Set it", "布置作业")) }
                span { (v.fill(
                    "{}. Words: {}. Doubts: {}.",
                    "{}：{} 个词，{} 处疑问",
                    &[&draft.plan.terms.title, &kept, &doubts.len()],
                )) }
            }
            @if let Some(note) = &sheet.note { p.warning { (note) } }
            div.row {
                span.faint { (v.say("If it is read wrongly, change:", "如果读得不对，请更改：")) }
                @for (index, (label, value, _)) in sheet.settings.iter().enumerate() {
                    button name="setting" value=(index) { (label.get(v.lang)) ": " (value) }
                }
            }
            (table(v, &sheet, shown * ROWS_A_PAGE))
            @if pages > 1 {
                div.row {
                    button name="show" value=(shown.saturating_sub(1)) disabled[shown == 0] {
                        (v.say("Earlier", "上一页"))
                    }
                    span { (shown + 1) " / " (pages) }
                    button name="show" value=(shown + 1) disabled[shown + 1 == pages] {
                        (v.say("Later", "下一页"))
                    }
                    @if let Some(page) = later_doubt {
                        button name="show" value=(page) { (v.say("Next doubt", "下一处疑问")) }
                    }
                }
            }
        }
    };
    layout::class_page(v, class, Tab::Work, title, body)
}

/// Where the form's page differs from the sheet.
fn corrections(v: &Visit, sheet: &Sheet) -> Vec<Step> {
    let first = v.form.number::<usize>("page").unwrap_or(0).saturating_mul(ROWS_A_PAGE);
    let mut steps = Vec::new();
    for (index, row) in sheet.rows.iter().enumerate().skip(first).take(ROWS_A_PAGE) {
        if !v.form.has(&format!("cell-{index}-0")) {
            continue;
        }
        for (column, before) in row.cells.iter().enumerate() {
            // A browser drops the line ends of a field's text.
            let text = v.form.text(&format!("cell-{index}-{column}"));
            if text != before.replace(['\r', '\n'], "") {
                steps.push(Step::Row(index, Correction::Cell { column, text: text.to_owned() }));
            }
        }
        let is_struck = !v.form.has(&format!("keep-{index}"));
        if is_struck != row.is_struck {
            steps.push(Step::Row(index, Correction::Struck(is_struck)));
        }
    }
    steps
}

pub fn change(v: &Visit, class: &Class, mut draft: Draft) -> Page {
    if v.form.number("steps") != Some(draft.plan.steps.len()) {
        // Its rows may be other rows by now, as after Back or a second click.
        return go_to(&format!("/teach/draft/{}", draft.id));
    }
    let mut review = open(v, &draft.plan, &draft.file)?;
    let mut steps = corrections(v, &review.sheet(v.lang));
    steps.extend(v.form.number("setting").map(Step::Setting));
    for step in &steps {
        take_step(review.as_mut(), step, v)?;
    }
    draft.plan.steps.extend(steps);
    if !v.form.has("accept") {
        v.write(|db| drafts::update(db, &draft))?;
        return go_to(&format!(
            "/teach/draft/{}?page={}",
            draft.id,
            v.form.number::<usize>("show").unwrap_or(0)
        ));
    }
    let Some(ReviewStep::Accept(file)) = review.handle(Event::Down(Key::Enter), Frame::Desk) else {
        return Err(fault("{}", "{}", &[&review.sheet(v.lang).note.unwrap_or_default()]));
    };
    draft.plan.work.file = Some(WorkFile { name: file.name, text: String::from_utf8(file.bytes)? });
    set(v, class, &draft.plan.terms, &draft.plan.work, Some(draft.id))
}
