//! Gradient descent on the lessons.
//!
//! Most rows of the codebook are met too seldom to learn alone. So a row's change is the sum of
//! changes that it shares with similar rows, and a small one of its own. The heads share theirs
//! in the same way.

use fangkuai::internal::engine::network::Network;
use fangkuai::internal::engine::network::arms::{ARMS, OTHER, OWN, PATTERNS};
use fangkuai::internal::engine::network::weights::HEADS;
use fangkuai::kit::Random;
use indicatif::ProgressBar;

use crate::lessons::Lesson;
use crate::model::{HEAD, Model, ROW, stored_row_weight};
use crate::pass::Pass;

const BATCH: usize = 1024;
/// About the most that one step moves a shared change: in the codebook, and in a head.
const ROW_RATE: f32 = 0.1;
const HEAD_RATE: f32 = 6e-4;
/// The value's loss counts so many times as much as the policy's.
const VALUE_WEIGHT: f32 = 2.0;
const WARM_UP_STEPS: f32 = 20.0;

/// Changes that are shared by classes of equally long pieces of the weights, learnt by Adam.
struct Sharing {
    /// The class of each piece.
    classes: Vec<usize>,
    width: usize,
    rate: f32,
    gradient: Vec<f32>,
    mean: Vec<f32>,
    mean_square: Vec<f32>,
}

impl Sharing {
    fn new(classes: Vec<usize>, width: usize, rate: f32) -> Sharing {
        let zero = vec![0.0; (classes.iter().max().unwrap_or(&0) + 1) * width];
        Sharing {
            classes,
            width,
            rate,
            gradient: zero.clone(),
            mean: zero.clone(),
            mean_square: zero,
        }
    }

    /// Makes the step with this number, from 1, at a share of the full rate.
    fn descend(&mut self, weights: &mut [f32], gradient: &[f32], step: i32, share: f32) {
        const DECAYS: [f32; 2] = [0.9, 0.995];
        const FLOOR: f32 = 1e-3;
        self.gradient.fill(0.0);
        for (piece, class) in gradient.chunks(self.width).zip(&self.classes) {
            let sums = &mut self.gradient[class * self.width..];
            sums.iter_mut().zip(piece).for_each(|(sum, part)| *sum += part);
        }
        let [of_mean, of_square] = DECAYS.map(|decay| 1.0 / (1.0 - decay.powi(step)));
        let rate = share * self.rate * of_mean;
        let moments = self.mean.iter_mut().zip(&mut self.mean_square);
        for (gradient, (mean, square)) in self.gradient.iter_mut().zip(moments) {
            // The tiny term keeps the means of unused rows out of the slow, subnormal numbers.
            let now = *gradient + 1e-12;
            *mean += (1.0 - DECAYS[0]) * (now - *mean);
            *square += (1.0 - DECAYS[1]) * (now * now - *square);
            *gradient = rate * *mean / ((*square * of_square).sqrt() + FLOOR);
        }
        for (piece, class) in weights.chunks_mut(self.width).zip(&self.classes) {
            let changes = &self.gradient[class * self.width..];
            piece.iter_mut().zip(changes).for_each(|(weight, change)| *weight -= change);
        }
    }
}

/// The number of an arm that ends after `length` points, or before the first `blocker`.
fn shortened(mut arm: usize, length: usize, blocker: Option<usize>) -> usize {
    let mut kept = 0;
    for distance in 0..length as u32 {
        let Some(rest) = arm.checked_sub(1).filter(|rest| Some(rest % 3 + 1) != blocker) else {
            break;
        };
        kept += 3usize.pow(distance) * (rest % 3 + 1);
        arm = rest / 3;
    }
    kept
}

/// For each row, a class that it shares with the rows whose shortened arms are the same.
fn row_classes(length: usize, blocker: Option<usize>, tells_diagonals: bool) -> Vec<usize> {
    let arms = (0..ARMS).flat_map(|high| (0..=high).map(move |low| [high, low]));
    let patterns = arms.map(|arms| {
        let [a, b] = arms.map(|arm| shortened(arm, length, blocker));
        a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
    });
    let diagonals = patterns.clone().map(|class| class + PATTERNS * usize::from(tells_diagonals));
    let classes: Vec<_> = patterns.chain(diagonals).collect();
    let mut used = classes.clone();
    used.sort_unstable();
    used.dedup();
    classes.iter().map(|class| used.partition_point(|other| other < class)).collect()
}

/// The model after going through the lessons `epochs` times.
pub fn learn(
    start: &Model,
    prior: &mut Network,
    lessons: &[Lesson],
    epochs: usize,
    seed: u64,
    bar: &ProgressBar,
) -> Model {
    let mut row_sharings = [
        (row_classes(4, Some(OTHER.into()), false), ROW_RATE),
        (row_classes(4, Some(OWN.into()), false), ROW_RATE),
        (row_classes(2, None, true), ROW_RATE),
        (row_classes(4, None, false), ROW_RATE / 2.0),
    ]
    .map(|(classes, rate)| Sharing::new(classes, ROW, rate));
    let mut head_sharings = [vec![0; HEADS], (0..HEADS).collect()]
        .map(|classes| Sharing::new(classes, HEAD, HEAD_RATE));
    let (mut random, mut order) = (Random::new(seed), Vec::<&Lesson>::new());
    for _ in 0..epochs {
        let start = order.len();
        order.extend(lessons);
        for last in (start + 1..order.len()).rev() {
            order.swap(last, start + random.below(last - start + 1));
        }
    }
    bar.set_length(order.len() as u64);
    let (mut model, mut unrounded) = (start.clone(), start.codebook.clone());
    let (mut pass, steps) = (Pass::new(), order.len().div_ceil(BATCH));
    let warm_up = WARM_UP_STEPS.min(steps as f32 / 4.0);
    for (step, batch) in (1..).zip(order.chunks(BATCH)) {
        let mut gradient = Model::zero();
        for lesson in batch {
            lesson.loss(&model, prior, &mut pass).add_gradient(
                VALUE_WEIGHT,
                &model,
                &mut pass,
                &mut gradient,
            );
        }
        let share = (step as f32 / warm_up).min(1.0) * (1.0 - (step - 1) as f32 / steps as f32);
        for sharing in &mut row_sharings {
            sharing.descend(&mut unrounded, &gradient.codebook, step, share);
        }
        for sharing in &mut head_sharings {
            sharing.descend(&mut model.heads, &gradient.heads, step, share);
        }
        for (weight, &unrounded) in model.codebook.iter_mut().zip(&unrounded) {
            *weight = stored_row_weight(unrounded);
        }
        bar.inc(batch.len() as u64);
    }
    model
}

/// The mean losses of the value and of the policy.
pub fn examine(model: &Model, prior: &mut Network, lessons: &[Lesson]) -> [f32; 2] {
    let (mut pass, mut sums) = (Pass::new(), [0.0; 2]);
    for loss in lessons.iter().map(|lesson| lesson.loss(model, prior, &mut pass)) {
        sums = [sums[0] + loss.value, sums[1] + loss.policy];
    }
    sums.map(|sum| sum / lessons.len().max(1) as f32)
}
