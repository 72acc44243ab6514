//! A spelling round as the arcade plays it, and what it adds to the player's progress.

use anyhow::Result;
use fangkuai_kit::{
    Action, ArcadeGame, Button, Game, Lang, Marks, Phrase, Rect, Screen, Sound, Status,
};
use serde_json::{Value, json};

use super::card::Card;
use super::progress::Progress;
use super::rules::{Spelling, Step};
use super::view;
use crate::controls::{CHECK, ERASE, TAKE_BACK};
use crate::history::History;
use crate::tally::missed_keys;

/// Ticks between the keys of the player in the menu's preview, and between its looks.
const DEMO_PACE: u32 = 15;
const DEMO_LOOK: u32 = 6 * DEMO_PACE;

#[derive(Clone)]
pub struct Round {
    pub spelling: Spelling,
    pub own_list: bool,
    pub day: u32,
    /// The list's checksum, and the index at which its next round begins.
    pub next_place: (u32, usize),
    /// The player's earlier rounds, which the chart of the results shows.
    pub before: History,
}

impl Round {
    fn added_to(&self, mut history: History) -> History {
        if self.spelling.doubt().is_none() {
            history.add(self.spelling.mark(), &self.spelling.records);
        }
        history
    }
}

impl Game for Round {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.spelling.tick(actions, sounds);
    }

    fn status(&self) -> Status {
        let score = 100 * self.spelling.right() / self.spelling.cards.len();
        Status { score: score as u64, level: 1, over: self.spelling.is_over(), ranked: false }
    }

    fn state(&self) -> Value {
        let spelling = &self.spelling;
        let (step, input) = match &spelling.step {
            Step::Look => ("look", &spelling.written),
            Step::Write => ("write", &spelling.written),
            Step::Compare(written, _) => ("compare", written),
        };
        let meaning = spelling.card().map(|card| card.clue(Lang::En));
        let missed = spelling.is_over().then(|| Vec::from_iter(spelling.missed().map(Card::name)));
        json!({
            "letters": [],
            "step": (!spelling.is_over()).then_some(step),
            "text": spelling.shown_word(),
            "meaning": meaning.filter(|meaning| !meaning.is_empty()),
            "input": String::from_iter(input),
            "total": spelling.cards.len(),
            "left": spelling.words_left(),
            "right": spelling.right(),
            "missed": missed,
            "wpm": spelling.mark().wpm.to_f64(),
            "accuracy": spelling.mark().accuracy.to_f64(),
        })
    }

    fn draw(&self, screen: &mut Screen) {
        if self.spelling.is_over() {
            view::draw_results(&self.spelling, &self.added_to(self.before.clone()), screen);
        } else {
            view::draw(&self.spelling, screen);
        }
    }
}

impl ArcadeGame for Round {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::draw_preview(&self.spelling, screen, area);
    }

    fn pad(&self) -> Option<Vec<(Button, Phrase)>> {
        let buttons = [(CHECK, view::enter_label(&self.spelling)), (ERASE, TAKE_BACK)];
        Some(if self.spelling.is_over() { Vec::new() } else { buttons.into() })
    }

    fn marks(&self) -> Option<Marks> {
        let spelling = &self.spelling;
        let counts = spelling.is_over() && spelling.doubt().is_none();
        Some(Marks {
            passed: counts && spelling.right() > 0,
            speed: counts.then(|| spelling.mark().wpm.to_f64()),
            on_own_file: self.own_list,
            missed_words: spelling.missed().map(|card| card.name().to_owned()).collect(),
            missed_keys: missed_keys(&spelling.records),
            ..spelling.tally.marks()
        })
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        let spelling = &self.spelling;
        let pace = if spelling.step == Step::Write { DEMO_PACE } else { DEMO_LOOK };
        let Some(card) = spelling.card().filter(|_| (spelling.now + 1).is_multiple_of(pace)) else {
            return Vec::new();
        };
        match card.word.chars().nth(spelling.written.len()) {
            Some(next) if spelling.step == Step::Write => vec![Action::Char(next)],
            _ => vec![Action::Press(CHECK), Action::Release(CHECK)],
        }
    }

    /// Missed words come again even after a round whose speed does not count.
    fn progress(&self, stored: &Value) -> Result<Option<Value>> {
        let mut progress = Progress::read(stored)?;
        progress.history = self.added_to(progress.history);
        for (card, &is_right) in self.spelling.cards.iter().zip(&self.spelling.first_tries) {
            progress.add(card, is_right, self.day);
        }
        let (list, place) = self.next_place;
        progress.set_place(list, place);
        Ok(Some(serde_json::to_value(progress)?))
    }
}
