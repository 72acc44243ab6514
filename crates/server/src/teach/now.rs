//! The lesson as it is now: who is working, on what, and who is stuck. And the teacher's two
//! switches, a race and closing the other games.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use fangkuai_class::protocol::Doing;
use fangkuai_kit::{Flags, Marks};
use fangkuai_online::RoomMode;
use maud::{Markup, html};

use super::account::closed_doors;
use super::layout::{self, Tab, class_path, figure, minutes};
use super::visit::{Page, Visit, go_to};
use crate::live::OpenRace;
use crate::race;
use crate::school::assignments::{self, Assignment};
use crate::school::classes::{self, Class};
use crate::school::pupils::{self, Pupil};
use crate::school::results;
use crate::school::rounds::{self, Played};
use crate::school::time::{self, MINUTE};

/// A pupil is stuck after so many poor rounds in a row, the last of them lately.
const POOR_ROUNDS: usize = 3;
const LATELY: i64 = 15 * MINUTE;
/// In percent: a finished round, and one in play that has had so many keys.
const POOR_ACCURACY: f64 = 80.0;
const HOPELESS_ACCURACY: (f64, u64) = (60.0, 15);
const IDLE_SECONDS: u32 = 60;
const CLOSING_MINUTES: [i64; 4] = [20, 45, 60, 90];
/// So many assignments are shown on each pupil's tile.
const TASKS_SHOWN: usize = 3;

#[derive(Debug, PartialEq)]
enum Stuck {
    PoorRounds(usize),
    WrongKeys,
    Idle(u32),
}

fn stuck(doing: Option<&Doing>, today: &[Played], now: i64) -> Option<Stuck> {
    let practice = today.iter().rev().filter(|round| round.passed.is_some() && round.is_finished);
    let is_poor =
        |round: &&Played| round.passed == Some(false) || round.accuracy < Some(POOR_ACCURACY);
    let poor = Vec::from_iter(practice.take_while(is_poor));
    if poor.len() >= POOR_ROUNDS && poor[0].at > now - LATELY {
        return Some(Stuck::PoorRounds(poor.len()));
    }
    let doing = doing?;
    let (hits, misses) = (doing.hits.min(1 << 32), doing.misses.min(1 << 32));
    let accuracy = Marks { hits, misses, ..Marks::default() }.accuracy();
    if doing.is_playing
        && hits + misses >= HOPELESS_ACCURACY.1
        && accuracy < Some(HOPELESS_ACCURACY.0)
    {
        return Some(Stuck::WrongKeys);
    }
    (doing.idle_seconds >= IDLE_SECONDS).then_some(Stuck::Idle(doing.idle_seconds / 60))
}

struct Seat {
    pupil: Pupil,
    doing: Option<Doing>,
    today: Vec<Played>,
    stuck: Option<Stuck>,
}

/// An assignment that is not past its day, and how many steps each pupil has passed.
type Current = (Assignment, BTreeMap<i64, u32>);

fn is_practice(v: &Visit, game: &str) -> bool {
    v.app.school.catalog.game(game).is_some_and(|game| game.report.is_some())
}

/// The style of a pupil's tile, and what it says of her.
fn state(v: &Visit, seat: &Seat) -> (&'static str, String) {
    let said = |en, zh| v.say(en, zh).to_owned();
    match (&seat.stuck, seat.doing.as_ref().map(|doing| &doing.mode)) {
        (Some(Stuck::PoorRounds(count)), _) => {
            ("stuck", v.fill("Stuck: {} poor tries", "卡住了：连续 {} 次没打好", &[count]))
        }
        (Some(Stuck::WrongKeys), _) => {
            ("stuck", said("Stuck: many wrong keys", "卡住了：错键很多"))
        }
        (Some(Stuck::Idle(minutes)), _) => {
            ("idle", v.fill("No key for {} min", "{} 分钟没按键", &[minutes]))
        }
        (None, Some(Some((game, _)))) if is_practice(v, game) => {
            ("working", said("Working", "正在练习"))
        }
        (None, Some(Some(_))) => ("playing", said("Playing", "正在玩游戏")),
        (None, Some(None)) => ("here", said("In the menu", "在菜单里")),
        (None, None) => ("away", said("Not here", "不在线")),
    }
}

