//! The typing game's columns in the report of a class.

use std::collections::BTreeMap;

use anyhow::Result;
use fangkuai_kit::{Phrase, ProgressOf, Report, ReportColumn, phrases};
use serde_json::{Value, json};

use super::history::{History, Mark};
use super::{course, timed, trainer};

const WEAKEST_NAMED: usize = 3;
/// A key is weak if it costs this much more than the usual one.
const WEAK: f64 = 1.1;

phrases! {
    width 160, size 1, lines 1 {
        LESSONS = "Typing lessons", "打字课次";
        PLACE = "Place in the course", "课程进度";
        STARS = "Stars in the course", "课程得星";
        LETTERS = "Letters in trainer", "已解锁的字母";
        WPM_NOW = "Words/min now", "现在的速度";
        WPM_FIRST = "Words/min at first", "起初的速度";
        ACCURACY_NOW = "Accuracy now", "现在的正确率";
        ACCURACY_FIRST = "Accuracy at first", "起初的正确率";
        WEAKEST = "Weakest keys", "最弱的键";
    }
    width 64, size 1, lines 1 {
        SHORT_LESSONS = "Lessons", "课次";
        SHORT_PLACE = "Course", "课程";
        SHORT_WPM = "WPM", "速度";
        SHORT_ACCURACY = "Right %", "正确率";
        SHORT_WEAKEST = "Weakest", "弱键";
    }
}

const fn column(name: &'static str, title: Phrase, short: Option<Phrase>) -> ReportColumn {
    let in_table = match short {
        Some(short) => Some((short, 68)),
        None => None,
    };
    ReportColumn { name, title, in_table }
}

pub const REPORT: Report = Report {
    columns: &[
        column("lessons", LESSONS, Some(SHORT_LESSONS)),
        column("course_lesson", PLACE, Some(SHORT_PLACE)),
        column("course_stars", STARS, None),
        column("trainer_letters", LETTERS, None),
        column("wpm_now", WPM_NOW, Some(SHORT_WPM)),
        column("wpm_at_first", WPM_FIRST, None),
        column("accuracy_now", ACCURACY_NOW, Some(SHORT_ACCURACY)),
        column("accuracy_at_first", ACCURACY_FIRST, None),
        column("weakest_keys", WEAKEST, Some(SHORT_WEAKEST)),
    ],
    cells,
};

/// One mode's history, and when the mode was first and last played, where that is known.
struct Played {
    history: History,
    dates: [Option<String>; 2],
}

fn cells(progress_of: ProgressOf) -> Result<Vec<Value>> {
    let stored = [&course::MODE, &trainer::MODE, &timed::MODE].map(|mode| progress_of(mode.name));
    let course = course::Progress::read(&stored[0])?;
    let trainer = trainer::Progress::read(&stored[1])?;
    let histories = [course.history.clone(), trainer.full_history(), timed::history(&stored[2])?];
    let played: Vec<Played> = (histories.into_iter().zip(&stored))
        .filter(|(history, _)| !history.marks.is_empty())
        .map(|(history, stored)| {
            let dates = ["_first", "_last"].map(|key| stored.get(key).map(Value::to_string));
            Played { history, dates }
        })
        .collect();
    // A mode whose rounds are no longer stored has no dates, and counts as played long ago.
    let first = played.iter().min_by_key(|mode| &mode.dates[0]);
    let now = played.iter().max_by_key(|mode| (&mode.dates[1], mode.history.lessons));
    let marks = [now.and_then(|m| m.history.now()), first.and_then(|m| m.history.at_first())];
    let [speed_now, speed_first] = marks.map(|mark| mark.map(|Mark(wpm, _)| wpm.to_f64()));
    let [right_now, right_first] = marks.map(|mark| mark.map(|Mark(_, right)| right.to_f64()));
    let (in_course, in_trainer) = (!stored[0].is_null(), !stored[1].is_null());
    Ok(vec![
        json!(played.iter().map(|mode| u64::from(mode.history.lessons)).sum::<u64>()),
        json!(in_course.then(|| course.lesson_reached())),
        json!(in_course.then(|| course.total_stars())),
        json!(in_trainer.then(|| trainer.open_letters().len())),
        json!(speed_now),
        json!(speed_first),
        json!(right_now),
        json!(right_first),
        json!(weakest_keys(&played)),
    ])
}

/// The keys that cost most over all modes, the worst first, with spaces between.
fn weakest_keys(played: &[Played]) -> Option<String> {
    let mut costs: BTreeMap<char, Vec<f64>> = BTreeMap::new();
    for (key, cost) in played.iter().flat_map(|mode| mode.history.key_costs()) {
        costs.entry(key).or_default().push(cost);
    }
    let mean =
        |(key, costs): (char, Vec<f64>)| (key, costs.iter().sum::<f64>() / costs.len() as f64);
    let mut weak: Vec<(char, f64)> =
        costs.into_iter().map(mean).filter(|key| key.1 >= WEAK).collect();
    weak.sort_by(|a, b| b.1.total_cmp(&a.1));
    let keys: Vec<String> = weak.iter().take(WEAKEST_NAMED).map(|key| key.0.into()).collect();
    (!keys.is_empty()).then(|| keys.join(" "))
}
