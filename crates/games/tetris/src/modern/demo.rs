//! The quick computer player that demonstrates the modern modes in the menu's preview.
//!
//! It finds every place that keys can reach, tucks and spins included, and
//! judges the best few again with the next piece dropped on top.

use std::cmp::Reverse;

use fangkuai_kit::{Action, Seat};

use super::controls::tap;
use super::rules::field::Field;
use super::rules::position::Position;
use super::rules::stack::COLUMNS;
use crate::buttons::DEMO_PACE;
use crate::control::Control;
use crate::judge::Outcome;
use crate::piece::{Kind, OVERHANG, Piece};
use crate::route::{self, ALL_TURNS, Reached, Routes, SoftDrop, Step};
use crate::well::{Cells, Well};

/// How many places for a piece are judged again with the next piece.
const SHORTLIST: usize = 5;
/// The value of a stack in which the next piece does not fit.
const LOST: i32 = i32::MIN / 2;

/// Where the computer would put a piece, and the keys that lock it there.
pub struct Plan {
    #[cfg(test)]
    pub(super) place: Piece,
    steps: Vec<Step>,
    value: i32,
}

impl Plan {
    /// The actions that carry out the whole plan.
    pub(super) fn keys(&self, seat: Seat) -> Vec<Action> {
        actions(&self.steps, seat)
    }
}

fn actions(steps: &[Step], seat: Seat) -> Vec<Action> {
    route::taps(steps).into_iter().flat_map(|control| tap(control, seat)).collect()
}

/// What this player presses in the coming tick: the first step of a fresh plan, or nothing.
pub fn keys<R>(field: &Field<R>, seat: Seat) -> Vec<Action> {
    if !field.ticks.is_multiple_of(DEMO_PACE) {
        return Vec::new();
    }
    match plan(&field.position) {
        Some(plan) => actions(&plan.steps[..1], seat),
        None => Vec::new(),
    }
}

/// The best plan for the piece in play or for the one that a hold would bring.
pub fn plan(position: &Position) -> Option<Plan> {
    let [next, ..] = position.dealer.previews();
    let without_hold = plan_for(position.stack.well(), position.piece()?, next)?;
    match plan_with_hold(position) {
        Some(with_hold) if with_hold.value > without_hold.value => Some(with_hold),
        _ => Some(without_hold),
    }
}

fn plan_with_hold(position: &Position) -> Option<Plan> {
    if !position.may_hold {
        return None;
    }
    let well = position.stack.well();
    let [first_preview, second_preview, ..] = position.dealer.previews();
    let (kind, next) = match position.held {
        Some(held) => (held, first_preview),
        None => (first_preview, second_preview),
    };
    let mut plan = plan_for(well, Piece::entering(kind, well)?, next)?;
    plan.steps.insert(0, Step::once(Control::Hold));
    Some(plan)
}

/// The plan is made anew before each step. Ties are therefore broken by the place's cells, which
/// stay the same as the piece moves, and not by the length of the route.
fn plan_for(well: &Well, piece: Piece, next: Kind) -> Option<Plan> {
    let mut routes = Routes::new(well, piece, ALL_TURNS, SoftDrop::ToTheGround);
    let mut places: Vec<(Cells, Reached)> = Vec::new();
    for reached in &mut routes {
        let piece = reached.placement.piece;
        if piece.step(well, 0, 1).is_none() {
            places.push((piece.sorted_cells(), reached));
        }
    }
    // The sort is stable, so the shortest route to each place is the one that is kept.
    places.sort_by_key(|&(cells, _)| cells);
    places.dedup_by_key(|&mut (cells, _)| cells);
    places.sort_by_cached_key(|&(cells, _)| Reverse(Outcome::of(*well, cells).value()));

    let judged = places.into_iter().take(SHORTLIST).map(|(cells, reached)| {
        let outcome = Outcome::of(*well, cells);
        (outcome.move_value + best_drop(&outcome.well, next), reached)
    });
    // Of equal values this takes the first, where `max_by_key` would take the last.
    let (value, best) = judged.min_by_key(|&(value, _)| Reverse(value))?;
    Some(Plan {
        #[cfg(test)]
        place: best.placement.piece,
        steps: routes.steps_to_lock(best),
        value,
    })
}

/// The value of the best place that a piece falls straight into.
fn best_drop(well: &Well, kind: Kind) -> i32 {
    let Some(entering) = Piece::entering(kind, well) else { return LOST };
    let mut best = LOST;
    for facing in 0..kind.distinct_facings() {
        for x in -OVERHANG..COLUMNS {
            let piece = Piece { facing, x, ..entering };
            if well.fits(piece.cells()) {
                best = best.max(Outcome::of(*well, piece.landed(well).cells()).value());
            }
        }
    }
    best
}
