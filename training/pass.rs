//! One position through the network, rounded as the engine rounds it, and the gradient back.

use std::array::from_fn;

use fangkuai::internal::engine::network::arms::{Sights, place};
use fangkuai::internal::engine::network::weights::{
    ACTIVATION_UNIT, BASE, FEATURES, GROUP, HEARING, LAYERS, head_number,
};
use fangkuai::internal::engine::{Cell, Position, SIZES, Stone};

use crate::model::{HEAD, Model, ROW, layer_start, rounded};

const REACH: usize = 4;
/// The grid has a margin, so that nobody has to look for the edge.
const STRIDE: usize = *SIZES.end() as usize + 2 * REACH;
const STEPS: [usize; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];
const FEATURE_UNIT: f32 = 64.0;
const MAX_FEATURE: f32 = 127.0;
const MAX_MESSAGES: f32 = 255.0;
const UNIT: f32 = ACTIVATION_UNIT as f32;
const MAX_ACTIVATION: f32 = i16::MAX as f32 / UNIT;

type Group = [f32; GROUP];
/// A group for the side to move, and one for its opponent.
type Pair = [Group; 2];

/// An empty point with a stone in sight.
#[repr(C, align(64))]
struct Point {
    /// The two local groups, then the relayed one.
    features: [Pair; 3],
    /// The sum of the neighbours' messages in each direction.
    heard: [Pair; 4],
    /// By direction, for the side to move and its opponent.
    rows: [[u16; 2]; 4],
    cell: Cell,
}

/// What the network made of the last position.
pub struct Pass {
    points: Vec<Point>,
    /// The messages on the way forward, and their gradients on the way back.
    grid: Vec<Pair>,
    head: usize,
    pooled: Vec<f32>,
    first: Vec<f32>,
    second: Vec<f32>,
    policy: Vec<f32>,
    /// The logit of the chance that the side to move wins.
    pub value: f32,
}

fn grid_index(cell: Cell) -> usize {
    (cell.y() + REACH) * STRIDE + cell.x() + REACH
}

#[inline(always)]
fn neighbours(index: usize, direction: usize) -> [usize; 2 * REACH] {
    let step = |n: usize| (n / 2 + 1) * STEPS[direction];
    from_fn(|n| if n % 2 == 0 { index + step(n) } else { index - step(n) })
}

#[inline(always)]
fn add(to: &mut [f32], factor: f32, from: &[f32]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to += factor * from);
}

/// Of two slices whose length is a multiple of a group.
#[inline(always)]
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; GROUP];
    for (a, b) in a.as_chunks::<GROUP>().0.iter().zip(b.as_chunks::<GROUP>().0) {
        (0..GROUP).for_each(|i| sums[i] += a[i] * b[i]);
    }
    sums.iter().sum()
}

#[inline(always)]
fn part(row: &[f32; ROW], part: usize) -> &Group {
    &row.as_chunks().0[part]
}

/// The gradient of a number that was clamped between 0 and `most`.
#[inline(always)]
fn unless_clamped(gradient: f32, number: f32, most: f32) -> f32 {
    if (number > 0.0) & (number < most) { gradient } else { 0.0 }
}

impl Pass {
    pub fn new() -> Pass {
        let (points, pooled, first, second, policy) = Default::default();
        let grid = vec![Pair::default(); STRIDE * STRIDE];
        Pass { points, grid, head: 0, pooled, first, second, policy, value: 0.0 }
    }

    pub fn forward(&mut self, model: &Model, position: &Position, side: Stone) {
        self.look_up(model, position, side);
        self.relay(model);
        self.pooled = vec![0.0; FEATURES];
        for point in &self.points {
            add(&mut self.pooled, 1.0 / UNIT, point.features.as_flattened().as_flattened());
        }
        self.pooled.iter_mut().for_each(|sum| *sum = sum.min(MAX_ACTIVATION));
        self.head = head_number(position.rule(), side);
        let head = &model.heads[self.head * HEAD..];
        self.first = apply_layer(head, 0, &self.pooled, 0.0);
        self.second = apply_layer(head, 1, &self.first, 0.0);
        self.value = apply_layer(head, 2, &self.second, -MAX_ACTIVATION)[0];
        self.policy = apply_layer(head, 3, &self.second, -MAX_ACTIVATION);
    }

    /// The logit of each point with a stone in sight. That of any other point is 0.
    pub fn logits(&self) -> impl Iterator<Item = (Cell, f32)> {
        self.points.iter().map(|point| {
            let features = point.features.as_flattened().as_flattened();
            (point.cell, dot(features, &self.policy) / FEATURE_UNIT)
        })
    }

    /// Finds the points, and their local features. The relayed ones get their base.
    fn look_up(&mut self, model: &Model, position: &Position, side: Stone) {
        self.points.clear();
        self.grid.fill(Pair::default());
        let mut sights = Sights::new(position.size());
        for stone in Stone::BOTH {
            position.stones(stone).iter().for_each(|cell| sights.set(cell, stone, true));
        }
        for cell in position.empty().iter() {
            let arms = sights.at(place(cell));
            if !arms.see_a_stone() {
                continue;
            }
            let rows = arms.rows().map(|rows| [rows[side], rows[side.other()]]);
            let mut features = [Pair::default(); 3];
            for (group, pair) in features.iter_mut().enumerate() {
                for (view, sums) in pair.iter_mut().enumerate() {
                    rows.iter().for_each(|row| add(sums, 1.0, part(model.row(row[view]), group)));
                }
            }
            for local in features[..BASE].as_flattened_mut().as_flattened_mut() {
                *local = local.clamp(0.0, MAX_FEATURE);
            }
            self.grid[grid_index(cell)] = features[0];
            self.points.push(Point { cell, rows, features, heard: Default::default() });
        }
    }

