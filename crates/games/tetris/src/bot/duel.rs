//! Versus games without keys or a screen, for tuning and for comparing levels.

use std::collections::VecDeque;

use fangkuai_kit::Random;

use super::board::{Board, COLUMNS, Move};
use super::search::Root;
use super::state::{Outlook, State};
use crate::attack::MOST_RISING;
use crate::piece::Kind;

/// How many pieces a side sees besides the held one: the piece in play and five previews.
const QUEUE: usize = 6;

/// One player of a duel.
pub struct Side {
    pub state: State,
    queue: Vec<Kind>,
    bag: Vec<Kind>,
    /// The hole of each waiting row.
    waiting: VecDeque<usize>,
    pieces: Random,
    holes: Random,
    pub placed: u32,
    pub sent: u32,
}

impl Side {
    pub fn new(seed: u64) -> Side {
        let mut side = Side {
            state: State { board: Board::default(), spare: Kind::I, combo: 0, back_to_back: false },
            queue: Vec::new(),
            bag: Vec::new(),
            waiting: VecDeque::new(),
            pieces: Random::new(seed),
            holes: Random::new(!seed),
            placed: 0,
            sent: 0,
        };
        side.deal();
        side.state.spare = side.queue.remove(0);
        side.deal();
        side
    }

    pub fn root(&self) -> Root {
        let outlook = Outlook::new(&self.queue, &self.bag);
        Root { state: self.state, outlook, forced: None, waiting: self.waiting.len() as u32 }
    }

    /// Locks a piece, and returns the rows of its attack that did not cancel waiting garbage.
    fn play(&mut self, place: Move) -> u32 {
        let attack = self.state.play(place, self.queue.remove(0));
        self.deal();
        self.placed += 1;
        self.sent += attack;
        let cancelled = self.waiting.len().min(attack as usize);
        self.waiting.drain(..cancelled);
        if !self.state.has_cleared() {
            for hole in self.waiting.drain(..self.waiting.len().min(MOST_RISING as usize)) {
                self.state.board.raise(1, hole);
            }
        }
        attack - cancelled as u32
    }

    fn receive(&mut self, rows: u32) {
        if rows > 0 {
            let hole = self.holes.below(COLUMNS);
            self.waiting.extend(std::iter::repeat_n(hole, rows as usize));
        }
    }

    fn deal(&mut self) {
        while self.queue.len() < QUEUE {
            if self.bag.is_empty() {
                self.bag.extend(Kind::ALL);
                self.pieces.shuffle(&mut self.bag);
            }
            self.queue.push(self.bag.pop().expect("an empty bag was just refilled"));
        }
    }
}

/// Plays until a side tops out, and returns that side, or `None` after `most_pieces` of either.
/// `ticks_a_piece` is the pace of each side. `choose` is told whose turn it is.
pub fn play_duel(
    sides: &mut [Side; 2],
    ticks_a_piece: [u32; 2],
    most_pieces: u32,
    mut choose: impl FnMut(usize, &Side) -> Option<Move>,
) -> Option<usize> {
    while sides.iter().all(|side| side.placed < most_pieces) {
        let due = [0, 1].map(|seat| (sides[seat].placed + 1) * ticks_a_piece[seat]);
        let mut sent = [0; 2];
        for seat in (0..2).filter(|&seat| due[seat] <= due[1 - seat]) {
            let side = &mut sides[seat];
            let place = if side.state.board.blocks_entry() { None } else { choose(seat, side) };
            let Some(place) = place else { return Some(seat) };
            sent[seat] = side.play(place);
        }
        sides[0].receive(sent[1]);
        sides[1].receive(sent[0]);
    }
    None
}
