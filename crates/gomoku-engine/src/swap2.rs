//! The Swap2 opening: placing stones that favour neither colour, and choosing a colour.

use fangkuai_kit::Random;
use serde::{Deserialize, Serialize};

use crate::cells::Cell;
use crate::forbidden::is_allowed;
use crate::limits::Limits;
use crate::position::Position;
use crate::root::Engine;
use crate::rules::{Point, Stone};
use crate::score::LOGIT;

/// With a smaller lead than this, a chance of 55%, it is better to add two stones and so leave the
/// opening that the opponent has prepared.
const NEARLY_EVEN: i32 = LOGIT / 5;
/// How many random placings are searched in each heat. The most even ones go on to the next.
const HEATS: [usize; 3] = [64, 12, 3];
/// A random stone lies within this many steps of the first.
const SPREAD: usize = 3;

/// What the chooser does, with three stones or five on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Swap2Choice {
    /// Takes black, so that the opponent moves next.
    Black,
    /// Takes white, and moves next.
    White,
    /// Adds a white and a black stone, and lets the opponent choose.
    TwoMore([Point; 2]),
}

/// Chooses with white to move. It may search twice `limits.nodes`.
pub fn choose_colour(engine: &mut Engine, position: &Position, limits: Limits) -> Swap2Choice {
    let finding = engine.think(position, Stone::White, Limits { needs_score: true, ..limits });
    let score = finding.map_or(0, |finding| finding.score());
    if position.stone_count() == 3 && score.abs() < NEARLY_EVEN {
        let (stones, lead) = even_stones(engine, position, limits);
        if lead < NEARLY_EVEN {
            return Swap2Choice::TwoMore(stones);
        }
    }
    if score > 0 { Swap2Choice::White } else { Swap2Choice::Black }
}

/// A candidate for [`even_stones`].
struct Placing<const N: usize> {
    stones: [Point; N],
    position: Position,
    /// How far either side is ahead, by the latest search.
    lead: i32,
}

/// The next `N` moves of an opening, drawn from `limits.seed` so as to leave the game even, and the
/// lead that either side still has. All its searches share `limits.nodes`.
pub fn even_stones<const N: usize>(
    engine: &mut Engine,
    position: &Position,
    limits: Limits,
) -> ([Point; N], i32) {
    let mut random = Random::new(limits.seed);
    let mut placings = Vec::new();
    for _ in 0..HEATS[0] {
        let mut position = position.clone();
        let stones = std::array::from_fn(|_| add_random_stone(&mut position, &mut random));
        placings.push(Placing { stones, position, lead: 0 });
    }
    for count in HEATS {
        placings.truncate(count);
        let nodes = limits.nodes / (HEATS.len() * count) as u64;
        for placing in &mut placings {
            let limits = Limits { nodes, needs_score: true, ..limits };
            let side = Stone::after(placing.position.stone_count());
            let finding = engine.think(&placing.position, side, limits);
            placing.lead = finding.map_or(0, |finding| finding.score().abs());
        }
        placings.sort_by_key(|placing| placing.lead);
        if (limits.stop)() {
            break;
        }
    }
    (placings[0].stones, placings[0].lead)
}

/// Makes the next move of an opening at random, near a black stone if there is one. The board must
/// have room there.
pub fn add_random_stone(position: &mut Position, random: &mut Random) -> Point {
    let side = Stone::after(position.stone_count());
    let (anchor, spread) = match position.stones(Stone::Black).first() {
        Some(stone) => (stone, SPREAD),
        None => (position.centre(), usize::from(position.size()) / 2 - 1),
    };
    let fits = |&cell: &Cell| cell.distance(anchor) <= spread && is_allowed(position, cell, side);
    let cells: Vec<_> = position.empty().iter().filter(fits).collect();
    let cell = cells[random.below(cells.len())];
    position.place(cell, side);
    cell.point()
}
