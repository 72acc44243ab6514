//! The features of a position's points, rounded as the engine rounds them, and the gradient back.

use std::array::from_fn;

use fangkuai::internal::engine::network::weights::{
    GROUP, GROUPS, LOCAL, RELAYS, SENDING, View, base_part, views,
};
use fangkuai::internal::engine::{Cell, Position, SIZES, Stone};

use crate::model::{Model, rounded};
use crate::numbers::{add, unless_clamped};

const REACH: isize = 4;
/// The grid has a margin, so that nobody has to look for the edge.
const STRIDE: isize = *SIZES.end() as isize + 2 * REACH;
const STEPS: [isize; 4] = [1, STRIDE, STRIDE + 1, 1 - STRIDE];
pub const FEATURE_UNIT: f32 = 64.0;
const MAX_FEATURE: f32 = 127.0;
const MAX_HEARD: f32 = 255.0;

/// A group for the side to move, and one for its opponent.
pub type Pair = [[f32; GROUP]; 2];

/// An empty point with a stone in sight.
#[repr(C, align(64))]
pub struct Point {
    /// The local group, then the relayed ones.
    pub features: [Pair; GROUPS],
    /// The sum of the local parts, within a signed byte.
    local: Pair,
    /// What it sends along each line in the first relay.
    messages: [Pair; 4],
    /// The sums of the neighbours' messages: by relay and direction, from ahead and from behind.
    heard: [[[Pair; 2]; 4]; RELAYS],
    /// By direction, for the side to move and its opponent.
    views: [[View; 2]; 4],
    pub cell: Cell,
}

#[derive(Default)]
pub struct Points {
    pub all: Vec<Point>,
    /// One direction's messages on the way forward, and their gradients on the way back.
    grid: Vec<Pair>,
}

impl Point {
    fn index(&self) -> usize {
        ((self.cell.y() as isize + REACH) * STRIDE + self.cell.x() as isize + REACH) as usize
    }

    /// The places in the grid of the points ahead, and of those behind.
    #[inline(always)]
    fn arms(&self, direction: usize) -> [[usize; REACH as usize]; 2] {
        let arm =
            |step: isize| from_fn(|n| self.index().wrapping_add_signed((n as isize + 1) * step));
        [arm(STEPS[direction]), arm(-STEPS[direction])]
    }

    /// One part of the rows of its four lines, added up.
    #[inline(always)]
    fn sum_of(&self, model: &Model, part: usize) -> Pair {
        let mut sums = Pair::default();
        for views in &self.views {
            (0..2).for_each(|side| add(&mut sums[side], 1.0, model.part(views[side].row, part)));
        }
        sums
    }

    #[inline(always)]
    fn add_to_rows(&self, gradient: &mut Model, part: usize, of_sum: &Pair) {
        for views in &self.views {
            (0..2)
                .for_each(|side| add(gradient.part_mut(views[side].row, part), 1.0, &of_sum[side]));
        }
    }
}

/// Changes each number of a pair by the one at its place in another.
#[inline(always)]
fn combine(pair: &mut Pair, other: &Pair, how: impl Fn(f32, f32) -> f32) {
    let numbers = pair.as_flattened_mut().iter_mut().zip(other.as_flattened());
    numbers.for_each(|(number, &other)| *number = how(*number, other));
}

impl Points {
    pub fn forward(&mut self, model: &Model, position: &Position, side: Stone) {
        self.look_up(model, position, side);
        (0..RELAYS).for_each(|relay| self.relay(model, relay));
    }

    fn clear_grid(&mut self) {
        self.grid.clear();
        self.grid.resize((STRIDE * STRIDE) as usize, Pair::default());
    }

    /// Finds the points, with their local features and their messages.
    fn look_up(&mut self, model: &Model, position: &Position, side: Stone) {
        self.all.clear();
        for cell in position.empty().iter() {
            let lines: [_; 4] = from_fn(|direction| position.line(cell, direction));
            if !lines.iter().any(|(line, place)| line.has_stone_in_reach(*place)) {
                continue;
            }
            let views = from_fn(|direction| {
                let views = views(lines[direction].0, lines[direction].1, direction);
                [views[side], views[side.other()]]
            });
            let (features, local, messages, heard) = Default::default();
            self.all.push(Point { features, local, messages, heard, views, cell });
            let point = self.all.last_mut().expect("one was added");
            let sum = point.sum_of(model, LOCAL);
            combine(&mut point.local, &sum, |_, sum| sum.clamp(-MAX_FEATURE - 1.0, MAX_FEATURE));
            combine(&mut point.features[0], &sum, |_, sum| sum.clamp(0.0, MAX_FEATURE));
            for (message, views) in point.messages.iter_mut().zip(views) {
                *message = views.map(|view| *model.part(view.row, SENDING));
                combine(message, &point.local, |sending, local| {
                    (local + 2.0 * sending).clamp(0.0, MAX_FEATURE)
                });
            }
        }
    }