fn tile(v: &Visit, seat: &Seat, current: &[Current]) -> Markup {
    let (style, words) = state(v, seat);
    let task = current
        .iter()
        .find(|(work, _)| seat.doing.as_ref().is_some_and(|d| d.task == Some(work.id)));
    let mode = seat.doing.as_ref().and_then(|doing| doing.mode.as_ref());
    let on_what = task
        .map(|(work, _)| work.terms.title.clone())
        .or(mode.map(|(game, mode)| v.mode_title(game, mode)));
    let spent = |is_practice: bool| {
        minutes(
            seat.today
                .iter()
                .filter(|round| round.passed.is_some() == is_practice)
                .map(|round| round.ticks),
        )
    };
    let last = seat.today.iter().rfind(|round| round.is_finished && round.speed.is_some());
    html! {
        li { a class={ "tile " (style) } href={ "/teach/pupil/" (seat.pupil.id) } {
            strong { (seat.pupil.name) }
            span.state { (words) }
            @if let Some(on_what) = on_what { span { (on_what) } }
            @if let Some(last) = last {
                span.last { (v.fill(
                    "Last: {} wpm, {} right",
                    "上一局：{} 词/分，正确率 {}",
                    &[&figure(last.speed, ""), &figure(last.accuracy, "%")],
                )) }
            }
            @if spent(true) > 0 {
                span.faint { (v.fill("Practice today: {} min", "今天练习 {} 分钟", &[&spent(true)])) }
            }
            @if spent(false) > 0 {
                span.faint { (v.fill("Play today: {} min", "今天游戏 {} 分钟", &[&spent(false)])) }
            }
            @for (work, passed) in current.iter().filter(|(work, _)| work.is_for(seat.pupil.id)).take(TASKS_SHOWN) {
                @let passed = passed.get(&seat.pupil.id).copied().unwrap_or(0);
                span.task.done[passed >= work.steps] {
                    span { (work.terms.title) }
                    b { @if passed >= work.steps { "✓ " (v.say("done", "完成")) } @else { (passed) "/" (work.steps) } }
                }
            }
        } }
    }
}

/// The mode in which a class races: that of a room, in a game that has a report.
fn race_mode(v: &Visit) -> Option<&'static RoomMode> {
    v.app.room_modes.iter().copied().find(|mode| is_practice(v, mode.mode.game))
}

fn standings(v: &Visit, race: &OpenRace, seats: &[Seat]) -> Markup {
    let is_of_race = |round: &&Played| {
        round.mode == race.mode && round.at >= race.opened_at && round.speed.is_some()
    };
    let mut results = Vec::from_iter(
        seats.iter().filter_map(|s| Some((&s.pupil.name, s.today.iter().rfind(is_of_race)?))),
    );
    results.sort_by(|(_, a), (_, b)| b.speed.unwrap_or(0.0).total_cmp(&a.speed.unwrap_or(0.0)));
    let ready = race.members.iter().filter(|(_, is_ready)| *is_ready).count();
    html! {
        section.panel {
            h2 { (v.say("The race", "比赛")) }
            p { (v.fill(
                "In the room: {}. Ready: {}.",
                "已进入 {} 人，已准备 {} 人。",
                &[&race.members.len(), &ready],
            )) }
            ol.standings {
                @for (name, round) in results {
                    li { strong { (name) } " " (v.fill(
                        "{} wpm, {} right",
                        "{} 词/分，正确率 {}",
                        &[&figure(round.speed, ""), &figure(round.accuracy, "%")],
                    )) }
                }
            }
        }
    }
}

fn switches(v: &Visit, class: &Class, all: &[Assignment]) -> Markup {
    html! {
        div.switches.screen {
            form.row method="post" action=(class_path(class.id, "/games")) {
                @if class.closed_until > time::now() {
                    span { (v.fill(
                        "Other games are closed until {}.",
                        "其他游戏关闭到 {}。",
                        &[&time::local(class.closed_until).strftime("%H:%M")],
                    )) }
                    button name="minutes" value="0" { (v.say("Open them", "重新开放")) }
                } @else {
                    select name="minutes" aria-label=(v.say("For how long", "关闭多久")) {
                        @for minutes in CLOSING_MINUTES {
                            option value=(minutes) selected[minutes == 45] {
                                (v.fill("{} minutes", "{} 分钟", &[&minutes]))
                            }
                        }
                    }
                    button { (v.say("Close the other games", "关闭其他游戏")) }
                }
            }
            form.row method="post" action=(class_path(class.id, "/race")) {
                @if v.app.live.race(class.id).is_some() {
                    button.main name="do" value="start" { (v.say("Go!", "开始！")) }
                    button name="do" value="end" { (v.say("End the race", "结束比赛")) }
                } @else if race_mode(v).is_some() {
                    select name="work" aria-label=(v.say("The race's words", "比赛用的单词")) {
                        option value="" { (v.say("Common words", "常用单词")) }
                        @for work in all.iter().rev().filter(|work| work.has_file) {
                            option value=(work.id) { (work.terms.title) }
                        }
                    }
                    button name="do" value="open" { (v.say("Start a race", "发起比赛")) }
                }
            }
        }
    }
}

fn first_steps(v: &Visit, class: &Class) -> Markup {
    html! {
        ol.steps.screen {
            li { a href=(class_path(class.id, "/cards")) { (v.say("Print the cards", "打印登录卡")) } }
            li { a href=(class_path(class.id, "/work")) { (v.say("Set the first assignment", "布置第一份作业")) } }
            li { span { (v.say("Pupils sign in at ", "学生打开 ")) code { (v.app.pupils_address().trim_start_matches("http://")) "/c" } } }
        }
    }
}

