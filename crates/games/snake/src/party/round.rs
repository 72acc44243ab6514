//! A party in the arcade: its rules, with the sounds, the effects and the computers around them.

use std::sync::Arc;

use fangkuai_kit::{Action, Sound, TICKS_PER_SECOND};
use fangkuai_online::Lineup;
use serde_json::{Value, json};

use super::computer::{self, Difficulty};
use super::ground::{MOST_SNAKES, Tile};
use super::rules::{BLOCK_POINTS, Driver, Event, Party, Player, ROUND_TICKS};
use crate::cell::{Cell, Direction, Food, Place, Side};
use crate::motion::{BurstKind, Motion, Stride};

/// The look of each seat's snake.
pub const SIDES: [Side; MOST_SNAKES] = [Side::First, Side::Second, Side::Third, Side::Fourth];
/// For so long before the end, the clock warns.
pub const LAST_TICKS: u32 = 10 * TICKS_PER_SECOND;

#[derive(Clone)]
pub struct PartyRound {
    pub party: Party,
    pub difficulty: Difficulty,
    pub is_ranked: bool,
    pub motion: Motion,
    pub strides: Vec<Stride>,
    /// Who plays, in a room.
    pub lineup: Option<Arc<Lineup>>,
}

impl PartyRound {
    pub fn new(party: Party, difficulty: Difficulty, is_ranked: bool) -> PartyRound {
        PartyRound {
            party,
            difficulty,
            is_ranked,
            motion: Motion::default(),
            strides: Vec::new(),
            lineup: None,
        }
    }

    /// Whether the seat is that of a person at this screen.
    pub fn is_person(&self, seat: usize) -> bool {
        if let Some(lineup) = &self.lineup {
            return lineup.viewer == Some(seat as u8);
        }
        self.party.players().get(seat).is_some_and(|player| player.driver == Driver::Person)
    }

    /// The name of the person who plays this seat in a room.
    pub fn name_in_room(&self, seat: usize) -> Option<&str> {
        let sitter = &self.lineup.as_ref()?.seats[seat];
        (!sitter.computer).then_some(&sitter.name)
    }

    /// The seats in which people sit.
    pub fn people(&self) -> Vec<usize> {
        (0..MOST_SNAKES).filter(|&seat| self.is_person(seat)).collect()
    }

    pub fn play_tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.motion.tick();
        if let Some(events) = self.party.tick(actions) {
            self.motion.step(self.party.pace.delay);
            self.strides.clear();
            for event in events {
                self.show(event, sounds);
            }
        }
        let left = ROUND_TICKS - self.party.ticks;
        if left == 0 {
            let is_won = self.party.leaders().into_iter().any(|seat| self.is_person(seat));
            sounds.push(if is_won { Sound::Win } else { Sound::GameOver });
        } else if left == LAST_TICKS {
            sounds.push(Sound::Danger);
        } else if left <= 3 * TICKS_PER_SECOND && left.is_multiple_of(TICKS_PER_SECOND) {
            sounds.push(Sound::Countdown);
        }
    }

    /// Only people's meals and portals are heard, or a person could not tell their own.
    fn show(&mut self, event: Event, sounds: &mut Vec<Sound>) {
        match event {
            Event::Moved { seat, head, tail, meal } => {
                let is_person = self.is_person(seat);
                let food = meal.map(|(food, _)| food);
                self.strides.push(Stride { side: SIDES[seat], head, tail, meal: food });
                if is_person && head.to != self.party.ground.beside(head.from, head.way) {
                    sounds.push(Sound::Spin);
                }
                if let Some((food, points)) = meal {
                    self.motion.eat(head, food, is_person.then_some(points));
                    if is_person {
                        sounds.push(self.sound_of_meal(seat, food));
                    }
                }
            }
            Event::Crashed { head, blocker } => {
                sounds.push(Sound::Thud);
                self.motion.burst(head, BurstKind::Crash);
                if blocker.is_some_and(|seat| self.is_person(seat)) {
                    sounds.push(Sound::Clear);
                    self.motion.burst(head, BurstKind::Points(BLOCK_POINTS, Direction::Right));
                }
            }
            Event::Vanished { seat, place } => {
                self.motion.burst(place, BurstKind::Puff(SIDES[seat]));
            }
        }
    }

    fn sound_of_meal(&self, seat: usize, food: Food) -> Sound {
        let factor = self.party.players()[seat].body.map_or(1, |body| body.factor());
        match food {
            Food::Bonus => Sound::Star,
            Food::Crumb => Sound::Move,
            Food::Fruit if factor > 1 => Sound::Combo(factor as u8),
            Food::Fruit => Sound::Hit,
        }
    }

    /// The turn that the computer would take in the coming tick for a seat, if it has this driver.
    pub fn turn(&self, seat: usize, driver: Driver, difficulty: Difficulty) -> Option<Direction> {
        if !self.party.pace.is_due() || self.party.players()[seat].driver != driver {
            return None;
        }
        computer::turn(&self.party, seat, difficulty)
    }

    /// The same for every seat.
    pub fn turns(&self, driver: Driver, difficulty: Difficulty) -> Vec<(usize, Direction)> {
        let seats = 0..self.party.players().len();
        seats.filter_map(|seat| Some((seat, self.turn(seat, driver, difficulty)?))).collect()
    }

    /// A piece of snake as a board file would have it.
    pub fn piece(&self, place: Place, seat: u8, way: Direction) -> Cell {
        match self.party.players()[usize::from(seat)].body {
            Some(body) if body.head == place => Cell::Head(way),
            Some(body) if body.tail == place => Cell::Tail(way),
            _ => Cell::Body(way),
        }
    }

    fn character(&self, place: Place) -> char {
        char::from(match self.party.ground.get(place) {
            Tile::Empty => Cell::Empty.byte(),
            Tile::Wall => Cell::Wall.byte(),
            Tile::Food(Food::Fruit) => Cell::Fruit.byte(),
            Tile::Food(Food::Crumb) => b'.',
            Tile::Food(Food::Bonus) => b'$',
            Tile::Portal(pair) => b'1' + pair,
            Tile::Piece(seat, way) => self.piece(place, seat, way).byte(),
        })
    }

    /// The fields of the `state` line.
    pub fn fields(&self) -> Value {
        let side = self.party.ground.side;
        let row = |row| (0..side).map(|column| self.character(Place { row, column })).collect();
        let each = |field: fn(&Player) -> Value| -> Vec<Value> {
            self.party.players().iter().map(field).collect()
        };
        json!({
            "board": (0..side).map(row).collect::<Vec<String>>(),
            "delay": self.party.pace.delay,
            "heads": each(|player| json!(player.body.map(|b| [b.head.column, b.head.row]))),
            "lengths": each(|player| json!(player.body.map_or(0, |body| body.length))),
            "scores": each(|player| json!(player.score)),
            "crashes": each(|player| json!(player.crashes)),
            "winners": self.party.is_over().then(|| self.party.leaders()),
        })
    }
}
