//! What a speller has reached: the missed words with the days on which they come again, and the
//! place in each long list.

use anyhow::{Result, ensure};
use fangkuai_kit::read_progress;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::card::Card;
use crate::history::History;
use crate::word::{LONGEST_MEANING, fault};

/// The days until a missed word comes again: after the miss, and after each time that it is right.
const GAPS: [u32; 4] = [1, 3, 7, 14];
const LONGEST_GAP: u32 = GAPS[GAPS.len() - 1];
const MISSED_KEPT: usize = 1000;
const PLACES_KEPT: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Missed {
    #[serde(flatten)]
    pub card: Card,
    /// In days since 1970.
    pub due: u32,
    /// On how many of its days it has been right since it was missed.
    pub right: usize,
}

impl Missed {
    /// A day that is further off than any gap comes from a clock that was wrong.
    pub fn is_due(&self, day: u32) -> bool {
        self.due <= day || self.due - day > LONGEST_GAP
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    #[serde(flatten)]
    pub history: History,
    /// The one that was missed longest ago comes first.
    pub missed: Vec<Missed>,
    /// For each list that takes several rounds, its checksum and the index of its next word.
    places: Vec<(u32, usize)>,
}

impl Progress {
    pub fn read(stored: &Value) -> Result<Progress> {
        let progress: Progress = read_progress(stored)?;
        progress.check()?;
        Ok(progress)
    }

    pub fn check(&self) -> Result<()> {
        let is_sound = |Missed { card, right, .. }: &Missed| {
            fault(&card.word).is_none()
                && card.meaning.chars().count() <= LONGEST_MEANING
                && *right < GAPS.len()
        };
        ensure!(self.missed.iter().all(is_sound), "a missed word is damaged");
        let fits = self.missed.len() <= MISSED_KEPT && self.places.len() <= PLACES_KEPT;
        ensure!(fits, "there are too many missed words or lists");
        self.history.check()
    }

    pub fn place_in(&self, list: u32) -> usize {
        self.places.iter().find(|&&(known, _)| known == list).map_or(0, |&(_, place)| place)
    }

    pub fn set_place(&mut self, list: u32, place: usize) {
        self.places.retain(|&(known, _)| known != list);
        if place > 0 {
            self.places.insert(0, (list, place));
            self.places.truncate(PLACES_KEPT);
        }
    }

    /// Notes a word's first try in a round. Being right before its day does not move a word on,
    /// since that shows nothing about remembering it.
    pub fn add(&mut self, card: &Card, is_right: bool, day: u32) {
        let known = self.missed.iter().position(|missed| missed.card.is_same(card));
        if !is_right {
            if let Some(at) = known.or((self.missed.len() == MISSED_KEPT).then_some(0)) {
                self.missed.remove(at);
            }
            let due = day.saturating_add(GAPS[0]);
            self.missed.push(Missed { card: card.clone(), due, right: 0 });
        } else if let Some(at) = known.filter(|&at| self.missed[at].is_due(day)) {
            let missed = &mut self.missed[at];
            missed.right += 1;
            match GAPS.get(missed.right) {
                Some(&gap) => missed.due = day.saturating_add(gap),
                None => drop(self.missed.remove(at)),
            }
        }
    }
}
