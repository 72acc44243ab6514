//! The rules of a party: up to four snakes move at once for two minutes, and survive their crashes.
//!
//! A [`Party`] owns nothing on the heap, so a copy of it is cheap. Every action names its seat, and
//! the order of different seats' actions within a tick does not matter.

use fangkuai_kit::{Action, Random, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

use super::ground::{Ground, MOST_SNAKES, START_LENGTH, Tile};
use crate::cell::{Direction, Food, Place};
use crate::controls::Order;
use crate::motion::Slide;
use crate::pace::{Delay, Pace};

pub const ROUND_TICKS: u32 = 120 * TICKS_PER_SECOND;
/// A crashed snake is away for at least this long.
const AWAY_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// It also waits until no head is so near its home, so that it never appears in a snake's face.
const HOME_CLEARANCE: u32 = 2;
/// A bonus fruit grows at this interval, and stays for this long.
const BONUS_EVERY: u32 = 12 * TICKS_PER_SECOND;
pub const BONUS_TICKS: u32 = 7 * TICKS_PER_SECOND;
pub const FRUIT_POINTS: u32 = 10;
const CRUMB_POINTS: u32 = 5;
pub const BONUS_POINTS: u32 = 50;
/// What a snake gets when another crashes into it.
pub const BLOCK_POINTS: u32 = 30;
/// Fruit and crumbs count double from this length, and triple from twice this length.
const LENGTH_PER_FACTOR: u32 = 10;
const HIGHEST_FACTOR: u32 = 3;
/// The board has a fruit for every so many of its rows, and another for every two snakes.
const ROWS_PER_FRUIT: usize = 7;
const QUEUED_TURNS: usize = 3;

/// Who steers a seat's snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Driver {
    Person,
    Computer,
}

/// A snake that is on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    pub head: Place,
    pub tail: Place,
    pub heading: Direction,
    pub length: u32,
    /// The turns that wait for a step each, the earliest first.
    turns: [Option<Direction>; QUEUED_TURNS],
}

impl Body {
    /// What its fruit and crumbs are multiplied by.
    pub fn factor(&self) -> u32 {
        (1 + self.length / LENGTH_PER_FACTOR).min(HIGHEST_FACTOR)
    }

    /// A turn is dropped if it leads into the neck or changes nothing, or if the queue is full.
    fn queue_turn(&mut self, way: Direction) {
        let last = self.turns.into_iter().flatten().next_back().unwrap_or(self.heading);
        if way != last
            && way != last.opposite()
            && let Some(free) = self.turns.iter_mut().find(|turn| turn.is_none())
        {
            *free = Some(way);
        }
    }

