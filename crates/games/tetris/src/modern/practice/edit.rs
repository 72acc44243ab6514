//! Changes to the board and the pieces by hand, and how a replay holds them.

use std::sync::Arc;

use anyhow::{Result, ensure};
use fangkuai_kit::{Action, DecisionKind, Seat};

use super::history::{OpenBook, Origin};
use crate::modern::fumen::Book;
use crate::modern::rules::dealer::{letters, parse_queue};
use crate::modern::rules::position::Position;
use crate::modern::rules::stack::{COLUMNS, HIDDEN_ROWS, Stack, VISIBLE_ROWS};
use crate::piece::Kind;

/// A column and a row of the field, 1 to fill or 0 to empty, and 1 if a drag led there.
const PAINT: DecisionKind<4> = DecisionKind::new("paint");
/// Each of these takes the characters that came before it in its tick.
const BOARD: DecisionKind<0> = DecisionKind::new("board");
const HELD: DecisionKind<0> = DecisionKind::new("held");
const QUEUE: DecisionKind<0> = DecisionKind::new("queue");
const FUMEN: DecisionKind<0> = DecisionKind::new("fumen");

#[derive(Clone, Debug)]
pub enum Edit {
    /// A cell of the field.
    Paint {
        cell: (i32, i32),
        filled: bool,
        dragged: bool,
    },
    Board(Box<Stack>),
    Held(Option<Kind>),
    /// The piece in play and those after it.
    Queue(Vec<Kind>),
    /// The fumen whose pages can be turned. Other edits bring the page's board and pieces.
    Book(Arc<OpenBook>),
}

impl Edit {
    /// What a typed line asks for: it holds the letters of pieces, or a fumen.
    pub fn of_line(line: &str) -> Result<Vec<Edit>> {
        if !line.contains(['@', '%', '/']) {
            return Ok(vec![Edit::Queue(read_queue(line)?)]);
        }
        Edit::of_page(OpenBook::new(Arc::new(Book::read(line)?), 0))
    }

    /// What sets up the open page of a fumen.
    pub fn of_page(open: Arc<OpenBook>) -> Result<Vec<Edit>> {
        let page = &open.page;
        let board = Edit::Board(Box::new(Stack::from_picture(&page.board)?));
        let mut edits = vec![board, Edit::Held(page.hold)];
        if !page.queue.is_empty() {
            edits.push(Edit::Queue(page.queue.clone()));
        }
        edits.push(Edit::Book(open));
        Ok(edits)
    }

    pub fn actions(&self) -> Vec<Action> {
        let (text, kind) = match self {
            &Edit::Paint { cell: (x, y), filled, dragged } => {
                let numbers = [x as i16, y as i16, filled.into(), dragged.into()];
                return vec![PAINT.by(Seat::FIRST, numbers)];
            }
            Edit::Board(stack) => (stack.picture(stack.height()).join("/"), BOARD),
            Edit::Held(kind) => (letters(*kind), HELD),
            Edit::Queue(kinds) => (letters(kinds.iter().copied()), QUEUE),
            // Only a first page is ever pasted. A replay holds the keys that turn to the others.
            Edit::Book(open) => (open.book.text(), FUMEN),
        };
        text.chars().map(Action::Char).chain([kind.by(Seat::FIRST, [])]).collect()
    }

    /// Reads what `actions` wrote: a decision, and the text before it.
    pub fn read(decision: Action, text: &str) -> Option<Edit> {
        if let Some((_, [x, y, filled, dragged])) = PAINT.read(decision) {
            let (x, y) = (x.into(), y.into());
            let inside = (0..COLUMNS).contains(&x) && (0..VISIBLE_ROWS).contains(&y);
            inside.then_some(Edit::Paint {
                cell: (x, y),
                filled: filled != 0,
                dragged: dragged != 0,
            })
        } else if BOARD.read(decision).is_some() {
            let rows: Vec<String> = text.split_terminator('/').map(str::to_owned).collect();
            let stack = Stack::from_picture(&rows).ok()?;
            Some(Edit::Board(Box::new(stack)))
        } else if HELD.read(decision).is_some() {
            Some(Edit::Held(parse_queue(text).ok()?.pop()))
        } else if QUEUE.read(decision).is_some() {
            Some(Edit::Queue(read_queue(text).ok()?))
        } else if FUMEN.read(decision).is_some() {
            Some(Edit::Book(OpenBook::new(Arc::new(Book::read(text).ok()?), 0)))
        } else {
            None
        }
    }

    /// Whether this decision puts a new piece into play, and so can reopen a lost round.
    pub fn brings_a_piece(decision: Action) -> bool {
        BOARD.read(decision).is_some() || QUEUE.read(decision).is_some()
    }

    /// Returns whether anything may have changed.
    pub fn apply(self, position: &mut Position, origin: &mut Origin) -> bool {
        match self {
            Edit::Book(open) => origin.book = Some(open),
            Edit::Paint { cell: (x, y), filled, .. } => {
                let cell = (x, y + HIDDEN_ROWS);
                let is_free = position.piece().is_some_and(|piece| !piece.cells().contains(&cell));
                if !is_free || position.stack.well().is_solid(cell) == filled {
                    return false;
                }
                position.stack.paint(cell, filled);
            }
            Edit::Board(stack) => {
                position.stack = *stack;
                position.bring_in(position.piece().map(|piece| piece.kind));
            }
            Edit::Held(kind) => {
                position.held = kind;
                position.may_hold = true;
            }
            Edit::Queue(kinds) => {
                position.dealer.start_again(&kinds);
                position.may_hold = true;
                position.bring_in(None);
            }
        }
        true
    }
}

/// Reads the pieces that a player gives.
pub fn read_queue(text: &str) -> Result<Vec<Kind>> {
    let queue = parse_queue(text)?;
    ensure!(!queue.is_empty(), "the queue is empty; the pieces are I J L O S T Z");
    Ok(queue)
}
