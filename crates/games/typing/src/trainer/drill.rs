//! The words of a vocabulary lesson: which is being typed, and which must come again.

use crate::exercise::Exercise;
use crate::word::Entry;

/// A word comes again at most this often in one lesson, so that the lesson ends.
const MOST_REPEATS: u32 = 2;

#[derive(Clone)]
struct Card {
    entry: Entry,
    /// Where the word begins in the text, and the place after it.
    start: usize,
    end: usize,
    repeats: u32,
    missed: bool,
}

#[derive(Clone, Default)]
pub struct Drill {
    cards: Vec<Card>,
}

impl Drill {
    /// Adds a word to the end of the exercise.
    pub fn append(&mut self, exercise: &mut Exercise, entry: Entry, repeats: u32) {
        if !exercise.text.is_empty() {
            exercise.append(" ");
        }
        let start = exercise.text.len();
        exercise.append(&entry.word);
        self.cards.push(Card { entry, start, end: exercise.text.len(), repeats, missed: false });
    }

    /// The word at the cursor. A space belongs to the word before it.
    pub fn current(&self, exercise: &Exercise) -> Option<&Entry> {
        self.cards.iter().find(|card| exercise.typed <= card.end).map(|card| &card.entry)
    }

    /// Call this after every key: a word that has its first slip is added to the end again.
    pub fn follow(&mut self, exercise: &mut Exercise) {
        if exercise.slipped.get(exercise.typed) != Some(&true) {
            return;
        }
        let has_cursor = |card: &&mut Card| (card.start..card.end).contains(&exercise.typed);
        let Some(card) = self.cards.iter_mut().find(has_cursor) else { return };
        if card.missed {
            return;
        }
        card.missed = true;
        if card.repeats < MOST_REPEATS {
            let entry = card.entry.clone();
            let repeats = card.repeats + 1;
            self.append(exercise, entry, repeats);
        }
    }

    /// Every word, and whether it was missed anywhere in the lesson.
    pub fn words(&self) -> Vec<(&str, bool)> {
        let is_missed =
            |word: &str| self.cards.iter().any(|card| card.missed && card.entry.word == word);
        self.cards
            .iter()
            .map(|card| (card.entry.word.as_str(), is_missed(&card.entry.word)))
            .collect()
    }
}
