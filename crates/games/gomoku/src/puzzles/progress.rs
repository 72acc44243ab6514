//! What a player's finished puzzles add up to: a rating for each rule, and the puzzles that return.

use std::collections::{BTreeMap, BTreeSet};

use fangkuai_gomoku_engine::Rule;
use serde::{Deserialize, Serialize};

use super::sets::{Origin, Puzzle, set};
use crate::problem::{Book, Problem};

const FIRST_RATING: u16 = 400;
const RATINGS: std::ops::RangeInclusive<i32> = 200..=3500;
/// The most that one puzzle can change a rating: at first, and after many puzzles.
const FIRST_STEP: i32 = 400;
const LAST_STEP: i32 = 40;
/// The large first steps only lead up, so that a beginner's first miss is no great fall.
const LARGEST_FALL: i32 = 50;
/// A missed puzzle returns after so many others.
const PUZZLES_BEFORE_RETURN: u32 = 4;
const MOST_MISSED: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub points: u16,
    /// How many puzzles it rests on.
    pub puzzles: u32,
}

impl Default for Rating {
    fn default() -> Rating {
        Rating { points: FIRST_RATING, puzzles: 0 }
    }
}

/// How an attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Clean,
    /// Solved with a hint that did not show the point.
    Helped,
    Missed,
}

impl Rating {
    /// Elo's update, in whole numbers so that every computer arrives at the same rating. The steps
    /// shrink as puzzles add up, which brings a strong player to hard puzzles within a dozen.
    pub fn after(self, puzzle_rating: u16, mark: Mark) -> Rating {
        let lead = i32::from(self.points) - i32::from(puzzle_rating);
        let expected = 500 + 500 * lead / (lead.abs() + 200);
        let scored = match mark {
            Mark::Clean => 1000,
            Mark::Helped => expected.min(500),
            Mark::Missed => 0,
        };
        let step = LAST_STEP.max(FIRST_STEP * 8 / (8 + self.puzzles.min(1000) as i32));
        let points =
            i32::from(self.points) + (step * (scored - expected) / 1000).max(-LARGEST_FALL);
        let points = points.clamp(*RATINGS.start(), *RATINGS.end()) as u16;
        Rating { points, puzzles: self.puzzles.saturating_add(1) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Missed {
    puzzle: Puzzle,
    /// It returns once so many puzzles have been played.
    due: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// By the rule's name.
    ratings: BTreeMap<String, Rating>,
    played: u32,
    /// The ids of the puzzles that were tried, and of the last one.
    seen: BTreeSet<u32>,
    pub last: Option<u32>,
    /// Whether the last one came from a set, and for the first time.
    last_was_new: bool,
    missed: Vec<Missed>,
    /// The book that was opened last. It is kept here so that only its first round has to hold it.
    pub book: Option<Book>,
}

impl Progress {
    pub fn rating(&self, rule: Rule) -> Rating {
        self.ratings.get(rule.name()).copied().unwrap_or_default()
    }

    pub fn has_seen(&self, id: u32) -> bool {
        self.seen.contains(&id)
    }

    /// Another try straight after the first counts for nothing, since the answer is still in mind.
    pub fn add(&mut self, puzzle: &Puzzle, mark: Mark) {
        if self.last.replace(puzzle.id) == Some(puzzle.id) {
            return;
        }
        self.played = self.played.saturating_add(1);
        let is_new = self.seen.insert(puzzle.id);
        self.last_was_new = is_new && puzzle.rating().is_some();
        if is_new && let Some(rating) = puzzle.rating() {
            let rule = puzzle.problem.rule;
            self.ratings.insert(rule.name().to_owned(), self.rating(rule).after(rating, mark));
        }
        self.missed.retain(|missed| missed.puzzle.id != puzzle.id);
        if mark != Mark::Clean {
            let due = self.played.saturating_add(PUZZLES_BEFORE_RETURN);
            self.missed.push(Missed { puzzle: puzzle.clone(), due });
        }
        if self.missed.len() > MOST_MISSED {
            self.missed.remove(0);
        }
    }

    /// Notes a problem that had nothing to solve, so that a book goes on after it.
    pub fn pass_over(&mut self, puzzle: &Puzzle) {
        self.last = Some(puzzle.id);
        self.seen.insert(puzzle.id);
    }

    /// The next puzzle. Wins that the player missed in games, and puzzles that return, take turns
    /// with new ones, so that they never crowd those out.
    pub fn pick(&self, rule: Rule, own: &[Problem]) -> Puzzle {
        let is_new = |problem: &&Problem| problem.rule == rule && !self.has_seen(problem.id());
        let own =
            own.iter().rfind(is_new).map(|problem| Puzzle::new(problem.clone(), Origin::Game));
        let returning = self.missed.iter().filter(|missed| {
            missed.puzzle.problem.rule == rule && Some(missed.puzzle.id) != self.last
        });
        let due = returning.clone().find(|missed| missed.due <= self.played);
        let personal = own.or(due.map(|missed| missed.puzzle.clone()));
        if let Some(puzzle) = personal.clone().filter(|_| self.last_was_new || self.played == 0) {
            return puzzle;
        }
        let points = self.rating(rule).points;
        let distance = |puzzle: &Puzzle| puzzle.rating().unwrap_or(0).abs_diff(points);
        let set = set(rule);
        let nearest = set
            .iter()
            .filter(|puzzle| !self.has_seen(puzzle.id))
            .min_by_key(|puzzle| distance(puzzle));
        let waiting = || returning.map(|missed| missed.puzzle.clone()).next();
        let found = nearest.cloned().or(personal).or_else(waiting);
        // Once every puzzle has been solved, the set goes round in its order.
        found.unwrap_or_else(|| set[self.played as usize % set.len()].clone())
    }

    /// The index of the problem at which to go on with these: after the last one if that is among
    /// them, and otherwise the first that was not tried.
    pub fn place_in(&self, ids: &[u32]) -> usize {
        match ids.iter().position(|&id| Some(id) == self.last) {
            Some(last) => (last + 1) % ids.len(),
            None => ids.iter().position(|&id| !self.has_seen(id)).unwrap_or(0),
        }
    }
}
