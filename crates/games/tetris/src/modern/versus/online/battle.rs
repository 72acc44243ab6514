//! The rules of a room's match. A person's field has a clock of its own, and a computer's has the
//! match's.

use std::sync::Arc;

use fangkuai_kit::{Action, Asker, Button, Random, Seat, Sound, TICKS_PER_SECOND};
use fangkuai_online::{Inbox, LEAVE, Lineup, RUN, places};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::bot::{LEVELS, Question, Reply};
use crate::modern::controls::{HINT, steer, tap};
use crate::modern::rules::field::Field;
use crate::modern::rules::handling::Handling;
use crate::modern::rules::position::Position;
use crate::modern::versus::computer::Steering;
use crate::modern::versus::garbage::Garbage;

/// Chooses the next target. It has the key of practice's hint, wherever the player has put that.
pub const TARGET: Button = HINT;
/// No field gets further ahead of its match than this, whatever a replay's file says.
const MOST_AHEAD: u32 = 5 * TICKS_PER_SECOND;

#[derive(Clone)]
pub struct Side {
    pub field: Field<Garbage>,
    pub inbox: Inbox<u32>,
    pub has_left: bool,
    /// The match's tick in which it topped out or left.
    pub out_at: Option<u32>,
    /// Its attacks go to this seat or, if that is out, to the next that is not.
    aim: usize,
    /// Whether the player has chosen that. Otherwise each attack moves it on.
    pub is_aim_chosen: bool,
    /// A computer's: the field's tick in which its piece came, and its way to the chosen place.
    piece_came_at: u32,
    steering: Option<Steering>,
}

impl Side {
    pub fn is_standing(&self) -> bool {
        !self.has_left && !self.field.is_over()
    }

    /// More is better. Fields are compared by their own ticks, so that neither a slow line nor a
    /// stall helps anybody to outlast another.
    fn merit(&self) -> (bool, u32, bool) {
        (!self.has_left, self.field.ticks, self.is_standing())
    }
}

#[derive(Clone)]
pub struct Battle {
    pub lineup: Arc<Lineup>,
    pub sides: Vec<Side>,
    pub level: u8,
    pub ticks: u32,
    pub is_over: bool,
    seed: u64,
}

impl Battle {
    /// All get the same pieces, and the same holes in their garbage.
    pub fn new(lineup: &Lineup, level: u8, seed: u64) -> Battle {
        let mut seeds = Random::new(seed);
        let position = Position::empty(seeds.next_u64());
        let garbage = Garbage::new(seeds.next_u64());
        let mut sides = Vec::new();
        for (seat, sitter) in lineup.seats.iter().enumerate() {
            let own = Handling::deserialize(&sitter.own["handling"]).ok();
            let handling = own.and_then(|own| own.checked().ok()).unwrap_or(Handling::DEFAULT);
            sides.push(Side {
                field: Field::new(garbage.clone(), handling, position.clone()),
                inbox: Inbox::default(),
                has_left: false,
                out_at: None,
                aim: seat + 1,
                is_aim_chosen: false,
                piece_came_at: 0,
                steering: None,
            });
        }
        Battle { lineup: Arc::new(lineup.clone()), sides, level, ticks: 0, is_over: false, seed }
    }

    fn is_computer(&self, seat: usize) -> bool {
        self.lineup.seats[seat].computer
    }

    /// Where this seat's next attack goes.
    pub fn target_of(&self, seat: usize) -> Option<usize> {
        let count = self.sides.len();
        let mut others = (0..count).map(|step| (self.sides[seat].aim + step) % count);
        others.find(|&other| other != seat && self.sides[other].is_standing())
    }

    pub fn standings(&self) -> Vec<usize> {
        places(&Vec::from_iter(self.sides.iter().map(Side::merit)))
    }

    pub fn play(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        for &action in actions {
            self.act(action, sounds);
        }
        for seat in 0..self.sides.len() {
            if self.is_computer(seat) {
                self.run(seat, i16::MAX, &mut Vec::new());
            }
        }
        self.ticks += 1;
        for side in &mut self.sides {
            if !side.is_standing() && side.out_at.is_none() {
                side.out_at = Some(self.ticks);
                sounds.push(Sound::LevelUp);
            }
        }
        self.is_over = self.is_decided();
        if self.is_over {
            let has_won = self.standings()[self.lineup.shown_seat()] == 1;
            sounds.push(if has_won { Sound::Win } else { Sound::GameOver });
        }
    }

