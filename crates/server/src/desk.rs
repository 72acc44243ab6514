//! What a pupil's requests do in the database.

use anyhow::Result;
use fangkuai_class::protocol::{Contents, Parcel, SentRound, Today, Verdict};

use crate::live::Live;
use crate::school::pupils::{self, Pupil};
use crate::school::time::now;
use crate::school::{School, assignments, check, classes, progress, rounds};

/// `known` has the ids of the tasks whose work the connection has had.
pub fn today(school: &School, live: &Live, pupil: &Pupil, known: &[i64]) -> Result<Today> {
    school.read(|db| {
        let mut tasks = assignments::tasks(db, pupil)?;
        for task in tasks.iter_mut().filter(|task| !known.contains(&task.id)) {
            task.work = Some(assignments::work(db, task.id)?);
        }
        let closed_until = classes::get(db, pupil.class)?.map_or(0, |class| class.closed_until);
        Ok(Today {
            name: pupil.name.clone(),
            tasks,
            closed_for: (closed_until - now()).try_into().unwrap_or(0),
            race: live.race(pupil.class).map(|open| open.race),
        })
    })
}

/// A verdict of `Kept` is given only once the parcel is on the disk.
pub fn deliver(school: &School, Parcel { sender, contents }: Parcel) -> Result<Verdict> {
    let Some((pupil, player)) = school.read(|db| pupils::of_sender(db, &sender))? else {
        return Ok(Verdict::NotNow("the card that it was played with no longer works".into()));
    };
    match contents {
        Contents::Round(round) => add_round(school, &pupil, &player, round),
        Contents::Settings(text) => {
            let is_kept = school.write(|db| pupils::set_settings(db, pupil.id, &text))?;
            Ok(if is_kept { Verdict::Kept } else { Verdict::Refused("it is too large".into()) })
        }
    }
}

fn add_round(school: &School, pupil: &Pupil, player: &str, round: SentRound) -> Result<Verdict> {
    let round = match check::check(round, player, school.catalog) {
        Ok(round) => round,
        Err(verdict) => return Ok(verdict),
    };
    let steps = school.read(|db| assignments::steps_of(db, pupil, &round))?;
    school.write(|db| {
        let id = match rounds::add(db, pupil.id, &round)? {
            Ok(id) => id,
            Err(verdict) => return Ok(verdict),
        };
        assignments::add_attempts(db, id, &round, &steps)?;
        progress::add(db, pupil.id, &round)?;
        Ok(Verdict::Kept)
    })
}
