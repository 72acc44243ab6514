//! Learning the network's weights from games against itself, by temporal differences.
//!
//! After each game, every position that a move left is given a target: the attack that followed,
//! blended with the network's own values of the positions after it.

use fangkuai_kit::Random;
use fangkuai_tetris::bot::training::{
    DISCOUNT, FEATURES, HIDDEN, Layer, Network, Outlook, ROW_VALUE, Root, Search, Side, State,
    WEIGHT_ROWS, WEIGHT_SCALE, mirror_image, outlook_features, play_duel, state_features,
};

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
    /// The learning rate goes in a straight line from the first to the last.
    pub first_rate: f32,
    pub last_rate: f32,
    /// How often each position is learnt from, on average.
    pub repeats: usize,
}

/// The stages that make the stored weights. Each stage has a new [`Tuner`], whose seed is one more.
pub const STAGES: [Stage; 3] = [
    Stage {
        pieces: 4_000_000,
        depth: 1,
        nodes: 0,
        first_rate: 0.003,
        last_rate: 0.001,
        repeats: 2,
    },
    Stage {
        pieces: 1_500_000,
        depth: 3,
        nodes: 400,
        first_rate: 0.001,
        last_rate: 0.0005,
        repeats: 4,
    },
    Stage {
        pieces: 1_500_000,
        depth: 4,
        nodes: 1000,
        first_rate: 0.0005,
        last_rate: 0.00005,
        repeats: 4,
    },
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
    /// How many samples have been stored in all.
    stored: usize,
    /// How many samples must still be drawn to keep up with the stage's `repeats`.
    owed: usize,
    random: Random,
}

impl Tuner {
    /// Goes on from a network, or starts from small random weights.
    pub fn new(start: Option<&Network>, seed: u64) -> Tuner {
        let mut random = Random::new(seed);
        let mut weight = |row: usize, unit: usize| match start {
            Some(network) => f32::from(network.0[row].0[unit]) / WEIGHT_SCALE as f32,
            None if row == FEATURES && unit.is_multiple_of(2) => 0.5,
            None if row == FEATURES => -0.5,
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
            let rate = stage.first_rate + (stage.last_rate - stage.first_rate) * tenth as f32 / 9.0;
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
        let mut sides = [Side::new(self.random.next_u64()), Side::new(self.random.next_u64())];
        let mut histories = [Vec::new(), Vec::new()];
        let loser = play_duel(&mut sides, [1, 1], LONGEST_GAME, |seat, side| {
            // The search judges positions with any number of previews left, down to none. Playing
            // with a random number of them gives examples of each.
            let outlook = side.root().outlook.limited(1 + self.random.below(6));
            // The protocol tells a bot nothing of waiting garbage.
            let root = Root { outlook, waiting: 0, ..side.root() };
            let mut search = Search::new(&self.network, &root, stage.depth);
            search.run(stage.nodes * outlook.queue().len().min(stage.depth) / stage.depth);
            let place = search.best()?;
            let mut state = side.state;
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

    /// Stores a sample for each position in one side's history, which also has each move's attack.
    /// The last position has a target only if the side lost.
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
                state.spare = mirror_image(state.spare);
                outlook = outlook.mirrored();
            }
            listed.clear();
            outlook_features(&outlook, |feature| listed.push(feature));
            state_features(&state, |feature| listed.push(feature));
            self.add_gradient(&listed, target);
        }
        self.step(rate);
    }

    fn add_gradient(&mut self, features: &[usize], target: f32) {
        let mut hidden = [0.0; HIDDEN];
        for &feature in features {
            add(&mut hidden, self.weights[feature]);
        }
        let hidden = hidden.map(|unit| unit.max(0.0));
        let output = self.weights[FEATURES];
        let error =
            hidden.iter().zip(output).map(|(unit, weight)| unit * weight).sum::<f32>() - target;
        let back =
            std::array::from_fn(|unit| if hidden[unit] > 0.0 { error * output[unit] } else { 0.0 });
        for &feature in features {
            add(&mut self.gradient[feature], back);
        }
        add(&mut self.gradient[FEATURES], hidden.map(|unit| error * unit));
    }

    /// One step of Adam. The rate warms up over 500 steps, while the running means are unreliable.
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
    for (sum, term) in sum.iter_mut().zip(row) {
        *sum += term;
    }
}

fn rounded(weights: &Rows) -> Network {
    let round = |weight: f32| (weight * WEIGHT_SCALE as f32 + 0.5_f32.copysign(weight)) as i16;
    Network(weights.iter().map(|row| Layer(row.map(round))).collect())
}

#[cfg(test)]
mod tests {
    use fangkuai_tetris::bot::training::{Board, Kind};

    use super::*;

    #[test]
    fn tuning_repeats_with_its_seed_and_learns_to_fear_a_high_stack() {
        let tune = || {
            let mut tuner = Tuner::new(None, 1);
            let stage = Stage {
                pieces: 12_000,
                depth: 1,
                nodes: 0,
                first_rate: 0.01,
                last_rate: 0.01,
                repeats: 8,
            };
            tuner.run(&stage, |_| {});
            Network::from_bytes(&tuner.network().to_bytes()).unwrap()
        };
        let network = tune();
        assert!(network == tune());
        let value = |rows| {
            let board = Board::from_rows(&vec![0b01_1011_1011; rows]);
            let state = State { board, spare: Kind::T, combo: 0, back_to_back: false };
            network.value(&state, &network.prepare(&Outlook::new(&[Kind::I, Kind::O], &[])))
        };
        assert!(value(19) + ROW_VALUE < value(2), "{} and {}", value(19), value(2));
    }
}