    fn relay(&mut self, model: &Model, relay: usize) {
        self.clear_grid();
        for direction in 0..4 {
            for point in &self.all {
                self.grid[point.index()] =
                    if relay == 0 { point.messages[direction] } else { point.features[relay] };
            }
            for point in &mut self.all {
                for (arm, neighbours) in point.arms(direction).into_iter().enumerate() {
                    let mut heard = Pair::default();
                    for index in neighbours {
                        combine(&mut heard, &self.grid[index], |sum, message| sum + message);
                    }
                    combine(&mut point.heard[relay][direction][arm], &heard, |_, sum| {
                        sum.min(MAX_HEARD)
                    });
                }
            }
        }
        for point in &mut self.all {
            let mut sums = Pair::default();
            for (views, heard) in point.views.iter().zip(&point.heard[relay]) {
                for (side, view) in views.iter().enumerate() {
                    for (heard, part) in heard.iter().zip(view.hearing_parts(relay)) {
                        let hearing = model.part(view.row, part);
                        (0..GROUP).for_each(|i| sums[side][i] += heard[side][i] * hearing[i]);
                    }
                }
            }
            point.features[1 + relay] = point.sum_of(model, base_part(relay));
            // The engine rounds halves up.
            combine(&mut point.features[1 + relay], &sums, |base, sum| {
                (base + rounded((sum + 0.5) / FEATURE_UNIT)).clamp(0.0, MAX_FEATURE)
            });
        }
    }

    /// Adds the codebook's gradient, given that of each point's features, which it uses up.
    pub fn backward(
        &mut self,
        model: &Model,
        of_features: &mut [[Pair; GROUPS]],
        gradient: &mut Model,
    ) {
        for relay in (0..RELAYS).rev() {
            for (point, of) in self.all.iter().zip(&mut *of_features) {
                combine(&mut of[1 + relay], &point.features[1 + relay], before_clamping);
                point.add_to_rows(gradient, base_part(relay), &of[1 + relay]);
                if relay == 0 {
                    combine(&mut of[0], &point.features[0], before_clamping);
                }
            }
            for direction in 0..4 {
                self.hear_back(model, relay, direction, of_features, gradient);
                self.send_back(relay, direction, of_features, gradient);
            }
        }
        for (point, of) in self.all.iter().zip(of_features) {
            combine(&mut of[0], &point.local, |of, local| {
                unless_clamped(of, local + MAX_FEATURE + 1.0, 2.0 * MAX_FEATURE + 1.0)
            });
            point.add_to_rows(gradient, LOCAL, &of[0]);
        }
    }

    /// Passes the gradient of a relayed group on to the hearing, and into the grid of messages.
    fn hear_back(
        &mut self,
        model: &Model,
        relay: usize,
        direction: usize,
        of_features: &[[Pair; GROUPS]],
        gradient: &mut Model,
    ) {
        self.clear_grid();
        for (point, of) in self.all.iter().zip(of_features) {
            for (arm, neighbours) in point.arms(direction).into_iter().enumerate() {
                let (heard, mut of_heard) = (&point.heard[relay][direction][arm], Pair::default());
                for (side, view) in point.views[direction].iter().enumerate() {
                    let part = view.hearing_parts(relay)[arm];
                    let (hearing, into) =
                        (model.part(view.row, part), gradient.part_mut(view.row, part));
                    for i in 0..GROUP {
                        let scaled = of[1 + relay][side][i] / FEATURE_UNIT;
                        into[i] += scaled * heard[side][i];
                        of_heard[side][i] =
                            unless_clamped(scaled * hearing[i], heard[side][i], MAX_HEARD);
                    }
                }
                for index in neighbours {
                    combine(&mut self.grid[index], &of_heard, |sum, of| sum + of);
                }
            }
        }
    }

    /// Passes the gradient in the grid on to what the messages were made of.
    fn send_back(
        &self,
        relay: usize,
        direction: usize,
        of_features: &mut [[Pair; GROUPS]],
        gradient: &mut Model,
    ) {
        for (point, of) in self.all.iter().zip(of_features) {
            let mut of_message = self.grid[point.index()];
            if relay == 0 {
                combine(&mut of_message, &point.messages[direction], before_clamping);
                for (view, of_message) in point.views[direction].iter().zip(&of_message) {
                    add(gradient.part_mut(view.row, SENDING), 2.0, of_message);
                }
            }
            combine(&mut of[relay], &of_message, |sum, of| sum + of);
        }
    }
}

/// The gradient of a feature from before it was clamped.
#[inline(always)]
fn before_clamping(gradient: f32, feature: f32) -> f32 {
    unless_clamped(gradient, feature, MAX_FEATURE)
}
