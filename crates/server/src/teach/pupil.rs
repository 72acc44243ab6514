//! One pupil: her page, her report to print, and her rounds to watch.

use anyhow::Result;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use fangkuai_arcade::shell::PlayerReport;
use fangkuai_kit::clock;
use maud::{Markup, html};

use super::assignment::status;
use super::charts;
use super::class::{cell, pupil_forms};
use super::layout::{self, Tab, figure, minutes, print_button};
use super::visit::{Page, Visit, download};
use crate::school::classes::Class;
use crate::school::pupils::{self, Pupil};
use crate::school::rounds::{self, Played};
use crate::school::{assignments, check, progress, results, time};

const ROUNDS_A_PAGE: usize = 30;
/// So many kinds of round, and so many assignments, fit one sheet of paper.
const KINDS_PRINTED: usize = 2;
const ASSIGNMENTS_PRINTED: usize = 6;
/// The page takes no longer link.
const LONGEST_LINK: usize = 990_000;

fn all_rounds(v: &Visit, pupil: &Pupil) -> Result<Vec<Played>> {
    v.read(|db| rounds::since(db, pupil.id, i64::MIN))
}

fn figures(v: &Visit, pupil: &Pupil, rounds: &[Played]) -> Result<Markup> {
    let report = progress::report_on(&v.app.school, pupil)?;
    let spent = |is_practice: bool| {
        minutes(
            rounds
                .iter()
                .filter(|round| round.passed.is_some() == is_practice)
                .map(|round| round.ticks),
        )
    };
    Ok(html! {
        dl.figures {
            div { dt { (v.say("Minutes of practice", "练习分钟数")) } dd { (spent(true)) } }
            div { dt { (v.say("Minutes of play", "游戏分钟数")) } dd { (spent(false)) } }
            @for (column, value) in PlayerReport::columns(v.app.school.catalog).zip(&report.cells) {
                @if !value.is_null() { div { dt { (column.title.get(v.lang)) } dd { (cell(value)) } } }
            }
        }
    })
}

fn her_assignments(v: &Visit, pupil: &Pupil, most: usize) -> Result<Markup> {
    let mut all = v.read(|db| assignments::of(db, pupil.class))?;
    all.retain(|work| work.is_for(pupil.id));
    Ok(html! {
        @if !all.is_empty() {
            div.table { table {
                thead { tr {
                    th { (v.say("Assignment", "作业")) }
                    th { (v.say("Due", "截止")) }
                    th { (v.say("Status", "状态")) }
                    th.number { (v.say("Words/min", "词/分")) } th.number { (v.say("Right", "正确率")) }
                } }
                tbody {
                    @for work in all.iter().rev().take(most) {
                        @let own = v.read(|db| results::outcome(db, work, pupil.id))?;
                        tr {
                            th scope="row" { a href={ "/teach/work/" (work.id) } { (work.terms.title) } }
                            td { (v.written_day(&work.terms.due)) }
                            td { (status(v, work, &own)) }
                            td.number { (figure(own.speed, "")) }
                            td.number { (figure(own.accuracy, "%")) }
                        }
                    }
                }
            } }
        }
    })
}

fn round_list(v: &Visit, rounds: &[Played]) -> Markup {
    let skipped = v.form.number::<usize>("skip").unwrap_or(0).min(rounds.len());
    html! {
        h2 #rounds { (v.say("Rounds", "每一局")) }
        div.table tabindex="0" role="region" aria-labelledby="rounds" { table {
            thead { tr {
                th { (v.say("Watch", "观看回放")) }
                th { (v.say("What", "内容")) }
                th.number { (v.say("Time", "用时")) }
                th.number { (v.say("Words/min", "词/分")) } th.number { (v.say("Right", "正确率")) }
                th.number { (v.say("Score", "得分")) }
            } }
            tbody {
                @for round in rounds.iter().rev().skip(skipped).take(ROUNDS_A_PAGE) {
                    tr {
                        th scope="row" {
                            a href={ "/teach/round/" (round.id) } { "▶\u{fe0e} " (v.moment(round.at)) }
                        }
                        td { (charts::kind(v, round)) @if !round.is_finished { " " span.faint { (v.say("(not finished)", "（未完成）")) } } }
                        td.number { (clock(round.ticks, false)) }
                        td.number { (figure(round.speed, "")) }
                        td.number { (figure(round.accuracy, "%")) }
                        td.number { (round.score) }
                    }
                }
            }
        } }
        p.row.screen {
            @if skipped > 0 { a href={ "?skip=" (skipped.saturating_sub(ROUNDS_A_PAGE)) "#rounds" } { (v.say("Later rounds", "较新的")) } }
            @if skipped + ROUNDS_A_PAGE < rounds.len() {
                a href={ "?skip=" (skipped + ROUNDS_A_PAGE) "#rounds" } { (v.say("Earlier rounds", "更早的")) }
            }
        }
    }
}

