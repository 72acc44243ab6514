//! The work that a teacher has set, and which rounds were steps of it.

use anyhow::Result;
use fangkuai_class::Work;
use fangkuai_class::protocol::Task;
use jiff::civil::Date;
use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};

use super::check::Checked;
use super::pupils::Pupil;
use super::sql;
use super::time::{DAY, day_of, now};

/// Work that is not done stays on a pupil's screen for so long after its day.
const SHOWN_WHEN_LATE: i64 = 28 * DAY;
/// So many missed words and keys are kept of one round.
const MOST_MISSED: usize = 200;
const COLUMNS: &str = "id, class, title, due, for_all, game, mode, steps, has_file";

/// What a teacher can change after it has been set.
#[derive(Clone, Serialize, Deserialize)]
pub struct Terms {
    pub title: String,
    /// As `2027-01-31`.
    pub due: String,
    /// `None` for the whole class, with those who join it later.
    pub pupils: Option<Vec<i64>>,
}

#[derive(Clone)]
pub struct Assignment {
    pub id: i64,
    pub class: i64,
    pub terms: Terms,
    pub game: String,
    pub mode: String,
    pub steps: u32,
    pub has_file: bool,
}

impl Assignment {
    pub fn is_for(&self, pupil: i64) -> bool {
        self.terms.pupils.as_ref().is_none_or(|pupils| pupils.contains(&pupil))
    }

    pub fn is_late_on(&self, day: Date) -> bool {
        day.to_string() > self.terms.due
    }
}

fn read(db: &Connection, condition: &str, id: i64) -> Result<Vec<Assignment>> {
    let assignment = |row: &Row| {
        let pupils = (!row.get::<_, bool>(4)?).then(Vec::new);
        Ok(Assignment {
            id: row.get(0)?,
            class: row.get(1)?,
            terms: Terms { title: row.get(2)?, due: row.get(3)?, pupils },
            game: row.get(5)?,
            mode: row.get(6)?,
            steps: row.get(7)?,
            has_file: row.get(8)?,
        })
    };
    let query = format!("SELECT {COLUMNS} FROM assignments WHERE {condition} ORDER BY due, id");
    let mut all = sql::all(db, &query, [id], assignment)?;
    for Assignment { id, terms, .. } in &mut all {
        if let Some(pupils) = &mut terms.pupils {
            let query = "SELECT pupil FROM assigned WHERE assignment = ?1";
            *pupils = sql::all(db, query, [*id], |row| row.get(0))?;
        }
    }
    Ok(all)
}

/// What is due soonest comes first.
pub fn of(db: &Connection, class: i64) -> Result<Vec<Assignment>> {
    read(db, "class = ?1", class)
}

pub fn get(db: &Connection, id: i64) -> Result<Option<Assignment>> {
    Ok(read(db, "id = ?1", id)?.pop())
}

pub fn work(db: &Connection, id: i64) -> Result<Work> {
    let text: String =
        db.query_row("SELECT work FROM assignments WHERE id = ?1", [id], |row| row.get(0))?;
    Ok(serde_json::from_str(&text)?)
}

pub fn add(db: &Connection, class: i64, terms: &Terms, work: &Work) -> Result<i64> {
    let change = "INSERT INTO assignments VALUES (NULL, ?1, '', '', 1, ?2, ?3, ?4, ?5, ?6)";
    let (steps, text) = (work.steps().count() as u32, serde_json::to_string(work)?);
    db.execute(change, params![class, work.game, work.mode, steps, work.file.is_some(), text])?;
    let id = db.last_insert_rowid();
    set_terms(db, id, terms)?;
    Ok(id)
}

