//! One lesson of the course, from its first key to its stars.

use fangkuai_kit::{Action, Sound};

use super::plan::{self, Step};
use super::progress::{self, MOST_STARS, Stars};
use crate::exercise::Exercise;
use crate::layout::Layout;
use crate::tally::Doubt;

#[derive(Clone)]
pub struct Lesson {
    /// The lesson's index in the course, from 0.
    pub index: usize,
    pub layout: Layout,
    pub exercise: Exercise,
    /// The player's best stars in every lesson. This lesson's are added when it ends.
    pub best: Stars,
    /// The stars of this round, once it is finished.
    pub earned: Option<u8>,
}

impl Lesson {
    pub fn step(&self) -> Step {
        plan::step(self.index)
    }

    pub fn act(&mut self, action: Action) -> Option<Sound> {
        match action {
            Action::Resumed => self.exercise.watch.note_pause(),
            Action::Char(typed) => {
                let sound = self.exercise.type_char(typed)?;
                return Some(if self.exercise.is_done() { self.finish() } else { sound });
            }
            _ => {}
        }
        None
    }

    /// A lesson with many pauses keeps the stars of its accuracy.
    fn finish(&mut self) -> Sound {
        let stars = progress::stars_for(self.exercise.mark(), self.step().stage.goal_wpm());
        let stars = match self.exercise.doubt() {
            Some(Doubt::TooQuick) => 0,
            Some(Doubt::TooManyPauses) => stars.min(MOST_STARS - 1),
            None => stars,
        };
        self.best.earn(self.index, stars);
        self.earned = Some(stars);
        match stars {
            0 => Sound::Land,
            MOST_STARS => Sound::LevelUp,
            _ => Sound::Win,
        }
    }
}
