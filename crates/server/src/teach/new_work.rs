//! Setting an assignment. Its form follows from what the mode declares.

use anyhow::{Context, Result};
use fangkuai_class::{Stretch, Work};
use fangkuai_kit::Mode;
use jiff::civil::Date;
use maud::{Markup, html};

use super::choices::{self, FlagChoice};
use super::layout::{self, Tab};
use super::review;
use super::visit::{Page, Visit};
use crate::school::assignments::Terms;
use crate::school::classes::Class;
use crate::school::drafts::Plan;
use crate::school::time::{self, DAY};
use crate::school::{fault, pupils};

const LONGEST_TITLE: usize = 60;
const MOST_ROUNDS: u32 = 50;

/// Those of the games that have a report. A mode that keeps progress teaches, and comes first.
pub fn modes(v: &Visit) -> Vec<&'static Mode> {
    let games = v.app.school.catalog.games.iter().filter(|game| game.report.is_some());
    let mut modes = Vec::from_iter(games.flat_map(|game| game.modes.iter().copied()));
    modes.sort_by_key(|mode| mode.keeps != fangkuai_kit::Keeps::Progress);
    modes
}

fn chosen_mode(v: &Visit) -> Result<&'static Mode> {
    modes(v)
        .into_iter()
        .find(|mode| mode.id() == v.form.text("mode"))
        .context("there is no such mode")
}

/// The work in a few words, such as `Course: Lesson 1-7`.
pub fn describe(v: &Visit, work: &Work) -> String {
    let Ok(mode) = work.find_mode(v.app.school.catalog) else { return work.mode.clone() };
    let mut parts = Vec::new();
    for choice in choices::of(mode, v.lang) {
        if let Some(Stretch { from, to, .. }) =
            work.stretch.as_ref().filter(|own| own.flag == choice.flag.name)
        {
            let label = &choice.label;
            parts.push(if from == to {
                format!("{label} {from}")
            } else {
                format!("{label} {from}-{to}")
            });
        } else if let Some((_, value)) =
            work.flags.iter().find(|(name, _)| name == choice.flag.name)
        {
            parts.extend(choice.name_of(value).map(str::to_owned));
        }
    }
    let title = mode.title.get(v.lang);
    if parts.is_empty() { title.to_owned() } else { format!("{title}: {}", parts.join(", ")) }
}

pub fn terms_fields(v: &Visit, class: &Class, terms: &Terms) -> Result<Markup> {
    let pupils = v.read(|db| pupils::of(db, class.id))?;
    let is_chosen = |id: &i64| terms.pupils.as_ref().is_some_and(|chosen| chosen.contains(id));
    Ok(html! {
        label {
            (v.say("What the pupils see it called", "学生看到的名称"))
            input name="title" value=(terms.title) maxlength=(LONGEST_TITLE) placeholder=(v.say("optional", "可不填"));
        }
        label { (v.say("Due", "截止日期")) input type="date" name="due" value=(terms.due) required; }
        details open[terms.pupils.is_some()] {
            summary { (v.say("Only for some pupils", "只布置给部分学生")) }
            fieldset.checks {
                legend.faint {
                    (v.say("With nobody ticked, it is for the whole class.", "一个都不勾选，就是布置给全班。"))
                }
                @for pupil in &pupils {
                    label.check { input type="checkbox" name="pupil" value=(pupil.id) checked[is_chosen(&pupil.id)]; (pupil.name) }
                }
            }
        }
    })
}

/// What those fields hold.
pub fn read_terms(v: &Visit, usual_title: &str) -> Result<Terms> {
    let due = v.form.number::<Date>("due").filter(|day| (2000..3000).contains(&day.year()));
    let due =
        due.ok_or_else(|| fault("Choose the day when it is due.", "请选择截止日期。", &[]))?;
    let typed =
        Some(v.form.text("title").trim()).filter(|title| !title.is_empty()).unwrap_or(usual_title);
    let title = typed.chars().filter(|c| !c.is_control()).take(LONGEST_TITLE).collect();
    let pupils = Vec::from_iter(v.form.all("pupil").filter_map(|id| id.parse().ok()));
    Ok(Terms {
        title,
        due: due.to_string(),
        pupils: Some(pupils).filter(|pupils| !pupils.is_empty()),
    })
}