/// Pupils of any other class are left out.
pub fn set_terms(db: &Connection, id: i64, terms: &Terms) -> Result<()> {
    let change = "UPDATE assignments SET title = ?2, due = ?3, for_all = ?4 WHERE id = ?1";
    db.execute(change, params![id, terms.title, terms.due, terms.pupils.is_none()])?;
    db.execute("DELETE FROM assigned WHERE assignment = ?1", [id])?;
    for &pupil in terms.pupils.iter().flatten() {
        let change = "INSERT OR IGNORE INTO assigned SELECT assignments.id, pupils.id
            FROM assignments JOIN pupils USING (class) WHERE assignments.id = ?1 AND pupils.id = ?2";
        db.execute(change, [id, pupil])?;
    }
    Ok(())
}

/// The pupils' rounds stay.
pub fn delete(db: &Connection, id: i64) -> Result<()> {
    db.execute("DELETE FROM assignments WHERE id = ?1", [id])?;
    Ok(())
}

pub fn passed_steps(db: &Connection, assignment: i64, pupil: i64) -> Result<Vec<u32>> {
    let query =
        "SELECT DISTINCT step FROM attempts WHERE assignment = ?1 AND pupil = ?2 AND passed";
    sql::all(db, query, [assignment, pupil], |row| row.get(0))
}

/// Each assignment's id and step that a round is. After its day a step counts only until it is
/// passed, so that one week's test does not go on collecting the results of the next.
pub fn steps_of(db: &Connection, pupil: &Pupil, round: &Checked) -> Result<Vec<(i64, u32)>> {
    let Some(marks) = &round.marks else { return Ok(Vec::new()) };
    let start = round.playback.round().start();
    let mut steps = Vec::new();
    for assignment in of(db, pupil.class)? {
        if assignment.game != start.mode.game || assignment.mode != start.mode.name {
            continue;
        }
        let is_late = assignment.is_late_on(day_of(round.at));
        let done = passed_steps(db, assignment.id, pupil.id)?;
        if !(is_late && done.len() >= assignment.steps as usize)
            && let Some(step) =
                work(db, assignment.id)?.step_of(start.mode, &start.setup, marks, &done)
            && !(is_late && done.contains(&step))
        {
            steps.push((assignment.id, step));
        }
    }
    Ok(steps)
}

/// Notes that the round of this id was these steps.
pub fn add_attempts(db: &Connection, id: i64, round: &Checked, steps: &[(i64, u32)]) -> Result<()> {
    let Some(marks) = &round.marks else { return Ok(()) };
    let words = Vec::from_iter(marks.missed_words.iter().take(MOST_MISSED));
    let keys = String::from_iter(marks.missed_keys.iter().take(MOST_MISSED));
    let missed = serde_json::to_string(&(words, keys))?;
    for (assignment, step) in steps {
        // The join leaves out an assignment that has been deleted meanwhile.
        let change = "INSERT INTO attempts SELECT assignments.id, rounds.id, pupil, ?3, passed, ?4
            FROM assignments, rounds WHERE assignments.id = ?1 AND rounds.id = ?2";
        db.execute(change, params![assignment, id, step, missed])?;
    }
    Ok(())
}

/// What a pupil's screen lists, without each one's work.
pub fn tasks(db: &Connection, pupil: &Pupil) -> Result<Vec<Task>> {
    let (today, earliest) = (day_of(now()), day_of(now() - SHOWN_WHEN_LATE));
    let mut tasks = Vec::new();
    for assignment in of(db, pupil.class)? {
        if !assignment.is_for(pupil.id) || assignment.is_late_on(earliest) {
            continue;
        }
        let done = passed_steps(db, assignment.id, pupil.id)?;
        let (is_done, is_late) =
            (done.len() >= assignment.steps as usize, assignment.is_late_on(today));
        if !(is_done && is_late) {
            let Assignment { id, terms: Terms { title, due, .. }, .. } = assignment;
            tasks.push(((is_done, is_late), Task { id, title, due, work: None, done }));
        }
    }
    tasks.sort_by_key(|(place, _)| *place);
    Ok(tasks.into_iter().map(|(_, task)| task).collect())
}
