//! One position through the network, rounded as the engine rounds it, and the gradient back.

use std::array::from_fn;

use fangkuai_gomoku_engine::network::arms::{Sights, place};
use fangkuai_gomoku_engine::network::weights::{
    ACTIVATION_UNIT, GROUP, GROUPS, JUDGEMENTS, LAYERS, PEAK_WEIGHT, head_number,
};
use fangkuai_gomoku_engine::{Cell, Position, Stone};
use wide::f32x16 as Group;

use crate::model::{HEAD, Model, layer_start, rounded};
use crate::points::{FEATURE_UNIT, Point, Slopes, View};

const UNIT: f32 = ACTIVATION_UNIT as f32;
const PEAK_SCALE: f32 = PEAK_WEIGHT as f32 / UNIT;
const MAX_ACTIVATION: f32 = i16::MAX as f32 / UNIT;

/// What the network made of the last position.
pub struct Pass {
    size: u8,
    /// The arms on the empty board.
    blank: Sights,
    /// The empty points with a stone in sight.
    cells: Vec<Cell>,
    /// The views of the side to move, and of its opponent.
    views: [View; 2],
    head: usize,
    pooled: Vec<f32>,
    first: Vec<f32>,
    second: Vec<f32>,
    policy: Vec<f32>,
    /// The logits of the chance that the side to move wins, and of the two risks.
    pub judgements: [f32; JUDGEMENTS],
}

fn groups(numbers: &[f32]) -> impl Iterator<Item = Group> {
    numbers.as_chunks::<GROUP>().0.iter().map(|&group| Group::new(group))
}

/// One view's share of numbers that go by group, and then by view.
fn of_view(numbers: &[f32], view: usize, group: usize) -> Group {
    Group::new(numbers.as_chunks().0[2 * group + view])
}

/// Adds `factor * from` to `to`. Here and in [`dot`], only whole groups of numbers count.
#[inline(always)]
fn add(to: &mut [f32], factor: f32, from: &[f32]) {
    for (to, from) in to.as_chunks_mut().0.iter_mut().zip(groups(from)) {
        *to = (Group::new(*to) + from * factor).to_array();
    }
}

#[inline(always)]
fn dot(a: &[f32], b: &[f32]) -> f32 {
    total(groups(a).zip(groups(b)).fold(Group::ZERO, |sums, (a, b)| sums + a * b))
}

/// The sum of a group, added in the same order on every processor, which `reduce_add` does not
/// promise.
#[inline(always)]
fn total(group: Group) -> f32 {
    let mut numbers = group.to_array();
    for half in [8, 4, 2, 1] {
        (0..half).for_each(|i| numbers[i] += numbers[i + half]);
    }
    numbers[0]
}

impl Pass {
    /// For boards of one size.
    pub fn new(size: u8) -> Pass {
        let (cells, head, pooled, first, second, policy, judgements) = Default::default();
        let (blank, views) = (Sights::new(size), [View::new(), View::new()]);
        Pass { size, blank, cells, views, head, pooled, first, second, policy, judgements }
    }

    pub fn forward(&mut self, model: &Model, position: &Position, side: Stone) {
        self.find_points(position, side);
        self.views.iter_mut().for_each(|view| view.forward(model));
        let views = &self.views;
        let sums = (0..GROUPS).flat_map(|group| views.iter().map(move |view| view.sums[group]));
        let peaks = views.iter().map(|view| view.peaks * PEAK_SCALE);
        self.pooled.clear();
        for group in sums.map(|sums| sums * (1.0 / UNIT)).chain(peaks) {
            self.pooled.extend(group.fast_min(Group::splat(MAX_ACTIVATION)).to_array());
        }
        self.head = head_number(position.rule(), side);
        let head = &model.heads[self.head * HEAD..];
        self.first = apply_layer(head, 0, &self.pooled, 0.0);
        self.second = apply_layer(head, 1, &self.first, 0.0);
        self.judgements.copy_from_slice(&apply_layer(head, 2, &self.second, -MAX_ACTIVATION));
        self.policy = apply_layer(head, 3, &self.second, -MAX_ACTIVATION);
    }

