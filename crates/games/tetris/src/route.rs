//! The search for the keys that bring a piece to a place, by the game's own moves and turns.
//!
//! Versus replays store the computer's keys, and screenshots show the demonstration's. Both depend
//! on the order in which this search tries the keys.

use serde::{Deserialize, Serialize};

use crate::attack::{Spin, UPGRADING_TEST};
use crate::control::Control;
use crate::piece::{OVERHANG, Piece, Turn};
use crate::well::{MOST_ROWS, Well};

pub const QUARTER_TURNS: &[Turn] = &[Turn::Clockwise, Turn::Anticlockwise];
pub const ALL_TURNS: &[Turn] = &[Turn::Clockwise, Turn::Anticlockwise, Turn::Half];

/// Where a piece is, and the spin that it scores if it locks there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    pub piece: Piece,
    pub spin: Spin,
}

impl Placement {
    fn without_spin(piece: Piece) -> Placement {
        Placement { piece, spin: Spin::None }
    }
}

/// How far one step of soft drop lowers the piece.
#[derive(Clone, Copy)]
pub enum SoftDrop {
    ToTheGround,
    OneRow,
}

/// One key, tapped once or several times in a row.
#[derive(Clone, Copy)]
pub struct Step {
    pub control: Control,
    pub taps: usize,
}

impl Step {
    pub fn once(control: Control) -> Step {
        Step { control, taps: 1 }
    }
}

/// A placement that the search has found.
#[derive(Clone, Copy)]
pub struct Reached {
    pub placement: Placement,
    /// The index of the placement before this one, and the step from there. The start has none.
    came_from: Option<(usize, Step)>,
}

/// A breadth-first search. It yields every placement that keys reach, by the number of steps.
pub struct Routes<'a> {
    well: &'a Well,
    turns: &'static [Turn],
    soft_drop: SoftDrop,
    reached: Vec<Reached>,
    /// The index in `reached` of the placement to yield next.
    next: usize,
    /// A bit for each column that has been reached, by spin, facing and row.
    seen: [[[u16; MOST_ROWS + OVERHANG as usize]; 4]; 3],
}

impl<'a> Routes<'a> {
    /// Starts from a piece that fits in the well.
    pub fn new(
        well: &'a Well,
        start: Piece,
        turns: &'static [Turn],
        soft_drop: SoftDrop,
    ) -> Routes<'a> {
        let seen = [[[0; MOST_ROWS + OVERHANG as usize]; 4]; 3];
        let mut routes = Routes { well, turns, soft_drop, reached: Vec::new(), next: 0, seen };
        routes.add_if_new(Placement::without_spin(start), None);
        routes
    }

    /// The steps from the start to a placement that this search has yielded, and then a hard drop.
    pub fn steps_to_lock(&self, goal: Reached) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut current = goal;
        while let Some((earlier, step)) = current.came_from {
            steps.push(step);
            current = self.reached[earlier];
        }
        steps.reverse();
        // The hard drop does the work of a soft drop just before it.
        while steps.last().is_some_and(|step| step.control == Control::SoftDrop) {
            steps.pop();
        }
        steps.push(Step::once(Control::HardDrop));
        steps
    }

    /// Adds the placements that are one step from the one at this index.
    fn add_neighbours(&mut self, index: usize) {
        let piece = self.reached[index].placement.piece;
        for &turn in self.turns {
            if let Some((piece, test)) = piece.turned(self.well, turn) {
                let spin = Spin::of(self.well, piece, turn != Turn::Half && test == UPGRADING_TEST);
                let step = Step::once(Control::Turn(turn));
                self.add_if_new(Placement { piece, spin }, Some((index, step)));
            }
        }
        for (control, dx) in [(Control::Left, -1), (Control::Right, 1)] {
            if let Some(piece) = piece.step(self.well, dx, 0) {
                self.add_if_new(Placement::without_spin(piece), Some((index, Step::once(control))));
            }
        }
        let room = self.well.room_below(piece.cells());
        let rows = match self.soft_drop {
            SoftDrop::ToTheGround => room,
            SoftDrop::OneRow => room.min(1),
        };
        if rows > 0 {
            let step = Step { control: Control::SoftDrop, taps: rows as usize };
            self.add_if_new(Placement::without_spin(piece.moved(0, rows)), Some((index, step)));
        }
    }

    fn add_if_new(&mut self, placement: Placement, came_from: Option<(usize, Step)>) {
        let Placement { piece, spin } = placement;
        let row = &mut self.seen[spin as usize][piece.facing][(piece.y + OVERHANG) as usize];
        let column = 1 << (piece.x + OVERHANG);
        if *row & column == 0 {
            *row |= column;
            self.reached.push(Reached { placement, came_from });
        }
    }
}

impl Iterator for Routes<'_> {
    type Item = Reached;

    fn next(&mut self) -> Option<Reached> {
        let reached = *self.reached.get(self.next)?;
        self.add_neighbours(self.next);
        self.next += 1;
        Some(reached)
    }
}

/// The fewest taps that lock the piece `from` at `to`, without half turns. A run of soft drops
/// counts as one tap, and the last tap is a hard drop. Any facing with the same cells will do.
pub fn keys(well: &Well, from: Piece, to: Placement) -> Option<Vec<Control>> {
    if from.kind != to.piece.kind || to.piece.facing >= 4 || !well.fits(from.cells()) {
        return None;
    }
    let goal = to.piece.sorted_cells();
    let drops_to_goal = |reached: &Reached| {
        let Placement { piece, spin } = reached.placement;
        let landed = piece.landed(well);
        let spin = if landed == piece { spin } else { Spin::None };
        landed.sorted_cells() == goal && spin == to.spin
    };
    // Stopping in mid-air comes second, since it is seldom needed and a person would not do it.
    for soft_drop in [SoftDrop::ToTheGround, SoftDrop::OneRow] {
        let mut routes = Routes::new(well, from, QUARTER_TURNS, soft_drop);
        if let Some(found) = routes.find(drops_to_goal) {
            return Some(taps(&routes.steps_to_lock(found)));
        }
    }
    None
}

/// Every tap of these steps, in order.
pub fn taps(steps: &[Step]) -> Vec<Control> {
    steps.iter().flat_map(|step| std::iter::repeat_n(step.control, step.taps)).collect()
}