pub fn page(v: &Visit, class: &Class, pupil: Pupil) -> Page {
    let rounds = all_rounds(v, &pupil)?;
    let body = html! {
        div.heading {
            h1 { (pupil.name) }
            a.button href={ "/teach/pupil/" (pupil.id) "/card" } { (v.say("Card", "登录卡")) }
            a.button href={ "/teach/pupil/" (pupil.id) "/report" } { (v.say("Report to print", "打印报告")) }
        }
        @if pupil.is_removed {
            p.warning { (v.say("This pupil has been removed, and cannot sign in.", "该学生已被移除，不能登录。")) }
        }
        details.screen.manage open[pupil.is_removed] {
            summary { (v.say("Rename, move, replace the card, merge or remove", "改名、转班、换卡、合并或移除")) }
            (pupil_forms(v, &pupil)?)
        }
        (figures(v, &pupil, &rounds)?)
        (charts::all(v, &rounds, usize::MAX))
        (her_assignments(v, &pupil, usize::MAX)?)
        @if rounds.is_empty() { p.faint { (v.say("Nothing has been played yet.", "还没有练习记录。")) } } @else { (round_list(v, &rounds)) }
    };
    layout::class_page(v, class, Tab::Pupils, &pupil.name, body)
}

fn reports(v: &Visit, class: &Class, pupils: &[Pupil]) -> Page {
    let title = v.say("Reports", "学习报告");
    let body = html! {
        div.heading.screen { h1 { (title) } (print_button(v)) }
        @for pupil in pupils {
            @let rounds = all_rounds(v, pupil)?;
            article.report {
                h2.name { (pupil.name) }
                p.faint { (class.name) " · " (time::day_of(time::now())) }
                (figures(v, pupil, &rounds)?)
                (charts::all(v, &rounds, KINDS_PRINTED))
                (her_assignments(v, pupil, ASSIGNMENTS_PRINTED)?)
            }
        }
    };
    layout::class_page(v, class, Tab::Pupils, title, body)
}

pub fn report(v: &Visit, class: &Class, pupil: Pupil) -> Page {
    reports(v, class, &[pupil])
}

pub fn all_reports(v: &Visit, class: &Class) -> Page {
    reports(v, class, &v.read(|db| pupils::of(db, class.id))?)
}

fn replay_text(v: &Visit, pupil: &Pupil, round: i64) -> Result<String> {
    let mut replay = v.read(|db| rounds::replay(db, round, v.app.school.catalog))?;
    replay.name_player(&pupil.name, None);
    Ok(replay.to_string())
}

/// Leads on to the arcade's page, with the replay in its address.
pub fn watch(v: &Visit, class: &Class, pupil: Pupil, round: i64) -> Page {
    let data = URL_SAFE_NO_PAD.encode(check::pack(&replay_text(v, &pupil, round)?)?);
    let body = html! {
        h1 { (pupil.name) }
        p.row {
            @if v.app.has_site && data.len() < LONGEST_LINK {
                a.button.main #onward href={ "/?lang=" (v.say("en", "zh")) "#replay=" (data) } {
                    (v.say("Watch", "观看回放"))
                }
            }
            a.button href={ "/teach/round/" (round) "/file" } { (v.say("Save the replay", "保存回放")) }
        }
        p.faint { code { "fangkuai replay FILE" } (v.say(" plays a saved one.", " 可以播放保存的回放。")) }
    };
    layout::class_page(v, class, Tab::Pupils, &pupil.name, body)
}

pub fn replay_file(v: &Visit, _: &Class, pupil: Pupil, round: i64) -> Page {
    download(
        &format!("{}-{round}.replay", pupil.name),
        "text/plain; charset=utf-8",
        replay_text(v, &pupil, round)?.into(),
    )
}
