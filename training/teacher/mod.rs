//! Training by way of a teacher: a network far too slow for the engine, which learns from its own
//! games. The engine's network then learns its verdicts, as its student.

mod card;
mod hall;
mod line;
mod player;
#[cfg(test)]
mod tests;
mod tree;
mod worker;

use std::num::{NonZeroU16, NonZeroU32};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use self::card::Card;
use self::hall::Hall;
use self::player::Manner;
use self::tree::Heat;
use self::worker::{Pupil, Worker};
use crate::folder::Folder;
use crate::lessons::{Lesson, lessons};
use crate::parallel::in_parallel;
use crate::selfplay::Game;
use crate::{progress, round_file};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/training/teacher/worker.py");
/// The games of a hall last about as long as a round, when a tray has this part of its lessons.
const LESSONS_A_PLAYER: usize = 64;
/// The parts in which a round's learning is asked for, each a step of the progress bar.
const PARTS: usize = 8;

/// What one of the two networks does in a round.
struct Course {
    pupil: Pupil,
    manner: Manner,
    /// New positions, in multiples of `--lessons`.
    positions: usize,
    /// How many times it meets each, on average.
    repeats: usize,
    /// It draws them from so many of the last rounds.
    rounds_remembered: usize,
}

/// The teacher learns what its searches found.
const TEACHER: Course = Course {
    pupil: Pupil::Teacher,
    manner: Manner { heats: &[Heat::new(8, 1), Heat::new(4, 4), Heat::new(2, 8)], branch_every: 8 },
    positions: 1,
    repeats: 4,
    rounds_remembered: 8,
};

/// The student learns every verdict that the teacher gives in short searches. Like the engine's
/// search, they meet many positions that follow a poor move.
const STUDENT: Course = Course {
    pupil: Pupil::Student,
    manner: Manner { heats: &[Heat::new(4, 1), Heat::new(2, 2)], branch_every: 3 },
    positions: 8,
    repeats: 5,
    rounds_remembered: 4,
};

#[derive(Args)]
#[command(next_help_heading = "With a teacher")]
pub struct TeacherOptions {
    /// Trains a large network for --rounds, and new weights from its verdicts. It needs PyTorch, and
    /// uses a GPU if there is one
    #[arg(long)]
    pub teacher: bool,
    /// Positions that the teacher searches in each round
    #[arg(long, default_value = "262144", requires = "teacher")]
    lessons: NonZeroU32,
    /// Rounds in which the new weights learn from the teacher
    #[arg(long, default_value = "16", requires = "teacher")]
    pub student_rounds: NonZeroU16,
    /// The Python that has PyTorch and NumPy
    #[arg(long, default_value = "python3", requires = "teacher")]
    python: PathBuf,
    /// The worker's script, if the source has moved since this program was built
    #[arg(long, default_value = SCRIPT, requires = "teacher")]
    worker: PathBuf,
}

pub struct School<'a> {
    options: &'a TeacherOptions,
    folder: &'a Folder,
    worker: Worker,
    threads: usize,
}

impl<'a> School<'a> {
    pub fn open(options: &'a TeacherOptions, folder: &'a Folder, threads: usize) -> Result<Self> {
        let players = (options.lessons.get() as usize).div_ceil(LESSONS_A_PLAYER);
        let worker =
            Worker::start(&options.python, &options.worker, &folder.path(&round_file(0)), players)?;
        Ok(School { options, folder, worker, threads })
    }

    /// The file of a student's weights. The teacher begins with the engine's `games`.
    pub fn graduate(
        &mut self,
        rounds: u16,
        games: impl FnOnce() -> Result<Vec<Game>>,
    ) -> Result<Vec<u8>> {
        let teacher_file = |round| format!("teacher-{round}.pt");
        if !(0..=rounds).any(|round| self.folder.path(&teacher_file(round)).exists()) {
            self.learn_games(&games()?)?;
            self.save(Pupil::Teacher, &teacher_file(0))?;
        }
        self.take(&TEACHER, rounds, teacher_file)?;
        let student_rounds = self.options.student_rounds.get();
        self.take(&STUDENT, student_rounds, |round| format!("student-{rounds}-{round}.pt"))?;
        self.worker.student_file()
    }

    fn save(&mut self, pupil: Pupil, name: &str) -> Result<()> {
        self.worker.ask(json!(["save", pupil, self.folder.path(name)])).map(drop)
    }

    fn learn_games(&mut self, games: &[Game]) -> Result<()> {
        let card = |lesson: Lesson| {
            let (mut position, side) = lesson.position();
            let mut card = Card::of(&mut position, side).with_chance(lesson.chance);
            card.set_choices(lesson.best.map(|best| (best, 1.0)).into_iter());
            card
        };
        let cards_of = |game| lessons(game).into_iter().map(card).collect::<Vec<_>>();
        let cards = in_parallel(self.threads, games.iter().collect(), cards_of).concat();
        self.worker.ask(json!(["forget", cards.len()]))?;
        self.worker.remember(&cards)?;
        self.learn(&TEACHER, 0, 1, cards.len())
    }

    /// Takes a course from the last round that has left its file.
    fn take(&mut self, course: &Course, rounds: u16, file: impl Fn(u16) -> String) -> Result<()> {
        let last = (0..=rounds).rfind(|&round| self.folder.path(&file(round)).exists());
        if let Some(round) = last {
            self.worker.ask(json!(["load", course.pupil, self.folder.path(&file(round))]))?;
        }
        let first = last.unwrap_or(0) + 1;
        let positions = course.positions * self.options.lessons.get() as usize;
        let seed = (course.pupil as u64) << 48 | u64::from(first) << 32;
        let mut hall = Hall::open(&mut self.worker, seed, self.threads);
        self.worker.ask(json!(["forget", course.rounds_remembered * positions]))?;
        for round in first..=rounds {
            // The first games to end are the short ones, which alone would mislead.
            let wanted = if round == first { 2 * positions } else { positions };
            let bar = progress(format!("{:?} {round}: play", course.pupil), wanted as u64);
            hall.play(&mut self.worker, &course.manner, course.pupil, &bar)?;
            drop(bar);
            self.learn(course, round, rounds, positions)?;
            self.save(course.pupil, &file(round))?;
        }
        Ok(())
    }

    fn learn(&mut self, course: &Course, round: u16, rounds: u16, positions: usize) -> Result<()> {
        let bar = progress(format!("{:?} {round}: learn", course.pupil), PARTS as u64);
        let (samples, mut losses) = ((course.repeats * positions).div_ceil(PARTS), String::new());
        for part in 0..PARTS {
            let parts_done = usize::from(round.saturating_sub(1)) * PARTS + part;
            let done = parts_done as f64 / (usize::from(rounds) * PARTS) as f64;
            losses = self.worker.ask(json!(["learn", course.pupil, samples, done]))?;
            bar.inc(1);
        }
        drop(bar);
        println!("{:?} {round}: {losses}", course.pupil);
        Ok(())
    }
}
