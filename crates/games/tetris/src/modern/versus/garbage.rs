//! One side's garbage: what its clears send, what waits for it, and what rises.

use std::collections::VecDeque;

use fangkuai_kit::Random;

use crate::attack::{MOST_RISING, attack};
use crate::modern::rules::field::ModeRules;
use crate::modern::rules::score::Clear;
use crate::modern::rules::stack::{COLUMNS, Stack};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Garbage {
    /// The hole of each waiting row, the oldest first.
    waiting: VecDeque<usize>,
    holes: Random,
    /// This tick's attacks, less what they cancelled.
    outgoing: Vec<u32>,
    /// The rows of all this side's attacks, before cancelling.
    pub attack: u32,
    /// The attack of the last piece that scored.
    pub last_attack: u32,
    /// The waiting rows that this side has cancelled.
    pub cancelled: u32,
    /// The rows of its attacks that met an attack of the same tick.
    pub met: u32,
    pub risen: u32,
}

impl Garbage {
    pub fn new(seed: u64) -> Garbage {
        Garbage {
            waiting: VecDeque::new(),
            holes: Random::new(seed),
            outgoing: Vec::new(),
            attack: 0,
            last_attack: 0,
            cancelled: 0,
            met: 0,
            risen: 0,
        }
    }

    pub fn waiting(&self) -> u32 {
        self.waiting.len() as u32
    }

    /// Lets an attack wait on this side. Its rows share one hole.
    pub fn receive(&mut self, rows: u32) {
        let hole = self.holes.below(COLUMNS as usize);
        self.waiting.extend(std::iter::repeat_n(hole, rows as usize));
    }

    /// Lets two sides' attacks of this tick cancel each other, row for row.
    pub fn meet(&mut self, other: &mut Garbage) {
        let rows = self.outgoing.iter().sum::<u32>().min(other.outgoing.iter().sum());
        for side in [self, other] {
            side.met += rows;
            let mut left = rows;
            for attack in &mut side.outgoing {
                let cancelled = left.min(*attack);
                *attack -= cancelled;
                left -= cancelled;
            }
            side.outgoing.retain(|&attack| attack > 0);
        }
    }

    /// Hands this tick's attacks to the other side.
    pub fn send_to(&mut self, other: &mut Garbage) {
        for rows in self.outgoing.drain(..) {
            other.receive(rows);
        }
    }

    /// Hands over the attacks that have not been sent yet.
    pub fn take_outgoing(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.outgoing)
    }

    fn cancel_and_send(&mut self, rows: u32) {
        let cancelled = rows.min(self.waiting());
        self.waiting.drain(..cancelled as usize);
        self.attack += rows;
        self.cancelled += cancelled;
        if rows > cancelled {
            self.outgoing.push(rows - cancelled);
        }
    }
}

impl ModeRules for Garbage {
    fn raise_garbage(&mut self, stack: &mut Stack, clear: &Clear) -> bool {
        let &Clear { lines, spin, back_to_back, combo, perfect, points } = clear;
        let rows = if lines > 0 { attack(lines, spin, back_to_back, combo, perfect) } else { 0 };
        if points > 0 {
            self.last_attack = rows;
        }
        if lines > 0 {
            self.cancel_and_send(rows);
            return true;
        }
        for _ in 0..self.waiting().min(MOST_RISING) {
            if !stack.raise(self.waiting[0]) {
                return false;
            }
            self.waiting.pop_front();
            self.risen += 1;
        }
        true
    }
}
