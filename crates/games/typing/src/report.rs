//! The typing game's columns in the report of a class.

use std::collections::BTreeMap;

use anyhow::Result;
use fangkuai_kit::{ModeProgress, Phrase, ProgressOf, Report, ReportColumn, phrases};
use serde_json::{Value, json};

use super::history::History;
use super::{course, spelling, timed, trainer};

const WEAKEST_NAMED: usize = 3;
/// A key is weak if it costs at least this many times as much as the median key.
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

/// One mode's history, and the id of its last finished round. Ids sort by time.
struct Played {
    history: History,
    last_round: Option<String>,
}

impl Played {
    fn new(history: History, mode: &ModeProgress) -> Played {
        Played { history, last_round: mode.last_round.clone() }
    }
}

fn cells(progress_of: ProgressOf) -> Result<Vec<Value>> {
    let in_course = progress_of(course::MODE.name);
    let in_trainer = progress_of(trainer::MODE.name);
    let in_test = progress_of(timed::MODE.name);
    let in_spelling = progress_of(spelling::MODE.name);
    let course = course::Progress::read(&in_course.stored)?;
    let trainer = trainer::Progress::read(&in_trainer.stored)?;
    let mut played = vec![
        Played::new(course.history.clone(), &in_course),
        Played::new(trainer::rules_1::history_with_letter_times(&trainer), &in_trainer),
        Played::new(timed::history(&in_test.stored)?, &in_test),
        Played::new(spelling::Progress::read(&in_spelling.stored)?.history, &in_spelling),
    ];
    played.retain(|mode| !mode.history.marks.is_empty());

    // A mode with no stored rounds has no ids. `None` sorts first, so it counts as played long ago.
    let latest_mode = played.iter().max_by_key(|mode| (&mode.last_round, mode.history.lessons));
    // Drills are easier than tests, so both figures come from one mode.
    let at_first = latest_mode.and_then(|mode| mode.history.at_first());
    let now = latest_mode.and_then(|mode| mode.history.now());
    let lessons: u64 = played.iter().map(|mode| u64::from(mode.history.lessons)).sum();
    let has_course = !in_course.stored.is_null();
    let has_trainer = !in_trainer.stored.is_null();
    Ok(vec![
        json!(lessons),
        json!(has_course.then(|| course.lesson_reached())),
        json!(has_course.then(|| course.total_stars())),
        json!(has_trainer.then(|| trainer.open_letters().len())),
        json!(now.map(|mark| mark.wpm.to_f64())),
        json!(at_first.map(|mark| mark.wpm.to_f64())),
        json!(now.map(|mark| mark.accuracy.to_f64())),
        json!(at_first.map(|mark| mark.accuracy.to_f64())),
        json!(weakest_keys(&played)),
    ])
}

/// The keys that cost most over all modes, the worst first, with spaces between.
fn weakest_keys(played: &[Played]) -> Option<String> {
    let mut costs_by_key: BTreeMap<char, Vec<f64>> = BTreeMap::new();
    for (key, cost) in played.iter().flat_map(|mode| mode.history.key_costs()) {
        costs_by_key.entry(key).or_default().push(cost);
    }
    let mut weak = Vec::new();
    for (key, costs) in costs_by_key {
        let mean = costs.iter().sum::<f64>() / costs.len() as f64;
        if mean >= WEAK {
            weak.push((key, mean));
        }
    }
    if weak.is_empty() {
        return None;
    }
    weak.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let keys: Vec<String> =
        weak.iter().take(WEAKEST_NAMED).map(|(key, _)| key.to_string()).collect();
    Some(keys.join(" "))
}