    fn relay(&mut self, model: &Model) {
        for point in &mut self.points {
            let mut sums = Pair::default();
            for direction in 0..4 {
                let mut heard = Pair::default();
                for index in neighbours(grid_index(point.cell), direction) {
                    add(heard.as_flattened_mut(), 1.0, self.grid[index].as_flattened());
                }
                for view in 0..2 {
                    let hearing = part(model.row(point.rows[direction][view]), HEARING);
                    for i in 0..GROUP {
                        heard[view][i] = heard[view][i].min(MAX_MESSAGES);
                        sums[view][i] += heard[view][i] * hearing[i];
                    }
                }
                point.heard[direction] = heard;
            }
            for (base, sum) in
                point.features[BASE].as_flattened_mut().iter_mut().zip(sums.as_flattened())
            {
                // The engine rounds halves up.
                *base = (*base + rounded((sum + 0.5) / FEATURE_UNIT)).clamp(0.0, MAX_FEATURE);
            }
        }
    }

    /// Adds the gradient of a loss, given that of the value and those of the [`Pass::logits`].
    pub fn backward(&mut self, model: &Model, value: f32, logits: &[f32], gradient: &mut Model) {
        let mut policy = [0.0; FEATURES];
        for (point, logit) in self.points.iter().zip(logits) {
            add(&mut policy, logit / FEATURE_UNIT, point.features.as_flattened().as_flattened());
        }
        let (head, into) =
            (&model.heads[self.head * HEAD..], &mut gradient.heads[self.head * HEAD..]);
        let mut second = layer_gradient(head, 3, &self.second, &policy, into);
        add(&mut second, 1.0, &layer_gradient(head, 2, &self.second, &[value], into));
        let first = layer_gradient(head, 1, &self.first, &second, into);
        let pooled = layer_gradient(head, 0, &self.pooled, &first, into);
        let of_features = |point: &Point, logit: f32, group: usize| -> Pair {
            let (pooled, policy) =
                (&pooled[2 * GROUP * group..], &self.policy[2 * GROUP * group..]);
            let (features, mut pair) = (point.features[group].as_flattened(), Pair::default());
            for (((to, pooled), policy), &feature) in
                pair.as_flattened_mut().iter_mut().zip(pooled).zip(policy).zip(features)
            {
                *to = unless_clamped(
                    pooled / UNIT + logit / FEATURE_UNIT * policy,
                    feature,
                    MAX_FEATURE,
                );
            }
            pair
        };
        self.grid.fill(Pair::default());
        for (point, &logit) in self.points.iter().zip(logits) {
            point.relay_back(model, of_features(point, logit, BASE), &mut self.grid, gradient);
        }
        for (point, &logit) in self.points.iter().zip(logits) {
            let mut local = [of_features(point, logit, 0), of_features(point, logit, 1)];
            let messages = self.grid[grid_index(point.cell)].as_flattened();
            let features = point.features[0].as_flattened();
            for (i, to) in local[0].as_flattened_mut().iter_mut().enumerate() {
                *to += unless_clamped(messages[i], features[i], MAX_FEATURE);
            }
            for (row, view) in point.rows.iter().flat_map(|row| row.iter().zip(0..)) {
                let parts = gradient.row_mut(*row).as_chunks_mut::<GROUP>().0;
                (0..BASE).for_each(|group| add(&mut parts[group], 1.0, &local[group][view]));
            }
        }
    }
}

impl Point {
    /// Passes the gradient of the relayed features on to the rows and to the neighbours' messages.
    fn relay_back(
        &self,
        model: &Model,
        relayed: Pair,
        messages: &mut [Pair],
        gradient: &mut Model,
    ) {
        for (direction, rows) in self.rows.iter().enumerate() {
            let mut of_heard = Pair::default();
            for (view, &row) in rows.iter().enumerate() {
                let (hearing, heard) =
                    (part(model.row(row), HEARING), &self.heard[direction][view]);
                let parts = gradient.row_mut(row).as_chunks_mut::<GROUP>().0;
                add(&mut parts[BASE], 1.0, &relayed[view]);
                for i in 0..GROUP {
                    let scaled = relayed[view][i] / FEATURE_UNIT;
                    parts[HEARING][i] += scaled * heard[i];
                    of_heard[view][i] = unless_clamped(scaled * hearing[i], heard[i], MAX_MESSAGES);
                }
            }
            for index in neighbours(grid_index(self.cell), direction) {
                add(messages[index].as_flattened_mut(), 1.0, of_heard.as_flattened());
            }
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
    for ((&output, row), into) in
        outputs.iter().zip(head[start..].chunks(width)).zip(into[start..].chunks_mut(width))
    {
        add(&mut gradient, output, row);
        add(into, output, inputs);
        into[inputs.len()] += output;
    }
    gradient
        .iter()
        .zip(inputs)
        .map(|(&of, &input)| unless_clamped(of, input, MAX_ACTIVATION))
        .collect()
}