    fn find_points(&mut self, position: &Position, side: Stone) {
        assert_eq!(position.size(), self.size);
        let mut sights = self.blank.clone();
        for stone in Stone::BOTH {
            position.stones(stone).iter().for_each(|cell| sights.set(cell, stone, true));
        }
        self.cells.clear();
        self.cells.extend(position.empty().iter().filter(|&c| sights.at(place(c)).see_a_stone()));
        self.views.iter_mut().for_each(|view| view.points.clear());
        for place in self.cells.iter().copied().map(place) {
            let rows = sights.at(place).rows();
            for (view, stone) in self.views.iter_mut().zip([side, side.other()]) {
                view.points.push(Point { place, rows: rows.map(|rows| rows[stone]) });
            }
        }
    }

    /// The weights by which one view's features become a logit.
    fn policy_of(&self, view: usize) -> [Group; GROUPS] {
        from_fn(|group| of_view(&self.policy, view, group) * (1.0 / FEATURE_UNIT))
    }

    /// The logit of each point with a stone in sight. That of any other point is 0.
    pub fn logits(&self) -> impl Iterator<Item = (Cell, f32)> {
        let policy = [0, 1].map(|view| self.policy_of(view));
        self.cells.iter().enumerate().map(move |(point, &cell)| {
            let mut sums = Group::ZERO;
            for (view, policy) in self.views.iter().zip(&policy) {
                (0..GROUPS).for_each(|group| sums += view.features[point][group] * policy[group]);
            }
            (cell, total(sums))
        })
    }

    /// Adds the gradient of a loss, given those of the judgements and of the [`Pass::logits`].
    pub fn backward(
        &mut self,
        model: &Model,
        judgements: [f32; JUDGEMENTS],
        logits: &[f32],
        gradient: &mut Model,
    ) {
        let mut policy = [[Group::ZERO; 2]; GROUPS];
        for (number, view) in self.views.iter().enumerate() {
            for (features, logit) in view.features.iter().zip(logits) {
                let scale = logit / FEATURE_UNIT;
                (0..GROUPS).for_each(|group| policy[group][number] += features[group] * scale);
            }
        }
        let policy = policy.map(|views| views.map(Group::to_array));
        let (head, into) =
            (&model.heads[self.head * HEAD..], &mut gradient.heads[self.head * HEAD..]);
        let mut second =
            layer_gradient(head, 3, &self.second, policy.as_flattened().as_flattened(), into);
        add(&mut second, 1.0, &layer_gradient(head, 2, &self.second, &judgements, into));
        let first = layer_gradient(head, 1, &self.first, &second, into);
        let pooled = layer_gradient(head, 0, &self.pooled, &first, into);
        for view in 0..2 {
            let sums = from_fn(|group| of_view(&pooled, view, group) * (1.0 / UNIT));
            let peaks = of_view(&pooled, view, GROUPS) * PEAK_SCALE;
            let slopes = Slopes { sums, peaks, policy: self.policy_of(view), logits };
            self.views[view].backward(model, &slopes, gradient);
        }
    }
}

/// The outputs of a head's layer, none below `least`.
fn apply_layer(head: &[f32], layer: usize, inputs: &[f32], least: f32) -> Vec<f32> {
    let rows = head[layer_start(layer)..].chunks(inputs.len() + 1).take(LAYERS[layer].1);
    let sums = rows.map(|row| dot(inputs, row) + row[inputs.len()]);
    sums.map(|sum| rounded(sum.clamp(least, MAX_ACTIVATION) * UNIT) / UNIT).collect()
}

/// Adds a layer's gradient to that of its head, and returns the gradient of its inputs from before
/// they were clamped.
fn layer_gradient(
    head: &[f32],
    layer: usize,
    inputs: &[f32],
    outputs: &[f32],
    into: &mut [f32],
) -> Vec<f32> {
    let (start, width) = (layer_start(layer), inputs.len() + 1);
    let mut gradient = vec![0.0; inputs.len()];
    let rows = head[start..].chunks(width).zip(into[start..].chunks_mut(width));
    for (&output, (row, into)) in outputs.iter().zip(rows).filter(|(output, _)| **output != 0.0) {
        add(&mut gradient, output, row);
        add(into, output, inputs);
        into[inputs.len()] += output;
    }
    for (slope, &input) in gradient.iter_mut().zip(inputs) {
        *slope = if (input > 0.0) & (input < MAX_ACTIVATION) { *slope } else { 0.0 };
    }
    gradient
}
