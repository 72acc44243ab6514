//! Learning the network's weights from games against itself, by temporal differences.
//!
//! After each game, every position that a move left is given a target: the attack that followed,
//! blended with the network's own values of the positions after it.

use fangkuai_kit::Random;

use super::duel::{self, Side};
use super::features::{self, FEATURES};
use super::network::{HIDDEN, Layer, Network, ROW_VALUE, WEIGHT_ROWS, WEIGHT_SCALE};
use super::search::{DISCOUNT, Root, Search};
use super::state::{Outlook, State, mirror_image};

/// The value of having topped out, in rows of attack.
const LOSS: f32 = -30.0;
/// The attack that a piece is expected to bring. Counting from it keeps values near zero.
const PAR: f32 = 0.7;
/// How much of a target comes from what really followed, at each step.
const LAMBDA: f32 = 0.7;
const LONGEST_GAME: u32 = 300;
/// How many of the latest positions are kept to learn from.
const MEMORY: usize = 1 << 18;
const BATCH: usize = 512;

/// A stretch of tuning with one size of search.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    pub pieces: u64,
    /// How many pieces ahead, and how many positions, a move's search looks at.
    pub depth: usize,
    pub nodes: usize,
    /// The size of a step of learning, at the start and at the end.
    pub rates: (f32, f32),
    /// How often each position is learnt from, on average.
    pub repeats: usize,
}

/// What makes the stored weights. Each stage has a new [`Tuner`], whose seed is one more.
pub const STAGES: [Stage; 3] = [
    Stage { pieces: 4_000_000, depth: 1, nodes: 0, rates: (0.003, 0.001), repeats: 2 },
    Stage { pieces: 1_500_000, depth: 3, nodes: 400, rates: (0.001, 0.0005), repeats: 4 },
    Stage { pieces: 1_500_000, depth: 4, nodes: 1000, rates: (0.0005, 0.00005), repeats: 4 },
];

/// Totals over some games.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub games: u64,
    pub pieces: u64,
    pub attack: u64,
}

#[derive(Clone, Copy)]
struct Sample {
    state: State,
    outlook: Outlook,
    target: f32,
}

type Rows = Vec<[f32; HIDDEN]>;

pub struct Tuner {
    /// The weights, rounded for play.
    network: Network,
    weights: Rows,
    gradient: Rows,
    /// Adam's running means of the gradient and of its square.
    mean: Rows,
    square: Rows,
    steps: u32,
    samples: Vec<Sample>,
    /// How many samples have been stored, and how many lessons are still owed to them.
    stored: usize,
    owed: usize,
    random: Random,
}