pub fn page(v: &Visit, class: &Class) -> Page {
    let now = time::now();
    let (mut seats, mut current) = (Vec::new(), Vec::new());
    let all = v.read(|db| {
        let since = time::start_of_day(now).min(now - LATELY);
        for pupil in pupils::of(db, class.id)? {
            let (doing, today) = (v.app.live.doing(pupil.id), rounds::since(db, pupil.id, since)?);
            seats.push(Seat { stuck: stuck(doing.as_ref(), &today, now), pupil, doing, today });
        }
        let (all, today) = (assignments::of(db, class.id)?, time::day_of(now));
        for work in all.iter().filter(|work| !work.is_late_on(today)) {
            current.push((work.clone(), results::passed_by_pupil(db, work.id)?));
        }
        Ok(all)
    })?;
    let count =
        |styles: &[&str]| seats.iter().filter(|seat| styles.contains(&state(v, seat).0)).count();
    let counts = [
        ("working", count(&["working"]), v.say("working", "正在练习")),
        ("stuck", count(&["stuck", "idle"]), v.say("may need you", "可能需要帮助")),
        ("playing", count(&["playing", "here"]), v.say("playing or in the menu", "在玩或在菜单里")),
        ("away", count(&["away"]), v.say("not here", "不在线")),
    ];
    let title = v.say("Now", "现在");
    let body = html! {
        div.heading { h1 { (title) } (switches(v, class, &all)) }
        (closed_doors(v))
        @if all.is_empty() { (first_steps(v, class)) }
        p #lost .trouble hidden {
            (v.say("The server cannot be reached, so this page may be out of date.", "连不上服务器，此页可能不是最新的。"))
        }
        div #live {
            ul.counts {
                @for (style, count, label) in counts { li class=(style) { b { (count) } " " (label) } }
            }
            @if let Some(race) = v.app.live.race(class.id) { (standings(v, &race, &seats)) }
            ul.tiles { @for seat in &seats { (tile(v, seat, &current)) } }
        }
    };
    layout::class_page(v, class, Tab::Now, title, body)
}

pub fn close_games(v: &Visit, class: &Class) -> Page {
    let minutes = v.form.number::<i64>("minutes").unwrap_or(0).clamp(0, 8 * 60);
    v.write(|db| classes::close_games(db, class.id, time::now() + minutes * MINUTE))?;
    v.app.live.changed(class.id);
    go_to(&class_path(class.id, ""))
}

/// The file of the class's assignment that the form names, if it names one.
fn race_flags(v: &Visit, class: &Class, mode: &RoomMode) -> Result<Flags> {
    let chosen = v.read(|db| assignments::get(db, v.form.number("work").unwrap_or(0)))?;
    let Some(chosen) = chosen.filter(|work| work.class == class.id) else {
        return Ok(Flags::default());
    };
    let file = v.read(|db| assignments::work(db, chosen.id))?.file;
    fangkuai_class::Work { file, ..Default::default() }.flags(mode.mode, 1)
}

pub fn race(v: &Visit, class: &Class) -> Page {
    match (v.form.text("do"), v.app.live.race(class.id)) {
        // If the channel is full, the race is about to start anyway.
        ("start", Some(open)) => _ = open.starter.try_send(()),
        ("open", None) => {
            let mode = race_mode(v).context("no game has a race")?;
            let host = v.teacher.as_ref().map_or("", |teacher| &teacher.name);
            race::open(&v.app, class.id, mode, &race_flags(v, class, mode)?, host)?;
        }
        ("end", _) => race::end(&v.app, class.id),
        _ => {}
    }
    go_to(&class_path(class.id, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn round(passed: bool, accuracy: f64) -> Played {
        Played {
            is_finished: true,
            passed: Some(passed),
            accuracy: Some(accuracy),
            ..Played::default()
        }
    }

    #[test]
    fn three_poor_rounds_many_wrong_keys_or_a_silent_minute_mean_stuck() {
        let rounds = [round(true, 99.0), round(false, 85.0), round(true, 70.0), round(false, 88.0)];
        assert_eq!(stuck(None, &rounds, 0), Some(Stuck::PoorRounds(3)));
        assert_eq!([stuck(None, &rounds[..3], 0), stuck(None, &rounds, LATELY)], [None, None]);
        let doing = |hits, misses, idle_seconds| {
            stuck(
                Some(&Doing { is_playing: true, hits, misses, idle_seconds, ..Doing::default() }),
                &[],
                0,
            )
        };
        assert_eq!([doing(2, 5, 50), doing(40, 5, 0)], [None, None]);
        assert_eq!(
            [doing(8, 8, 0), doing(0, 0, 130)],
            [Some(Stuck::WrongKeys), Some(Stuck::Idle(2))]
        );
    }
}
