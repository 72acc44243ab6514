//! How a class has done an assignment.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rusqlite::Connection;

use super::assignments::Assignment;
use super::pupils::Pupil;
use super::rounds::{self, Played};
use super::sql;
use super::time::day_of;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    NotBegun,
    Begun,
    Done,
    DoneLate,
}

/// One pupil's work on one assignment.
pub struct Outcome {
    pub status: Status,
    pub passed_steps: usize,
    /// Her finished rounds.
    pub tries: usize,
    /// The means of each step's best round, which is its most accurate one that passed, if any did.
    pub speed: Option<f64>,
    pub accuracy: Option<f64>,
    pub last: Option<Played>,
}

/// A word or a key, how many pupils missed it, and how often in all.
pub struct Missed {
    pub text: String,
    pub pupils: usize,
    pub times: usize,
}

pub fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let values = Vec::from_iter(values);
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

pub fn outcome(db: &Connection, assignment: &Assignment, pupil: i64) -> Result<Outcome> {
    let query = "SELECT step, round FROM attempts WHERE assignment = ?1 AND pupil = ?2";
    let mut attempts = Vec::new();
    for (step, round) in
        sql::all::<(u32, i64)>(db, query, [assignment.id, pupil], |row| row.try_into())?
    {
        attempts.push((step, rounds::get(db, round)?));
    }
    attempts.sort_by_key(|(_, round)| (round.at, round.id));
    let (mut best, mut first_passed) = (BTreeMap::<u32, &Played>::new(), BTreeMap::new());
    let merit = |round: &Played| (round.passed, round.accuracy, round.speed);
    for (step, round) in attempts.iter().filter(|(_, round)| round.is_finished) {
        if best.get(step).is_none_or(|before| merit(round) > merit(before)) {
            best.insert(*step, round);
        }
        if round.passed == Some(true) {
            first_passed.entry(*step).or_insert(round.at);
        }
    }
    let done_at =
        first_passed.values().max().filter(|_| first_passed.len() >= assignment.steps as usize);
    Ok(Outcome {
        status: match done_at {
            Some(&at) if assignment.is_late_on(day_of(at)) => Status::DoneLate,
            Some(_) => Status::Done,
            None if attempts.is_empty() => Status::NotBegun,
            None => Status::Begun,
        },
        passed_steps: first_passed.len(),
        tries: attempts.iter().filter(|(_, round)| round.is_finished).count(),
        speed: mean(best.values().filter_map(|round| round.speed)),
        accuracy: mean(best.values().filter_map(|round| round.accuracy)),
        last: attempts.last().map(|(_, round)| round.clone()),
    })
}

/// By the ids of the pupils who have passed any: how many steps they have.
pub fn passed_by_pupil(db: &Connection, assignment: i64) -> Result<BTreeMap<i64, u32>> {
    let query = "SELECT pupil, count(DISTINCT step) FROM attempts
        WHERE assignment = ?1 AND passed GROUP BY pupil";
    Ok(sql::all::<(i64, u32)>(db, query, [assignment], |row| row.try_into())?.into_iter().collect())
}

/// The words and the keys that these pupils missed. Those that most of them missed come first.
pub fn missed(db: &Connection, assignment: i64, pupils: &[Pupil]) -> Result<[Vec<Missed>; 2]> {
    let mut counts: [BTreeMap<String, (BTreeSet<i64>, usize)>; 2] = Default::default();
    let query = "SELECT missed FROM attempts WHERE assignment = ?1 AND pupil = ?2";
    for pupil in pupils {
        for text in sql::all(db, query, [assignment, pupil.id], |row| row.get::<_, String>(0))? {
            let (words, keys): (Vec<String>, String) = serde_json::from_str(&text)?;
            let keys = keys.chars().map(String::from).collect();
            for (count, texts) in counts.iter_mut().zip([words, keys]) {
                for text in texts {
                    let (who, times) = count.entry(text).or_default();
                    who.insert(pupil.id);
                    *times += 1;
                }
            }
        }
    }
    Ok(counts.map(|count| {
        let all =
            count.into_iter().map(|(text, (who, times))| Missed { text, pupils: who.len(), times });
        let mut all = Vec::from_iter(all);
        all.sort_by_key(|missed| std::cmp::Reverse((missed.pupils, missed.times)));
        all
    }))
}
