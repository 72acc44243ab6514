//! The features of a position's points as one side sees them, and their gradient.

use std::array::from_fn;

use fangkuai_gomoku_engine::network::arms::{FARTHEST, Grid, REACH, STEPS, grid};
use fangkuai_gomoku_engine::network::weights::{BASE, GROUPS, HEARING, RELAYED};
use wide::f32x16 as Group;

use crate::model::{Model, rounded_group};

/// The number that stands for 1 in a feature.
pub const FEATURE_UNIT: f32 = 64.0;
const MAX_FEATURE: f32 = 127.0;
const MAX_HEARD: f32 = 255.0;

/// An empty point with a stone in sight.
#[derive(Clone, Copy)]
pub struct Point {
    pub place: usize,
    /// By direction.
    pub rows: [u16; 4],
}

/// One side's view of the board. The two sides meet only in the head.
pub struct View {
    pub points: Vec<Point>,
    /// For each point: the two local groups, then the relayed one.
    pub features: Vec<[Group; GROUPS]>,
    /// The sum of each group.
    pub sums: [Group; GROUPS],
    /// The largest relayed features.
    pub peaks: Group,
    /// For each point, the sum of its neighbours' messages in each direction.
    heard: Vec<[Group; 4]>,
    /// The messages on the way forward, and their gradients on the way back.
    messages: Grid<Group>,
}

/// The gradient of a loss with respect to what the head takes from a view.
pub struct Slopes<'a> {
    pub sums: [Group; GROUPS],
    pub peaks: Group,
    /// A point's features have these slopes, times that of its logit.
    pub policy: [Group; GROUPS],
    pub logits: &'a [f32],
}

type Around = [Group; 2 * FARTHEST + 1];

#[inline(always)]
fn around(messages: &mut Grid<Group>, place: usize) -> &mut Around {
    messages[place - FARTHEST..].first_chunk_mut().expect("the grid has a margin")
}

#[inline(always)]
fn clamped(group: Group, most: f32) -> Group {
    group.fast_max(Group::ZERO).fast_min(Group::splat(most))
}

/// The gradient of numbers from before they were [`clamped`].
#[inline(always)]
fn unless_clamped(gradient: Group, numbers: Group, most: f32) -> Group {
    gradient & numbers.simd_gt(Group::ZERO) & numbers.simd_lt(Group::splat(most))
}

impl View {
    pub fn new() -> View {
        let (points, features, sums, peaks, heard) = Default::default();
        View { points, features, sums, peaks, heard, messages: grid() }
    }

    /// Works out the features of the [`View::points`].
    pub fn forward(&mut self, model: &Model) {
        self.messages.fill(Group::ZERO);
        self.features.clear();
        for point in &self.points {
            let mut sums = [Group::ZERO; GROUPS];
            for row in point.rows {
                (0..GROUPS).for_each(|part| sums[part] += model.row(row)[part]);
            }
            let local = [clamped(sums[0], MAX_FEATURE), clamped(sums[1], MAX_FEATURE)];
            self.messages[point.place] = local[0];
            self.features.push([local[0], local[1], sums[BASE]]);
        }
        self.heard.resize(self.points.len(), Default::default());
        let (mut sums, mut peaks) = ([Group::ZERO; GROUPS], Group::ZERO);
        for ((point, features), heard) in
            self.points.iter().zip(&mut self.features).zip(&mut self.heard)
        {
            let around = around(&mut self.messages, point.place);
            // The engine rounds halves up.
            let mut all = Group::splat(0.5);
            for (direction, step) in STEPS.into_iter().enumerate() {
                let mut sum = Group::ZERO;
                for distance in 1..REACH + 1 {
                    sum += around[FARTHEST + distance * step] + around[FARTHEST - distance * step];
                }
                heard[direction] = sum.fast_min(Group::splat(MAX_HEARD));
                all += heard[direction] * model.row(point.rows[direction])[HEARING];
            }
            let relayed = features[RELAYED] + rounded_group(all * (1.0 / FEATURE_UNIT));
            features[RELAYED] = clamped(relayed, MAX_FEATURE);
            (0..GROUPS).for_each(|group| sums[group] += features[group]);
            peaks = peaks.fast_max(features[RELAYED]);
        }
        self.sums = sums;
        self.peaks = peaks;
    }

    /// Adds the gradient of the rows that the last [`View::forward`] used.
    pub fn backward(&mut self, model: &Model, slopes: &Slopes, gradient: &mut Model) {
        self.messages.fill(Group::ZERO);
        let slope = |point: usize, group: usize| {
            slopes.sums[group] + slopes.policy[group] * slopes.logits[point]
        };
        let mut of_peaks = slopes.peaks;
        for (number, (point, heard)) in self.points.iter().zip(&self.heard).enumerate() {
            let relayed = self.features[number][RELAYED];
            // Of points that share a peak, the first has its slope.
            let of_peak = of_peaks & relayed.simd_eq(self.peaks);
            of_peaks -= of_peak;
            let of_base = unless_clamped(slope(number, RELAYED) + of_peak, relayed, MAX_FEATURE);
            let of_all = of_base * (1.0 / FEATURE_UNIT);
            let around = around(&mut self.messages, point.place);
            for (direction, step) in STEPS.into_iter().enumerate() {
                let (row, heard) = (point.rows[direction], heard[direction]);
                gradient.row_mut(row)[BASE] += of_base;
                gradient.row_mut(row)[HEARING] += of_all * heard;
                let of_heard = unless_clamped(of_all * model.row(row)[HEARING], heard, MAX_HEARD);
                for distance in 1..REACH + 1 {
                    around[FARTHEST + distance * step] += of_heard;
                    around[FARTHEST - distance * step] += of_heard;
                }
            }
        }
        for (number, (point, features)) in self.points.iter().zip(&self.features).enumerate() {
            let slopes = [slope(number, 0) + self.messages[point.place], slope(number, 1)];
            let of_local: [_; 2] = from_fn(|i| unless_clamped(slopes[i], features[i], MAX_FEATURE));
            for row in point.rows {
                (0..2).for_each(|part| gradient.row_mut(row)[part] += of_local[part]);
            }
        }
    }
}
