//! The computer's steering in a party. It keeps nothing between steps, so equal states get equal
//! turns. The rules do not depend on it, because a replay holds the turns that it chose.

use std::collections::VecDeque;

use fangkuai_kit::Random;
use serde::{Deserialize, Serialize};

use super::ground::{Ground, MOST_CELLS, Tile};
use super::rules::{Body, Party, points};
use crate::cell::{Direction, Food, Place};

/// A snake that sees no food prefers a turn in one of this many steps.
const WANDER: usize = 6;
/// Food is worth its points times this, divided by its distance.
const APPETITE: u32 = 100;
/// Food that another snake will reach first is worth this many times less.
const LOST_RACE: u32 = 4;
/// A bonus fruit is noticed from this many times as far.
const BONUS_SIGHT: u32 = 3;
/// What a hard computer gives for crossing just ahead of another snake.
const BLOCKING: u32 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
}

impl Difficulty {
    /// From how many steps away the computer notices this food.
    fn sight(self, food: Food) -> u32 {
        let steps = match self {
            Difficulty::Easy => 1,
            Difficulty::Normal => 3,
            Difficulty::Hard => MOST_CELLS as u32,
        };
        if food == Food::Bonus { BONUS_SIGHT * steps } else { steps }
    }

    /// In how many steps of a hundred the computer goes straight on without a look.
    fn lapses(self) -> usize {
        match self {
            Difficulty::Easy => 22,
            Difficulty::Normal => 10,
            Difficulty::Hard => 0,
        }
    }
}

/// The turn that a seat's snake should take in the coming step, if any.
pub fn turn(party: &Party, seat: usize, difficulty: Difficulty) -> Option<Direction> {
    let ground = &party.ground;
    let body = party.players()[seat].body?;
    let moment = u64::from(party.ticks) << 32 | (ground.index(body.head) as u64) << 8;
    let mut random = Random::new(moment | seat as u64);
    let ahead = ground.get(ground.next(body.head, body.heading));
    // Running into a wall in plain sight would look broken, not careless.
    if random.below(100) < difficulty.lapses() && ahead != Tile::Wall {
        return None;
    }
    let others = party.players().iter().enumerate().filter(|&(other, _)| other != seat);
    let rivals: Vec<Body> = others.filter_map(|(_, player)| player.body).collect();
    let rival_steps = distances(ground, rivals.iter().map(|rival| rival.head));
    let wanders = random.below(WANDER) == 0;
    let preferred = body.heading.turned(if wanders { 1 + 2 * random.below(2) } else { 0 });
    let is_free = |place| ground.is_open(place) || place == body.tail;
    let ways = Direction::ALL.into_iter().filter(|&way| is_free(ground.next(body.head, way)));
    let best = ways.max_by_key(|&way| {
        let target = ground.next(body.head, way);
        let steps = distances(ground, [target].into_iter());
        let room = steps.iter().flatten().count().min(2 * body.length as usize);
        let is_contested =
            difficulty != Difficulty::Easy && rival_steps[ground.index(target)] == Some(1);
        let mut gain = best_food(ground, &body, &steps, &rival_steps, difficulty);
        if difficulty == Difficulty::Hard && rivals.iter().any(|r| is_in_path(ground, r, target)) {
            gain += BLOCKING;
        }
        // These are compared in order, so each only breaks the ties of those before it.
        (room, !is_contested, gain, way == preferred)
    });
    best.filter(|&way| way != body.heading)
}

/// For each cell, the steps to it over open cells, or `None` if there is no way.
type Distances = [Option<u16>; MOST_CELLS];

fn distances(ground: &Ground, starts: impl Iterator<Item = Place>) -> Distances {
    let mut found = [None; MOST_CELLS];
    let mut waiting: VecDeque<(Place, u16)> = starts.map(|place| (place, 0)).collect();
    for &(place, _) in &waiting {
        found[ground.index(place)] = Some(0);
    }
    while let Some((place, steps)) = waiting.pop_front() {
        for way in Direction::ALL {
            let next = ground.next(place, way);
            if found[ground.index(next)].is_none() && ground.is_open(next) {
                found[ground.index(next)] = Some(steps + 1);
                waiting.push_back((next, steps + 1));
            }
        }
    }
    found
}

/// The worth of the best food in sight, by its points, its distance and who is nearer.
fn best_food(
    ground: &Ground,
    body: &Body,
    steps: &Distances,
    rival_steps: &Distances,
    difficulty: Difficulty,
) -> u32 {
    let worth = |place: Place| {
        let Tile::Food(food) = ground.get(place) else { return None };
        let own = u32::from(steps[ground.index(place)]?) + 1;
        let is_lost = difficulty == Difficulty::Hard
            && rival_steps[ground.index(place)].is_some_and(|theirs| u32::from(theirs) < own);
        let worth = APPETITE * points(food, body) / own;
        (own <= difficulty.sight(food)).then_some(if is_lost { worth / LOST_RACE } else { worth })
    };
    ground.places().filter_map(worth).max().unwrap_or(0)
}

/// Whether a snake that keeps its heading gets to this cell with its second step.
fn is_in_path(ground: &Ground, snake: &Body, place: Place) -> bool {
    ground.next(ground.next(snake.head, snake.heading), snake.heading) == place
}