fn choice_fields(v: &Visit, choice: &FlagChoice) -> Markup {
    let select = |name: String| {
        html! {
            select name=(name) {
                @for (index, (value, shown)) in choice.values.iter().enumerate() {
                    option value=(value) selected[index == choice.usual] { (shown) }
                }
            }
        }
    };
    html! {
        @if choice.is_stretch {
            label { (v.fill("{}: from", "{}：从", &[&choice.label])) (select("from".to_owned())) }
            label { (v.fill("{}: to", "{}：到", &[&choice.label])) (select("to".to_owned())) }
        } @else {
            label { (choice.label) (select(format!("flag-{}", choice.flag.name))) }
        }
    }
}

pub fn page(v: &Visit, class: &Class) -> Page {
    let mode = chosen_mode(v)?;
    let terms = Terms {
        title: String::new(),
        due: time::day_of(time::now() + 7 * DAY).to_string(),
        pupils: None,
    };
    let choices = choices::of(mode, v.lang);
    let title = v.fill("New assignment: {}", "新作业：{}", &[&mode.title.get(v.lang)]);
    let body = html! {
        h1 { (title) }
        form.panel.half.fields method="post" enctype="multipart/form-data" {
            p.faint { (mode.blurb.get(v.lang)) }
            input type="hidden" name="mode" value=(mode.id());
            @for choice in &choices { (choice_fields(v, choice)) }
            @if let Some((_, accepted)) = mode.file_flag() {
                label {
                    (v.say("Paste your words, with or without meanings", "粘贴你的词表，可以带释义"))
                    textarea name="list" rows="7" placeholder=(v.say(
                        "Leave it empty for the built-in words",
                        "不填就用内置单词",
                    )) {}
                }
                label {
                    (v.say("Or choose a file", "或选择文件"))
                    input type="file" name="file" accept={ "." (accepted.extensions.join(",.")) };
                }
            }
            @if !choices.iter().any(|choice| choice.is_stretch) {
                label {
                    (v.say("Rounds to do. A long list takes several.", "要做几局（词表较长时需要多做几局）"))
                    input type="number" name="rounds" value="1" min="1" max=(MOST_ROUNDS);
                }
            }
            (terms_fields(v, class, &terms)?)
            button.main { (v.say("Set it", "布置作业")) }
        }
    };
    layout::class_page(v, class, Tab::Work, &title, body)
}

fn read_work(v: &Visit, mode: &Mode) -> Result<Work> {
    let mut work =
        Work { game: mode.game.to_owned(), mode: mode.name.to_owned(), ..Work::default() };
    work.repeats = v.form.number("rounds").unwrap_or(1).clamp(1, MOST_ROUNDS) - 1;
    for FlagChoice { flag, is_stretch, .. } in choices::of(mode, v.lang) {
        let field = format!("flag-{}", flag.name);
        if is_stretch {
            let end = |name: &str| -> Result<u32> { Ok(flag.check(v.form.text(name))?.parse()?) };
            let (from, to) = (end("from")?, end("to")?);
            work.stretch =
                Some(Stretch { flag: flag.name.to_owned(), from: from.min(to), to: from.max(to) });
        } else if v.form.has(&field) {
            work.flags.push((flag.name.to_owned(), flag.check(v.form.text(&field))?));
        }
    }
    Ok(work)
}

pub fn add(v: &Visit, class: &Class) -> Page {
    let mode = chosen_mode(v)?;
    let work = read_work(v, mode)?;
    let Some(file) = v.form.file_or_pasted(v.say("Word list.txt", "词表.txt")) else {
        return review::set(v, class, &read_terms(v, &describe(v, &work))?, &work, None);
    };
    let stem = file.short_name().split('.').next().unwrap_or_default();
    let terms = read_terms(v, &format!("{}: {stem}", mode.title.get(v.lang)))?;
    let plan = Plan { terms, work, file_name: file.short_name().to_owned(), steps: Vec::new() };
    review::begin(v, class, &plan, &file.bytes)
}