    fn take_turn(&mut self) {
        self.heading = self.turns[0].take().unwrap_or(self.heading);
        self.turns.rotate_left(1);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player {
    pub driver: Driver,
    /// `None` after a crash, until the snake is back.
    pub body: Option<Body>,
    pub score: u32,
    pub crashes: u32,
    /// The tick at which the snake came on to the board or, while it is away, may come back.
    pub arrival: u32,
}

/// What happened in a step, for sounds and effects.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    Moved {
        seat: usize,
        head: Slide,
        tail: Option<Slide>,
        meal: Option<(Food, u32)>,
    },
    /// `blocker` is the seat that gets points for it.
    Crashed {
        head: Place,
        blocker: Option<usize>,
    },
    /// A piece of a crashed snake has left the board.
    Vanished {
        seat: usize,
        place: Place,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Party {
    pub ground: Ground,
    pub pace: Pace,
    pub ticks: u32,
    /// Where the bonus fruit is, and the tick at which it goes.
    pub bonus: Option<(Place, u32)>,
    /// The tick of the next bonus fruit, if the party has them.
    next_bonus: Option<u32>,
    players: [Player; MOST_SNAKES],
    seats: usize,
    missing_fruit: usize,
    random: Random,
}

impl Party {
    /// There must be from one to [`MOST_SNAKES`] drivers.
    pub fn new(ground: Ground, drivers: &[Driver], bonus: bool, delay: Delay, seed: u64) -> Party {
        let waiting =
            Player { driver: Driver::Computer, body: None, score: 0, crashes: 0, arrival: 0 };
        let mut party = Party {
            missing_fruit: ground.side as usize / ROWS_PER_FRUIT + drivers.len() / 2,
            ground,
            pace: Pace::new(delay),
            ticks: 0,
            bonus: None,
            next_bonus: bonus.then_some(BONUS_EVERY),
            players: [waiting; MOST_SNAKES],
            seats: drivers.len(),
            random: Random::new(seed),
        };
        for (seat, &driver) in drivers.iter().enumerate() {
            party.players[seat].driver = driver;
            party.enter(seat);
        }
        party.grow_fruit();
        party
    }

    /// By their seats.
    pub fn players(&self) -> &[Player] {
        &self.players[..self.seats]
    }

    pub fn hand_to_computer(&mut self, seat: usize) {
        self.players[seat].driver = Driver::Computer;
    }

    pub fn has_bonus_fruit(&self) -> bool {
        self.next_bonus.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.ticks >= ROUND_TICKS
    }

    /// The seats with the most points.
    pub fn leaders(&self) -> Vec<usize> {
        let best = self.players().iter().map(|player| player.score).max();
        (0..self.seats).filter(|&seat| Some(self.players[seat].score) == best).collect()
    }

    /// Plays one tick. If it has a step, returns what happened in that.
    pub fn tick(&mut self, actions: &[Action]) -> Option<Vec<Event>> {
        if self.is_over() {
            return None;
        }
        self.ticks += 1;
        for order in actions.iter().copied().filter_map(Order::of) {
            match order {
                Order::Key(seat, way) => self.steer(seat, Driver::Person, way),
                Order::Computer(seat, way) => self.steer(seat, Driver::Computer, way),
                Order::Slower | Order::Faster | Order::Autopilot => {}
            }
        }
        if !self.pace.is_due() {
            self.pace.wait();
            return None;
        }
        self.pace.restart();
        let events = self.move_snakes();
        for seat in 0..self.seats {
            let player = self.players[seat];
            if player.body.is_none() && self.ticks >= player.arrival && self.is_home_clear(seat) {
                self.enter(seat);
            }
        }
        self.tend_bonus();
        self.grow_fruit();
        Some(events)
    }

    fn steer(&mut self, seat: usize, by: Driver, way: Direction) {
        if let Some(Player { driver, body: Some(body), .. }) = self.players.get_mut(seat)
            && *driver == by
        {
            body.queue_turn(way);
        }
    }

    /// All snakes see the board as it was, so no seat has an edge.
    fn move_snakes(&mut self) -> Vec<Event> {
        let mut targets = [None; MOST_SNAKES];
        for (player, target) in self.players.iter_mut().zip(&mut targets) {
            if let Some(body) = &mut player.body {
                body.take_turn();
                *target = Some(self.ground.next(body.head, body.heading));
            }
        }
        let tiles = targets.map(|target| target.map(|place| self.ground.get(place)));
        let crashes = targets.map(|target| target.is_some_and(|at| self.is_fatal(at, &targets)));
        let mut events = Vec::new();
        let mut tails = [None; MOST_SNAKES];
        // Crashed snakes and tails leave first, since a head may take the place of a tail.
        for seat in 0..self.seats {
            if crashes[seat] {
                let blocker = match tiles[seat] {
                    Some(Tile::Piece(owner, _)) if !crashes[usize::from(owner)] => {
                        Some(usize::from(owner))
                    }
                    _ => None,
                };
                self.crash(seat, blocker, &mut events);
            } else if !tiles[seat].is_some_and(makes_grow) {
                tails[seat] = self.pull_tail(seat);
            }
        }
        for seat in 0..self.seats {
            if let (Some(to), Some(tile)) = (targets[seat], tiles[seat]) {
                events.extend(self.push_head(seat, to, tile, tails[seat]));
            }
        }
        events
    }

    /// Whether a head that goes to this cell crashes. A tail that moves on is no obstacle.
    fn is_fatal(&self, place: Place, targets: &[Option<Place>; MOST_SNAKES]) -> bool {
        if targets.iter().filter(|&&target| target == Some(place)).count() > 1 {
            return true;
        }
        let Tile::Piece(owner, _) = self.ground.get(place) else {
            return !self.ground.is_open(place);
        };
        let owner = usize::from(owner);
        let is_tail = self.players[owner].body.is_some_and(|body| body.tail == place);
        !is_tail || targets[owner].is_some_and(|target| makes_grow(self.ground.get(target)))
    }

    /// A snake's cells, from its tail to its head.
    pub fn cells(&self, body: Body) -> impl Iterator<Item = Place> {
        let onward = |&place: &Place| match self.ground.get(place) {
            Tile::Piece(_, way) => Some(self.ground.next(place, way)),
            _ => None,
        };
        std::iter::successors(Some(body.tail), onward).take(body.length as usize)
    }

    /// Takes a snake off the board. Every second piece that it has grown stays as a crumb.
    fn crash(&mut self, seat: usize, blocker: Option<usize>, events: &mut Vec<Event>) {
        let Some(body) = self.players[seat].body.take() else { return };
        self.players[seat].crashes += 1;
        self.players[seat].arrival = self.ticks + AWAY_TICKS;
        if let Some(blocker) = blocker {
            self.players[blocker].score += BLOCK_POINTS;
        }
        events.push(Event::Crashed { head: body.head, blocker });
        let cells: Vec<Place> = self.cells(body).collect();
        for (nth, place) in cells.into_iter().enumerate() {
            let is_crumb = nth >= START_LENGTH && nth % 2 == 1;
            self.ground.set(place, if is_crumb { Tile::Food(Food::Crumb) } else { Tile::Empty });
            events.push(Event::Vanished { seat, place });
        }
    }

    fn pull_tail(&mut self, seat: usize) -> Option<Slide> {
        let body = self.players[seat].body.as_mut()?;
        let from = body.tail;
        let Tile::Piece(_, way) = self.ground.get(from) else { return None };
        self.ground.set(from, Tile::Empty);
        body.tail = self.ground.next(from, way);
        Some(Slide { from, to: body.tail, way })
    }

    /// Moves a head to the cell that held `tile`, unless its snake has crashed.
    fn push_head(
        &mut self,
        seat: usize,
        to: Place,
        tile: Tile,
        tail: Option<Slide>,
    ) -> Option<Event> {
        let player = &mut self.players[seat];
        let body = player.body.as_mut()?;
        let head = Slide { from: body.head, to, way: body.heading };
        self.ground.set(head.from, Tile::Piece(seat as u8, head.way));
        self.ground.set(to, Tile::Piece(seat as u8, head.way));
        body.head = to;
        let mut meal = None;
        if let Tile::Food(food) = tile {
            let points = points(food, body);
            player.score += points;
            meal = Some((food, points));
            match food {
                Food::Fruit => self.missing_fruit += 1,
                Food::Bonus => self.bonus = None,
                Food::Crumb => {}
            }
        }
        if makes_grow(tile) {
            body.length += 1;
        }
        Some(Event::Moved { seat, head, tail, meal })
    }

    fn is_home_clear(&self, seat: usize) -> bool {
        let (cells, heading) = self.ground.home(seat);
        let ahead = cells[START_LENGTH - 1].next(heading);
        let bodies = || self.players.iter().filter_map(|player| player.body);
        cells.into_iter().chain([ahead]).all(|place| {
            self.ground.is_open(place)
                && bodies().all(|body| body.head.distance(place) > HOME_CLEARANCE)
        })
    }

    /// Puts a new snake on its home, over any food that lies there.
    fn enter(&mut self, seat: usize) {
        let (cells, heading) = self.ground.home(seat);
        for place in cells {
            match self.ground.get(place) {
                Tile::Food(Food::Fruit) => self.missing_fruit += 1,
                Tile::Food(Food::Bonus) => self.bonus = None,
                _ => {}
            }
            self.ground.set(place, Tile::Piece(seat as u8, heading));
        }
        let [tail, .., head] = cells;
        let turns = [None; QUEUED_TURNS];
        self.players[seat].body =
            Some(Body { head, tail, heading, length: START_LENGTH as u32, turns });
        self.players[seat].arrival = self.ticks;
    }

    fn tend_bonus(&mut self) {
        if let Some((place, until)) = self.bonus
            && self.ticks >= until
        {
            self.ground.set(place, Tile::Empty);
            self.bonus = None;
        }
        if self.next_bonus.is_some_and(|due| self.ticks >= due) && self.bonus.is_none() {
            self.next_bonus = Some(self.ticks + BONUS_EVERY);
            self.bonus = self.grow(Food::Bonus).map(|place| (place, self.ticks + BONUS_TICKS));
        }
    }

    fn grow_fruit(&mut self) {
        while self.missing_fruit > 0 && self.grow(Food::Fruit).is_some() {
            self.missing_fruit -= 1;
        }
    }

    /// Puts food on any empty cell, if there is one.
    fn grow(&mut self, food: Food) -> Option<Place> {
        let empty = || self.ground.places().filter(|&place| self.ground.get(place) == Tile::Empty);
        let place = empty().nth(self.random.below(empty().count()))?;
        self.ground.set(place, Tile::Food(food));
        Some(place)
    }
}

/// What this food is worth to this snake.
pub fn points(food: Food, body: &Body) -> u32 {
    match food {
        Food::Fruit => FRUIT_POINTS * body.factor(),
        Food::Crumb => CRUMB_POINTS * body.factor(),
        Food::Bonus => BONUS_POINTS,
    }
}

fn makes_grow(tile: Tile) -> bool {
    matches!(tile, Tile::Food(Food::Fruit | Food::Bonus))
}
