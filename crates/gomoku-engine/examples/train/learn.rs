//! Gradient descent on the lessons.
//!
//! Most rows of the codebook are met too seldom to learn alone. So a row's change is the sum of
//! changes that it shares with similar rows, and a small one of its own. The heads share theirs
//! in the same way.

use std::sync::Arc;

use fangkuai_gomoku_engine::network::arms::{ARMS, OTHER, OWN, PATTERNS};
use fangkuai_gomoku_engine::network::weights::{HEADS, JUDGEMENTS};
use fangkuai_gomoku_engine::network::{Network, Weights};
use fangkuai_kit::Random;
use indicatif::ProgressBar;

use crate::lessons::Lesson;
use crate::model::{HEAD, Model, ROW, stored_row_weight};
use crate::parallel::in_parallel;
use crate::pass::Pass;
use crate::selfplay::SIZE;

const BATCH: usize = 4096;
/// Lessons are shuffled in runs, since a game's next position needs rows that are still in the
/// cache.
const RUN: usize = 8;
/// About the most that one step moves a shared change: in the codebook, and in a head.
const ROW_RATE: f32 = 0.05;
const HEAD_RATE: f32 = 1e-3;
/// The losses of the value and of the two risks count so many times as much as the policy's.
const JUDGEMENT_WEIGHTS: [f32; JUDGEMENTS] = [2.0, 0.6, 0.6];
/// A batch has so many shares, however many threads there are, so that its sums come out the same.
const LEARNERS: usize = 4;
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
            for (sum, part) in sums.iter_mut().zip(piece) {
                *sum += part;
            }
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
            for (weight, change) in piece.iter_mut().zip(changes) {
                *weight -= change;
            }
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

/// Works out the gradient of its share of each batch.
struct Learner<'a> {
    prior: Network,
    pass: Pass,
    runs: &'a [&'a [Lesson<'a>]],
    gradient: Model,
}

impl Learner<'_> {
    fn work(&mut self, model: &Model) {
        for part in self.gradient.parts_mut() {
            part.fill(0.0);
        }
        for lesson in self.runs.iter().copied().flatten() {
            let loss = lesson.loss(model, &mut self.prior, &mut self.pass);
            loss.add_gradient(JUDGEMENT_WEIGHTS, model, &mut self.pass, &mut self.gradient);
        }
    }
}

/// How a round learns.
pub struct Course {
    pub epochs: usize,
    pub seed: u64,
    pub threads: usize,
}

impl Course {
    /// The lessons of all epochs, in runs.
    fn order<'a>(&self, lessons: &'a [Lesson<'a>]) -> Vec<&'a [Lesson<'a>]> {
        let mut random = Random::new(self.seed);
        let mut order = Vec::new();
        for _ in 0..self.epochs {
            let start = order.len();
            order.extend(lessons.chunks(RUN));
            for last in (start + 1..order.len()).rev() {
                order.swap(last, start + random.below(last - start + 1));
            }
        }
        order
    }

    /// The model after the lessons. `prior` holds the weights of `start`.
    pub fn learn(
        &self,
        start: &Model,
        prior: &Arc<Weights>,
        lessons: &[Lesson],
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
        let order = self.order(lessons);
        let mut learners = [(); LEARNERS].map(|()| Learner {
            prior: Network::new(prior.clone()),
            pass: Pass::new(SIZE),
            runs: &[],
            gradient: Model::zero(),
        });
        let mut model = start.clone();
        let mut unrounded = start.parts()[0].to_vec();
        let steps = order.len().div_ceil(BATCH / RUN);
        let warm_up = WARM_UP_STEPS.min(steps as f32 / 4.0);
        bar.set_length(steps as u64);
        for (step, batch) in (1..).zip(order.chunks(BATCH / RUN)) {
            let mut shares = batch.chunks(batch.len().div_ceil(LEARNERS));
            for learner in learners.iter_mut() {
                learner.runs = shares.next().unwrap_or(&[]);
            }
            in_parallel(self.threads, &mut learners, |learner| learner.work(&model));
            let [Learner { gradient, .. }, others @ ..] = &mut learners;
            for other in others.iter() {
                gradient.add(&other.gradient);
            }
            let left = 1.0 - (step - 1) as f32 / steps as f32;
            let share = (step as f32 / warm_up).min(1.0) * left;
            for sharing in &mut row_sharings {
                sharing.descend(&mut unrounded, gradient.parts()[0], step, share);
            }
            for sharing in &mut head_sharings {
                sharing.descend(&mut model.heads, &gradient.heads, step, share);
            }
            for (weight, &unrounded) in model.parts_mut()[0].iter_mut().zip(&unrounded) {
                *weight = stored_row_weight(unrounded);
            }
            bar.inc(1);
        }
        model
    }
}

/// The mean losses of the value, of the policy and of the risks.
pub fn examine(model: &Model, prior: &mut Network, lessons: &[Lesson]) -> [f32; 3] {
    let (mut pass, mut sums) = (Pass::new(SIZE), [0.0; 3]);
    for loss in lessons.iter().map(|lesson| lesson.loss(model, prior, &mut pass)) {
        sums = [sums[0] + loss.value, sums[1] + loss.policy, sums[2] + loss.risks];
    }
    sums.map(|sum| sum / lessons.len().max(1) as f32)
}
