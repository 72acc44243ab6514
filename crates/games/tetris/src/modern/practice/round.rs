//! A round of practice: what its tools do, and what it asks the bot.

use std::sync::Arc;

use fangkuai_kit::{Action, Asker, Button, DecisionKind, Seat, Sound};
use serde_json::{Value, json};

use super::edit::Edit;
use super::history::{History, OpenBook, Origin};
use crate::bot::{Placement, Situation};
use crate::modern::controls::{EMPTY_BOARD, GRAVITY, HINT, NEXT_PAGE, PREVIOUS_PAGE, UNDO, steer};
use crate::modern::rules::field::Field;
use crate::modern::rules::handling::Handling;
use crate::modern::rules::position::Position;
use crate::piece::Piece;

/// The bot's place for a piece: the count of changes modulo 256, and the piece's facing, column
/// and row.
pub const ADVICE: DecisionKind<4> = DecisionKind::new("hint");

/// The mouse, while its button is down on the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brush {
    pub cell: (i32, i32),
    pub fills: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Practice {
    pub field: Field<History>,
    pub shows_hint: bool,
    /// The brush is not part of the rules: replays store the cells that it paints as actions.
    pub brush: Option<Brush>,
    /// The count of changes after the last edit, while another may still join its step.
    open_step: Option<u64>,
}

impl Practice {
    pub fn new(handling: Handling, position: Position, origin: Origin, gravity: bool) -> Practice {
        let field = Field::new(History::new(&position, origin, gravity), handling, position);
        Practice { field, shows_hint: false, brush: None, open_step: None }
    }

    pub fn hint(&self) -> Option<Piece> {
        if self.shows_hint { self.field.rules.advice } else { None }
    }

    pub fn book(&self) -> Option<&OpenBook> {
        self.field.rules.origin.book.as_deref()
    }

    /// The index of the page to which this button turns, if there is one.
    pub fn page_after(&self, button: Button) -> Option<usize> {
        let open = self.book()?;
        match button {
            PREVIOUS_PAGE => open.index.checked_sub(1),
            NEXT_PAGE if open.index + 1 < open.book.pages => Some(open.index + 1),
            _ => None,
        }
    }

    /// Where the open page puts the piece in play, while the board is still that page's.
    pub fn place_on_page(&self) -> Option<Piece> {
        let page = &self.book()?.page;
        let (place, stack) = (page.piece?, &self.field.position.stack);
        let applies = self.field.position.piece()?.kind == place.kind
            && stack.well().fits(place.cells())
            && stack.picture(stack.height()) == page.board;
        applies.then_some(place)
    }

    fn turn_page(&mut self, button: Button) {
        let (Some(open), Some(index)) = (self.book(), self.page_after(button)) else { return };
        let edits = Edit::of_page(OpenBook::new(open.book.clone(), index)).unwrap_or_default();
        for (number, edit) in edits.into_iter().enumerate() {
            self.edit(edit, number > 0);
        }
    }

    pub fn play(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        let mut text = String::new();
        let mut has_edited = false;
        for &action in actions {
            let edit = match action {
                Action::Press(EMPTY_BOARD) => Some(Edit::Board(Box::default())),
                Action::Decision(_) => Edit::read(action, &std::mem::take(&mut text)),
                _ => None,
            };
            match action {
                Action::Press(UNDO) => self.undo(sounds),
                Action::Press(HINT) => self.shows_hint = !self.shows_hint,
                Action::Press(GRAVITY) => self.field.rules.gravity = !self.field.rules.gravity,
                Action::Press(button @ (PREVIOUS_PAGE | NEXT_PAGE)) => self.turn_page(button),
                Action::Char(c) => text.push(c),
                Action::Decision(_) => self.take_advice(action),
                _ => steer(&mut self.field, Seat::FIRST, action, sounds),
            }
            if let Some(edit) = edit {
                self.edit(edit, has_edited);
                has_edited = true;
            }
        }
        self.field.end_tick(sounds);
        if self.field.is_over() {
            sounds.push(Sound::GameOver);
        }
    }

    /// The edits of one tick, and those of one drag, are undone together.
    fn edit(&mut self, edit: Edit, follows_another: bool) {
        let Field { position, rules: history, landing, .. } = &mut self.field;
        if !follows_another && !matches!(edit, Edit::Paint { dragged: true, .. }) {
            self.open_step = None;
        }
        if !edit.apply(position, &mut history.origin) {
            return;
        }
        *landing = None;
        history.origin.edited = Some(Arc::new(position.clone()));
        // An undo that comes back here finds the piece at the top, if it fits there.
        let mut step = position.clone();
        if let Some(piece) = position.piece() {
            step.bring_in(Some(piece.kind));
        }
        step.falling = step.falling.or(position.falling);
        if self.open_step == Some(history.changes) {
            history.extend_step(step);
        } else {
            history.add_step(step);
        }
        self.open_step = Some(history.changes);
    }

    fn undo(&mut self, sounds: &mut Vec<Sound>) {
        if let Some(position) = self.field.rules.undo() {
            self.field.position = position;
            self.field.news = None;
            self.field.landing = None;
            sounds.push(Sound::Turn);
        }
    }

    fn take_advice(&mut self, action: Action) {
        let Field { position, rules: history, .. } = &mut self.field;
        let Some((_, [change, facing @ 0..4, x, y])) = ADVICE.read(action) else { return };
        let Some(piece) = position.piece() else { return };
        let place = Piece { facing: facing as usize, x: x.into(), y: y.into(), ..piece };
        if change == (history.changes % 256) as i16 && position.stack.well().fits(place.cells()) {
            history.advice = Some(place);
        }
    }
}

/// The bot is asked for every piece, so that the hint is ready when its key is pressed.
impl Asker for Practice {
    fn question_number(&self) -> Option<u64> {
        let history = &self.field.rules;
        (history.advice.is_none() && !self.field.is_over()).then_some(history.changes)
    }

    /// The hint is for the piece in play, so holding is left to the player.
    fn question(&self) -> Value {
        let situation = self.field.position.situation(0);
        json!(situation.map(|situation| Situation { may_hold: false, ..situation }))
    }

    fn take_answer(&mut self, answer: Value) -> Vec<Action> {
        let Ok(Placement { piece, .. }) = serde_json::from_value(answer) else { return Vec::new() };
        let change = (self.field.rules.changes % 256) as i16;
        vec![ADVICE.by(Seat::FIRST, [change, piece.facing as i16, piece.x as i16, piece.y as i16])]
    }
}
