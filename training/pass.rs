//! One position through the network, rounded as the engine rounds it, and the gradient back.

use std::mem::take;

use fangkuai::internal::engine::network::weights::{
    ACTIVATION_UNIT, FEATURES, GROUPS, LAYERS, PEAK_WEIGHT, POOLED, head_number,
};
use fangkuai::internal::engine::{Cell, Position, Stone};

use crate::model::{HEAD, Model, layer_start, rounded};
use crate::numbers::{add, dot, unless_clamped};
use crate::points::{FEATURE_UNIT, Pair, Point, Points};

const UNIT: f32 = ACTIVATION_UNIT as f32;
const MAX_ACTIVATION: f32 = i16::MAX as f32 / UNIT;
/// The input of a head for each step of a peak.
const PEAK_STEP: f32 = PEAK_WEIGHT as f32 / UNIT;

/// What the network made of the last position.
#[derive(Default)]
pub struct Pass {
    points: Points,
    head: usize,
    pooled: Vec<f32>,
    first: Vec<f32>,
    second: Vec<f32>,
    policy: Vec<f32>,
    /// The logit of the chance that the side to move wins.
    pub value: f32,
}

fn features(point: &Point) -> &[f32] {
    point.features.as_flattened().as_flattened()
}

fn last_group(point: &Point) -> &[f32] {
    point.features[GROUPS - 1].as_flattened()
}

impl Pass {
    pub fn forward(&mut self, model: &Model, position: &Position, side: Stone) {
        self.points.forward(model, position, side);
        self.pooled = vec![0.0; POOLED];
        let (sums, peaks) = self.pooled.split_at_mut(FEATURES);
        for point in &self.points.all {
            add(sums, 1.0 / UNIT, features(point));
            for (peak, feature) in peaks.iter_mut().zip(last_group(point)) {
                *peak = peak.max(feature * PEAK_STEP);
            }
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
        let logit = |point: &Point| dot(features(point), &self.policy) / FEATURE_UNIT;
        self.points.all.iter().map(move |point| (point.cell, logit(point)))
    }

    /// Adds the gradient of a loss, given that of the value and those of the [`Pass::logits`].
    pub fn backward(&mut self, model: &Model, value: f32, logits: &[f32], gradient: &mut Model) {
        let mut policy = [0.0; FEATURES];
        for (point, logit) in self.points.all.iter().zip(logits) {
            add(&mut policy, logit / FEATURE_UNIT, features(point));
        }
        let (head, into) =
            (&model.heads[self.head * HEAD..], &mut gradient.heads[self.head * HEAD..]);
        let mut second = layer_gradient(head, 3, &self.second, &policy, into);
        add(&mut second, 1.0, &layer_gradient(head, 2, &self.second, &[value], into));
        let first = layer_gradient(head, 1, &self.first, &second, into);
        let mut pooled = layer_gradient(head, 0, &self.pooled, &first, into);
        let (of_sums, of_peaks) = pooled.split_at_mut(FEATURES);
        let of_point = |(point, logit): (&Point, &f32)| {
            let mut of = [Pair::default(); GROUPS];
            add(of.as_flattened_mut().as_flattened_mut(), 1.0 / UNIT, of_sums);
            add(of.as_flattened_mut().as_flattened_mut(), logit / FEATURE_UNIT, &self.policy);
            // The first point that reaches a peak takes its gradient.
            for (i, (feature, peak)) in
                last_group(point).iter().zip(&self.pooled[FEATURES..]).enumerate()
            {
                if feature * PEAK_STEP == *peak {
                    of[GROUPS - 1].as_flattened_mut()[i] += PEAK_STEP * take(&mut of_peaks[i]);
                }
            }
            of
        };
        let mut of_features: Vec<_> = self.points.all.iter().zip(logits).map(of_point).collect();
        self.points.backward(model, &mut of_features, gradient);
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
