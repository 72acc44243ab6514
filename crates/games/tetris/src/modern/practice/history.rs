//! What practice keeps beside its field: the steps that can be undone, and the bot's hint.

use std::collections::VecDeque;
use std::sync::Arc;

use fangkuai_kit::StudyCounts;

use crate::modern::fumen::{Book, Page};
use crate::modern::rules::field::ModeRules;
use crate::modern::rules::position::Position;
use crate::piece::Piece;

/// How many steps can be taken back.
pub const UNDOS: usize = 1000;

/// A fumen, open at one of its pages.
#[derive(Debug, PartialEq, Eq)]
pub struct OpenBook {
    pub book: Arc<Book>,
    pub index: usize,
    pub page: Page,
}

impl OpenBook {
    pub fn new(book: Arc<Book>, index: usize) -> Arc<OpenBook> {
        Arc::new(OpenBook { page: book.page(index), book, index })
    }
}

/// What the player has set up. An undo takes it back along with the position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// The position after the last edit.
    pub edited: Option<Arc<Position>>,
    pub book: Option<Arc<OpenBook>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    /// The position after each step, which is a piece or an edit. The last is the current step's.
    steps: VecDeque<(Arc<Position>, Origin)>,
    pub origin: Origin,
    /// Rises whenever the piece or the board changes, which makes a hint on its way stale.
    pub changes: u64,
    /// The bot's place for the piece in play.
    pub advice: Option<Piece>,
    pub gravity: bool,
    /// The replay viewer's counts, which include the pieces that were taken back.
    pub study: StudyCounts,
}

impl History {
    pub fn new(start: &Position, origin: Origin, gravity: bool) -> History {
        let steps = [(Arc::new(start.clone()), origin.clone())].into();
        let study = StudyCounts { steps: 0, faults: 0 };
        History { steps, origin, changes: 0, advice: None, gravity, study }
    }

    pub fn add_step(&mut self, position: Position) {
        if self.steps.len() > UNDOS {
            self.steps.pop_front();
        }
        self.steps.push_back((Arc::new(position), self.origin.clone()));
        self.note_change();
    }

    /// Lets the last step end in this position instead.
    pub fn extend_step(&mut self, position: Position) {
        self.steps.pop_back();
        self.add_step(position);
    }

    pub fn can_undo(&self) -> bool {
        self.steps.len() > 1
    }

    /// The position before the last step.
    pub fn undo(&mut self) -> Option<Position> {
        if !self.can_undo() {
            return None;
        }
        self.steps.pop_back();
        self.note_change();
        let (position, origin) = self.steps.back()?;
        self.origin = origin.clone();
        Some(Position::clone(position))
    }

    fn note_change(&mut self) {
        self.changes += 1;
        self.advice = None;
    }
}

impl ModeRules for History {
    fn has_gravity(&self) -> bool {
        self.gravity
    }

    fn note_lock(&mut self, position: &Position, _: u32) {
        self.study.steps += 1;
        self.study.faults += u32::from(position.shorter_way.is_some());
        self.add_step(position.clone());
    }

    fn note_hold(&mut self, position: &Position) {
        // A hold that tops out is a step of its own, so that one undo takes back only that.
        match position.falling {
            Some(_) => self.note_change(),
            None => self.add_step(position.clone()),
        }
    }
}