    /// The last one standing must play on until their own clock has passed everybody else's. The
    /// computers do not play on among themselves.
    fn is_decided(&self) -> bool {
        let standing = || (0..self.sides.len()).filter(|&seat| self.sides[seat].is_standing());
        let out = self.sides.iter().filter(|side| !side.is_standing());
        let best_out = out.map(Side::merit).max();
        let is_open = standing().count() > 1 && standing().any(|seat| !self.is_computer(seat));
        !is_open && standing().all(|seat| Some(self.sides[seat].merit()) > best_out)
    }

    fn act(&mut self, action: Action, sounds: &mut Vec<Sound>) {
        let seat = match (action, RUN.read(action), LEAVE.read(action)) {
            (Action::Press(button) | Action::Release(button), ..) => button.seat(),
            (_, Some((seat, _)), _) | (_, _, Some((seat, _))) => seat,
            _ => return,
        };
        let index = usize::from(seat.0);
        if !self.sides.get(index).is_some_and(Side::is_standing) {
            return;
        }
        // A player hears only their own field.
        let mut unheard = Vec::new();
        let sounds = if index == self.lineup.shown_seat() { sounds } else { &mut unheard };
        if let Some((_, [ticks, seen])) = RUN.read(action) {
            let most = (self.ticks + MOST_AHEAD).saturating_sub(self.sides[index].field.ticks);
            for _ in 0..i32::from(ticks).min(most as i32) {
                self.run(index, seen, sounds);
            }
        } else if LEAVE.read(action).is_some() {
            self.sides[index].has_left = true;
        } else if action == Action::Press(TARGET.of(seat)) {
            self.sides[index].aim = self.target_of(index).map_or(0, |target| target + 1);
            self.sides[index].is_aim_chosen = true;
            sounds.push(Sound::Select);
        } else {
            self.change_field(index, |field| steer(field, seat, action, sounds));
        }
    }

    /// Ends one tick of a field.
    fn run(&mut self, seat: usize, seen: i16, sounds: &mut Vec<Sound>) {
        let side = &mut self.sides[seat];
        if side.is_standing() {
            while let Some(rows) = side.inbox.take(seen, side.field.ticks) {
                side.field.rules.receive(rows);
            }
            self.change_field(seat, |field| field.end_tick(sounds));
        }
    }

    /// Does something to a field, and sends off the attacks that come of it.
    fn change_field(&mut self, seat: usize, change: impl FnOnce(&mut Field<Garbage>)) {
        let side = &mut self.sides[seat];
        let pieces = side.field.position.tally.pieces();
        change(&mut side.field);
        if side.field.position.tally.pieces() != pieces {
            side.piece_came_at = side.field.ticks;
            side.steering = None;
        }
        for rows in side.field.rules.take_outgoing() {
            let Some(target) = self.target_of(seat) else { return };
            let victim = &mut self.sides[target];
            victim.inbox.send(rows, victim.field.ticks);
            if !self.sides[seat].is_aim_chosen {
                self.sides[seat].aim = target + 1;
            }
        }
    }

    pub fn computer_keys(&mut self) -> Vec<Action> {
        let mut actions = Vec::new();
        for (seat, side) in (0..).zip(&mut self.sides) {
            if side.is_standing()
                && let Some(steering) = &mut side.steering
            {
                let keys = steering.keys(&side.field.position, side.field.ticks);
                actions.extend(keys.into_iter().flat_map(|key| tap(key, Seat(seat))));
            }
        }
        actions
    }

    /// The computer that has waited longest for a place for its piece.
    fn asking_seat(&self) -> Option<usize> {
        let waits = |&seat: &usize| {
            let side = &self.sides[seat];
            self.is_computer(seat) && side.is_standing() && side.steering.is_none()
        };
        (0..self.sides.len()).filter(waits).min_by_key(|&seat| self.sides[seat].piece_came_at)
    }
}

impl Asker for Battle {
    fn question_number(&self) -> Option<u64> {
        let seat = self.asking_seat()?;
        Some(u64::from(self.sides[seat].field.position.tally.pieces()) << 8 | seat as u64)
    }

    fn question(&self) -> Value {
        let Some((seat, number)) = self.asking_seat().zip(self.question_number()) else {
            return Value::Null;
        };
        let field = &self.sides[seat].field;
        let situation = field.position.situation(field.rules.waiting());
        let seed = self.seed ^ number;
        json!(situation.map(|situation| Question { situation, level: self.level, seed }))
    }

    fn take_answer(&mut self, answer: Value) -> Vec<Action> {
        if let Some(seat) = self.asking_seat() {
            let target = match serde_json::from_value(answer) {
                Ok(Reply::Place(placement)) => Some(placement),
                _ => None,
            };
            let pace = LEVELS[usize::from(self.level) - 1].ticks_a_piece;
            let side = &mut self.sides[seat];
            side.steering = Some(Steering::new(target, side.piece_came_at, pace));
        }
        Vec::new()
    }
}