impl Tuner {
    /// Goes on from a network, or starts from small random weights.
    pub fn new(start: Option<&Network>, seed: u64) -> Tuner {
        let mut random = Random::new(seed);
        let mut weight = |row: usize, unit: usize| match start {
            Some(network) => f32::from(network.0[row].0[unit]) / WEIGHT_SCALE as f32,
            None if row == FEATURES => [0.5, -0.5][unit % 2],
            None => (random.below(2001) as f32 - 900.0) / 40_000.0,
        };
        let weights = (0..WEIGHT_ROWS).map(|row| std::array::from_fn(|unit| weight(row, unit)));
        let weights: Rows = weights.collect();
        let zeros = vec![[0.0; HIDDEN]; WEIGHT_ROWS];
        Tuner {
            network: rounded(&weights),
            weights,
            gradient: zeros.clone(),
            mean: zeros.clone(),
            square: zeros,
            steps: 0,
            samples: Vec::new(),
            stored: 0,
            owed: 0,
            random,
        }
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Plays and learns through a stage, and reports after each tenth of it.
    pub fn run(&mut self, stage: &Stage, mut report: impl FnMut(Progress)) {
        for tenth in 0..10 {
            let rate = stage.rates.0 + (stage.rates.1 - stage.rates.0) * tenth as f32 / 9.0;
            let mut progress = Progress::default();
            while progress.pieces * 10 < stage.pieces {
                self.play_game(stage, &mut progress);
                if self.owed >= 16 * BATCH {
                    while self.owed >= BATCH {
                        self.learn_batch(rate);
                        self.owed -= BATCH;
                    }
                    self.network = rounded(&self.weights);
                }
            }
            report(progress);
        }
    }

    fn play_game(&mut self, stage: &Stage, progress: &mut Progress) {
        let mut sides = [(); 2].map(|()| Side::new(self.random.next_u64()));
        let mut histories = [Vec::new(), Vec::new()];
        let loser = duel::play(&mut sides, [1, 1], LONGEST_GAME, |seat, side| {
            // The search judges positions with any number of previews left, down to none. Playing
            // with a random number of them gives examples of each.
            let outlook = side.root().outlook.limited(1 + self.random.below(6));
            // The protocol tells a bot nothing of waiting garbage.
            let root = Root { outlook, waiting: 0, ..side.root() };
            let mut search = Search::new(&self.network, &root, stage.depth);
            search.run(stage.nodes * outlook.queue().len().min(stage.depth) / stage.depth);
            let (place, mut state) = (search.best()?, side.state);
            let attack = state.play(place, outlook.queue()[0]);
            histories[seat].push((state, outlook.advanced(), attack));
            Some(place)
        });
        for (seat, history) in histories.iter().enumerate() {
            self.remember(history, loser == Some(seat));
            self.owed += history.len() * stage.repeats;
            progress.pieces += history.len() as u64;
            progress.attack += u64::from(sides[seat].sent);
        }
        progress.games += 1;
    }

    /// Stores what each move of one side left, with the attack that it sent.
    fn remember(&mut self, history: &[(State, Outlook, u32)], lost: bool) {
        let mut later = lost.then_some(LOSS);
        for &(state, outlook, attack) in history.iter().rev() {
            let value = self.network.value(&state, &self.network.prepare(&outlook));
            let value = value as f32 / ROW_VALUE as f32;
            if let Some(target) = later {
                let sample = Sample { state, outlook, target };
                match self.samples.get_mut(self.stored % MEMORY) {
                    Some(oldest) => *oldest = sample,
                    None => self.samples.push(sample),
                }
                self.stored += 1;
            }
            let blend = value + LAMBDA * (later.unwrap_or(value) - value);
            later = Some(attack as f32 - PAR + DISCOUNT * blend);
        }
    }

    fn learn_batch(&mut self, rate: f32) {
        let mut listed = Vec::new();
        for _ in 0..BATCH {
            let Sample { mut state, mut outlook, target } =
                self.samples[self.random.below(self.samples.len())];
            if self.random.below(2) == 1 {
                state.board.0.reverse();
                (state.spare, outlook) = (mirror_image(state.spare), outlook.mirrored());
            }
            listed.clear();
            features::of_outlook(&outlook, |feature| listed.push(feature));
            features::of_state(&state, |feature| listed.push(feature));
            self.add_gradient(&listed, target);
        }
        self.step(rate);
    }

    fn add_gradient(&mut self, features: &[usize], target: f32) {
        let mut hidden = [0.0; HIDDEN];
        features.iter().for_each(|&feature| add(&mut hidden, self.weights[feature]));
        let (hidden, output) = (hidden.map(|unit| unit.max(0.0)), self.weights[FEATURES]);
        let error =
            hidden.iter().zip(output).map(|(unit, weight)| unit * weight).sum::<f32>() - target;
        let back =
            std::array::from_fn(|unit| if hidden[unit] > 0.0 { error * output[unit] } else { 0.0 });
        features.iter().for_each(|&feature| add(&mut self.gradient[feature], back));
        add(&mut self.gradient[FEATURES], hidden.map(|unit| error * unit));
    }

    /// One step of Adam, begun gently while its means know little.
    fn step(&mut self, rate: f32) {
        self.steps += 1;
        let rate = rate * (self.steps as f32 / 500.0).min(1.0);
        let weights =
            self.weights.as_flattened_mut().iter_mut().zip(self.gradient.as_flattened_mut());
        let means = self.mean.as_flattened_mut().iter_mut().zip(self.square.as_flattened_mut());
        for ((weight, gradient), (mean, square)) in weights.zip(means) {
            // The small terms keep the means of unused features from becoming slow subnormals.
            *mean += 0.1 * (*gradient - *mean) + 1e-12;
            *square += 0.002 * (*gradient * *gradient - *square) + 1e-12;
            *weight -= rate * *mean / (square.sqrt() + 1.0);
            *gradient = 0.0;
        }
    }
}

fn add(sum: &mut [f32; HIDDEN], row: [f32; HIDDEN]) {
    sum.iter_mut().zip(row).for_each(|(sum, term)| *sum += term);
}

fn rounded(weights: &Rows) -> Network {
    let round = |weight: f32| (weight * WEIGHT_SCALE as f32 + 0.5_f32.copysign(weight)) as i16;
    Network(weights.iter().map(|row| Layer(row.map(round))).collect())
}
