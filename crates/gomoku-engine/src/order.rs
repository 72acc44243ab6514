//! The order in which a node tries its moves, and the depth that each one uses up.
//!
//! Depth is a budget of surprise: a move costs more the less the network expects it, so likely
//! lines are followed far and unlikely ones briefly.

use std::cmp::Reverse;

use crate::cells::{CELLS, Cell, CellSet};
use crate::experience::Experience;
use crate::forbidden::is_allowed;
use crate::network::{Logits, Network, POLICY_UNIT};
use crate::position::Position;
use crate::rules::Stone;
use crate::threats::candidates;

/// The depth that every move uses up.
const BASE_COST: i32 = 8;
/// The depth that is added to every move of a node, for each logit of doubt about its favourite.
const DOUBT_COST: i32 = 14;
/// The depth that is added for each logit by which a move trails the favourite.
const SURPRISE_COST: i32 = 15;
/// A move whose surcharge is `USUAL_RIVAL` above another's pays exactly the difference. It pays a
/// sixteenth more for each `RIVAL_STEP` above that, up to `DISTANT_RIVAL`, and a sixteenth less for
/// each step below.
const USUAL_RIVAL: i32 = 30;
const RIVAL_STEP: i32 = 10;
const DISTANT_RIVAL: i32 = 80;

/// How many of its likeliest moves the table keeps for a position.
const SHORTLIST: usize = 7;
/// A move's *surprise* is how far its logit trails the favourite's, in this many steps to a logit.
const SURPRISE_STEPS: u16 = 8;
const MAX_SURPRISE: u16 = u16::MAX / CELLS as u16 - 1;

/// The odds of a move against the favourite, in 2¹⁶ths, by its surprise. They are integers, since
/// floating point could make the search differ between systems.
const ODDS: [u32; MAX_SURPRISE as usize + 1] = {
    const ONE_STEP: u32 = 57_835; // 2¹⁶ / exp(1 / SURPRISE_STEPS)
    let mut odds = [1 << 16; MAX_SURPRISE as usize + 1];
    let mut surprise = 1;
    while surprise < odds.len() {
        odds[surprise] = (odds[surprise - 1] * ONE_STEP) >> 16;
        surprise += 1;
    }
    odds
};

/// A move and its surprise, packed as `surprise * CELLS + cell`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choice(u16);

impl Choice {
    fn new(cell: Cell, logit_gap: i32) -> Choice {
        let surprise = logit_gap / (POLICY_UNIT / i32::from(SURPRISE_STEPS));
        Choice(surprise.min(MAX_SURPRISE.into()) as u16 * CELLS as u16 + cell.index() as u16)
    }

    pub fn cell(self) -> Cell {
        Cell::from_index(usize::from(self.0) % CELLS)
    }

    fn surprise(self) -> u16 {
        self.0 / CELLS as u16
    }

    /// The depth that this move costs beyond the favourite.
    pub fn surcharge(self) -> i32 {
        i32::from(self.surprise()) * SURPRISE_COST / i32::from(SURPRISE_STEPS)
    }

    /// What it costs beyond a move with the surcharge `rebate`. A close rival pays a fifth less
    /// than the difference, and a distant one up to a third more.
    pub fn surcharge_beyond(self, rebate: i32) -> i32 {
        let difference = (self.surcharge() - rebate).max(0);
        difference * (16 + (difference.min(DISTANT_RIVAL) - USUAL_RIVAL) / RIVAL_STEP) / 16
    }
}

/// The depth that the first of some ranked moves uses up: more where the network is in doubt.
pub fn favourite_cost(choices: &[Choice]) -> i32 {
    let odds = |choice: &Choice| ODDS[usize::from(choice.surprise() - choices[0].surprise())];
    let all: u32 = choices.iter().take(SHORTLIST).map(odds).sum();
    let surprise =
        ODDS[1..].iter().take_while(|&&odds| u64::from(odds) * u64::from(all) >= 1 << 32);
    BASE_COST + DOUBT_COST * surprise.count() as i32 / i32::from(SURPRISE_STEPS)
}

/// Makes one of some ranked moves as likely as a favourite, since it has proved the best.
pub fn promote(choices: &mut [Choice], cell: Cell) {
    if let Some(choice) = choices.iter_mut().find(|choice| choice.cell() == cell) {
        *choice = Choice::new(cell, 0);
        choices.sort_by_key(|choice| choice.surprise());
    }
}

/// The likeliest moves of a position. The table keeps it, so that coming back needs no network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shortlist {
    choices: [Choice; SHORTLIST],
    /// The number of all the sensible moves, up to one more than fit; 0 until they are ranked.
    count: u8,
    /// The [`favourite_cost`].
    pub cost: u8,
}

impl Shortlist {
    pub fn is_ranked(&self) -> bool {
        self.count > 0
    }

