//! The stars that a lesson earns, and those that a player has earned.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use fangkuai_kit::read_progress;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::plan::LESSONS;
use crate::history::{History, Mark};
use crate::layout::Layout;

pub const MOST_STARS: u8 = 3;
/// The percent of right keys for one star, which passes the lesson, and for two.
pub const ACCURACY_FOR_STARS: [u32; 2] = [90, 96];

/// Speed counts only once accuracy has earned two stars.
pub fn stars_for(mark: Mark, goal_wpm: u32) -> u8 {
    let [for_one, for_two] = ACCURACY_FOR_STARS;
    let accuracy = mark.accuracy.whole();
    if accuracy < for_one {
        0
    } else if accuracy < for_two {
        1
    } else if mark.wpm.whole() < goal_wpm {
        2
    } else {
        MOST_STARS
    }
}

/// The best stars of each lesson, up to the last lesson that was played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stars(Vec<u8>);

impl Stars {
    pub fn check(&self) -> Result<()> {
        let fits = self.0.len() <= LESSONS && self.0.iter().all(|&stars| stars <= MOST_STARS);
        ensure!(fits, "the course has no such stars");
        Ok(())
    }

    pub fn of(&self, lesson: usize) -> u8 {
        self.0.get(lesson).copied().unwrap_or(0)
    }

    pub fn earn(&mut self, lesson: usize, stars: u8) {
        self.0.resize(self.0.len().max(lesson + 1), 0);
        self.0[lesson] = self.0[lesson].max(stars);
    }

    pub fn total(&self) -> u32 {
        self.0.iter().map(|&stars| u32::from(stars)).sum()
    }

    pub fn first_not_passed(&self) -> Option<usize> {
        (0..LESSONS).find(|&lesson| self.of(lesson) == 0)
    }

    /// The first lesson that is not passed or, after the course, the first with the fewest stars.
    pub fn place(&self) -> usize {
        (0..LESSONS).min_by_key(|&lesson| self.of(lesson)).unwrap_or(0)
    }

    /// The lesson that follows a round of this one.
    pub fn after(&self, lesson: usize) -> usize {
        match self.of(lesson) {
            0 => lesson,
            _ if lesson + 1 < LESSONS => lesson + 1,
            _ => self.place(),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    /// The layout of the latest lesson.
    pub layout: Layout,
    pub stars: BTreeMap<Layout, Stars>,
    #[serde(flatten)]
    pub history: History,
}

impl Progress {
    pub fn read(stored: &Value) -> Result<Progress> {
        let progress: Progress = read_progress(stored)?;
        for stars in progress.stars.values() {
            stars.check()?;
        }
        progress.history.check()?;
        Ok(progress)
    }

    pub fn stars_on(&self, layout: Layout) -> Stars {
        self.stars.get(&layout).cloned().unwrap_or_default()
    }

    /// The number, from 1, of the first lesson that is not passed, or of the last.
    pub fn lesson_reached(&self) -> usize {
        self.stars_on(self.layout).first_not_passed().map_or(LESSONS, |lesson| lesson + 1)
    }

    pub fn total_stars(&self) -> u32 {
        self.stars_on(self.layout).total()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tally::Hundredths;

    #[test]
    fn accuracy_earns_two_stars_before_speed_earns_any() {
        let rounds = [(90, 8999), (90, 9000), (90, 9599), (3, 9600), (9, 10000), (10, 9600)];
        let stars = |(wpm, right): (u32, u32)| {
            stars_for(Mark { wpm: Hundredths(100 * wpm), accuracy: Hundredths(right) }, 10)
        };
        assert_eq!(rounds.map(stars), [0, 1, 1, 2, 2, 3]);
    }

    #[test]
    fn a_worse_round_takes_no_star_away_and_after_the_course_the_weakest_lesson_is_next() {
        let mut stars = Stars::default();
        assert_eq!((stars.place(), stars.after(0)), (0, 0));
        for lesson in 0..LESSONS {
            stars.earn(lesson, if lesson == 9 { 1 } else { 3 });
        }
        stars.earn(4, 0);
        assert_eq!((stars.after(4), stars.after(LESSONS - 1), stars.total()), (5, 9, 106));
    }
}
