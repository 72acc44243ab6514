//! The quick player of the menu's preview.
//!
//! It finds every place that keys can reach, tucks and spins included, and
//! judges the best few again with the next piece dropped on top.

use std::cmp::Reverse;

use fangkuai_kit::{Action, Seat};

use super::controls::tap;
use super::rules::field::{Control, Field};
use super::rules::position::Position;
use super::rules::stack::{COLUMNS, ROWS};
use crate::buttons::DEMO_PACE;
use crate::judge::Outcome;
use crate::piece::{Kind, Piece, Turn};
use crate::well::Well;

/// How many places for a piece are judged with the next.
const SHORTLIST: usize = 5;
/// How far a box can reach past the left wall or the ceiling.
const OVERHANG: i32 = 2;
/// The value of a stack in which the next piece does not fit.
const LOST: i32 = i32::MIN / 2;

/// A key and how often it is tapped.
type Step = (Control, i32);

/// Where the computer would put a piece, and the keys that lock it there.
pub struct Plan {
    #[cfg(test)]
    pub(super) place: Piece,
    steps: Vec<Step>,
    value: i32,
}

impl Plan {
    /// The keys of so many of the first steps.
    pub(super) fn keys(&self, seat: Seat, steps: usize) -> Vec<Action> {
        let taps = |&(key, times): &Step| (0..times).flat_map(move |_| tap(key, seat));
        self.steps.iter().take(steps).flat_map(taps).collect()
    }
}

/// What this player presses in the coming tick.
pub fn keys<R>(field: &Field<R>, seat: Seat) -> Vec<Action> {
    let position = Some(&field.position).filter(|_| field.ticks.is_multiple_of(DEMO_PACE));
    position.and_then(plan).map_or(Vec::new(), |plan| plan.keys(seat, 1))
}

/// The best plan for the piece in play or for the one that a hold would bring.
pub fn plan(position: &Position) -> Option<Plan> {
    let (well, [next, after, ..]) = (position.stack.well(), position.dealer.previews());
    let own = plan_for(well, position.piece()?, next)?;
    let (other, then) = position.held.map_or((next, after), |held| (held, next));
    let other = Piece::entering(other, well).filter(|_| position.may_hold);
    match other.and_then(|piece| plan_for(well, piece, then)) {
        Some(mut plan) if plan.value > own.value => {
            plan.steps.insert(0, (Control::Hold, 1));
            Some(plan)
        }
        _ => Some(own),
    }
}

/// A place that keys reach, and the last step there from an earlier one.
struct Reached {
    piece: Piece,
    from: Option<(usize, Step)>,
}

/// Every place within reach, the nearest first.
fn explore(well: &Well, start: Piece) -> Vec<Reached> {
    let mut seen = [[0_u16; (ROWS + OVERHANG) as usize]; 4];
    let mut is_new = |piece: Piece| {
        let row = &mut seen[piece.facing][(piece.y + OVERHANG) as usize];
        let before = *row;
        *row |= 1 << (piece.x + OVERHANG);
        *row != before
    };
    is_new(start);
    let mut reached = vec![Reached { piece: start, from: None }];
    let mut index = 0;
    while let Some(&Reached { piece, .. }) = reached.get(index) {
        let turned = |turn| piece.turned(well, turn).map(|(piece, _)| piece);
        let landed = piece.landed(well);
        let steps = [
            ((Control::Turn(Turn::Clockwise), 1), turned(Turn::Clockwise)),
            ((Control::Turn(Turn::Anticlockwise), 1), turned(Turn::Anticlockwise)),
            ((Control::Turn(Turn::Half), 1), turned(Turn::Half)),
            ((Control::Left, 1), piece.step(well, -1, 0)),
            ((Control::Right, 1), piece.step(well, 1, 0)),
            ((Control::SoftDrop, landed.y - piece.y), Some(landed)),
        ];
        for (step, to) in steps {
            let to = to.filter(|&to| is_new(to));
            reached.extend(to.map(|piece| Reached { piece, from: Some((index, step)) }));
        }
        index += 1;
    }
    reached
}

/// Ties go by the cells, not by the way there, so that a plan holds while it is followed.
fn plan_for(well: &Well, piece: Piece, next: Kind) -> Option<Plan> {
    let reached = explore(well, piece);
    let resting = (0..reached.len()).filter(|&i| reached[i].piece.step(well, 0, 1).is_none());
    let mut places: Vec<_> = resting.map(|i| (reached[i].piece.sorted_cells(), i)).collect();
    places.sort_unstable();
    places.dedup_by_key(|place| place.0);
    places.sort_by_cached_key(|&(cells, _)| Reverse(Outcome::of(*well, cells).value()));
    let judged = places.into_iter().take(SHORTLIST).map(|(cells, index)| {
        let outcome = Outcome::of(*well, cells);
        (outcome.move_value + best_drop(&outcome.well, next), index)
    });
    let (value, index) = judged.min_by_key(|&(value, _)| Reverse(value))?;
    let way = std::iter::successors(reached[index].from, |&(earlier, _)| reached[earlier].from);
    let backwards = way.map(|(_, step)| step).skip_while(|step| step.0 == Control::SoftDrop);
    let mut steps: Vec<Step> = [(Control::HardDrop, 1)].into_iter().chain(backwards).collect();
    steps.reverse();
    Some(Plan {
        #[cfg(test)]
        place: reached[index].piece,
        steps,
        value,
    })
}

/// The value of the best place that a piece falls straight into.
fn best_drop(well: &Well, kind: Kind) -> i32 {
    let Some(piece) = Piece::entering(kind, well) else { return LOST };
    let facings = match kind {
        Kind::O => 1,
        Kind::I | Kind::S | Kind::Z => 2,
        Kind::J | Kind::L | Kind::T => 4,
    };
    let above = (0..facings)
        .flat_map(|facing| (-OVERHANG..COLUMNS).map(move |x| Piece { facing, x, ..piece }))
        .filter(|piece| well.fits(piece.cells()));
    above.map(|piece| Outcome::of(*well, piece.landed(well).cells()).value()).fold(LOST, i32::max)
}