    pub fn has_all(&self) -> bool {
        usize::from(self.count) <= SHORTLIST
    }

    pub fn promote(&mut self, cell: Cell) {
        promote(&mut self.choices[..usize::from(self.count).min(SHORTLIST)], cell);
    }

    /// The list as the table stores it.
    pub fn to_fields(self) -> [[u16; 4]; 2] {
        let [a, b, c, d, e, f, g] = self.choices.map(|choice| choice.0);
        [[a, b, c, d], [e, f, g, u16::from_le_bytes([self.count, self.cost])]]
    }

    pub fn from_fields([[a, b, c, d], [e, f, g, last]]: [[u16; 4]; 2]) -> Shortlist {
        let [count, cost] = last.to_le_bytes();
        Shortlist { choices: [a, b, c, d, e, f, g].map(Choice), count, cost }
    }

    pub fn choices(self) -> impl Iterator<Item = Choice> {
        self.choices.into_iter().take(self.count.into())
    }
}

/// A move and its logit as one number, which is larger for a likelier move, or an earlier cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rating(i64);

impl Rating {
    const NONE: Rating = Rating(i64::MIN);

    fn new(logit: i32, cell: Cell) -> Rating {
        Rating(i64::from(logit) << 16 | i64::from(!(cell.index() as u16)))
    }

    fn cell(self) -> Cell {
        Cell::from_index(usize::from(!self.0 as u16))
    }

    fn behind(self, favourite: Rating) -> Choice {
        Choice::new(self.cell(), ((favourite.0 >> 16) - (self.0 >> 16)) as i32)
    }
}

/// Ranks moves by the network and by experience, and leaves out the forbidden ones.
#[derive(Default)]
pub struct Ranker {
    pub experience: Experience,
    logits: Logits,
}

impl Ranker {
    fn ratings(&self, side: Stone) -> impl Iterator<Item = Rating> {
        let rating =
            move |&(logit, cell)| Rating::new(logit + self.experience.merit(side, cell), cell);
        self.logits.iter().map(rating)
    }

    /// The likeliest [`candidates`]; `None` if no move is allowed.
    pub fn shortlist(
        &mut self,
        network: &mut Network,
        position: &mut Position,
        side: Stone,
    ) -> Option<Shortlist> {
        let moves = candidates(position, side);
        network.rank_likeliest(position, side, &moves, 2 * SHORTLIST, &mut self.logits);
        let mut best = self.highest(side);
        let is_forbidden = |rating: &Rating| !is_allowed(position, rating.cell(), side);
        if best.iter().take(self.logits.len()).any(is_forbidden) {
            network.rank(position, side, &moves, &mut self.logits);
            self.logits.retain(|&(_, cell)| is_allowed(position, cell, side));
            best = self.highest(side);
        }
        let count = self.logits.len();
        let mut choices = [Choice::default(); SHORTLIST];
        for (choice, rating) in choices.iter_mut().zip(best).take(count) {
            *choice = rating.behind(best[0]);
        }
        if count == 0 {
            return None;
        }
        Some(Shortlist {
            choices,
            count: count.min(SHORTLIST + 1) as u8,
            cost: favourite_cost(&choices[..count.min(SHORTLIST)]) as u8,
        })
    }

    /// The highest ratings, in order. This insertion sort has no branch to mispredict.
    fn highest(&self, side: Stone) -> [Rating; SHORTLIST] {
        let mut best = [Rating::NONE; SHORTLIST];
        for mut rating in self.ratings(side) {
            for kept in &mut best {
                (*kept, rating) = (Rating(kept.0.max(rating.0)), Rating(kept.0.min(rating.0)));
            }
        }
        best
    }

    /// The candidates that are not on a shortlist, in order.
    pub fn others(
        &mut self,
        network: &mut Network,
        position: &mut Position,
        side: Stone,
        shortlist: Shortlist,
    ) -> impl Iterator<Item = Choice> + use<> {
        let moves = candidates(position, side);
        let listed: CellSet = shortlist.choices().map(Choice::cell).collect();
        let all = self.all(network, position, side, &moves).into_iter();
        all.filter(move |choice| !listed.contains(choice.cell()))
    }

    /// These moves, the likeliest first.
    pub fn all(
        &mut self,
        network: &mut Network,
        position: &Position,
        side: Stone,
        moves: &CellSet,
    ) -> Vec<Choice> {
        network.rank(position, side, moves, &mut self.logits);
        self.logits.retain(|&(_, cell)| is_allowed(position, cell, side));
        let mut ratings: Vec<_> = self.ratings(side).collect();
        ratings.sort_unstable_by_key(|&rating| Reverse(rating));
        ratings.iter().map(|rating| rating.behind(ratings[0])).collect()
    }
}
